#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/scene/capture/capture_file.h"
#include "interpreter/scene/capture/gl_codes.h"

namespace fragstep::capture {

struct ImagePlace {
  std::size_t texture = 0;
  int level = 0;
  int layer = 0;

  auto operator<=>(const ImagePlace&) const = default;
};

// A texture or a renderbuffer of the captured program.
struct TextureStorage {
  std::string name;
  gl_codes::TextureShape shape;
  TexelFormat format;
  Size size;
  int depth = 1;
  int samples = 0;
  bool immutable = false;

  Size sizeOf(int level) const;
  int layersOf(int level) const;
  int levelsOfFullChain() const;
};

// Follows what each image of each texture holds, as a capture's steps go by. All throws are InputErrors.
class ImageHistory {
 public:
  explicit ImageHistory(const CaptureContents& contents);

  ImagePlace placeAt(const JsonNode& node) const;
  std::size_t textureAt(const JsonNode& number) const;
  const TextureStorage& storage(std::size_t texture) const { return textures_[texture].storage; }
  Size sizeOf(ImagePlace place) const { return storage(place.texture).sizeOf(place.level); }
  SharedImage held(ImagePlace place) const;
  std::string nameOf(ImagePlace place) const;  // Such as "texture 3, face +X, level 1".

  void upload(ImagePlace place, const JsonNode& step);
  void markDrawn(ImagePlace place, const std::string& target, std::size_t draw);
  void makeMipmaps(std::size_t texture);

  std::shared_ptr<const RecordedTexture> alone(ImagePlace place) const;  // The image as a 2D texture.
  RecordedBinding bindingAt(const JsonNode& node, bool isWebGl1);
  void countReferences(std::size_t added);  // Against limits::kCaptureReferences.

 private:
  struct TextureState {
    TextureStorage storage;
    std::map<std::pair<int, int>, SharedImage> images;                            // By level and layer.
    std::map<std::pair<int, int>, std::shared_ptr<const RecordedTexture>> views;  // By first level and count.
    std::map<std::pair<const RecordedTexture*, std::array<int, 4>>, std::shared_ptr<const RecordedTexture>> swizzles;
  };

  std::shared_ptr<const RecordedTexture> swizzled(std::size_t texture, std::shared_ptr<const RecordedTexture> view,
                                                  const JsonNode& node);
  void put(ImagePlace place, SharedImage image);
  std::shared_ptr<const RecordedTexture> viewOf(std::size_t texture, int firstLevel, int levels);

  const CaptureContents& contents_;
  std::vector<TextureState> textures_;
  std::size_t references_ = 0;
};

}  // namespace fragstep::capture
