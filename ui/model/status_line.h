#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/source/diagnostics.h"

namespace fragstep {

// The message that the status bar shows until the user's next action.
class StatusLine {
 public:
  struct Notice {
    Severity severity = Severity::Note;
    std::string text;
  };

  void notify(std::string text, Severity severity = Severity::Note) { notice_ = Notice{severity, std::move(text)}; }
  void clear() { notice_.reset(); }
  const std::optional<Notice>& notice() const { return notice_; }

 private:
  std::optional<Notice> notice_;
};

}  // namespace fragstep
