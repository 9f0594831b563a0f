#pragma once

#include "app/dap/debuggee.h"
#include "app/dap/request.h"

namespace fragstep::dap {

// Lists threads, frames and sources.
class StackRequests {
 public:
  StackRequests(Client& client, Debuggee& debuggee) : client_(client), debuggee_(debuggee) {}

  void threads(Request& request);
  void stackTrace(Request& request);
  void source(Request& request);
  void loadedSources(Request& request);

 private:
  Client& client_;
  Debuggee& debuggee_;
};

}  // namespace fragstep::dap
