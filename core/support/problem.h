#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "core/support/place.h"

namespace fragstep {

enum class Severity : std::uint8_t { Note, Warning, Error };
std::string_view nameOf(Severity severity);

// A problem needs a kind of its own if its remedy differs between the command line, the window, the debug adapter
// and the library. Each of those has a remedies.cpp, whose switch must name every kind.
enum class ProblemKind : std::uint8_t {
  Other,
  MissingInclude,
  MissingCompiler,
  MissingEntryPoint,
  PictureAsShader,
  SeveralShaders,  // A Shadertoy export or a program, of whose shaders the first was taken.
  UnknownFill,     // A shader in a program's string has a value that only the program knows. Parts: name.
  AssumedFill,     // Such a value was taken from one of the program's calls. Parts: name.
  NotRunHere,      // The file is of a kind that fragstep does not run. Among a folder's files it is skipped.
  OutOfSteps,
  UnsetInput,         // Parts: name.
  UnsetAttribute,     // Parts: name.
  UnboundSampler,     // Parts: name, pass.
  MissingPicture,     // A sampler reads a stand-in. Parts: name, pass.
  NumbersForSampler,  // Parts: name.
  UnsetUniform,       // Parts: name.
  WantsMesh,          // A lone fragment shader reads a mesh's varyings. Parts: name, of the vertex shader beside it.
  WantsStandIns,      // Stand-ins would fill some of what is unset.
  UnknownName,        // A value was given to a uniform, sampler or input that the shader does not have.
  MissingBrowser,
  CaptureTimedOut,
  UnfitValue,  // A uniform was given a value that its type cannot hold.
};

// Whether the shader runs on something other than what it was given, or reads a sampler that was given nothing. A
// strict run takes such a problem for an error.
bool failsStrictRun(ProblemKind kind);

// What a remedy may have to mention.
struct ProblemParts {
  std::string name;  // Of the input, uniform or sampler.
  std::string pass;  // Empty if the scene has a single pass.

  bool operator==(const ProblemParts&) const = default;
};

// An error, a warning or a note.
struct Problem {
  Severity severity = Severity::Error;
  ProblemKind kind = ProblemKind::Other;
  Place place;
  std::string message;  // What is wrong. It holds no place, no severity and no option or control.
  ProblemParts parts;
  int length = 0;       // The bytes of source, from `place`, that the problem is about.
  std::string excerpt;  // That source line with a caret under it, for a terminal; may be empty.

  bool operator==(const Problem&) const = default;
};

// Gives the words that follow a problem's message, with the punctuation that joins them: "; do this".
using Remedies = std::string (*)(const Problem&);
std::string noRemedy(const Problem& problem);

std::string wordedMessage(const Problem& problem, Remedies remedies);  // "message; remedy"
std::string placedMessage(const Problem& problem, Remedies remedies);  // "place: message; remedy"
std::string problemLine(const Problem& problem, Remedies remedies);    // "place: error: message; remedy"

// For the window and the debug adapter, whose editors number lines without regard to `#line`.
Problem atPhysicalLine(Problem problem);

// An InputError's own problem. Any other exception is a lack of memory or an internal error.
Problem problemOf(const std::exception& failure);

}  // namespace fragstep
