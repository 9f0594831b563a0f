#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <stop_token>
#include <vector>

#include "interpreter/trace/replay/history.h"
#include "interpreter/trace/replay/replay.h"

namespace fragstep {

// One component over a run of consecutive writes.
struct HistoryBucket {
  double first = 0;  // These four are of the finite values.
  double last = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();
  bool hasNan = false;
  bool hasInfinity = false;

  bool hasFinite() const { return least <= greatest; }
  void add(double value);
  void add(const HistoryBucket& later);
};

// Every write to a part of a variable. It keeps four bytes for each; the values are replayed when they are shown.
struct VariableHistory {
  static constexpr std::size_t kMostBuckets = 8192;
  static constexpr std::size_t kMostComponents = 4;

  std::vector<Position> positions;  // Just after each write.
  std::vector<bool> changed;
  std::size_t writesInBucket = 1;
  std::vector<std::vector<HistoryBucket>> components;  // For a plot that loses no spike.
};

// Both throw Cancelled.
VariableHistory historyOf(const Trace& trace, int lane, const VariablePart& part, const std::stop_token& stop = {});
// To just after the nearest write that changes the part, other than at `from` itself.
std::optional<Position> findChange(const Trace& trace, int lane, const VariablePart& part, Position from,
                                   Heading heading, const std::stop_token& stop = {});

struct HistoryEntry {
  Location location;
  NamedValue value;  // The whole part, after the write.
};

HistoryEntry historyEntryAt(Replay& replay, int lane, const VariablePart& part, Position position);  // Moves `replay`.

}  // namespace fragstep
