#pragma once

#include <optional>
#include <string>

#include "interpreter/trace/replay/named_value.h"
#include "interpreter/trace/trace.h"

namespace fragstep {

// A variable or a part of one, known by name so that it can be found again after an edit.
class FollowedVariable {
 public:
  FollowedVariable(const Trace& trace, const VariablePart& part, std::string path);

  const std::string& path() const { return path_; }
  const std::string& function() const { return function_; }  // Empty for a global.
  std::optional<VariablePart> partIn(const Trace& trace) const;

 private:
  std::string path_;
  std::string name_;
  std::string function_;
  std::string type_;
  int namesakesBefore_ = 0;  // A function may declare the same name in several scopes.
  VariablePart part_;
};

}  // namespace fragstep
