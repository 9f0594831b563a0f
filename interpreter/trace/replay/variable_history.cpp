#include "interpreter/trace/replay/variable_history.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/support/cancellation.h"
#include "core/support/error.h"

namespace fragstep {
namespace {

// Calls visit(position, changed, words) for each write that overlaps the part, until `visit` returns false.
template <class Visit>
void forEachWrite(const Trace& trace, int lane, const VariablePart& part, const std::stop_token& stop, Visit visit) {
  std::vector<ir::Word> words(part.type.slots());
  std::vector<bool> isSet(part.type.slots());
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(); reader.next(event, lane);) {
    const TraceSite& site = *event.site;
    if (site.kind != EventKind::Write) continue;
    throwIfCancelled(stop);
    if (site.id != part.variable) continue;

    bool touched = false;
    bool changed = false;
    event.forEachStore(lane, [&](std::uint32_t slot, ir::Word word) {
      if (slot < part.offset || slot - part.offset >= words.size()) return;
      slot -= part.offset;
      touched = true;
      changed = changed || (!site.unset && (!isSet[slot] || words[slot] != word));
      words[slot] = word;
      isSet[slot] = !site.unset;
    });
    if (touched && !visit(event.after, changed, words)) return;
  }
}

void mergePairs(std::vector<HistoryBucket>& buckets) {
  for (std::size_t index = 0; index < buckets.size() / 2; ++index) {
    buckets[index] = buckets[2 * index];
    buckets[index].add(buckets[2 * index + 1]);
  }
  buckets.resize(buckets.size() / 2);
}

}  // namespace

void HistoryBucket::add(double value) {
  if (std::isfinite(value)) return add({value, value, value, value});
  (std::isnan(value) ? hasNan : hasInfinity) = true;
}

void HistoryBucket::add(const HistoryBucket& later) {
  hasNan = hasNan || later.hasNan;
  hasInfinity = hasInfinity || later.hasInfinity;
  if (!later.hasFinite()) return;
  if (!hasFinite()) first = later.first;
  last = later.last;
  least = std::min(least, later.least);
  greatest = std::max(greatest, later.greatest);
}

VariableHistory historyOf(const Trace& trace, int lane, const VariablePart& part, const std::stop_token& stop) {
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(part.type);
  VariableHistory history;
  history.components.resize(std::min(scalars.size(), VariableHistory::kMostComponents));
  forEachWrite(trace, lane, part, stop, [&](Position position, bool changed, std::span<const ir::Word> words) {
    const std::size_t write = history.positions.size();
    history.positions.push_back(position);
    history.changed.push_back(changed);
    if (write == history.writesInBucket * VariableHistory::kMostBuckets) {
      std::ranges::for_each(history.components, mergePairs);
      history.writesInBucket *= 2;
    }
    for (std::size_t slot = 0; slot < history.components.size(); ++slot) {
      std::vector<HistoryBucket>& buckets = history.components[slot];
      if (write % history.writesInBucket == 0) buckets.emplace_back();
      buckets.back().add(numberOf(scalars[slot], words[slot]));
    }
    return true;
  });
  return history;
}

std::optional<Position> findChange(const Trace& trace, int lane, const VariablePart& part, Position from,
                                   Heading heading, const std::stop_token& stop) {
  std::optional<Position> found;
  forEachWrite(trace, lane, part, stop, [&](Position position, bool changed, std::span<const ir::Word> /*words*/) {
    const bool counts = heading == Heading::Forwards ? position > from : position < from;
    if (counts && changed) found = position;
    return heading == Heading::Forwards ? !found : counts;
  });
  return found;
}

HistoryEntry historyEntryAt(Replay& replay, int lane, const VariablePart& part, Position position) {
  replay.seek(position);
  const auto words = replay.words(lane, part.variable).subspan(part.offset, part.type.slots());
  const auto unset = replay.unset(lane, part.variable).subspan(part.offset, part.type.slots());
  HistoryEntry entry{
      .value = {.type = part.type, .words = {words.begin(), words.end()}, .unset = {unset.begin(), unset.end()}}};
  const TraceSite& site = *replay.trace().events.before(position).site;
  // In some traces a write has no place of its own, and stands at the statement that is running.
  for (const CallState& call : replay.lane(lane).calls) {
    if (call.line != nullptr) entry.location = call.line->location;
  }
  if (site.span.valid()) entry.location = site.location;
  return entry;
}

}  // namespace fragstep
