#pragma once

#include <memory>
#include <string>

#include "app/dap/breakpoint_requests.h"
#include "app/dap/stepping_requests.h"
#include "interpreter/analysis/history/invocation_choice.h"

namespace fragstep::dap {

// The handshake, and the requests that begin, restart or end the debugging.
class LaunchRequests {
 public:
  LaunchRequests(Client& client, Debuggee& debuggee, BreakpointRequests& breakpoints, SteppingRequests& stepping)
      : client_(client), debuggee_(debuggee), breakpoints_(breakpoints), stepping_(stepping) {}

  bool initialized() const { return initialized_; }
  void initialize(Request& request);
  void launch(Request& request);
  void configurationDone(Request& request);
  void restart(Request& request);
  void terminate(Request& request);

 private:
  void load(LaunchOptions options);
  std::unique_ptr<Debugger> openProgram(const Arguments& arguments);
  void sayProblems(const ShownProgram& shown, const Arguments& arguments);
  void stepChoice(Debugger& debugger, InvocationChoice choice);

  Client& client_;
  Debuggee& debuggee_;
  BreakpointRequests& breakpoints_;
  SteppingRequests& stepping_;
  bool initialized_ = false;
  bool configured_ = false;
  std::string firstFolder_;
};

}  // namespace fragstep::dap
