#include "interpreter/trace/replay/quad_state.h"

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

// Limits the returned values that pile up in a loop whose test makes calls but which has no statement to clear them.
constexpr std::size_t kMostReturnedValues = 32;

class LanePlayer {
 public:
  LanePlayer(const Trace& trace, const SlotLayout& layout, ReplayedLane& lane)
      : trace_(trace), layout_(layout), lane_(lane) {}

  void apply(const TraceEvent& event, int lane) {
    switch (event.kind()) {
      case EventKind::Line: return reachLine(event);
      case EventKind::Write: return write(event, lane);
      case EventKind::Enter: return enter(event);
      case EventKind::Exit: return exit(event);
      case EventKind::Scope: return changeScope(event.site->scopes);
      default: return;
    }
  }

 private:
  void reachLine(const TraceEvent& event) {
    CallState& call = lane_.calls.back();
    if (!call.returned.empty()) {
      std::erase_if(call.returned, [&](const ReturnedValue& value) { return value.position < call.lineReached; });
    }
    call.line = event.site;
    call.lineBefore = std::exchange(call.lineReached, event.after);
  }

  void write(const TraceEvent& event, int lane) {
    const ir::VariableId id = event.site->id;
    const std::uint32_t base = layout_.offsets[id];
    const ir::Variable& variable = trace_.variables[id];
    if (lane_.live[id] == 0) begin(id, variable);
    event.forEachStore(lane, [&](std::uint32_t slot, ir::Word word) {
      lane_.words[base + slot] = word;
      lane_.unset[base + slot] = event.site->unset ? 1 : 0;
    });
  }

  // A variable lives from its first write until the scope of that write closes.
  void begin(ir::VariableId id, const ir::Variable& variable) {
    // The slots that this write does not cover are stale, from the variable's previous lifetime.
    std::fill_n(lane_.unset.begin() + layout_.offsets[id], variable.type.slots(), 1);
    if (isGlobal(variable)) lane_.live[id] = 1;
    if (isGlobal(variable) || lane_.calls.empty() || lane_.exited) return;
    const auto own = std::find_if(lane_.calls.rbegin(), lane_.calls.rend(),
                                  [&](const CallState& call) { return call.call->id == variable.function; });
    CallState& owner = own == lane_.calls.rend() ? lane_.calls.back() : *own;
    if (variable.storage == ir::Storage::Result) owner.result = id;
    const bool lastsTheCall = variable.storage != ir::Storage::Local;
    owner.variables.push_back({id, lastsTheCall ? 0 : owner.depth});
    lane_.live[id] = 1;
  }

  void endVariablesDeeperThan(CallState& call, int depth) {
    std::erase_if(call.variables, [&](const LiveVariable& variable) {
      if (variable.depth > depth) lane_.live[variable.id] = 0;
      return variable.depth > depth;
    });
  }

  void popCall() {
    endVariablesDeeperThan(lane_.calls.back(), -1);
    lane_.calls.pop_back();
  }

  void enter(const TraceEvent& event) {
    if (std::exchange(lane_.exited, false)) popCall();
    lane_.calls.push_back({.call = event.site, .entered = event.after});
  }

  void exit(const TraceEvent& event) {
    const TraceSite* site = lane_.calls.back().call;
    const ir::VariableId result = lane_.calls.back().result;
    lane_.exited = lane_.calls.size() == 1;
    if (!lane_.exited) popCall();
    if (result == ir::kNone) return;
    std::vector<ReturnedValue>& returned = lane_.calls.back().returned;
    if (returned.size() == kMostReturnedValues) returned.erase(returned.begin());
    const auto words = lane_.words.begin() + layout_.offsets[result];
    returned.push_back({site, result, event.after, {words, words + trace_.variables[result].type.slots()}});
  }

  void changeScope(int change) {
    CallState& call = lane_.calls.back();
    call.depth += change;
    const bool endsTheRun = lane_.calls.size() == 1 && call.depth == 0;
    if (change < 0 && !endsTheRun) endVariablesDeeperThan(call, call.depth);
  }

  const Trace& trace_;
  const SlotLayout& layout_;
  ReplayedLane& lane_;
};

}  // namespace

bool isGlobal(const ir::Variable& variable) {
  using enum ir::Storage;
  return variable.storage != Parameter && variable.storage != Local && variable.storage != Result;
}

SlotLayout::SlotLayout(const Trace& trace) : offsets(trace.variables.size(), ir::kNone) {
  for (const TraceSite& site : trace.events.sites()) {
    if (site.kind != EventKind::Write || offsets[site.id] != ir::kNone) continue;
    offsets[site.id] = slots;
    slots += trace.variables[site.id].type.slots();
  }
}

QuadState::QuadState(const Trace& trace, const SlotLayout& layout) {
  for (ReplayedLane& lane : lanes) {
    lane.words.resize(layout.slots);
    lane.unset.resize(layout.slots, 1);
    lane.live.resize(trace.variables.size());
  }
}

void QuadState::apply(const Trace& trace, const SlotLayout& layout, const TraceEvent& event) {
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if (event.has(lane)) LanePlayer(trace, layout, lanes[lane]).apply(event, lane);
  }
}

std::size_t QuadState::bytes() const {
  std::size_t total = sizeof *this;
  for (const ReplayedLane& lane : lanes) {
    total += lane.words.size() * sizeof(ir::Word) + lane.unset.size() + lane.live.size();
    for (const CallState& call : lane.calls) {
      total += sizeof call + call.variables.size() * sizeof(LiveVariable);
      for (const ReturnedValue& value : call.returned) total += sizeof value + value.words.size() * sizeof(ir::Word);
    }
  }
  return total;
}

}  // namespace fragstep
