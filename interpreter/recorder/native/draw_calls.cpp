#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "interpreter/recorder/native/gl_tracker.h"
#include "interpreter/scene/capture/gl_codes.h"

// The calls that draw.
namespace fragstep::native {
namespace {

constexpr GlCode kRasteriserDiscard = 0x8C89;
constexpr GlCode kFramebufferSrgb = 0x8DB9;
constexpr GlCode kRed = 0x1903;
constexpr std::size_t kLargestBlock = 65'536;
constexpr std::uint64_t kAll = std::numeric_limits<std::uint32_t>::max();

struct DrawCall {
  GlCode mode = 0;
  int count = 0;
  int instances = 1;
  int first = 0;  // With indices, the base vertex.
  GlCode indexType = 0;
  const TracedValue* indices = nullptr;
  int drawId = 0;
};

double parameterOf(const GlParameters& parameters, GlCode name, double otherwise, std::size_t index = 0) {
  const auto found = parameters.find(name);
  return found == parameters.end() || index >= found->second.size() ? otherwise : found->second[index];
}

int wholeParameterOf(const GlParameters& parameters, GlCode name, int otherwise, std::size_t index = 0) {
  const double value = parameterOf(parameters, name, otherwise, index);
  return value >= 0 && value < 1e9 ? static_cast<int>(value) : otherwise;
}

// Before GLSL 1.30 and ES 3.00, a depth reads as grey, and not as red.
bool readsDepthsAsGrey(const std::string& shader) {
  const std::size_t line = shader.find("#version");
  int version = 0;
  if (line != std::string::npos) std::istringstream(shader.substr(line + 8, 10)) >> version;
  return version < 130;
}

class DrawRecorder {
 public:
  DrawRecorder(GlTracker& gl, const DrawCall& call, const GlProgram& program)
      : gl_(gl), context_(gl.context()), call_(call), program_(program) {}

  void record() {
    step_.json = {{"op", "draw"},
                  {"mode", call_.mode},
                  {"count", call_.count},
                  {"instances", call_.instances},
                  {"draw_id", call_.drawId}};
    step_.program = program_.linked;
    step_.uniforms = program_.uniforms;
    addArrays(call_.indices != nullptr ? addIndices() : addRange());
    for (const auto& [name, point] : program_.blockBindings) {
      const auto [buffer, offset] = context_.blocks[point];
      if (buffer) step_.json["blocks"].push_back(partOf(*buffer, offset, kLargestBlock, {{"name", name}}));
    }
    for (const auto& [place, texture] : context_.textures) {
      if (texture && texture->storage && program_.units.contains(place.first)) addTexture(place.first, *texture);
    }
    addState();
    const std::vector<ImageRef> written = addTargets();
    gl_.add(std::move(step_), written);
  }

 private:
  bool isOn(GlCode name) const { return context_.enabled.contains(name); }

  // A buffer that changes in the frame may change between any two draws, so each takes only the part that it reads.
  Json partOf(const GlBuffer& buffer, std::uint64_t offset, std::uint64_t length, Json named) {
    const auto begin = static_cast<std::size_t>(std::min<std::uint64_t>(offset, buffer.bytes->size()));
    const bool isStream = buffer.changedInFrame == gl_.frameNumber() && length < buffer.bytes->size() / 4;
    named["blob"] =
        step_.number(isStream ? std::make_shared<std::string>(*buffer.bytes, begin, static_cast<std::size_t>(length))
                              : buffer.bytes);
    named["offset"] = isStream ? 0 : begin;
    return named;
  }

  // These two give one past the highest vertex.
  std::uint64_t addRange() {
    step_.json["first"] = call_.first;
    return static_cast<std::uint64_t>(call_.first) + static_cast<std::uint64_t>(call_.count);
  }

  std::uint64_t addIndices() {
    const int bits = gl_codes::componentTypeOf(call_.indexType).value_or(gl_codes::ComponentType()).bits;
    const auto size = static_cast<std::size_t>(bits / 8);
    const std::shared_ptr<GlBuffer> bound = context_.arrays().indices;
    const GlBuffer buffer =
        bound && !call_.indices->hasBytes ? *bound : GlBuffer{std::make_shared<std::string>(call_.indices->bytes)};
    Json json = partOf(buffer, call_.indices->bits, size * static_cast<std::size_t>(call_.count),
                       {{"type", call_.indexType}, {"base_vertex", call_.first}});
    std::optional<std::uint64_t> restart;
    if (isOn(0x8F9D)) restart = context_.restartIndex;
    if (isOn(0x8D69)) restart = (std::uint64_t{1} << bits) - 1;
    if (restart) json["restart"] = *restart;
    const std::string_view bytes =
        std::string_view(*step_.blobs.back())
            .substr(json["offset"].get<std::size_t>(), size * static_cast<std::size_t>(call_.count));
    step_.json["indices"] = std::move(json);
    const auto isChanging = [&](const auto& binding) {
      return binding.second.buffer && binding.second.buffer->changedInFrame == gl_.frameNumber();
    };
    if (std::ranges::none_of(context_.arrays().bindings, isChanging)) return kAll;
    std::uint64_t highest = 0;
    for (std::size_t at = 0; at + size <= bytes.size(); at += size) {
      const std::uint64_t index = bitsAt(reinterpret_cast<const unsigned char*>(bytes.data()) + at, 0, bits);
      if (index != restart) highest = std::max(highest, index);
    }
    return highest + static_cast<std::uint64_t>(std::max(call_.first, 0)) + 1;
  }

  void addArrays(std::uint64_t vertices) {
    std::map<GlName, Json> arrays = context_.constantAttributes;
    for (const auto& [location, attribute] : context_.arrays().attributes) {
      const GlVertexArray::Binding binding = context_.arrays().bindings[attribute.binding.value_or(location)];
      if (!attribute.enabled || !binding.buffer) continue;
      if (!gl_codes::componentTypeOf(attribute.type) || attribute.size < 1 || attribute.size > 4 ||
          binding.stride - 1 >= 1 << 16) {
        step_.leftOut.insert(fmt::format("the attribute at location {}, for its type or its stride", location));
        continue;
      }
      const std::uint64_t elements = binding.divisor > 0 ? static_cast<std::uint64_t>(call_.instances) : vertices;
      arrays[location] =
          partOf(*binding.buffer, binding.offset + attribute.offset, elements * binding.stride + sizeof(Colour),
                 {{"stride", binding.stride},
                  {"size", attribute.size},
                  {"type", attribute.type},
                  {"normalized", attribute.normalized},
                  {"integer", attribute.integer},
                  {"divisor", binding.divisor}});
    }
    for (auto& [location, array] : arrays) {
      array["location"] = location;
      step_.json["arrays"].push_back(std::move(array));
    }
  }

  Json wrapsOf(const GlParameters& sampler) {
    Json wraps;
    for (const GlCode axis : {0x2802U, 0x2803U, 0x8072U}) {
      const int wrap = wholeParameterOf(sampler, axis, 0x2901);
      wraps.push_back(gl_codes::wrapOf(static_cast<GlCode>(wrap)) ? wrap : 0x812F);
    }
    const bool hasBorder = wraps[0] == 0x812D || wraps[1] == 0x812D;
    const bool isColoured = sampler.contains(0x1004) && sampler.at(0x1004) != std::vector<double>(4);
    if (hasBorder && (isColoured || wraps[0] != wraps[1]))
      step_.leftOut.insert("a texture's border, unless it is transparent black all round");
    return wraps;
  }

  Json swizzleOf(const GlTexture& texture, bool compares) const {
    const bool isGrey = gl_codes::texelFormatOf(texture.storage->facts->format, 0).depth &&
                        readsDepthsAsGrey(program_.linked->fragment);
    Json swizzle;
    for (GlCode channel = 0; channel < 4 && !compares; ++channel) {
      const int usual = static_cast<int>(isGrey && channel < 3 ? kRed : kRed + channel);
      swizzle.push_back(wholeParameterOf(texture.parameters, 0x8E42 + channel,
                                         wholeParameterOf(texture.parameters, 0x8E46, usual, channel)));
    }
    return swizzle;
  }

  void addTexture(int unit, const GlTexture& texture) {
    const GlStorage& storage = *texture.storage;
    const GlName samplerName = context_.samplers[unit];
    const GlParameters& sampler = samplerName != 0 ? gl_.objects().samplers[samplerName] : texture.parameters;
    const int first = wholeParameterOf(texture.parameters, 0x813C, 0);
    int levels = first;
    while (storage.levels.contains(levels)) ++levels;
    const bool compares = wholeParameterOf(sampler, 0x884C, 0) != 0;
    const int min = wholeParameterOf(sampler, 0x2801, 0x2702);
    step_.json["textures"].push_back(
        {{"unit", unit},
         {"texture", step_.number(storage.facts)},
         {"levels", levels},
         {"base_level", first},
         {"max_level", wholeParameterOf(texture.parameters, 0x813D, 1000)},
         {"min", min},
         {"mag", wholeParameterOf(sampler, 0x2800, gl_codes::kLinear)},
         {"wrap", wrapsOf(sampler)},
         {"compare", compares ? Json(wholeParameterOf(sampler, 0x884D, 0x203)) : Json()},
         {"lod_range", {parameterOf(sampler, 0x813A, -1000), parameterOf(sampler, 0x813B, 1000)}},
         {"anisotropy", parameterOf(sampler, 0x84FE, 1)},
         {"swizzle", swizzleOf(texture, compares)},
         {"filterable", !gl_codes::texelFormatOf(storage.facts->format, 0).colour.isInteger()}});
    if (parameterOf(sampler, 0x8501, 0) != 0) step_.leftOut.insert("a sampler's bias of the level");
    if (!storage.flaw.empty()) step_.leftOut.insert(storage.flaw);
    for (int level = first; level < (min > static_cast<int>(gl_codes::kLinear) ? levels : std::min(levels, first + 1));
         ++level) {
      for (int layer = 0; layer < storage.sizeOf(level)[2]; ++layer) gl_.need(step_, {texture.storage, level, layer});
    }
  }

  void addState() {
    Json state = context_.state;
    state["scissor"] = scissorOf(context_);
    for (const auto& [key, name] : {std::pair("cull", 0x0B44U),
                                    {"depth_test", 0x0B71},
                                    {"stencil", 0x0B90},
                                    {"blend", 0x0BE2},
                                    {"polygon_offset", 0x8037}}) {
      if (!isOn(name)) state.erase(key);
    }
    // Without such an attachment, a test passes.
    if (!gl_.attached(context_.drawFramebuffer, kDepthAttachment)) state.erase("depth_test");
    if (!gl_.attached(context_.drawFramebuffer, kStencilAttachment)) state.erase("stencil");
    int clipping = 0;
    for (GlCode plane = 0; plane < 8; ++plane) clipping |= (isOn(0x3000 + plane) ? 1 : 0) << plane;
    state["clip_distances"] = clipping;
    if (isOn(0x864F)) state["depth_clamp"] = true;
    if (isOn(0x809E)) state["alpha_to_coverage"] = true;
    if (isOn(0x0BC0)) step_.leftOut.insert("the alpha test");
    if (isOn(0x0BF2)) step_.leftOut.insert("a logic op");
    if (!context_.fillsPolygons) step_.leftOut.insert("the polygon mode");
    step_.json["state"] = std::move(state);
  }

  void nameSampleState() {
    if (!isOn(kMultisample)) step_.leftOut.insert("turning GL_MULTISAMPLE off");
    for (const auto& [what, name] :
         {std::pair("sample coverage", 0x80A0U), {"the sample mask", 0x8E51}, {"sample shading", 0x8C36}}) {
      if (isOn(name)) step_.leftOut.insert(what);
    }
  }

  std::vector<ImageRef> addTargets() {
    std::vector<ImageRef> written;
    const auto attach = [&](const std::optional<ImageRef>& image) {
      if (!image) return Json();
      gl_.need(step_, written.emplace_back(*image));
      const bool isSrgb = gl_codes::texelFormatOf(image->storage->facts->format, 0).colour.encoding == Encoding::Srgb8;
      if (!context_.isEs && isOn(kFramebufferSrgb) != isSrgb && (isSrgb || context_.drawFramebuffer == 0))
        step_.leftOut.insert("GL_FRAMEBUFFER_SRGB: an sRGB texture is always encoded, and the window never");
      if (image->storage->facts->samples > 1) nameSampleState();
      return GlTracker::nameOf(step_, *image);
    };
    for (const std::optional<ImageRef>& image : gl_.drawnImages()) step_.json["colors"].push_back(attach(image));
    const Json state = step_.json["state"];
    if (state.contains("depth_test") || state.contains("stencil"))
      step_.json["depth"] = attach(gl_.attachedDepth(context_.drawFramebuffer));
    if (context_.drawFramebuffer == 0 && state.contains("viewport")) {
      const auto [x, y, width, height] = state["viewport"].get<std::array<int, 4>>();
      const auto farSide = [](int start, int length) {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{start} + length, 1, 1 << 20));
      };
      gl_.growScreen(farSide(x, width), farSide(y, height));
    }
    return written;
  }

  GlTracker& gl_;
  GlContext& context_;
  const DrawCall& call_;
  const GlProgram& program_;
  Step step_;
};

void recordDraw(GlTracker& gl, const DrawCall& call) {
  const GlProgram& program = gl.objects().programs[gl.context().program];
  if (call.count <= 0 || call.instances <= 0 || (call.indices == nullptr && call.first < 0)) return;
  if (!program.linked || program.linked->vertex.empty() || program.linked->fragment.empty())
    return gl.leaveOut("a draw without a vertex and a fragment shader of the program's own");
  if (program.hasOtherStages)
    return gl.leaveOut("a draw with a geometry or tessellation shader, or with several shaders for one stage");
  if (!gl_codes::topologyOf(call.mode)) return gl.leaveOut("a draw of quads, polygons or patches");
  if (gl.context().enabled.contains(kRasteriserDiscard))
    return gl.leaveOut("a draw that only feeds transform feedback");
  DrawRecorder(gl, call, program).record();
}

int itemAt(const TracedValue& list, std::size_t index) {
  return index < list.items.size() ? static_cast<int>(list.items[index].bits) : 0;
}

}  // namespace

void addDrawCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  calls.on("glDrawArrays",
           [](GlTracker& gl, Call call) { recordDraw(gl, {call.code(0), call.integer(2), 1, call.integer(1)}); });
  calls.on("glDrawArraysInstanced", [](GlTracker& gl, Call call) {
    recordDraw(gl, {call.code(0), call.integer(2), call.integer(3), call.integer(1)});
  });
  calls.on("glDrawElements glDrawElementsBaseVertex", [](GlTracker& gl, Call call) {
    recordDraw(gl, {call.code(0), call.integer(1), 1, call.integer(4), call.code(2), &call[3]});
  });
  calls.on("glDrawRangeElements glDrawRangeElementsBaseVertex", [](GlTracker& gl, Call call) {
    recordDraw(gl, {call.code(0), call.integer(3), 1, call.integer(6), call.code(4), &call[5]});
  });
  calls.on("glDrawElementsInstanced glDrawElementsInstancedBaseVertex", [](GlTracker& gl, Call call) {
    recordDraw(gl, {call.code(0), call.integer(1), call.integer(4), call.integer(5), call.code(2), &call[3]});
  });
  calls.on("glMultiDrawArrays", [](GlTracker& gl, Call call) {
    for (std::size_t at = 0; at < call[2].items.size(); ++at)
      recordDraw(gl, {.mode = call.code(0),
                      .count = itemAt(call[2], at),
                      .first = itemAt(call[1], at),
                      .drawId = static_cast<int>(at)});
  });
  calls.on("glMultiDrawElements glMultiDrawElementsBaseVertex", [](GlTracker& gl, Call call) {
    for (std::size_t at = 0; at < call[3].items.size(); ++at)
      recordDraw(gl, {call.code(0), itemAt(call[1], at), 1, itemAt(call[5], at), call.code(2), &call[3].items[at],
                      static_cast<int>(at)});
  });
}

}  // namespace fragstep::native
