#include "interpreter/recorder/native/gl_tracker.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <sstream>
#include <utility>

#include "core/support/limits.h"

namespace fragstep::native {
namespace {

// A target that is never cleared would otherwise bring in every frame since the program's start.
constexpr int kLongestChainOfFrames = 512;
constexpr int kLongestChain = 4096;
constexpr std::size_t kMostStepsOfAFrame = 65'536;
constexpr std::size_t kMostUnknownCalls = 50;

const CallHandlers& allHandlers() {
  static const CallHandlers kHandlers = [] {
    CallHandlers calls;
    for (const auto add :
         {addStateCalls, addBufferCalls, addProgramCalls, addTextureCalls, addFramebufferCalls, addDrawCalls})
      add(calls);
    return calls;
  }();
  return kHandlers;
}

bool changesNoPixel(std::string_view name) {
  const auto startsWith = [&](std::string_view start) { return name.starts_with(start); };
  constexpr auto kStarts = std::to_array<std::string_view>({"glGet",         "glIs",
                                                            "glGen",         "glDelete",
                                                            "glCheck",       "glX",
                                                            "glFlush",       "glFinish",
                                                            "glHint",        "glCompileShader",
                                                            "glValidate",    "glDebug",
                                                            "glPushDebug",   "glPopDebug",
                                                            "glObjectLabel", "glLabel",
                                                            "glFence",       "glClientWait",
                                                            "glWaitSync",    "glReadPixels",
                                                            "glBeginQuery",  "glEndQuery",
                                                            "glQuery",       "glInvalidate",
                                                            "glDiscard",     "glMemoryBarrier",
                                                            "glRelease",     "glProgramParameter"});
  return !name.starts_with("gl") || std::ranges::any_of(kStarts, startsWith);
}

bool endsFrame(std::string_view name) {
  return name.find("SwapBuffers") != std::string_view::npos || name == "CGLFlushDrawable" ||
         name == "glFrameTerminatorGREMEDY";
}

std::shared_ptr<GlStorage> windowStorage(std::string name, GlCode format) {
  return std::make_shared<GlStorage>(
      GlStorage{std::make_shared<TextureFacts>(TextureFacts{std::move(name), kRenderbuffer, format}), {0}});
}

}  // namespace

std::array<int, 3> GlStorage::sizeOf(int level) const {
  const auto [width, height, depth] = facts->size;
  return {std::max(width >> level, 1), std::max(height >> level, 1),
          facts->target == kTexture3d ? std::max(depth >> level, 1) : depth};
}

int GlStorage::levelsOfFullChain() const {
  const auto [width, height, depth] = facts->size;
  return static_cast<int>(
      std::bit_width(static_cast<unsigned>(std::max({width, height, facts->target == kTexture3d ? depth : 1}))));
}

void CallHandlers::on(std::string_view names, const Handler& handler) {
  std::istringstream words{std::string(names)};
  for (std::string name; words >> name;) byName_[name] = handler;
}

const CallHandlers::Handler* CallHandlers::find(std::string_view name) const {
  for (const std::string_view suffix : {"", "ARB", "EXT", "OES", "KHR", "ANGLE", "APPLE"}) {
    const auto found =
        name.ends_with(suffix) ? byName_.find(name.substr(0, name.size() - suffix.size())) : byName_.end();
    if (found != byName_.end()) return &found->second;
  }
  return nullptr;
}

// A trace does not say what the window was given, so it gets what nearly all have: RGBA8, with depths and a stencil.
GlTracker::GlTracker() : screen_(windowStorage("screen", 0x8058)), screenDepth_(windowStorage("depth", 0x88F0)) {}

std::optional<GlTracker::EndedFrame> GlTracker::follow(const TracedCall& call) {
  usesEgl_ = usesEgl_ || call.name.starts_with("egl");
  if (endsFrame(call.name)) return endFrame(call.number);
  if (const CallHandlers::Handler* handler = allHandlers().find(call.name)) {
    (*handler)(*this, call);
  } else if (!changesNoPixel(call.name) && unknownCalls_.size() < kMostUnknownCalls) {
    unknownCalls_.insert(call.name);
    leaveOut(fmt::format("the call {}", call.name));
  }
  return std::nullopt;
}

std::optional<GlTracker::EndedFrame> GlTracker::endFrame(std::uint64_t lastCall) {
  if (!leftOut_.empty()) add({{{"op", "note"}}}, {});
  EndedFrame ended{{std::exchange(steps_, {}), screen_->facts, {}, lastCall, context().isEs, usesEgl_},
                   !std::exchange(isLoading_, false)};
  for (const std::string& name : unknownCalls_)
    ended.frame.notes.insert(fmt::format("the program calls {}, which is not replayed", name));
  // A swap leaves the window's buffers undefined. The frame keeps the size that they had.
  for (GlStorage* storage : {screen_.get(), screenDepth_.get()})
    *storage = {std::make_shared<TextureFacts>(*storage->facts), {0}};
  ++frames_;
  return std::exchange(drewOnScreen_, false) ? std::optional(std::move(ended)) : std::nullopt;
}

void GlTracker::createContext(std::uint64_t handle, std::uint64_t sharesWith, bool isEs) {
  const auto made = std::make_shared<GlContext>();
  made->isEs = isEs;
  if (sharesWith != 0 && contexts_.contains(sharesWith)) made->objects = contexts_[sharesWith]->objects;
  contexts_[handle] = made;
}

void GlTracker::makeCurrent(std::uint64_t handle) {
  if (handle == 0) return;
  if (!contexts_.contains(handle)) createContext(handle, 0, false);
  context_ = contexts_[handle];
}

// Nor does a trace give the window's size. apitrace's own replay also takes the largest viewport.
void GlTracker::growScreen(int width, int height) {
  std::array<int, 3>& size = screen_->facts->size;
  size = {std::clamp(width, size[0], limits::kPictureSide), std::clamp(height, size[1], limits::kPictureSide), 1};
  screenDepth_->facts->size = size;
}

std::optional<ImageRef> GlTracker::attached(GlName framebuffer, GlCode point) {
  if (point == 0) return std::nullopt;
  if (framebuffer == 0)
    return ImageRef{point == kDepthAttachment || point == kStencilAttachment ? screenDepth_ : screen_};
  const auto [texture, level, layer] = context().framebuffers[framebuffer].attachments[point];
  const bool exists = texture && texture->storage && texture->storage->levels.contains(level) && layer >= 0 &&
                      layer < texture->storage->sizeOf(level)[2];
  return exists ? std::optional(ImageRef{texture->storage, level, layer}) : std::nullopt;
}

std::optional<ImageRef> GlTracker::attachedDepth(GlName framebuffer) {
  const std::optional<ImageRef> depth = attached(framebuffer, kDepthAttachment);
  return depth ? depth : attached(framebuffer, kStencilAttachment);
}

std::vector<std::optional<ImageRef>> GlTracker::drawnImages() {
  std::vector<std::optional<ImageRef>> images;
  const GlName framebuffer = context().drawFramebuffer;
  for (const GlCode point : context().framebuffers[framebuffer].drawBuffers)
    images.push_back(attached(framebuffer, point));
  return images;
}

Json GlTracker::nameOf(Step& step, const ImageRef& image) {
  return {step.number(image.storage->facts), image.level, image.layer};
}

std::shared_ptr<const Step> GlTracker::numbered(Step step) {
  step.order = tick();
  step.frame = frames_;
  return std::make_shared<const Step>(std::move(step));
}

void GlTracker::need(Step& step, const ImageRef& image) {
  GlImage& held = image.image();
  if (!held.writer && held.bytes) {
    Step upload{{{"op", "upload"}, {"format", held.format}, {"type", held.type}}};
    upload.json["image"] = nameOf(upload, image);
    upload.json["blob"] = upload.number(held.bytes);
    held.writer = numbered(std::move(upload));
  }
  if (!held.writer) return;
  if (held.writer->depth >= (held.writer->frame == frames_ ? kLongestChain : kLongestChainOfFrames)) {
    step.leftOut.insert(fmt::format("what a long run of earlier draws left in {}", image.storage->facts->name));
    return;
  }
  step.needs.push_back(held.writer);
  step.depth = std::max(step.depth, held.writer->depth + 1);
}

void GlTracker::add(Step step, const std::vector<ImageRef>& written) {
  step.leftOut.merge(std::exchange(leftOut_, {}));
  const bool isClear = step.json["op"] == "clear";
  const std::shared_ptr<const Step> added = numbered(std::move(step));
  // So many are past the limit of a capture in any case.
  if (steps_.size() <= kMostStepsOfAFrame) steps_.push_back(added);
  for (const ImageRef& image : written) {
    image.image() = {.writer = added};
    drewOnScreen_ = drewOnScreen_ || (image.storage == screen_ && !isClear);
  }
}

}  // namespace fragstep::native
