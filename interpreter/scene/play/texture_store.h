#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "interpreter/scene/scene.h"

namespace fragstep {

// Makes the textures that no pass writes. Samplers with equal inputs share a texture.
class TextureStore {
 public:
  // Textures of `previous` are reused while their files stay the same.
  explicit TextureStore(const TextureStore* previous) : previous_(previous) {}
  void forgetPrevious() { previous_ = nullptr; }

  // `input` has all its options filled in. Throws InputError.
  std::shared_ptr<const Texture> load(const TextureInput& input, ir::Opaque sampler, bool premultiplied);
  // A placeholder for missing media: chequered so that it looks fake, and noisy for shaders that expect noise.
  std::shared_ptr<const Texture> standIn(ir::Dimension dimension);
  // Shadertoy's keyboard texture: a column for each key, and rows for held, just pressed and toggled.
  std::shared_ptr<const Texture> keyboard(const std::set<int>& keys, bool justPressed);
  std::shared_ptr<const Texture> zeros(ir::Dimension dimension, Size size);

 private:
  template <class Make>
  std::shared_ptr<const Texture> remember(const std::string& key, Make make);

  const TextureStore* previous_;
  std::map<std::string, std::shared_ptr<const Texture>> textures_;
  std::size_t texels_ = 0;
};

}  // namespace fragstep
