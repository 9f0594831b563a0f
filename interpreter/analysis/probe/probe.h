#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/analysis/common/subject.h"
#include "interpreter/trace/value_text.h"

namespace fragstep {

// Which run of a statement counts, in a pixel that runs it more than once.
struct Hit {
  enum class Kind : std::uint8_t {
    Last,
    Numbered,
    FirstTrue,  // For a bool: the first run at which the value is true, or else the last run.
  };
  Kind kind = Kind::Last;
  std::uint32_t number = 1;  // From 1.

  bool operator==(const Hit&) const = default;
};
Hit parseHit(std::string_view text);  // "first", "last", "true" or a number. Throws InputError.

struct ProbeRequest {
  TextPlace place;
  std::string expression;
  Hit hit;

  bool operator==(const ProbeRequest&) const = default;
};

// An expression's value in every pixel; on a mesh, in the fragment that shows there. In a vertex shader, the pixels are
// one row that stands for the vertices.
struct Probe {
  ProbeRequest request;
  TextPlace statement;  // The statement that was chosen on the line.
  ir::Type type;        // A scalar, vector or matrix.
  Size size;
  std::vector<ir::Word> words;      // The type's slots for each pixel.
  std::vector<std::uint32_t> hits;  // How often each pixel ran the statement.
  std::vector<std::uint32_t>
      vertices;       // In a vertex shader: those of one instance. The row repeats them for each instance.
  Invocation origin;  // Gives the draw and the stage.

  Invocation vertexAt(Pixel pixel) const;
  std::string nameOf(Pixel pixel) const;         // "3,4" or "vertex 7".
  std::string counted(std::size_t count) const;  // "2 pixels" or "1 vertex".
  bool reached(std::size_t pixel) const {
    return hits[pixel] >= (request.hit.kind == Hit::Kind::Numbered ? request.hit.number : 1);
  }
  std::span<const ir::Word> wordsAt(std::size_t pixel) const {
    return std::span(words).subspan(pixel * type.slots(), type.slots());
  }
  // A bool is 0 or 1.
  double number(std::size_t pixel, std::size_t component) const {
    return numberOf(type.shape().scalar, words[pixel * type.slots() + component]);
  }
};

// Throws InputError where the line has no statement or the expression does not compile there.
Probe probeFrame(const AnalysedRun& subject, const ProbeRequest& request, const AnalysisOptions& options);

// Several probes in one run, of a sample of the pixels about `width` across. Omits probes that do not compile.
std::vector<Probe> probeThumbnails(const AnalysedRun& subject, std::span<const ProbeRequest> requests, int width,
                                   const AnalysisOptions& options);

// The run of the statement that gives `pixel` its value, if the pixel reaches the statement.
std::optional<StepPlace> stepOfProbe(const AnalysedRun& subject, const ProbeRequest& request, Pixel pixel,
                                     const AnalysisOptions& options);

std::optional<StepPlace> stepOfProbe(const AnalysedRun& subject, const ProbeRequest& request,
                                     const Invocation& invocation, const AnalysisOptions& options);

// A program that reports the expression at each run of the statement, for following one pixel.
std::shared_ptr<const bytecode::Program> programReporting(const ir::Module& module, const ProbeRequest& request);
// Whether such a report replaces the report kept so far. `number` counts from 1.
bool choosesHit(Hit hit, std::uint32_t number, bool keptIsTrue);

}  // namespace fragstep
