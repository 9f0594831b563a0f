#include <fmt/format.h>

#include <algorithm>

#include "core/support/limits.h"
#include "interpreter/recorder/native/gl_tracker.h"
#include "interpreter/scene/capture/gl_codes.h"
#include "interpreter/scene/pictures/texels/gpu_formats.h"

// Textures and samplers.
namespace fragstep::native {
namespace {

constexpr GlCode kFirstUnit = 0x84C0;
constexpr GlCode kUnpackBuffer = 0x88EC;
constexpr GlCode kGenerateMipmap = 0x8191;
constexpr GlCode kMultisampled2d = 0x9100;
constexpr int kLastLevel = 14;

using Triple = std::array<int, 3>;

// Texels that a call gives for a box of one level.
struct Upload {
  Triple corner{};
  Triple size{1, 1, 1};
  GlCode format = 0;
  GlCode type = 0;  // 0 for a compressed format.
};

bool isFace(GlCode target) { return target - kFirstFace < 6; }

std::shared_ptr<GlTexture> boundTexture(GlTracker& gl, GlCode target) {
  auto& bound = gl.context().textures[{gl.context().activeUnit, isFace(target) ? kTextureCube : target}];
  return bound ? bound : bound = std::make_shared<GlTexture>();
}

Triple tripleAt(const TracedCall& call, std::size_t first, std::size_t axes, int otherwise) {
  Triple triple{otherwise, otherwise, otherwise};
  for (std::size_t axis = 0; axis < axes; ++axis) triple[axis] = call.integer(first + axis);
  return triple;
}

// Makes the level exist, in new storage if it does not fit the old. Null if OpenGL or a capture would refuse it.
std::shared_ptr<GlStorage> defineLevel(GlTracker& gl, GlCode target, int level, Triple size, GlCode format,
                                       GlCode type) {
  const GlCode shape = isFace(target) ? kTextureCube : target == kMultisampled2d ? kTexture2d : target;
  if (shape == kTextureCube) size[2] = 6;
  if (level < 0 || level > kLastLevel || std::ranges::min(size) < 1 ||
      std::ranges::max(size) > limits::kPictureSide >> level)
    return nullptr;
  if (!gl_codes::textureShapeOf(shape) ||
      Size{size[0], size[1]}.pixels() * static_cast<std::size_t>(size[2]) > limits::kPicturePixels) {
    gl.leaveOut(fmt::format("a texture of target 0x{:04X} and {}x{} texels", target, size[0], size[1]));
    return nullptr;
  }
  if (format == 3 || format == 4) format = format == 3 ? 0x1907 : gl_codes::kRgba;  // OpenGL 1.0 counted channels.
  std::shared_ptr<GlStorage>& storage = boundTexture(gl, target)->storage;
  if (!storage || storage->sizeOf(level) != size || storage->facts->format != format) {
    if (storage && level > 0 && storage->levels.contains(0)) return nullptr;
    const Triple base{size[0] << level, size[1] << level, size[2] << (shape == kTexture3d ? level : 0)};
    const std::string name = fmt::format("texture {}", gl.nextImageNumber());
    storage = std::make_shared<GlStorage>(
        GlStorage{std::make_shared<TextureFacts>(TextureFacts{name, shape, format, type, base})});
    gl.noteLoading();
  }
  if (level >= storage->levelsOfFullChain()) return nullptr;
  storage->levels.insert(level);
  return storage;
}

void makeMipmaps(GlTracker& gl, const std::shared_ptr<GlStorage>& storage) {
  if (!storage) return;
  Step step{{{"op", "mipmaps"}}};
  step.json["texture"] = step.number(storage->facts);
  std::vector<ImageRef> made;
  for (int level = 0; level < storage->levelsOfFullChain(); ++level) {
    if (storage->facts->immutable && !storage->levels.contains(level)) break;
    storage->levels.insert(level);
    for (int layer = 0; layer < storage->sizeOf(level)[2]; ++layer) {
      level == 0 ? gl.need(step, {storage, 0, layer}) : made.push_back({storage, level, layer});
    }
  }
  gl.add(std::move(step), made);
}

// One layer's texels, with no padding; nothing if the call gives too few.
std::optional<std::string> unpackLayer(GlContext& context, std::string_view bytes, const Upload& upload,
                                       const PixelFormat& layout, int layer) {
  const auto setting = [&](GlCode name, int otherwise) {
    const int value = upload.type == 0 ? 0 : context.pixelStore[name];
    return static_cast<std::size_t>(value > 0 ? value : otherwise);
  };
  const auto [width, height, depth] = upload.size;
  const std::size_t rowBytes = surfaceBytes(layout, {width, 1});
  const std::size_t rows = surfaceBytes(layout, {width, height}) / rowBytes;
  const std::size_t pitch =
      surfaceBytes(layout, {static_cast<int>(setting(0x0CF2, width)), 1}, setting(0x0CF5, upload.type == 0 ? 1 : 4));
  const std::size_t layerRows = setting(0x806E, static_cast<int>(rows));
  const std::size_t first =
      ((setting(0x806D, 0) + static_cast<std::size_t>(layer)) * layerRows + setting(0x0CF3, 0)) * pitch +
      setting(0x0CF4, 0) * layout.bytes;
  if (first + (rows - 1) * pitch + rowBytes > bytes.size()) return std::nullopt;
  std::string texels;
  for (std::size_t row = 0; row < rows; ++row) texels += bytes.substr(first + row * pitch, rowBytes);
  return texels;
}

void fillImage(GlTracker& gl, const ImageRef& image, const Upload& upload, const PixelFormat& layout,
               std::string texels) {
  const Triple whole = image.storage->sizeOf(image.level);
  const auto [x, y, z] = upload.corner;
  const auto [width, height, depth] = upload.size;
  GlImage given{std::make_shared<std::string>(std::move(texels)), upload.format, upload.type};
  GlImage& held = image.image();
  if (width == whole[0] && height == whole[1]) {
    held = std::move(given);
    return;
  }
  if (!held.bytes && !held.writer)
    held = {std::make_shared<std::string>(surfaceBytes(layout, {whole[0], whole[1]}), '\0'), upload.format,
            upload.type};
  if (held.bytes && held.format == upload.format && held.type == upload.type) {
    held.writer.reset();
    if (held.bytes.use_count() > 1) held.bytes = std::make_shared<std::string>(*held.bytes);
    const std::size_t rowBytes = surfaceBytes(layout, {width, 1});
    std::size_t to = surfaceBytes(layout, {whole[0], y}) + surfaceBytes(layout, {x, 1});
    for (std::size_t from = 0; from < given.bytes->size() && to + rowBytes <= held.bytes->size(); from += rowBytes) {
      std::copy_n(given.bytes->data() + from, rowBytes, held.bytes->data() + to);
      to += surfaceBytes(layout, {whole[0], 1});
    }
    return;
  }
  // The image was drawn, or was given in another form, so the replay makes the change.
  const TextureFacts& facts = *image.storage->facts;
  const auto part = std::make_shared<TextureFacts>(
      TextureFacts{"texels for " + facts.name, kTexture2d, facts.format, facts.type, {width, height, 1}});
  const ImageRef source{std::make_shared<GlStorage>(GlStorage{part, {0}, {{{0, 0}, given}}})};
  addCopy(gl, source, image, {0, 0, width, height}, {x, y, x + width, y + height}, Json::object());
}

void uploadTexels(GlTracker& gl, const TracedCall& call, Upload upload) {
  const std::shared_ptr<GlTexture> texture = boundTexture(gl, call.code(0));
  const int level = call.integer(1);
  const TracedValue& pointer = call[call.arguments.size() - 1];
  const std::shared_ptr<GlBuffer> buffer = gl.context().bufferAt(kUnpackBuffer);
  if (!texture->storage || !texture->storage->levels.contains(level) || (!pointer.hasBytes && !buffer)) return;
  if (isFace(call.code(0))) upload.corner[2] = static_cast<int>(call.code(0) - kFirstFace);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (upload.corner[axis] < 0 || upload.size[axis] < 1 ||
        upload.size[axis] > texture->storage->sizeOf(level)[axis] - upload.corner[axis])
      return;
  }
  const std::string_view bytes =
      pointer.hasBytes
          ? pointer.bytes
          : std::string_view(*buffer->bytes).substr(std::min<std::size_t>(pointer.bits, buffer->bytes->size()));
  const std::optional<PixelFormat> layout = pixelFormatOfOpenGl(upload.type, upload.format, upload.format);
  for (int layer = 0; layer < upload.size[2]; ++layer) {
    std::optional<std::string> texels =
        layout ? unpackLayer(gl.context(), bytes, upload, *layout, layer) : std::nullopt;
    if (!texels) {
      texture->storage->flaw =
          fmt::format("the texels of {}, in the format 0x{:04X}", texture->storage->facts->name, upload.format);
      return;
    }
    fillImage(gl, {texture->storage, level, upload.corner[2] + layer}, upload, *layout, std::move(*texels));
  }
  const auto generates = texture->parameters.find(kGenerateMipmap);
  if (level == 0 && generates != texture->parameters.end() && generates->second != std::vector{0.0})
    makeMipmaps(gl, texture->storage);
}

void addUploadCalls(CallHandlers& calls, std::size_t axes) {
  using Call = const TracedCall&;
  calls.on(fmt::format("glTexImage{0}D glCompressedTexImage{0}D", axes), [axes](GlTracker& gl, Call call) {
    const bool isCompressed = call.name.starts_with("glCompressed");
    const Upload upload{
        {}, tripleAt(call, 3, axes, 1), call.code(isCompressed ? 2 : axes + 4), isCompressed ? 0 : call.code(axes + 5)};
    // In OpenGL, unlike OpenGL ES, the texels' type says nothing of how they are stored.
    const GlCode storedType = gl.context().isEs ? upload.type : 0;
    if (defineLevel(gl, call.code(0), call.integer(1), upload.size, call.code(2), storedType))
      uploadTexels(gl, call, upload);
  });
  calls.on(fmt::format("glTexSubImage{0}D glCompressedTexSubImage{0}D", axes), [axes](GlTracker& gl, Call call) {
    const GlCode type = call.name.starts_with("glCompressed") ? 0 : call.code(2 * axes + 3);
    uploadTexels(gl, call,
                 {tripleAt(call, 2, axes, 0), tripleAt(call, 2 + axes, axes, 1), call.code(2 * axes + 2), type});
  });
  calls.on(fmt::format("glTexStorage{}D", axes), [axes](GlTracker& gl, Call call) {
    const std::shared_ptr<GlStorage> storage =
        defineLevel(gl, call.code(0), 0, tripleAt(call, 3, axes, 1), call.code(2), 0);
    if (!storage) return;
    storage->facts->immutable = true;
    for (int level = 1; level < std::min(call.integer(1), storage->levelsOfFullChain()); ++level)
      storage->levels.insert(level);
  });
}

// `first` is the argument of the source's x.
void copyFromFramebuffer(GlTracker& gl, const TracedCall& call, Triple corner, std::size_t first) {
  const std::shared_ptr<GlStorage> storage = boundTexture(gl, call.code(0))->storage;
  const int level = call.integer(1);
  if (isFace(call.code(0))) corner[2] = static_cast<int>(call.code(0) - kFirstFace);
  if (!storage || !storage->levels.contains(level) || corner[2] < 0 || corner[2] >= storage->sizeOf(level)[2]) return;
  const GlName framebuffer = gl.context().readFramebuffer;
  const bool isDepth = gl_codes::texelFormatOf(storage->facts->format, 0).depth.has_value();
  const auto source = isDepth ? gl.attachedDepth(framebuffer)
                              : gl.attached(framebuffer, gl.context().framebuffers[framebuffer].readBuffer);
  const auto box = [&](std::int64_t x, std::int64_t y) {
    return std::array{x, y, x + call.integer(first + 2), y + call.integer(first + 3)};
  };
  if (source)
    addCopy(gl, *source, {storage, level, corner[2]}, box(call.integer(first), call.integer(first + 1)),
            box(corner[0], corner[1]), Json::object());
}

}  // namespace

void addTextureCalls(CallHandlers& calls) {
  using Call = const TracedCall&;
  calls.on("glActiveTexture",
           [](GlTracker& gl, Call call) { gl.context().activeUnit = static_cast<int>(call.code(0) - kFirstUnit); });
  calls.on("glBindTexture", [](GlTracker& gl, Call call) {
    gl.context().textures[{gl.context().activeUnit, call.code(0)}] = objectNamed(gl.objects().textures, call.code(1));
  });
  calls.on("glDeleteTextures", [](GlTracker& gl, Call call) {
    for (const TracedValue& name : call[1].items) {
      const auto deleted = gl.objects().textures.extract(static_cast<GlName>(name.bits));
      if (deleted)
        std::erase_if(gl.context().textures, [&](const auto& bound) { return bound.second == deleted.mapped(); });
    }
  });
  calls.on("glTexParameteri glTexParameterf glTexParameteriv glTexParameterfv", [](GlTracker& gl, Call call) {
    boundTexture(gl, call.code(0))->parameters[call.code(1)] = call.numbers(2);
  });
  calls.on("glSamplerParameteri glSamplerParameterf glSamplerParameteriv glSamplerParameterfv",
           [](GlTracker& gl, Call call) { gl.objects().samplers[call.code(0)][call.code(1)] = call.numbers(2); });
  calls.on("glGenSamplers glCreateSamplers", [](GlTracker& gl, Call call) {
    for (const TracedValue& name : call[1].items) gl.objects().samplers.erase(static_cast<GlName>(name.bits));
  });
  calls.on("glBindSampler", [](GlTracker& gl, Call call) { gl.context().samplers[call.integer(0)] = call.code(1); });
  calls.on("glGenerateMipmap",
           [](GlTracker& gl, Call call) { makeMipmaps(gl, boundTexture(gl, call.code(0))->storage); });
  for (std::size_t axes = 1; axes <= 3; ++axes) addUploadCalls(calls, axes);
  calls.on("glTexImage2DMultisample glTexStorage2DMultisample", [](GlTracker& gl, Call call) {
    const auto storage = defineLevel(gl, call.code(0), 0, tripleAt(call, 3, 2, 1), call.code(2), 0);
    if (storage) storage->facts->samples = std::clamp(call.integer(1), 0, 64);
  });
  calls.on("glCopyTexImage2D", [](GlTracker& gl, Call call) {
    if (defineLevel(gl, call.code(0), call.integer(1), tripleAt(call, 5, 2, 1), call.code(2), 0))
      copyFromFramebuffer(gl, call, {}, 3);
  });
  calls.on("glCopyTexSubImage2D",
           [](GlTracker& gl, Call call) { copyFromFramebuffer(gl, call, tripleAt(call, 2, 2, 0), 4); });
  calls.on("glCopyTexSubImage3D",
           [](GlTracker& gl, Call call) { copyFromFramebuffer(gl, call, tripleAt(call, 2, 3, 0), 5); });
}

}  // namespace fragstep::native
