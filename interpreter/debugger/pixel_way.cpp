#include "interpreter/debugger/pixel_way.h"

#include <algorithm>

namespace fragstep {

std::optional<Invocation> PixelWay::detour(const TraceCursor& cursor, Heading heading, bool visitsCorners) const {
  if (corners.empty() || heading == Heading::Backwards) return std::nullopt;
  const Invocation& here = cursor.trace().invocation;
  if (!here.isVertex()) {
    const bool hasNotBegun = cursor.stop().reason == StopReason::Start;
    return visitsCorners && hasNotBegun ? std::optional(corners.front()) : std::nullopt;
  }
  if (!cursor.atEnd() || std::ranges::find(corners, here) == corners.end()) return std::nullopt;
  return visitsCorners ? onward(cursor, heading, true) : fragment;
}

std::optional<Invocation> PixelWay::onward(const TraceCursor& cursor, Heading heading, bool visitsCorners) const {
  if (!visitsCorners || corners.empty() || cursor.stop().reason == StopReason::Breakpoint) return std::nullopt;
  if (heading == Heading::Forwards ? !cursor.atEnd() : !cursor.atStart()) return std::nullopt;
  const Invocation& here = cursor.trace().invocation;
  const auto corner = std::ranges::find(corners, here);
  if (here.isVertex() && corner == corners.end()) return std::nullopt;
  if (heading == Heading::Backwards) return corner == corners.begin() ? std::nullopt : std::optional(corner[-1]);
  if (!here.isVertex()) return std::nullopt;
  return corner + 1 == corners.end() ? fragment : corner[1];
}

bool enterTrace(DebugSession& session, Heading heading) {
  if (heading == Heading::Backwards) {
    session.cursor().seek(session.trace().events.size());
    return false;
  }
  // A move does not look at the statement that it leaves, so the first is reached from the second.
  session.cursor().seekStep(1);
  session.stepper().resume(Heading::Backwards);
  return session.cursor().stop().reason == StopReason::Breakpoint;
}

}  // namespace fragstep
