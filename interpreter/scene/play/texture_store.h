#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/source/shader_parameter.h"
#include "core/support/problem.h"
#include "interpreter/scene/scene.h"

namespace fragstep {

struct RecordedTexture;

// Makes the textures that no pass writes. Samplers with equal inputs share a texture.
class TextureStore {
 public:
  // Textures of `previous` are reused while their files stay the same.
  explicit TextureStore(const TextureStore* previous) : previous_(previous) {}
  void forgetPrevious() { previous_ = nullptr; }

  // Counts a texture against the limit for a whole scene, from the headers of its files. Reserve every texture before
  // loading any, so that a scene past the limit decodes nothing.
  void reserve(const TextureInput& input, ir::Opaque sampler, bool premultiplied);
  // Takes the arguments of readTexture. Throws InputError, also for what `reserve` found.
  std::shared_ptr<const Texture> load(const TextureInput& input, ir::Opaque sampler, bool premultiplied);
  // These two throw InputError past the limit. A texture that draws made is only reserved.
  void reserveRecorded(const std::shared_ptr<const RecordedTexture>& texture);
  std::shared_ptr<const Texture> recorded(const std::shared_ptr<const RecordedTexture>& texture);
  // A placeholder for missing media: chequered so that it looks fake, and noisy for shaders that expect noise.
  std::shared_ptr<const Texture> standIn(ir::Dimension dimension);
  // Shadertoy's keyboard texture: a column for each key, and rows for held, just pressed and toggled.
  std::shared_ptr<const Texture> keyboard(const std::set<int>& keys, bool justPressed);
  std::shared_ptr<const Texture> zeros(ir::Dimension dimension, Size size);
  std::shared_ptr<const Texture> farDepths(Size size);  // A depth target that nothing has drawn on.
  std::shared_ptr<const Texture> defaultPicture(DefaultPicture picture, Size size, const TextureInput& options);
  std::shared_ptr<const Texture> chequers(ir::Dimension dimension, const std::array<Colour, 2>& colours);

 private:
  struct Reservation {
    std::size_t texels = 0;
    std::optional<Problem> failure;
  };

  void reserveUnder(const std::string& key, const TextureInput& input, ir::Opaque sampler);
  template <class Make>
  std::shared_ptr<const Texture> remember(const std::string& key, Make make);

  const TextureStore* previous_;
  std::map<std::string, std::shared_ptr<const Texture>> textures_;
  std::map<std::string, Reservation> reservations_;
  std::size_t reservedTexels_ = 0;
};

}  // namespace fragstep
