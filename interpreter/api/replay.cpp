#include <fmt/format.h>

#include <utility>

#include "interpreter/api/state.h"
#include "interpreter/debugger/outside_files.h"
#include "interpreter/debugger/session/session.h"
#include "interpreter/trace/trace_file.h"

namespace fragstep::api {

struct Replay::State {
  explicit State(const Trace::State& trace) : session(trace.trace, trace.run) {}

  bool move(void (Stepper::*step)(Heading), Direction direction) {
    const Position before = session.cursor().position();
    (session.stepper().*step)(direction == Direction::Forwards ? Heading::Forwards : Heading::Backwards);
    return session.cursor().position() != before;
  }

  void checkCall(int call) const {
    if (call != 0 && (call < 0 || std::cmp_greater_equal(call, session.inspector().stack().size()))) {
      throw Error(fmt::format("error: the stack has no call {}", call));
    }
  }

  DebugSession session;
};

namespace {

const LaneResult& resultOf(const fragstep::Trace& trace) { return trace.lanes.at(trace.lane()); }

TraceFormat ownFormat(Trace::Format format) {
  switch (format) {
    case Trace::Format::Json: return TraceFormat::Json;
    case Trace::Format::Skia: return TraceFormat::Skia;
    case Trace::Format::Text: break;
  }
  return TraceFormat::Text;
}

Value plainValue(const NamedValue& value) {
  Value plain{value.name, value.type.name(), value.text(), {}};
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(value.type);
  for (std::size_t i = 0; i < value.words.size(); ++i) plain.numbers.push_back(numberOf(scalars[i], value.words[i]));
  return plain;
}

}  // namespace

Trace Trace::load(const std::string& path) {
  Trace trace;
  trace.state_ = std::make_shared<const State>(State{guarded([&] { return loadTrace(path); }), nullptr});
  return trace;
}

void Trace::save(const std::string& path, Format format) const {
  guarded([&] { saveTrace(path, *state_->trace, ownFormat(format)); });
}

std::vector<std::string> Trace::outsideFiles(Format format) const {
  return outsideFilesOf(*state_->trace, ownFormat(format), state_->scene, state_->includeFolders);
}

bool Trace::complete() const { return state_->trace->ending == TraceEnding::Complete; }
bool Trace::discarded() const { return resultOf(*state_->trace).discarded; }

std::optional<Colour> Trace::colour() const {
  const LaneResult& result = resultOf(*state_->trace);
  const bool hasColour = result.finished && !result.discarded && !state_->trace->invocation.isVertex();
  return hasColour ? std::optional(result.colour) : std::nullopt;
}

Replay::Replay(const Trace& trace) : state_(std::make_unique<State>(*trace.state_)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

bool Replay::stepInto(Direction direction) { return state_->move(&Stepper::stepInto, direction); }
bool Replay::stepOver(Direction direction) { return state_->move(&Stepper::stepOver, direction); }
bool Replay::stepOut(Direction direction) { return state_->move(&Stepper::stepOut, direction); }
void Replay::restart() { state_->session.cursor().restart(); }
bool Replay::atEnd() const { return state_->session.cursor().atEnd(); }

bool Replay::runTo(int line, const std::string& file) {
  if (atEnd()) return false;
  DebugSession& session = state_->session;
  const std::string name = file.empty() ? codePlaceOf(session.cursor()).file : file;
  const SourceSet& sources = session.trace().sources;
  for (FileId id = 0; id < sources.size(); ++id) {
    if (sources.file(id).name != name) continue;
    if (seekHit(session.cursor(), id, line,
                countReached(session.cursor().index().hits(id, line), session.cursor().position())))
      return true;
  }
  return false;
}

std::vector<Call> Replay::stack() const {
  const SourceSet& sources = state_->session.trace().sources;
  std::vector<Call> calls;
  for (const StackFrame& frame : state_->session.inspector().stack()) {
    const Location place = frame.location;
    calls.push_back({frame.name, place.file < sources.size() ? sources.file(place.file).name : "", place.line});
  }
  return calls;
}

std::vector<Value> Replay::variables(int call) {
  state_->checkCall(call);
  std::vector<Value> values;
  for (const VariableGroup& group : state_->session.inspector().variables(call)) {
    for (const NamedValue& value : group.values) values.push_back(plainValue(value));
  }
  return values;
}

Value Replay::evaluate(const std::string& expression, int call) {
  state_->checkCall(call);
  const Evaluation evaluation = state_->session.inspector().evaluate(expression, call);
  if (!evaluation.value) throw Error("error: " + evaluation.error);
  return plainValue(*evaluation.value);
}

}  // namespace fragstep::api
