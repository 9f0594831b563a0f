#include "app/dap/debuggee.h"

#include <fmt/format.h>

#include <utility>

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
