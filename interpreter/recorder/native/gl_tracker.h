#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/recorder/native/gl_state.h"
#include "interpreter/recorder/native/trace_reader.h"

namespace fragstep::native {

// Follows a program's OpenGL calls, and turns those that draw, clear or copy into a capture's steps.
class GlTracker {
 public:
  struct EndedFrame {
    TracedFrame frame;
    bool isSettled = false;  // It made no program, and filled no texture for the first time.
  };

  GlTracker();
  // Gives the frame that the call ends, if that drew on the screen.
  std::optional<EndedFrame> follow(const TracedCall& call);
  std::optional<EndedFrame> endFrame(std::uint64_t lastCall);

  // The rest is for the handlers of calls.
  GlContext& context() { return *context_; }
  GlObjects& objects() { return *context_->objects; }
  std::uint64_t frameNumber() const { return frames_; }
  std::uint64_t tick() { return ++clock_; }
  int nextImageNumber() { return ++images_; }
  void noteLoading() { isLoading_ = true; }
  void leaveOut(std::string what) { leftOut_.insert(std::move(what)); }  // Goes with the next step.

  void createContext(std::uint64_t handle, std::uint64_t sharesWith, bool isEs);
  void makeCurrent(std::uint64_t handle);
  bool bindsEs = true;  // EGL's current API.

  void growScreen(int width, int height);
  // Nothing where no image is attached. The framebuffer 0 is the screen.
  std::optional<ImageRef> attached(GlName framebuffer, GlCode point);
  std::optional<ImageRef> attachedDepth(GlName framebuffer);
  std::vector<std::optional<ImageRef>> drawnImages();

  static Json nameOf(Step& step, const ImageRef& image);
  void need(Step& step, const ImageRef& image);  // The step reads the image, or draws over it.
  void add(Step step, const std::vector<ImageRef>& written);

 private:
  std::shared_ptr<const Step> numbered(Step step);

  std::map<std::uint64_t, std::shared_ptr<GlContext>> contexts_;
  std::shared_ptr<GlContext> context_ = std::make_shared<GlContext>();
  std::shared_ptr<GlStorage> screen_;
  std::shared_ptr<GlStorage> screenDepth_;
  std::vector<std::shared_ptr<const Step>> steps_;
  std::set<std::string> leftOut_;
  std::set<std::string> unknownCalls_;  // Since the start, as their effects may last.
  std::uint64_t frames_ = 0;
  std::uint64_t clock_ = 0;
  int images_ = 0;
  bool isLoading_ = false;
  bool drewOnScreen_ = false;
  bool usesEgl_ = false;
};

// What each call does, by its name without a suffix such as ARB.
class CallHandlers {
 public:
  using Handler = std::function<void(GlTracker& gl, const TracedCall& call)>;

  void on(std::string_view names, const Handler& handler);  // The names are parted by spaces.
  const Handler* find(std::string_view name) const;

 private:
  std::map<std::string, Handler, std::less<>> byName_;
};

void addStateCalls(CallHandlers& calls);
void addBufferCalls(CallHandlers& calls);
void addProgramCalls(CallHandlers& calls);
void addTextureCalls(CallHandlers& calls);
void addFramebufferCalls(CallHandlers& calls);
void addDrawCalls(CallHandlers& calls);

// `from` and `to` give two corners each.
void addCopy(GlTracker& gl, const ImageRef& source, const ImageRef& target, const std::array<std::int64_t, 4>& from,
             const std::array<std::int64_t, 4>& to, const Json& options);
Json scissorOf(const GlContext& context);

}  // namespace fragstep::native
