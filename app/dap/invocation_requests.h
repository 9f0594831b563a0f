#pragma once

#include <functional>
#include <string_view>

#include "app/dap/stepping_requests.h"
#include "interpreter/analysis/history/invocation_choice.h"

namespace fragstep::dap {

// The requests that go to another pixel, fragment or vertex: commands in the console, and targets to step into.
class InvocationRequests {
 public:
  InvocationRequests(Debuggee& debuggee, SteppingRequests& stepping) : debuggee_(debuggee), stepping_(stepping) {}

  bool runCommand(Request& request);  // False if the evaluate request holds an expression.
  void stepInTargets(Request& request);
  // Takes a step request that has a target, or that leaves the end of a corner. False for any other.
  bool stepAcross(Request& request);

 private:
  void choose(Request& request, const InvocationChoice& choice);
  void changePixel(Request& request, std::string_view text);
  void enterCorner(Request& request, std::string_view text);
  void goBack(Request& request);
  void listHistory(Request& request);
  void change(const std::function<void(Debugger&)>& select, std::string_view reason);
  Debugger& debuggerWithScene() const;

  Debuggee& debuggee_;
  SteppingRequests& stepping_;
};

}  // namespace fragstep::dap
