#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "interpreter/trace/trace.h"

namespace fragstep {

// Appends calls and scopes to a trace, and keeps them balanced in every lane even if the input is not.
class TraceBuilder {
 public:
  explicit TraceBuilder(Trace& trace) : trace_(trace) {}

  std::uint32_t addSite(TraceSite site);  // Fills in the site's location.

  void enter(QuadMask lanes, ir::FunctionId function, Span callSite, std::uint32_t pc);
  void exit(QuadMask lanes, std::uint32_t pc);  // Leaves the innermost call that is not inlined.
  void scope(QuadMask lanes, int change, std::uint32_t pc);
  // Leaves and enters inlined calls until the lanes are in `context`.
  void switchInlined(QuadMask lanes, std::span<const ir::InlinedCall> calls, std::uint32_t context, std::uint32_t pc);
  void closeAll();

  QuadMask lanesInCalls() const;
  bool isCalling(int lane, ir::FunctionId function) const;
  ir::FunctionId innermost(int lane) const;  // ir::kNone outside every call.

 private:
  struct OpenCall {
    ir::FunctionId function = 0;
    std::uint32_t inlined = ir::kNone;
    int scopes = 0;
    // Scopes belong to calls that are not inlined, so scope events wait while an inlined call is innermost.
    int scopesShown = 0;

    bool operator==(const OpenCall&) const = default;
  };
  using Calls = std::vector<OpenCall>;

  template <class Change>
  void forEachGroup(QuadMask lanes, Change change);
  void emit(QuadMask lanes, EventKind kind, std::int64_t operand, std::uint32_t pc, Span span = {});
  void showScopes(QuadMask lanes, OpenCall& call, std::uint32_t pc);
  void pop(QuadMask lanes, Calls& calls, std::uint32_t pc);

  Trace& trace_;
  std::array<Calls, kQuadLanes> calls_;
  std::map<std::tuple<std::uint32_t, EventKind, std::int64_t, std::uint32_t>, std::uint32_t> sites_;
};

}  // namespace fragstep
