#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "core/source/json.h"
#include "core/system/piped_process.h"
#include "core/system/process.h"
#include "interpreter/recorder/capture_request.h"

namespace fragstep {

// A running Chromium or Chrome, and the DevTools pipe to it. It is ended with this object.
class Browser {
 public:
  explicit Browser(const CaptureRequest& request);  // Throws InputError.
  ~Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;

  // Gives the id that the answer will have. An empty session is the browser's own.
  int call(const std::string& session, std::string_view method, Json parameters);
  // An answer or an event, if one comes in time. Throws InputError once the browser has ended.
  std::optional<Json> nextMessage(std::chrono::milliseconds limit);

 private:
  std::optional<TemporaryFolder> profile_;
  std::string program_;
  std::optional<PipedProcess> process_;
  std::string unfinished_;  // The start of a message.
  std::deque<std::string> messages_;
  int calls_ = 0;
  bool hasAnswered_ = false;
};

}  // namespace fragstep
