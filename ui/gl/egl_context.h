#pragma once

namespace fragstep {

// An OpenGL 3.3 core context, or a later one, with no window and no display.
class EglContext {
 public:
  EglContext();  // Throws GlUnavailable.
  ~EglContext();
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;

  // Keeps the context current on this thread for as long as this object exists.
  class Use {
   public:
    explicit Use(const EglContext& context);  // Throws GlUnavailable.
    ~Use();
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;

   private:
    void* display_;
  };

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace fragstep
