#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "interpreter/debugger/breakpoints.h"
#include "interpreter/debugger/session/evaluator.h"
#include "interpreter/debugger/session/trace_cursor.h"

namespace fragstep {

struct OutputLine {
  enum class Kind : std::uint8_t { Print, Assertion, Log };

  Kind kind = Kind::Print;
  Position position = 0;
  Location location;
  std::string text;
};

struct BreakpointHit {
  Position position = 0;
  int id = 0;
  std::string problem;  // A condition that cannot be evaluated stops the run, and says why here.
};

// Finds where breakpoints fire in one lane. A hit depends only on the trace, not on how it is approached, so
// running backwards stops at the same places as running forwards.
class BreakpointFinder {
 public:
  // For the cursor's lane. A search that has to evaluate conditions obeys the cursor's control.
  BreakpointFinder(std::span<const Breakpoint> breakpoints, const TraceCursor& cursor, Evaluator& evaluator);

  int lane() const { return lane_; }
  // The nearest to `from` on the way to `to`, which counts and may be the earlier.
  std::optional<BreakpointHit> find(Position from, Position to);
  // Appends up to `limit` messages from each logpoint, after `from` and up to `to`.
  void log(Position from, Position to, std::size_t limit, std::vector<OutputLine>& lines);

 private:
  enum class Verdict : std::uint8_t { Unknown, False, True, Failed };

  struct Entry {
    Breakpoint breakpoint;
    Location location;
    HitRule rule;
    std::span<const Position> hits;
    std::vector<Verdict> verdicts;      // By hit.
    std::vector<std::uint32_t> counts;  // By hit, as far as needed: how many hits so far met the condition.
    std::map<std::size_t, std::string> messages;
  };

  Evaluation evaluateAt(Position position, std::string_view expression);
  Evaluation testAt(const Entry& entry, std::size_t hit);
  Verdict verdictAt(Entry& entry, std::size_t hit);
  bool fires(Entry& entry, std::size_t hit);
  std::optional<std::size_t> nearestFiring(Entry& entry, Position from, Position to);
  std::optional<BreakpointHit> findInStretch(Position from, Position to);
  std::string messageAt(Entry& entry, std::size_t hit);

  Replay replay_;
  int lane_;
  const SearchControl& control_;
  Evaluator& evaluator_;
  std::vector<Entry> entries_;
};

}  // namespace fragstep
