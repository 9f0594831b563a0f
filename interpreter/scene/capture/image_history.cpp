#include "interpreter/scene/capture/image_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/support/error.h"
#include "interpreter/engine/texture/cube.h"
#include "interpreter/scene/capture/capture_limits.h"
#include "interpreter/scene/capture/state_reader.h"
#include "interpreter/scene/pictures/texels/gpu_formats.h"

namespace fragstep::capture {
namespace {

constexpr std::array<std::string_view, kCubeFaces> kNamesOfFaces{"+X", "-X", "+Y", "-Y", "+Z", "-Z"};
constexpr int kAnyLevel = std::numeric_limits<int>::max();

TextureStorage storageAt(const JsonNode& node) {
  const std::vector<JsonNode> sides = itemsAt(node.at("size"), 3);
  const auto side = [&](std::size_t axis) { return static_cast<int>(sides[axis].integer(1, limits::kPictureSide)); };
  const std::optional<JsonNode> type = node.find("type");
  TextureStorage storage{.name = fmt::format("{:.80}", node.at("name").string()),
                         .shape = meaningAt(node.at("target"), gl_codes::textureShapeOf),
                         .format = gl_codes::texelFormatOf(codeAt(node.at("format")), type ? codeAt(*type) : 0),
                         .size = {side(0), side(1)},
                         .depth = side(2),
                         .samples = integerAt(node, "samples", 0, 1024, 0),
                         .immutable = flagAt(node, "immutable")};
  if (storage.name.empty()) node.at("name").failToBe("a name");
  if (storage.size.pixels() > limits::kPicturePixels)
    node.fail(fmt::format("a texture is past the limit of {} pixels", limits::kPicturePixels));
  const bool isFlat = storage.shape.dimension <= ir::Dimension::Two && !storage.shape.arrayed;
  if (isFlat && storage.depth != 1) node.at("size").failToBe("that of one layer");
  return storage;
}

// Empty if OpenGL can sample the texture so.
std::string flawOf(const TextureStorage& storage, const SamplerRules& rules, const JsonNode& node, bool isWebGl1) {
  const bool usesLevels = rules.levels != SamplerRules::Levels::First;
  const bool blends =
      rules.magnifiesLinearly || rules.minifiesLinearly || rules.levels == SamplerRules::Levels::Blended;
  const std::optional<JsonNode> filterable = node.find("filterable");
  if (blends && filterable && !filterable->boolean() && !node.find("compare"))
    return "its format cannot be filtered, but its filter is linear";
  const bool isPowerOfTwo = std::has_single_bit(storage.size.pixels());
  if (isWebGl1 && !isPowerOfTwo && (usesLevels || rules.wraps[0] != Wrap::Clamp || rules.wraps[1] != Wrap::Clamp))
    return "in WebGL 1, a size that is no power of two needs CLAMP_TO_EDGE and a filter without mipmaps";
  return {};
}

}  // namespace

Size TextureStorage::sizeOf(int level) const {
  return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
}

int TextureStorage::layersOf(int level) const {
  return shape.dimension == ir::Dimension::Three ? std::max(depth >> level, 1) : depth;
}

int TextureStorage::levelsOfFullChain() const {
  const int longest = std::max({size.width, size.height, shape.dimension == ir::Dimension::Three ? depth : 1});
  return static_cast<int>(std::bit_width(static_cast<unsigned>(longest)));
}

ImageHistory::ImageHistory(const CaptureContents& contents) : contents_(contents) {
  for (const JsonNode& node : contents.index.at("textures").items()) textures_.push_back({storageAt(node)});
}

void ImageHistory::countReferences(std::size_t added) {
  references_ += added;
  if (references_ <= limits::kCaptureReferences) return;
  throw InputError(
      contents_.index.fileName(),
      fmt::format("the draws are past the limit of {} images and uniforms in all", limits::kCaptureReferences));
}

std::size_t ImageHistory::textureAt(const JsonNode& number) const {
  return static_cast<std::size_t>(number.integer(0, std::ssize(textures_) - 1));
}

ImagePlace ImageHistory::placeAt(const JsonNode& node) const {
  const std::vector<JsonNode> parts = itemsAt(node, 3);
  const std::size_t texture = textureAt(parts[0]);
  const auto level = static_cast<int>(parts[1].integer(0, storage(texture).levelsOfFullChain() - 1));
  return {texture, level, static_cast<int>(parts[2].integer(0, storage(texture).layersOf(level) - 1))};
}

SharedImage ImageHistory::held(ImagePlace place) const {
  const auto& images = textures_[place.texture].images;
  const auto found = images.find({place.level, place.layer});
  return found == images.end() ? nullptr : found->second;
}

std::string ImageHistory::nameOf(ImagePlace place) const {
  const TextureStorage& own = storage(place.texture);
  std::string name = own.name;
  if (own.shape.dimension == ir::Dimension::Cube && own.depth == kCubeFaces) {
    name += fmt::format(", face {}", kNamesOfFaces[static_cast<std::size_t>(place.layer)]);
  } else if (own.depth > 1) {
    name += fmt::format(", layer {}", place.layer);
  }
  return place.level > 0 ? fmt::format("{}, level {}", name, place.level) : name;
}

void ImageHistory::put(ImagePlace place, SharedImage image) {
  textures_[place.texture].images[{place.level, place.layer}] = std::move(image);
  textures_[place.texture].views.clear();
  textures_[place.texture].swizzles.clear();
}

void ImageHistory::upload(ImagePlace place, const JsonNode& step) {
  const std::uint32_t format = codeAt(step.at("format"));
  const std::optional<PixelFormat> layout = pixelFormatOfOpenGl(codeAt(step.at("type")), format, format);
  if (!layout) step.at("format").failToBe("a format that fragstep can decode");
  const std::string_view bytes = contents_.blobAt(step.at("blob"));
  const std::size_t wanted = surfaceBytes(*layout, sizeOf(place));
  if (bytes.size() != wanted) step.fail(fmt::format("an upload has {} bytes, but needs {}", bytes.size(), wanted));
  put(place, std::make_shared<const RecordedImage>(RecordedImage{.layout = *layout, .bytes = bytes}));
}

void ImageHistory::markDrawn(ImagePlace place, const std::string& target, std::size_t draw) {
  put(place, std::make_shared<const RecordedImage>(
                 RecordedImage{.origin = RecordedImage::Origin::Draw, .target = target, .draw = draw}));
}

void ImageHistory::makeMipmaps(std::size_t texture) {
  RecordedTexture chain = *viewOf(texture, 0, 1);
  chain.makesMipmaps = true;
  const auto made = std::make_shared<const RecordedImage>(RecordedImage{
      .origin = RecordedImage::Origin::Mipmap, .chain = std::make_shared<const RecordedTexture>(std::move(chain))});
  for (int level = 1; level < storage(texture).levelsOfFullChain(); ++level) {
    countReferences(static_cast<std::size_t>(storage(texture).layersOf(level)));
    for (int layer = 0; layer < storage(texture).layersOf(level); ++layer) put({texture, level, layer}, made);
  }
}

std::shared_ptr<const RecordedTexture> ImageHistory::alone(ImagePlace place) const {
  return std::make_shared<const RecordedTexture>(RecordedTexture{.name = nameOf(place),
                                                                 .format = storage(place.texture).format,
                                                                 .size = sizeOf(place),
                                                                 .firstLevel = place.level,
                                                                 .firstLayer = place.layer,
                                                                 .levels = {{held(place)}}});
}

std::shared_ptr<const RecordedTexture> ImageHistory::viewOf(std::size_t texture, int firstLevel, int levels) {
  std::shared_ptr<const RecordedTexture>& known = textures_[texture].views[{firstLevel, levels}];
  if (known) return known;
  const TextureStorage& own = storage(texture);
  RecordedTexture view{own.name, own.shape.dimension, own.format, own.sizeOf(firstLevel), firstLevel};
  for (int level = firstLevel; level < firstLevel + levels; ++level) {
    countReferences(static_cast<std::size_t>(own.layersOf(level)));
    std::vector<SharedImage>& layers = view.levels.emplace_back();
    for (int layer = 0; layer < own.layersOf(level); ++layer) layers.push_back(held({texture, level, layer}));
  }
  // Most mipmaps are just what glGenerateMipmap made of the first level as it still is.
  const SharedImage made = levels == own.levelsOfFullChain() && levels > 1 ? view.levels[1][0] : nullptr;
  const auto isAllMade = [&](const std::vector<SharedImage>& layers) {
    return std::ranges::count(layers, made) == std::ssize(layers);
  };
  if (made && made->chain && made->chain->levels[0] == view.levels[0] &&
      std::all_of(view.levels.begin() + 1, view.levels.end(), isAllMade)) {
    return known = made->chain;
  }
  return known = std::make_shared<const RecordedTexture>(std::move(view));
}

std::shared_ptr<const RecordedTexture> ImageHistory::swizzled(std::size_t texture,
                                                              std::shared_ptr<const RecordedTexture> view,
                                                              const JsonNode& node) {
  std::array<int, 4> swizzle{};
  std::ranges::transform(itemsAt(node, swizzle.size()), swizzle.begin(),
                         [](const JsonNode& source) { return meaningAt(source, gl_codes::swizzleSourceOf); });
  if (swizzle == std::array{0, 1, 2, 3}) return view;
  std::shared_ptr<const RecordedTexture>& known = textures_[texture].swizzles[{view.get(), swizzle}];
  if (known) return known;
  RecordedTexture changed = *view;
  changed.swizzle = swizzle;
  countReferences(changed.levels.size() * changed.levels.front().size());
  return known = std::make_shared<const RecordedTexture>(std::move(changed));
}

RecordedBinding ImageHistory::bindingAt(const JsonNode& node, bool isWebGl1) {
  const std::size_t texture = textureAt(node.at("texture"));
  const TextureStorage& own = storage(texture);
  RecordedBinding binding{
      .unit = integerAt(node, "unit", 0, kAnyLevel, 0), .arrayed = own.shape.arrayed, .reading = readingAt(node)};
  binding.flaw = flawOf(own, *binding.reading.rules, node, isWebGl1);

  const int fullChain = own.levelsOfFullChain();
  const int defined = std::min(integerAt(node, "levels", 0, kAnyLevel, 1), fullChain);
  const int first = integerAt(node, "base_level", 0, kAnyLevel, 0);
  const int last = usesMipmaps(binding.reading.filter) ? integerAt(node, "max_level", 0, kAnyLevel, kAnyLevel) : first;
  const int wanted = std::min(own.immutable ? std::max(last, first) : last, (own.immutable ? defined : fullChain) - 1);
  if (first >= defined || wanted < first) {
    binding.flaw = fmt::format("it has no level {}", first);
  } else if (wanted >= defined) {
    binding.flaw = "its filter reads mipmaps, but it has no complete set of them";
  }
  binding.texture = binding.flaw.empty() ? viewOf(texture, first, wanted - first + 1) : viewOf(texture, 0, 1);
  if (const auto swizzle = node.find("swizzle")) binding.texture = swizzled(texture, binding.texture, *swizzle);
  return binding;
}

}  // namespace fragstep::capture
