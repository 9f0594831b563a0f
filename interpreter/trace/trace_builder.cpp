#include "interpreter/trace/trace_builder.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace fragstep {

std::uint32_t TraceBuilder::addSite(TraceSite site) {
  site.location = trace_.sources.locate(site.span);
  return trace_.events.addSite(std::move(site));
}

// Lanes with the same open calls share their events.
template <class Change>
void TraceBuilder::forEachGroup(QuadMask lanes, Change change) {
  while (lanes != 0) {
    const int first = std::countr_zero(lanes);
    QuadMask group = maskOf(first);
    for (int lane = first + 1; lane < kQuadLanes; ++lane) {
      if ((lanes & maskOf(lane)) != 0 && calls_[lane] == calls_[first]) group |= maskOf(lane);
    }
    change(group, calls_[first]);
    for (int lane = first + 1; lane < kQuadLanes; ++lane) {
      if ((group & maskOf(lane)) != 0) calls_[lane] = calls_[first];
    }
    lanes &= static_cast<QuadMask>(~group);
  }
}

void TraceBuilder::emit(QuadMask lanes, EventKind kind, std::int64_t operand, std::uint32_t pc, Span span) {
  const auto [entry, isNew] = sites_.try_emplace({pc, kind, operand, span.begin});
  if (isNew) {
    TraceSite site{.kind = kind, .span = span, .pc = pc};
    if (kind == EventKind::Scope) {
      site.scopes = static_cast<int>(operand);
    } else {
      site.id = static_cast<std::uint32_t>(operand);
    }
    entry->second = addSite(std::move(site));
  }
  trace_.events.append(entry->second, lanes, 0, {});
}

void TraceBuilder::showScopes(QuadMask lanes, OpenCall& call, std::uint32_t pc) {
  if (call.scopes != call.scopesShown) emit(lanes, EventKind::Scope, call.scopes - call.scopesShown, pc);
  call.scopesShown = call.scopes;
}

void TraceBuilder::pop(QuadMask lanes, Calls& calls, std::uint32_t pc) {
  calls.back().scopes = 0;
  showScopes(lanes, calls.back(), pc);
  emit(lanes, EventKind::Exit, calls.back().function, pc);
  calls.pop_back();
}

void TraceBuilder::enter(QuadMask lanes, ir::FunctionId function, Span callSite, std::uint32_t pc) {
  emit(lanes, EventKind::Enter, function, pc, callSite);
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if ((lanes & maskOf(lane)) != 0) calls_[lane].push_back({.function = function});
  }
}

void TraceBuilder::exit(QuadMask lanes, std::uint32_t pc) {
  forEachGroup(lanes, [&](QuadMask group, Calls& calls) {
    while (!calls.empty() && calls.back().inlined != ir::kNone) pop(group, calls, pc);
    if (!calls.empty()) pop(group, calls, pc);
  });
}

void TraceBuilder::scope(QuadMask lanes, int change, std::uint32_t pc) {
  forEachGroup(lanes, [&](QuadMask group, Calls& calls) {
    const auto real =
        std::find_if(calls.rbegin(), calls.rend(), [](const OpenCall& call) { return call.inlined == ir::kNone; });
    if (real == calls.rend()) return;
    real->scopes = std::max(real->scopes + change, 0);
    if (real == calls.rbegin()) showScopes(group, *real, pc);
  });
}

void TraceBuilder::switchInlined(QuadMask lanes, std::span<const ir::InlinedCall> inlined, std::uint32_t context,
                                 std::uint32_t pc) {
  std::vector<std::uint32_t> chain;
  for (; context < inlined.size() && chain.size() < inlined.size(); context = inlined[context].parent) {
    chain.insert(chain.begin(), context);
  }
  forEachGroup(lanes, [&](QuadMask group, Calls& calls) {
    std::size_t base = calls.size();
    while (base > 0 && calls[base - 1].inlined != ir::kNone) --base;
    std::size_t kept = 0;
    while (kept < chain.size() && base + kept < calls.size() && calls[base + kept].inlined == chain[kept]) ++kept;
    while (calls.size() > base + kept) pop(group, calls, pc);
    if (kept == 0 && !calls.empty()) showScopes(group, calls.back(), pc);
    for (const std::uint32_t id : std::span(chain).subspan(kept)) {
      emit(group, EventKind::Enter, inlined[id].function, pc, inlined[id].site);
      calls.push_back({.function = inlined[id].function, .inlined = id});
    }
  });
}

void TraceBuilder::closeAll() {
  forEachGroup(kWholeQuad, [&](QuadMask group, Calls& calls) {
    while (!calls.empty()) pop(group, calls, ir::kNone);
  });
}

QuadMask TraceBuilder::lanesInCalls() const {
  QuadMask lanes = 0;
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if (!calls_[lane].empty()) lanes |= maskOf(lane);
  }
  return lanes;
}

bool TraceBuilder::isCalling(int lane, ir::FunctionId function) const {
  return std::ranges::any_of(calls_[lane], [&](const OpenCall& call) { return call.function == function; });
}

ir::FunctionId TraceBuilder::innermost(int lane) const {
  return calls_[lane].empty() ? ir::kNone : calls_[lane].back().function;
}

}  // namespace fragstep
