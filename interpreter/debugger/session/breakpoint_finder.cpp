#include "interpreter/debugger/session/breakpoint_finder.h"

#include <algorithm>
#include <utility>

#include "core/support/cancellation.h"
#include "core/support/error.h"

namespace fragstep {

BreakpointFinder::BreakpointFinder(std::span<const Breakpoint> breakpoints, const TraceCursor& cursor,
                                   Evaluator& evaluator)
    : replay_(cursor.replay()), lane_(cursor.lane()), control_(cursor.control()), evaluator_(evaluator) {
  const SourceSet& sources = replay_.trace().sources;
  for (const Breakpoint& breakpoint : breakpoints) {
    // A file that is included twice has two ids.
    for (FileId file = 0; breakpoint.enabled && file < sources.size(); ++file) {
      if (sources.file(file).name != breakpoint.file) continue;
      entries_.push_back({.breakpoint = breakpoint,
                          .location = {file, breakpoint.line, 1},
                          .rule = HitRule::parse(breakpoint.hitCount).value_or(HitRule()),
                          .hits = cursor.index().hits(file, breakpoint.line)});
    }
  }
  // The plain ones come first, and narrow the stretch in which conditions have to be tried.
  std::ranges::partition(entries_, [](const Entry& entry) { return entry.breakpoint.condition.empty(); });
}

Evaluation BreakpointFinder::evaluateAt(Position position, std::string_view expression) {
  throwIfCancelled(control_.stop);
  replay_.seek(position);
  return evaluator_.evaluate(expression, replay_, lane_, 0);
}

Evaluation BreakpointFinder::testAt(const Entry& entry, std::size_t hit) {
  Evaluation test = evaluateAt(entry.hits[hit], entry.breakpoint.condition);
  if (test.value && test.value->optimisedAway) return {.error = "'" + test.value->name + "' was optimised away"};
  if (test.value && test.value->type != ir::Type::scalar(ir::Scalar::Bool)) {
    return {.error = "a condition must be 'bool', but this is '" + test.value->type.name() + "'"};
  }
  return test;
}

BreakpointFinder::Verdict BreakpointFinder::verdictAt(Entry& entry, std::size_t hit) {
  if (entry.breakpoint.condition.empty()) return Verdict::True;
  entry.verdicts.resize(entry.hits.size());
  if (entry.verdicts[hit] != Verdict::Unknown) return entry.verdicts[hit];
  const Evaluation test = testAt(entry, hit);
  if (test.value) return entry.verdicts[hit] = test.value->words[0] != 0 ? Verdict::True : Verdict::False;

  // On the line `for (int i = 0; ...; i++)`, a condition on `i` has no value at the first statement. That is
  // no mistake as long as the condition has a value at the line's next statement.
  const EventLog& events = replay_.trace().events;
  const TraceSite* site = events.before(entry.hits[hit]).site;
  const bool worksNext = hit + 1 < entry.hits.size() && events.before(entry.hits[hit + 1]).site != site &&
                         testAt(entry, hit + 1).value.has_value();
  return entry.verdicts[hit] = worksNext ? Verdict::False : Verdict::Failed;
}

bool BreakpointFinder::fires(Entry& entry, std::size_t hit) {
  const Verdict verdict = verdictAt(entry, hit);
  if (verdict != Verdict::True || entry.rule.test == HitRule::Test::Always) return verdict != Verdict::False;
  if (entry.breakpoint.condition.empty()) return entry.rule.holds(hit + 1);
  while (entry.counts.size() <= hit) {
    const std::uint32_t before = entry.counts.empty() ? 0 : entry.counts.back();
    entry.counts.push_back(before + (verdictAt(entry, entry.counts.size()) == Verdict::True ? 1 : 0));
  }
  return entry.rule.holds(entry.counts[hit]);
}

std::optional<std::size_t> BreakpointFinder::nearestFiring(Entry& entry, Position from, Position to) {
  const std::span<const Position> hits = entry.hits;
  if (to >= from) {
    for (std::size_t hit = countReached(hits, from); hit < hits.size() && hits[hit] <= to; ++hit) {
      if (fires(entry, hit)) return hit;
    }
  } else {
    for (std::size_t hit = countReached(hits, from - 1); hit > 0 && hits[hit - 1] >= to; --hit) {
      if (fires(entry, hit - 1)) return hit - 1;
    }
  }
  return std::nullopt;
}

std::optional<BreakpointHit> BreakpointFinder::find(Position from, Position to) {
  // All breakpoints advance together, so that one whose condition never holds does not delay another's hit.
  constexpr Position kStretch = 4096;
  const auto distance = [&](Position position) { return std::max(position, to) - std::min(position, to); };
  for (Position reached = from; reached != to;) {
    const Position length = std::min(distance(reached), kStretch);
    const Position next = to > from ? reached + length : reached - length;
    if (std::optional<BreakpointHit> hit = findInStretch(std::exchange(reached, next), next)) return hit;
    if (control_.progress)
      control_.progress(reached, 1 - static_cast<float>(distance(reached)) / static_cast<float>(distance(from)));
  }
  return std::nullopt;
}

std::optional<BreakpointHit> BreakpointFinder::findInStretch(Position from, Position to) {
  std::optional<BreakpointHit> nearest;
  for (Entry& entry : entries_) {
    if (!entry.breakpoint.log.empty()) continue;
    const std::optional<std::size_t> hit = nearestFiring(entry, from, to);
    if (!hit) continue;
    to = entry.hits[*hit];
    nearest = {to, entry.breakpoint.id, verdictAt(entry, *hit) == Verdict::Failed ? testAt(entry, *hit).error : ""};
  }
  return nearest;
}

std::string BreakpointFinder::messageAt(Entry& entry, std::size_t hit) {
  if (verdictAt(entry, hit) == Verdict::Failed) return "<" + testAt(entry, hit).error + ">";
  std::string message;
  std::string_view rest = entry.breakpoint.log;
  for (;;) {
    const std::size_t open = rest.find('{');
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos) return message.append(rest);
    const Evaluation part = evaluateAt(entry.hits[hit], rest.substr(open + 1, close - open - 1));
    message.append(rest.substr(0, open)).append(part.value ? part.value->text() : "<" + part.error + ">");
    rest.remove_prefix(close + 1);
  }
}

void BreakpointFinder::log(Position from, Position to, std::size_t limit, std::vector<OutputLine>& lines) {
  for (Entry& entry : entries_) {
    if (entry.breakpoint.log.empty()) continue;
    Position at = from;
    for (std::size_t count = 0; count < limit && at < to; ++count) {
      const std::optional<std::size_t> hit = nearestFiring(entry, at, to);
      if (!hit) break;
      at = entry.hits[*hit];
      if (!entry.messages.contains(*hit)) entry.messages[*hit] = messageAt(entry, *hit);
      lines.push_back({OutputLine::Kind::Log, at, entry.location, entry.messages[*hit]});
    }
  }
}

}  // namespace fragstep
