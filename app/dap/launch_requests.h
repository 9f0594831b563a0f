#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "app/dap/breakpoint_requests.h"
#include "app/dap/stepping_requests.h"

namespace fragstep::dap {

// The handshake, and the requests that begin, replace or end a trace.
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
  void changePixel(Request& request, std::string_view text);

 private:
  void load(LaunchOptions options);
  std::unique_ptr<Debugger> openProgram(const Arguments& arguments);
  void sayProblems(const ShownProgram& shown, const Arguments& arguments);
  void announceThreads(std::string_view reason);
  void leaveTrace();
  void adoptTrace();

  Client& client_;
  Debuggee& debuggee_;
  BreakpointRequests& breakpoints_;
  SteppingRequests& stepping_;
  bool initialized_ = false;
  bool configured_ = false;
  std::string firstFolder_;
};

}  // namespace fragstep::dap
