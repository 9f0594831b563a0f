#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "app/dap/debuggee.h"
#include "app/dap/request.h"
#include "interpreter/debugger/quad_findings.h"

namespace fragstep::dap {

// The findings of `scan` as the exceptions of the protocol: which kinds stop a move, and which stopped the last move.
class FindingRequests {
 public:
  explicit FindingRequests(Debuggee& debuggee) : debuggee_(debuggee) {}

  static Json filters();
  void setExceptionBreakpoints(Request& request);
  void exceptionInfo(Request& request);

  // The findings that the client wants to stop for, in the steps of the selected lane from `first` to `last`.
  std::vector<const StepFinding*> between(Position first, Position last);
  const std::vector<const StepFinding*>& stoppedFor() const { return stoppedFor_; }
  void setStoppedFor(std::vector<const StepFinding*> findings) { stoppedFor_ = std::move(findings); }
  bool stopsForAny() const { return !stopsFor_.empty(); }
  void forgetTrace();

 private:
  Debuggee& debuggee_;
  std::set<std::pair<Severity, FaultKind>> stopsFor_;
  std::optional<QuadFindings> findings_;  // Found when first needed.
  std::vector<const StepFinding*> stoppedFor_;
};

}  // namespace fragstep::dap
