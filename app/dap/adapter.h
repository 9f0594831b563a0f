#pragma once

#include "app/dap/invocation_requests.h"
#include "app/dap/launch_requests.h"
#include "app/dap/stack_requests.h"

namespace fragstep::dap {

// Passes each request, one at a time, to the object that handles its family. A handler throws InputError or UsageError
// to refuse; after replying, a handler may go on to send events.
class Adapter {
 public:
  explicit Adapter(Connection& connection) : client_(connection) {}

  void answer(Request& request);
  void expectPause() { stepping_.expectPause(); }  // From any thread, when a pause request has been read.

 private:
  void dispatch(Request& request);
  void evaluate(Request& request);
  void stepForwards(Request& request, SteppingRequests::Move move);

  Client client_;
  Debuggee debuggee_{client_};
  BreakpointRequests breakpoints_{client_, debuggee_};
  FindingRequests findings_{debuggee_};
  StackRequests stack_{client_, debuggee_};
  ValueRequests values_{client_, debuggee_};
  SteppingRequests stepping_{client_, debuggee_, findings_, values_};
  InvocationRequests invocations_{debuggee_, stepping_};
  LaunchRequests launch_{client_, debuggee_, breakpoints_, stepping_};
};

}  // namespace fragstep::dap
