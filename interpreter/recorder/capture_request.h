#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "interpreter/engine/pixels/frame.h"

namespace fragstep {

// Which frame of which program to record.
struct CaptureRequest {
  std::string page;                  // A URL, a local page or its folder, or a trace of apitrace's.
  std::vector<std::string> program;  // In place of a page: a native program and its arguments.

  bool unattended = false;             // A frame is taken without the user's asking, and a browser shows no window.
  std::optional<int> frame;            // Counts the frames that draw, from 1. By default, the first settled one.
  std::chrono::milliseconds delay{0};  // From the start, before which no frame is taken.
  std::optional<std::chrono::milliseconds> timeout;  // By default a minute when unattended, and otherwise none.

  std::string api;  // "gl" for GLX, or "egl". Empty to tell it from the program.

  std::string canvas;   // A CSS selector.
  std::string browser;  // Empty to look for Chromium or Chrome.
  std::string profile;  // The browser's folder. Empty for a new, temporary one.
  Size window{1280, 720};

  std::stop_token stop;                          // Throws Cancelled.
  std::function<void(const std::string&)> tell;  // Of progress, and of what the user should do. May be empty.

  std::chrono::milliseconds timeLimit() const { return timeout.value_or(delay + std::chrono::minutes(1)); }
  bool isOverdue(std::chrono::steady_clock::duration time) const {
    return (timeout || unattended) && time > timeLimit();
  }
};

}  // namespace fragstep
