#pragma once

#include <vector>

#include "app/dap/debuggee.h"
#include "app/dap/request.h"

namespace fragstep::dap {

// The source breakpoints that the client has set. They outlast a launch.
class BreakpointRequests {
 public:
  BreakpointRequests(Client& client, Debuggee& debuggee) : client_(client), debuggee_(debuggee) {}

  void setBreakpoints(Request& request);
  // Hands the breakpoints to the debugger, and tells the client of each whose state has changed.
  void apply();

 private:
  struct AskedBreakpoint {
    SourceKey source;
    Breakpoint asked;  // Without its file, which only a launch can tell.
    Json state;        // What the client was last told.
  };

  Json stateOf(const AskedBreakpoint& breakpoint, const Breakpoint* placed) const;

  Client& client_;
  Debuggee& debuggee_;
  std::vector<AskedBreakpoint> breakpoints_;
  int lastBreakpointId_ = 0;
};

}  // namespace fragstep::dap
