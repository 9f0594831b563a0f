#include "interpreter/debugger/session/seeks.h"

#include <algorithm>
#include <optional>
#include <span>

#include "interpreter/trace/replay/variable_history.h"

namespace fragstep {
namespace {

// What happens before the first statement cannot be visited.
bool moveIfFound(TraceCursor& cursor, std::optional<Position> found) {
  if (!found || std::max(*found, cursor.start()) == cursor.position()) return false;
  cursor.seek(*found);
  return true;
}

}  // namespace

CodePlace codePlaceOf(const TraceCursor& cursor) {
  const CallState* call = cursor.call(0);
  if (cursor.atEnd() || call == nullptr) return {};
  const Position reached = call->line != nullptr ? call->lineReached : cursor.nextStepAfter(cursor.position());
  const TraceSite& site = *cursor.trace().events.before(reached).site;
  if (site.kind != EventKind::Line || !site.span.valid()) return {};
  return {cursor.trace().sources.file(site.location.file).name, site.location.line,
          countReached(cursor.index().hits(site.location.file, site.location.line), reached) - 1};
}

bool seekPlace(TraceCursor& cursor, const CodePlace& place) {
  const Trace& trace = cursor.trace();
  if (place.file.empty()) {
    cursor.seek(trace.events.size());
    return true;
  }
  for (FileId file = 0; file < trace.sources.size(); ++file) {
    const std::size_t hits =
        trace.sources.file(file).name == place.file ? cursor.index().hits(file, place.line).size() : 0;
    if (hits > 0) return seekHit(cursor, file, place.line, std::min(place.hit, hits - 1));
  }
  return false;
}

bool seekHit(TraceCursor& cursor, FileId file, int line, std::size_t hit) {
  const std::span<const Position> hits = cursor.index().hits(file, line);
  if (hit < hits.size()) cursor.seek(hits[hit]);
  return hit < hits.size();
}

bool seekLine(TraceCursor& cursor, FileId file, int line) {
  const std::size_t next = countReached(cursor.index().hits(file, line), cursor.position());
  return seekHit(cursor, file, line, next) || seekHit(cursor, file, line, 0);
}

bool seekChange(TraceCursor& cursor, const VariablePart& part, Heading heading) {
  return moveIfFound(
      cursor, findChange(cursor.trace(), cursor.lane(), part, cursor.position(), heading, cursor.control().stop));
}

bool seekSample(TraceCursor& cursor, Heading heading) {
  return moveIfFound(cursor, findSample(cursor.trace(), cursor.lane(), cursor.position(), heading));
}

bool seekNan(TraceCursor& cursor, Heading heading) {
  return moveIfFound(cursor, findNan(cursor.trace(), cursor.lane(), cursor.position(), heading));
}

}  // namespace fragstep
