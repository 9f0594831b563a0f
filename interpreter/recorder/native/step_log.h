#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/source/json.h"

// A trace has no contents of render targets, so a capture also takes the earlier frames' steps that its own build on.
namespace fragstep::native {

using Bytes = std::shared_ptr<std::string>;  // Copied before a change, if a step holds them too.

// What a capture says of a texture, a renderbuffer or the screen.
struct TextureFacts {
  std::string name;
  std::uint32_t target = 0;
  std::uint32_t format = 0;
  std::uint32_t type = 0;
  std::array<int, 3> size{1, 1, 1};
  int samples = 0;
  bool immutable = false;
};

struct ShaderPair {
  std::string vertex;
  std::string fragment;
  std::map<std::string, int> attributes;
};

struct UniformValue {
  std::uint64_t time = 0;
  std::vector<double> numbers;
};
using UniformsByName = std::map<std::string, std::shared_ptr<const UniformValue>>;

// A step of a capture. Its JSON numbers textures and blobs by their places in its own lists.
struct Step {
  Json json;
  std::vector<std::shared_ptr<const TextureFacts>> textures{};
  std::vector<Bytes> blobs{};
  std::shared_ptr<const ShaderPair> program{};
  std::shared_ptr<const UniformsByName> uniforms{};
  std::vector<std::shared_ptr<const Step>> needs{};
  std::set<std::string> leftOut{};
  std::uint64_t order = 0;
  std::uint64_t frame = 0;
  int depth = 0;  // Of its longest chain of needs.

  std::size_t number(std::shared_ptr<const TextureFacts> texture);
  std::size_t number(Bytes blob);
};

struct TracedFrame {
  std::vector<std::shared_ptr<const Step>> steps;
  std::shared_ptr<const TextureFacts> screen;
  std::set<std::string> notes;
  std::uint64_t lastCall = 0;
  bool isEs = false;
  bool usesEgl = false;
};

struct CaptureParts {
  Json index;
  std::vector<std::string> blobs;
};
CaptureParts partsOf(const TracedFrame& frame);  // Throws InputError past the limit of a capture's size.

}  // namespace fragstep::native
