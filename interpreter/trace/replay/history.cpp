#include "interpreter/trace/replay/history.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "interpreter/trace/leaf_tracker.h"

namespace fragstep {
namespace {

template <class Matches>
std::optional<Position> findEvent(const Trace& trace, int lane, Position from, Heading heading, Matches matches) {
  TraceEvent event;
  if (heading == Heading::Forwards) {
    for (EventLog::Reader reader = trace.events.read(from); reader.next(event, lane);) {
      if (matches(event)) return event.after;
    }
    return std::nullopt;
  }
  // Events can only be read forwards, so a backward search reads one block of events at a time.
  constexpr Position kStretch = 4096;
  std::optional<Position> found;
  for (Position end = std::max(from, Position{1}) - 1; end > 0 && !found;) {
    const Position begin = end - std::min(end, kStretch);
    for (EventLog::Reader reader = trace.events.read(begin); reader.position() < end && reader.next(event);) {
      if (event.has(lane) && matches(event)) found = event.after;
    }
    end = begin;
  }
  return found;
}

// Collects the stores of a few statements by variable, in the order of each variable's first store.
class StoreCollector {
 public:
  StoreCollector(const Trace& trace, int lane) : trace_(trace), lane_(lane) {}

  void add(const TraceEvent& write) {
    const ir::VariableId id = write.site->id;
    if (!stores_.contains(id)) order_.push_back(id);
    Stores& stores = stores_[id];
    write.forEachStore(lane_, [&](std::uint32_t slot, ir::Word word) { stores[slot] = {word, write.site->unset}; });
  }

  // Each variable, split into the largest parts that were stored whole.
  std::vector<NamedValue> values() const {
    std::vector<NamedValue> values;
    for (const ir::VariableId id : order_) {
      const ir::Variable& variable = trace_.variables[id];
      const std::size_t first = values.size();
      collect(variable.storage == ir::Storage::Result ? "return" : variable.name, {id, 0, variable.type}, values);
      for (NamedValue& value : std::span(values).subspan(first)) {
        if (variable.storage == ir::Storage::Parameter) value.parameter = variable.direction;
        if (variable.storage != ir::Storage::Result) value.path = value.name;
      }
    }
    return values;
  }

 private:
  struct Store {
    ir::Word word = 0;
    bool unset = false;
  };
  using Stores = std::map<std::uint32_t, Store>;

  void collect(const std::string& name, const VariablePart& part, std::vector<NamedValue>& values) const {
    const Stores& stores = stores_.at(part.variable);
    const ir::Type& type = part.type;
    const auto begin = stores.lower_bound(part.offset);
    const auto end = stores.lower_bound(part.offset + type.slots());
    const auto count = static_cast<std::uint32_t>(std::distance(begin, end));
    if (count == 0) return;
    if (count == type.slots() || type.isVector()) {
      const bool whole = count == type.slots();
      NamedValue value{.name = whole ? name : name + ".",
                       .type = whole ? type : type.resized(1, static_cast<int>(count))};
      if (whole) value.part = part;
      for (auto store = begin; store != end; ++store) {
        if (!whole) value.name += "xyzw"[store->first - part.offset];
        value.words.push_back(store->second.word);
        value.unset.push_back(store->second.unset ? 1 : 0);
      }
      values.push_back(std::move(value));
    } else if (type.isStruct()) {
      for (std::size_t i = 0; i < type.fields().size(); ++i) {
        const ir::Field& field = type.fields()[i];
        collect(name + "." + field.name, {part.variable, part.offset + type.fieldOffset(i), field.type}, values);
      }
    } else {
      const std::uint32_t stride = type.element().slots();
      for (auto store = begin; store != end;) {
        const std::uint32_t element = (store->first - part.offset) / stride;
        const std::uint32_t offset = part.offset + element * stride;
        collect(name + "[" + std::to_string(element) + "]", {part.variable, offset, type.element()}, values);
        store = stores.lower_bound(offset + stride);
      }
    }
  }

  const Trace& trace_;
  int lane_;
  std::vector<ir::VariableId> order_;
  std::map<ir::VariableId, Stores> stores_;
};

bool writesStorage(const Trace& trace, const TraceEvent& event, ir::Storage storage, ir::FunctionId function) {
  if (event.kind() != EventKind::Write) return false;
  const ir::Variable& variable = trace.variables[event.site->id];
  return variable.storage == storage && variable.function == function;
}

CallSummary summarise(const Trace& trace, const LaneIndex& index, const TracedCall& call) {
  CallSummary summary{
      .call = call, .firstStep = call.entered, .site = trace.events.before(call.entered).site->location};
  StoreCollector arguments(trace, index.lane());
  index.forEachOwnEvent(trace, call.entered, [&](const TraceEvent& event) {
    if (writesStorage(trace, event, ir::Storage::Parameter, call.function)) arguments.add(event);
    if (event.kind() == EventKind::Line) summary.firstStep = event.after;
    return event.kind() != EventKind::Line;
  });
  summary.arguments = arguments.values();

  // No statement runs between the result's store and the exit.
  const std::size_t steps = countReached(index.steps(), call.exited);
  StoreCollector result(trace, index.lane());
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(std::max(call.entered, steps == 0 ? 0 : index.steps()[steps - 1]));
       reader.next(event, index.lane()) && event.after < call.exited;) {
    if (writesStorage(trace, event, ir::Storage::Result, call.function)) result.add(event);
  }
  if (std::vector<NamedValue> values = result.values(); !values.empty()) summary.result = std::move(values[0]);
  return summary;
}

// Uniforms are written before anything else.
std::string uniformHolding(const Trace& trace, int lane, ir::Word handle) {
  LeafTracker leaves(trace, lane);
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(); reader.next(event, lane) && event.kind() == EventKind::Write;) {
    leaves.apply(event);
  }
  return leaves.textureName(handle);
}

}  // namespace

std::optional<Position> findSample(const Trace& trace, int lane, Position from, Heading heading) {
  return findEvent(trace, lane, from, heading,
                   [](const TraceEvent& event) { return event.kind() == EventKind::Texture; });
}

std::optional<Position> findNan(const Trace& trace, int lane, Position from, Heading heading) {
  return findEvent(trace, lane, from, heading, [&](const TraceEvent& event) {
    if (event.kind() != EventKind::Write) return false;
    bool found = false;
    event.forEachStore(lane, [&](std::uint32_t slot, ir::Word word) {
      found = found || (isNanWord(word) && scalarAt(trace.variables[event.site->id].type, slot) == ir::Scalar::Float);
    });
    return found;
  });
}

std::vector<CallSummary> callsOf(const Trace& trace, const LaneIndex& index, ir::FunctionId function, std::size_t first,
                                 std::size_t count) {
  std::vector<CallSummary> summaries;
  std::size_t number = 0;
  for (const TracedCall& call : index.calls()) {
    if (summaries.size() == count) break;
    if (call.function == function && number++ >= first) summaries.push_back(summarise(trace, index, call));
  }
  return summaries;
}

std::vector<std::size_t> countCalls(const Trace& trace, const LaneIndex& index) {
  std::vector<std::size_t> counts(trace.functions.size());
  for (const TracedCall& call : index.calls()) ++counts[call.function];
  return counts;
}

std::vector<NamedValue> valuesWritten(const Trace& trace, const LaneIndex& index, std::span<const Position> steps,
                                      Position position) {
  StoreCollector stores(trace, index.lane());
  for (const Position hit : steps) {
    index.forEachOwnEvent(trace, hit, [&](const TraceEvent& event) {
      if (event.after > position || event.kind() == EventKind::Line) return false;
      if (event.kind() == EventKind::Write && !event.site->unset) stores.add(event);
      return true;
    });
  }
  return stores.values();
}

std::vector<TextureSample> samplesOfStatement(const Trace& trace, const LaneIndex& index, Position lineReached) {
  constexpr std::size_t kMostSamples = 256;
  std::vector<TextureSample> samples;
  index.forEachOwnEvent(trace, lineReached, [&](const TraceEvent& event) {
    if (event.kind() != EventKind::Texture) return event.kind() != EventKind::Line;
    const std::vector<ir::Word> words = event.words(index.lane());
    const std::vector<ir::Type>& types = event.site->operands;
    const auto result = words.begin() + 1 + types[1].slots();
    const auto others = result + types[2].slots();
    samples.push_back({.position = event.after,
                       .span = event.site->span,
                       .pc = event.site->pc,
                       .handle = words[0],
                       .texture = uniformHolding(trace, index.lane(), words[0]),
                       .coordinate = {.name = "coordinate", .type = types[1], .words = {words.begin() + 1, result}},
                       .result = {.name = "result", .type = types[2], .words = {result, others}},
                       .otherOperands = {others, words.end()}});
    return samples.size() < kMostSamples;
  });
  return samples;
}

}  // namespace fragstep
