#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/dap/adapter.h"
#include "app/dap/remedies.h"
#include "interpreter/scene/settings.h"

namespace fragstep::dap {
namespace {

constexpr std::size_t kOutputLinesOfAMove = 10'000;  // What DebugSession::output gives at most.

std::string endingText(const DebugSession& session) {
  const LaneResult& result = session.trace().lanes[session.lane()];
  if (!result.finished)
    return session.trace().notice.empty() ? "The trace ends here" : session.trace().notice.sentence(launchRemedy);
  const std::string pixel = fmt::format("Pixel {},{}", session.pixel().x, session.pixel().y);
  return result.discarded ? pixel + " is discarded" : fmt::format("{} is ({})", pixel, fmt::join(result.colour, ", "));
}

}  // namespace

void Adapter::next(Request& request) { step(request, &DebugSession::stepOver, Heading::Forwards); }
void Adapter::stepIn(Request& request) { step(request, &DebugSession::stepInto, Heading::Forwards); }
void Adapter::stepOut(Request& request) { step(request, &DebugSession::stepOut, Heading::Forwards); }
void Adapter::stepBack(Request& request) { step(request, &DebugSession::stepOver, Heading::Backwards); }
void Adapter::reverseContinue(Request& request) { step(request, &DebugSession::resume, Heading::Backwards); }

void Adapter::step(Request& request, void (DebugSession::*move)(Heading), Heading heading) {
  const int lane = laneOfThread(request.arguments());
  request.reply();
  session().selectLane(lane);
  travel(move, heading);
}

void Adapter::resume(Request& request) {
  const int lane = laneOfThread(request.arguments());
  request.reply({{"allThreadsContinued", true}});
  if (session().atEnd()) return finish();
  session().selectLane(lane);
  travel(&DebugSession::resume, Heading::Forwards);
}

void Adapter::restartFrame(Request& request) {
  const FrameId id = frameOf(request.arguments().at("frameId"));
  request.reply();
  DebugSession& run = session();
  const Position entered = callAt(run.replay(), id.lane, id.frame)->entered;
  run.selectLane(id.lane);
  run.seekStep(countReached(run.index().steps(), entered));
  forgetStop();
  announceStop("restart");
}

// Every move has ended by the time that this is read.
void Adapter::pause(Request& request) {
  session();
  request.reply();
  announceStop("pause");
}

void Adapter::start() {
  DebugSession& run = session();
  // A move does not look at the statement that it leaves, so the first is reached from the second.
  run.seekStep(1);
  run.resume(Heading::Backwards);
  sayOutput(0);
  stoppedFor_ = findingsBetween(0, run.position());
  if (launched_->stopOnEntry && !launched_->noDebug) {
    sayFindings();
    announceStop("entry");
  } else if (run.reason() == StopReason::Breakpoint || !stoppedFor_.empty()) {
    arrive();
  } else {
    travel(&DebugSession::resume, Heading::Forwards);
  }
}

// A finding on the way cuts the move short, as a breakpoint does.
void Adapter::travel(void (DebugSession::*move)(Heading), Heading heading) {
  DebugSession& run = session();
  const Position from = run.position();
  forgetStop();
  (run.*move)(heading);
  const Position to = run.position();
  if (to != from) stoppedFor_ = to > from ? findingsBetween(from + 1, to) : findingsBetween(to, from - 1);
  if (!stoppedFor_.empty()) {
    const std::size_t nearest = (to > from ? stoppedFor_.front() : stoppedFor_.back())->step;
    std::erase_if(stoppedFor_, [&](const StepFinding* finding) { return finding->step != nearest; });
    if (run.index().steps()[nearest] != to) run.seekStep(nearest);
  }
  if (to > from) sayOutput(from);
  arrive();
}

void Adapter::arrive() {
  const DebugSession& run = session();
  Json details = Json::object();
  if (run.reason() == StopReason::Breakpoint) {
    details["hitBreakpointIds"] = Json::array({run.stoppedBy()});
    if (!run.stopProblem().empty()) say("stderr", "The breakpoint's condition failed: " + run.stopProblem());
  }
  if (!stoppedFor_.empty()) {
    sayFindings();
    details["text"] = stoppedFor_.front()->message;
    details["description"] = fmt::format("Paused on a finding: {}", info(stoppedFor_.front()->check).kind);
    return announceStop("exception", std::move(details));
  }
  if (run.reason() == StopReason::Breakpoint) return announceStop("breakpoint", std::move(details));
  if (!run.atEnd()) return announceStop(run.reason() == StopReason::Start ? "entry" : "step");

  say("console", endingText(run));
  if (launched_->noDebug || !launched_->stopAtEnd) return finish();
  announceStop("end", {{"description", "Paused at the end"}, {"text", endingText(run)}});
}

void Adapter::finish() {
  connection_.notify("exited", {{"exitCode", session().trace().ending == TraceEnding::OutOfSteps ? 1 : 0}});
  endProgram();
}

void Adapter::forgetStop() {
  stoppedFor_.clear();
  expandables_.clear();
}

void Adapter::announceStop(std::string_view reason, Json details) {
  details.update(
      Json{{"reason", std::string(reason)}, {"threadId", threadOf(session().lane())}, {"allThreadsStopped", true}});
  connection_.notify("stopped", std::move(details));
}

void Adapter::sayOutput(Position from) {
  DebugSession& run = session();
  const std::vector<OutputLine> lines = run.output(from, run.position());
  for (const OutputLine& line : lines) {
    const char* category = line.kind == OutputLine::Kind::Print ? "stdout"
                           : line.kind == OutputLine::Kind::Log ? "console"
                                                                : "stderr";
    say(category, line.text, sources_.place(run.trace().sources, line.location));
  }
  if (lines.size() >= kOutputLinesOfAMove) {
    say("console", fmt::format("Output is limited to {} lines for each move.", kOutputLinesOfAMove));
  }
}

void Adapter::sayFindings() {
  for (const StepFinding* finding : stoppedFor_) {
    say("console", fmt::format("{}: {}", nameOf(finding->severity), finding->message),
        sources_.place(finding->place.file, finding->place.line, finding->place.column));
  }
}

void Adapter::changePixel(Request& request, std::string_view text) {
  const Pixel pixel = parsePixel(text);
  const Trace& trace = session().trace();
  const int lane = laneOf(pixel);
  if (debugger_->hasScene() && !pixel.within(trace.size)) {
    throw UsageError(
        fmt::format("{},{} is outside the picture of {}x{}", pixel.x, pixel.y, trace.size.width, trace.size.height));
  }
  if (!debugger_->hasScene() && (trace.pixelOf(lane) != pixel || !trace.lanes[lane].recorded)) {
    throw UsageError(fmt::format("the trace does not hold pixel {},{}", pixel.x, pixel.y));
  }
  request.reply({{"result", fmt::format("Debugging pixel {},{}", pixel.x, pixel.y)}, {"variablesReference", 0}});
  leaveTrace();
  debugger_->selectPixel(pixel);
  debugger_->wait();
  if (debugger_->session() == nullptr) throw InputError(debugger_->error().value());
  adoptTrace();
  if (session().atEnd()) say("console", endingText(session()));
  announceStop("goto", {{"description", fmt::format("Paused in pixel {},{}", pixel.x, pixel.y)}});
}

}  // namespace fragstep::dap
