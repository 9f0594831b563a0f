#include "core/support/problem.h"

#include <fmt/format.h>

#include <new>

#include "core/support/error.h"

namespace fragstep {
namespace {

std::string prefixOf(const Place& place) { return place.file.empty() ? "" : place.text() + ": "; }

}  // namespace

std::string_view nameOf(Severity severity) {
  switch (severity) {
    case Severity::Note: return "note";
    case Severity::Warning: return "warning";
    case Severity::Error: break;
  }
  return "error";
}

bool failsStrictRun(ProblemKind kind) {
  using enum ProblemKind;
  return kind == UnknownName || kind == UnfitValue || kind == NumbersForSampler || kind == UnboundSampler ||
         kind == MissingPicture;
}

std::string noRemedy(const Problem& /*problem*/) { return {}; }

std::string wordedMessage(const Problem& problem, Remedies remedies) { return problem.message + remedies(problem); }

std::string placedMessage(const Problem& problem, Remedies remedies) {
  return prefixOf(problem.place) + wordedMessage(problem, remedies);
}

std::string problemLine(const Problem& problem, Remedies remedies) {
  return fmt::format("{}{}: {}", prefixOf(problem.place), nameOf(problem.severity), wordedMessage(problem, remedies));
}

Problem atPhysicalLine(Problem problem) {
  problem.place.mapped.reset();
  return problem;
}

Problem problemOf(const std::exception& failure) {
  if (const auto* input = dynamic_cast<const InputError*>(&failure)) return input->problem();
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return {.message = "out of memory"};
  return {.message = fmt::format("internal error: {}", failure.what())};
}

}  // namespace fragstep
