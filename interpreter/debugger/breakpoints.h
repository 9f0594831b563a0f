#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragstep {

struct Breakpoint {
  std::string file;  // The SourceFile's name.
  int line = 0;
  std::string condition;
  // Counts the hits at which the condition holds, from the run's start: "5" or "==5", ">5", ">=5", "<5",
  // "<=5", or "%5" for every fifth.
  std::string hitCount;
  std::string log;  // A logpoint's message; logpoints never stop. "{expression}" stands for its value.
  bool enabled = true;

  int id = 0;           // Given by the BreakpointList, and unchanged when the breakpoint moves.
  std::string problem;  // Why the breakpoint cannot work, such as a line without code; else empty.

  bool operator==(const Breakpoint&) const = default;
};

struct HitRule {
  enum class Test : std::uint8_t { Always, Equal, AtLeast, AtMost, Every };

  Test test = Test::Always;
  std::uint64_t count = 0;

  static std::optional<HitRule> parse(std::string_view text);
  bool holds(std::uint64_t hit) const;  // Hits count from 1.
};

}  // namespace fragstep
