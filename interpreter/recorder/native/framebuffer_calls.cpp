#include <fmt/format.h>

#include <algorithm>

#include "core/support/limits.h"
#include "interpreter/pipeline/draw_state.h"
#include "interpreter/recorder/native/gl_tracker.h"

// Framebuffers, and the clears and copies on them.
namespace fragstep::native {
namespace {

constexpr GlCode kReadFramebuffer = 0x8CA8;
constexpr GlCode kDrawFramebuffer = 0x8CA9;
constexpr GlCode kDepthAndStencilAttachment = 0x821A;
constexpr GlCode kScissorTest = 0x0C11;
constexpr GlCode kDepthBit = 0x100;
constexpr GlCode kStencilBit = 0x400;
constexpr GlCode kColourBit = 0x4000;

void attachImage(GlTracker& gl, const TracedCall& call, const GlFramebuffer::Attachment& image) {
  GlContext& context = gl.context();
  auto& attachments =
      context.framebuffers[call.code(0) == kReadFramebuffer ? context.readFramebuffer : context.drawFramebuffer]
          .attachments;
  if (call.code(1) == kDepthAndStencilAttachment) attachments[kStencilAttachment] = image;
  attachments[call.code(1) == kDepthAndStencilAttachment ? kDepthAttachment : call.code(1)] = image;
}

void defineRenderbuffer(GlTracker& gl, const TracedCall& call) {
  const std::size_t first = call.arguments.size() > 4 ? 2 : 1;
  const auto side = [&](std::size_t axis) { return std::clamp(call.integer(first + axis), 1, limits::kPictureSide); };
  if (!gl.context().renderbuffer) return;
  const TextureFacts facts{
      fmt::format("renderbuffer {}", gl.nextImageNumber()), kRenderbuffer, call.code(first), 0, {side(1), side(2), 1},
      first == 2 ? std::clamp(call.integer(1), 0, 64) : 0};
  gl.context().renderbuffer->storage =
      std::make_shared<GlStorage>(GlStorage{std::make_shared<TextureFacts>(facts), {0}});
  gl.noteLoading();
}

void addClear(GlTracker& gl, const ImageRef& image, const Json& values, bool leavesNothing) {
  Step step{{{"op", "clear"}, {"scissor", scissorOf(gl.context())}}};
  step.json.update(values);
  step.json["image"] = GlTracker::nameOf(step, image);
  if (!leavesNothing || !step.json["scissor"].is_null()) gl.need(step, image);
  gl.add(std::move(step), {image});
}

// With no `only`, every draw buffer is cleared.
void clearColours(GlTracker& gl, std::vector<double> colour, std::optional<std::size_t> only) {
  colour.resize(4);
  const Json mask = gl.context().state["color_mask"];
  const std::vector<std::optional<ImageRef>> images = gl.drawnImages();
  for (std::size_t at = 0; at < images.size(); ++at) {
    if (images[at] && only.value_or(at) == at)
      addClear(gl, *images[at], {{"color", colour}, {"color_mask", mask}}, mask == Json{true, true, true, true});
  }
}

// A program that clears only the depths seldom has a stencil in use, so such a clear counts as leaving nothing.
void clearDepths(GlTracker& gl, std::optional<double> depth, std::optional<int> stencil) {
  const std::optional<ImageRef> image = gl.attachedDepth(gl.context().drawFramebuffer);
  Json values = Json::object();
  if (depth && gl.context().state["depth_write"] == true) values["depth"] = *depth;
  if (stencil) values.update({{"stencil", *stencil}, {"stencil_mask", gl.context().state["stencil"][0][3]}});
  if (image && !values.empty()) addClear(gl, *image, values, values.contains("depth"));
}

void blit(GlTracker& gl, const TracedCall& call) {
  GlContext& context = gl.context();
  const auto corners = [&](std::size_t first) {
    return std::array<std::int64_t, 4>{call.integer(first), call.integer(first + 1), call.integer(first + 2),
                                       call.integer(first + 3)};
  };
  const auto copy = [&](const std::optional<ImageRef>& from, const std::optional<ImageRef>& to) {
    if (from && to)
      addCopy(gl, *from, *to, corners(0), corners(4),
              {{"linear", call.code(9) == 0x2601}, {"scissor", scissorOf(context)}});
  };
  if (context.drawFramebuffer == 0)
    gl.growScreen(std::max(call.integer(4), call.integer(6)), std::max(call.integer(5), call.integer(7)));
  if ((call.code(8) & kStencilBit) != 0) gl.leaveOut("the copy of a stencil");
  if ((call.code(8) & kDepthBit) != 0)
    copy(gl.attachedDepth(context.readFramebuffer), gl.attachedDepth(context.drawFramebuffer));
  if ((call.code(8) & kColourBit) == 0) return;
  for (const std::optional<ImageRef>& to : gl.drawnImages())
    copy(gl.attached(context.readFramebuffer, context.framebuffers[context.readFramebuffer].readBuffer), to);
}

void addClearCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  calls.on("glClear", [](GlTracker& gl, Call call) {
    const auto ifAsked = [&](GlCode bit, auto value) {
      return (call.code(0) & bit) != 0 ? std::optional(value) : std::nullopt;
    };
    if (ifAsked(kColourBit, true)) clearColours(gl, gl.context().clearColour, std::nullopt);
    clearDepths(gl, ifAsked(kDepthBit, gl.context().clearDepth), ifAsked(kStencilBit, gl.context().clearStencil));
  });
  calls.on("glClearBufferfv glClearBufferiv glClearBufferuiv", [](GlTracker& gl, Call call) {
    if (call[2].items.empty()) return;
    if (call.code(0) == 0x1800) clearColours(gl, call.numbers(2), call.code(1));
    if (call.code(0) == 0x1801) clearDepths(gl, call[2].items[0].number, std::nullopt);
    if (call.code(0) == 0x1802) clearDepths(gl, std::nullopt, static_cast<int>(call[2].items[0].bits));
  });
  calls.on("glClearBufferfi", [](GlTracker& gl, Call call) { clearDepths(gl, call.real(2), call.integer(3)); });
}

}  // namespace

Json scissorOf(const GlContext& context) {
  return context.enabled.contains(kScissorTest) ? context.state.value("scissor", Json()) : Json();
}

void addCopy(GlTracker& gl, const ImageRef& source, const ImageRef& target, const std::array<std::int64_t, 4>& from,
             const std::array<std::int64_t, 4>& to, const Json& options) {
  Step step{{{"op", "copy"}, {"from_rect", from}, {"to_rect", to}}};
  step.json.update(options);
  step.json["from"] = GlTracker::nameOf(step, source);
  step.json["image"] = GlTracker::nameOf(step, target);
  gl.need(step, source);
  const auto [width, height, layers] = target.storage->sizeOf(target.level);
  if (to != std::array<std::int64_t, 4>{0, 0, width, height} || !options.value("scissor", Json()).is_null())
    gl.need(step, target);
  gl.add(std::move(step), {target});
}

void addFramebufferCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  calls.on("glBindFramebuffer", [](GlTracker& gl, Call call) {
    if (call.code(0) != kReadFramebuffer) gl.context().drawFramebuffer = call.code(1);
    if (call.code(0) != kDrawFramebuffer) gl.context().readFramebuffer = call.code(1);
  });
  calls.on("glDeleteFramebuffers", [](GlTracker& gl, Call call) {
    GlContext& context = gl.context();
    for (const TracedValue& name : call[1].items) {
      context.framebuffers.erase(static_cast<GlName>(name.bits));
      for (GlName* bound : {&context.drawFramebuffer, &context.readFramebuffer})
        *bound = *bound == name.bits ? 0 : *bound;
    }
  });
  calls.on("glFramebufferTexture2D", [](GlTracker& gl, Call call) {
    const GlCode face = call.code(2) - kFirstFace;
    attachImage(
        gl, call,
        {objectNamed(gl.objects().textures, call.code(3)), call.integer(4), face < 6 ? static_cast<int>(face) : 0});
  });
  calls.on("glFramebufferTexture glFramebufferTextureLayer", [](GlTracker& gl, Call call) {
    attachImage(gl, call, {objectNamed(gl.objects().textures, call.code(2)), call.integer(3), call.integer(4)});
  });
  calls.on("glFramebufferRenderbuffer", [](GlTracker& gl, Call call) {
    attachImage(gl, call, {objectNamed(gl.objects().renderbuffers, call.code(3))});
  });
  calls.on("glBindRenderbuffer", [](GlTracker& gl, Call call) {
    gl.context().renderbuffer = objectNamed(gl.objects().renderbuffers, call.code(1));
  });
  calls.on("glRenderbufferStorage glRenderbufferStorageMultisample", defineRenderbuffer);
  calls.on("glDrawBuffer glDrawBuffers", [](GlTracker& gl, Call call) {
    std::vector<GlCode>& points = gl.context().framebuffers[gl.context().drawFramebuffer].drawBuffers;
    points.assign(call.arguments.size() == 1 ? 1 : 0, call.code(0));
    for (const TracedValue& point : call[1].items) points.push_back(static_cast<GlCode>(point.bits));
    points.resize(std::min(points.size(), kColourTargets));
  });
  calls.on("glReadBuffer", [](GlTracker& gl, Call call) {
    gl.context().framebuffers[gl.context().readFramebuffer].readBuffer = call.code(0);
  });
  calls.on("glBlitFramebuffer", blit);
  addClearCalls(calls);
}

}  // namespace fragstep::native
