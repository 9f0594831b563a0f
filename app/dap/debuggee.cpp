#include "app/dap/debuggee.h"

#include <fmt/format.h>

#include <utility>

#include "app/dap/remedies.h"
#include "app/dap/request.h"

namespace fragstep::dap {

void Debuggee::begin(std::unique_ptr<Debugger> debugger, LaunchOptions options) {
  debugger_ = std::move(debugger);
  options_ = std::move(options);
}

void Debuggee::end() {
  debugger_.reset();
  client_.notify("terminated", {});
}

DebugSession& Debuggee::session() const {
  if (!debugger_ || debugger_->session() == nullptr) throw UsageError("no shader is being debugged");
  return *debugger_->session();
}

void Debuggee::awaitSession() const {
  debugger_->wait();
  if (debugger_->session() == nullptr)
    throw InputError(debugger_->error().value_or(Problem{.message = "nothing is written to this pixel"}));
}

void Debuggee::leaveTrace() {
  client_.notify("continued", {{"threadId", threadOf(session().cursor().lane())}, {"allThreadsContinued", true}});
  announceThreads("exited");
}

void Debuggee::adoptTrace() {
  announceThreads("started");
  const Trace& trace = session().trace();
  if (trace.notice.empty()) return;
  client_.say("important", trace.notice.atPhysicalLine().sentence(launchRemedy),
              client_.sources().place(trace.sources, trace.sources.locate(trace.endingSpan)));
}

void Debuggee::announceThreads(std::string_view reason) {
  for (int lane = 0; lane < kQuadLanes; ++lane) {
    if (session().trace().lanes[lane].recorded)
      client_.notify("thread", {{"reason", std::string(reason)}, {"threadId", threadOf(lane)}});
  }
}

std::string Debuggee::titleOf(const Invocation& invocation) {
  std::string title = invocation.text();
  title[0] = invocation.isVertex() ? 'V' : 'P';
  return title;
}

int Debuggee::laneOfThread(const JsonNode& arguments) const {
  const DebugSession& run = session();
  const int thread = numberOf(arguments.at("threadId"));
  if (thread < 1 || thread > kQuadLanes || !run.trace().lanes[thread - 1].recorded) {
    throw UsageError(fmt::format("there is no thread {}", thread));
  }
  return thread - 1;
}

FrameId Debuggee::frameOf(const JsonNode& id) const {
  const int number = numberOf(id);
  const FrameId found{(number - 1) % kQuadLanes, (number - 1) / kQuadLanes};
  if (number == 0 || callAt(session().cursor().replay(), found.lane, found.frame) == nullptr) {
    throw UsageError(fmt::format("there is no frame {}", number));
  }
  return found;
}

}  // namespace fragstep::dap
