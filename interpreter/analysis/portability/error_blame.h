#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/analysis/portability/error_path.h"

namespace fragstep {

// The statement in which the error of one pixel grows most.
struct Blame {
  enum class Cause : std::uint8_t { Hash, Threshold, Chaos, Magnified };

  Invocation invocation;
  std::uint32_t statement = 0;  // The pc of its TraceLine.
  std::uint32_t step = 0;
  std::uint32_t pc = 0;  // The operation that shows the error best.
  Span span;
  double growth = 0;  // In bits, over all runs of the statement.
  Cause cause = Cause::Magnified;
  std::string values;
  std::vector<std::uint32_t> path;  // The pcs of all operations that the error passes in this stage.
};

// Compares single pixels of a run, operation by operation, with those of the same run under other behaviours.
class ErrorBlamer {
 public:
  // `other` is `usual` with the executables of its draw, if it has any, lowered for `behaviours`.
  ErrorBlamer(const AnalysedRun& usual, const AnalysedRun& other, const Behaviours& behaviours,
              const AnalysisOptions& options);

  // Nothing if the pixel is empty or too long to follow, or if no statement magnifies an error.
  std::optional<Blame> blame(Pixel pixel);

 private:
  struct Side {
    std::shared_ptr<const AnalysedRun> subject;
    Behaviours behaviours;
    std::array<std::optional<Executable>, 2> observed;  // By stage; lowered on first use.
  };

  FlowGraph follow(Side& side, const Invocation& invocation, std::uint32_t output);
  std::optional<Blame> blameVertices(const Invocation& fragment, std::uint32_t output);

  Side usual_;
  Side other_;
  const AnalysisOptions& options_;
};

}  // namespace fragstep
