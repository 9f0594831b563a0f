#include "app/dap/stepping_requests.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "app/dap/remedies.h"

namespace fragstep::dap {
namespace {

std::string endingText(const DebugSession& session) {
  const LaneResult& result = session.trace().lanes[session.cursor().lane()];
  if (!result.finished)
    return session.trace().notice.empty() ? "The trace ends here"
                                          : session.trace().notice.atPhysicalLine().sentence(launchRemedy);
  const std::string pixel = Debuggee::titleOf(session.cursor().invocation());
  if (session.trace().invocation.isVertex()) {
    std::vector<std::string> outputs;
    for (const TraceOutput& output : session.trace().outputs) {
      outputs.push_back(
          output.name + " = " +
          formatValue(output.type, session.trace().wordsOf(output, session.cursor().lane()), Radix::Decimal, 200));
    }
    return fmt::format("{} gives {}", pixel, fmt::join(outputs, ", "));
  }
  return result.discarded ? pixel + " is discarded" : fmt::format("{} is ({})", pixel, fmt::join(result.colour, ", "));
}

}  // namespace

void SteppingRequests::step(Request& request, Move move, Heading heading) {
  const int lane = debuggee_.laneOfThread(request.arguments());
  request.reply();
  debuggee_.session().cursor().selectLane(lane);
  if (travel(move, heading)) arrive();
}

void SteppingRequests::resume(Request& request) {
  const int lane = debuggee_.laneOfThread(request.arguments());
  request.reply({{"allThreadsContinued", true}});
  TraceCursor& cursor = debuggee_.session().cursor();
  if (cursor.atEnd() && !debuggee_.debugger()->way().detour(cursor, Heading::Forwards, false)) return finish();
  const bool hasNotBegun = cursor.stop().reason == StopReason::Start;
  cursor.selectLane(lane);
  if (hasNotBegun) cursor.restart();
  runOn(Heading::Forwards, false);
}

void SteppingRequests::reverse(Request& request) {
  const int lane = debuggee_.laneOfThread(request.arguments());
  request.reply();
  debuggee_.session().cursor().selectLane(lane);
  runOn(Heading::Backwards, false);
}

void SteppingRequests::restartFrame(Request& request) {
  const FrameId id = debuggee_.frameOf(request.arguments().at("frameId"));
  request.reply();
  DebugSession& run = debuggee_.session();
  const Position entered = callAt(run.cursor().replay(), id.lane, id.frame)->entered;
  run.cursor().selectLane(id.lane);
  run.cursor().seekStep(countReached(run.cursor().index().steps(), entered));
  forgetStop();
  announceStop("restart");
}

void SteppingRequests::expectPause() {
  const std::scoped_lock lock(pauseMutex_);
  pause_.request_stop();
}

void SteppingRequests::endPause() {
  const std::scoped_lock lock(pauseMutex_);
  pause_ = {};
}

// A paused move ends as far on as it had searched.
bool SteppingRequests::moveUnlessPaused(Move move, Heading heading) {
  DebugSession& run = debuggee_.session();
  const Position from = run.cursor().position();
  const auto reached = std::make_shared<Position>(from);
  run.setControl({pause_.get_token(), [reached](Position position, float /*share*/) { *reached = position; }});
  bool finished = true;
  try {
    (run.stepper().*move)(heading);
  } catch (const Cancelled&) {
    finished = false;
    if (*reached < from) *reached = run.cursor().nextStepAfter(*reached - 1);
    if (*reached != from) run.cursor().seekNear(*reached);
  }
  run.setControl({});
  return finished;
}

// By now the move has ended, or has been cut short.
void SteppingRequests::pause(Request& request) {
  debuggee_.session();
  request.reply();
  announceStop("pause");
}

void SteppingRequests::forgetTrace() {
  values_.forgetReferences();
  findings_.forgetTrace();
}

void SteppingRequests::stopInNewTrace(std::string_view reason) {
  const DebugSession& run = debuggee_.session();
  if (run.cursor().atEnd()) client_.say("console", endingText(run));
  announceStop(reason, {{"description", "Paused in " + run.cursor().invocation().text()}});
}

void SteppingRequests::start() {
  if (!debuggee_.options()->stopOnEntry || debuggee_.options()->noDebug) return runOn(Heading::Forwards, true);
  enter(Heading::Forwards);
  debuggee_.session().cursor().restart();
  sayFindings();
  announceStop("entry");
}

// True if something stops a run right where it enters the trace.
bool SteppingRequests::enter(Heading heading) {
  const bool breaks = enterTrace(debuggee_.session(), heading);
  if (heading == Heading::Backwards) return breaks;
  sayOutput(0);
  findings_.setStoppedFor(findings_.between(0, debuggee_.session().cursor().position()));
  return breaks || !findings_.stoppedFor().empty();
}

// Continues along the pixel's way. A run from the fragment's start also looks for findings in the corners.
void SteppingRequests::runOn(Heading heading, bool isLaunch) {
  Debugger& debugger = *debuggee_.debugger();
  const bool goesOn = heading == Heading::Forwards && !debuggee_.options()->noDebug;
  const std::optional<std::size_t> otherPass = goesOn ? debugger.otherPassThatBreaks() : std::nullopt;
  if (otherPass) {
    debuggee_.leaveTrace();
    debugger.selectPixelOfPass(*otherPass);
    debuggee_.awaitSession();
    forgetTrace();
    debuggee_.session().cursor().restart();
  }
  const bool looksForFindings = findings_.stopsForAny() && !debuggee_.options()->noDebug &&
                                debugger.way().detour(debuggee_.session().cursor(), heading, true) &&
                                !debuggee_.session().trace().invocation.isVertex();
  const bool visitsCorners = looksForFindings || debugger.breaksInVertices();
  std::optional<Invocation> next = debugger.way().detour(debuggee_.session().cursor(), heading, visitsCorners);
  bool hasLeft = otherPass.has_value();
  bool finished = true;
  do {
    if (next) {
      if (!std::exchange(hasLeft, true)) debuggee_.leaveTrace();
      debugger.select(*next);
      debuggee_.awaitSession();
      forgetTrace();
    }
    if ((hasLeft || isLaunch) && enter(heading)) break;
    finished = travel(&Stepper::resume, heading);
    next = debugger.way().onward(debuggee_.session().cursor(), heading, visitsCorners);
  } while (finished && next && findings_.stoppedFor().empty());
  if (hasLeft) debuggee_.adoptTrace();
  if (finished) arrive();
}

// A finding on the way cuts the move short, as a breakpoint does.
bool SteppingRequests::travel(Move move, Heading heading) {
  DebugSession& run = debuggee_.session();
  const Position from = run.cursor().position();
  forgetStop();
  const bool finished = moveUnlessPaused(move, heading);
  const Position to = run.cursor().position();
  std::vector<const StepFinding*> found;
  if (to != from) found = to > from ? findings_.between(from + 1, to) : findings_.between(to, from - 1);
  if (!found.empty()) {
    const std::size_t nearest = (to > from ? found.front() : found.back())->step;
    std::erase_if(found, [&](const StepFinding* finding) { return finding->step != nearest; });
    if (run.cursor().index().steps()[nearest] != to) run.cursor().seekStep(nearest);
  }
  findings_.setStoppedFor(std::move(found));
  if (to > from) sayOutput(from);
  return finished || !findings_.stoppedFor().empty();
}

void SteppingRequests::arrive() {
  const DebugSession& run = debuggee_.session();
  Json details = Json::object();
  if (run.cursor().stop().reason == StopReason::Breakpoint) {
    details["hitBreakpointIds"] = Json::array({run.cursor().stop().breakpoint});
    if (!run.cursor().stop().problem.empty())
      client_.say("stderr", "The breakpoint's condition failed: " + run.cursor().stop().problem);
  }
  if (!findings_.stoppedFor().empty()) {
    sayFindings();
    details["text"] = findings_.stoppedFor().front()->message;
    details["description"] = fmt::format("Paused on a finding: {}", info(findings_.stoppedFor().front()->check).kind);
    return announceStop("exception", std::move(details));
  }
  if (run.cursor().stop().reason == StopReason::Breakpoint) return announceStop("breakpoint", std::move(details));
  if (!run.cursor().atEnd()) return announceStop(run.cursor().stop().reason == StopReason::Start ? "entry" : "step");

  client_.say("console", endingText(run));
  const bool leadsOn = debuggee_.debugger()->way().detour(run.cursor(), Heading::Forwards, false).has_value();
  if (debuggee_.options()->noDebug || (!debuggee_.options()->stopAtEnd && !leadsOn)) return finish();
  announceStop("end", {{"description", "Paused at the end"}, {"text", endingText(run)}});
}

void SteppingRequests::finish() {
  client_.notify("exited", {{"exitCode", debuggee_.session().trace().ending == TraceEnding::OutOfSteps ? 1 : 0}});
  debuggee_.end();
}

void SteppingRequests::forgetStop() {
  findings_.setStoppedFor({});
  values_.forgetReferences();
}

void SteppingRequests::announceStop(std::string_view reason, Json details) {
  details.update(Json{{"reason", std::string(reason)},
                      {"threadId", Debuggee::threadOf(debuggee_.session().cursor().lane())},
                      {"allThreadsStopped", true}});
  client_.notify("stopped", std::move(details));
}

void SteppingRequests::sayOutput(Position from) {
  DebugSession& run = debuggee_.session();
  const std::vector<OutputLine> lines = run.stepper().output(from, run.cursor().position());
  for (const OutputLine& line : lines) {
    const char* category = line.kind == OutputLine::Kind::Print ? "stdout"
                           : line.kind == OutputLine::Kind::Log ? "console"
                                                                : "stderr";
    client_.say(category, line.text, client_.sources().place(run.trace().sources, line.location));
  }
  if (lines.size() >= Stepper::kMostOutputLines) {
    client_.say("console", fmt::format("Output is limited to {} lines for each move.", Stepper::kMostOutputLines));
  }
}

void SteppingRequests::sayFindings() {
  for (const StepFinding* finding : findings_.stoppedFor()) {
    client_.say("console", fmt::format("{}: {}", nameOf(finding->severity), finding->message),
                client_.sources().place(finding->place.file, finding->place.line, finding->place.column));
  }
}

}  // namespace fragstep::dap
