#pragma once

#include <string>

#include "core/support/error.h"

namespace fragstep {

// There is no OpenGL driver, or it cannot run this scene. The message gives the reason.
class GlUnavailable : public InputError {
 public:
  explicit GlUnavailable(const std::string& reason) : InputError("", reason) {}
};

// A context of OpenGL 3.3 or later that shows nothing, and on Linux needs no display.
class HeadlessContext {
 public:
  HeadlessContext();  // Throws GlUnavailable.
  ~HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;

  // Keeps the context current on this thread for as long as this object exists.
  class Use {
   public:
    explicit Use(const HeadlessContext& context);  // Throws GlUnavailable.
    ~Use();
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;

   private:
    [[maybe_unused]] void* display_ = nullptr;
  };

 private:
  [[maybe_unused]] void* display_ = nullptr;
  [[maybe_unused]] void* context_ = nullptr;
};

}  // namespace fragstep
