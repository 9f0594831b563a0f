#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "interpreter/scene/player.h"

// A frame's draws in words, for a list of them.
namespace fragstep {

// Draws in a row on the same targets. A target that the frame comes back to starts another group.
struct DrawGroup {
  std::size_t first = 0;
  std::size_t count = 0;
  std::string title;  // Such as "texture 5 · 320x180 rgba16f".
};

std::vector<DrawGroup> groupsOfDraws(const Player& player);

std::string geometrySummaryOf(const Geometry& geometry);  // Such as "2 triangles × 3 instances".

struct DrawFact {
  std::string name;
  std::string value;

  bool operator==(const DrawFact&) const = default;
};

// Both are for a draw that has a vertex stage.
std::vector<DrawFact> meshFactsOf(const Player& player, std::size_t pass);
// In the words of a scene file. Besides the depth test, culling and blending, only what is not OpenGL's default.
std::vector<DrawFact> stateFactsOf(const Player& player, std::size_t pass);

// How the captured program had a sampler read its texture, such as "min linear, mag nearest, repeat × clamp".
// Empty if it bound none.
std::string recordedReadingOf(const Player& player, std::size_t pass, const SamplerInfo& sampler);

}  // namespace fragstep
