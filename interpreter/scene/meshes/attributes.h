#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/bytecode/bytecode.h"
#include "core/source/diagnostics.h"
#include "interpreter/pipeline/geometry.h"
#include "interpreter/scene/meshes/attribute_feed.h"
#include "interpreter/scene/meshes/mesh.h"

namespace fragstep {

struct AttributeMatch {
  // What decided the feed, from the strongest.
  enum class Reason : std::uint8_t { Given, Name, Semantic, Guess, Nothing };

  std::uint32_t input = 0;  // In the program's table.
  std::string name;
  ir::Type type;
  AttributeFeed feed;
  Reason reason = Reason::Nothing;
  bool used = true;  // Whether the program reads the attribute.
};

// Chooses a feed for each attribute of a vertex program. Guesses, attributes that get nothing, and names in `given`
// that the program lacks are reported in `notes`, whose spans lie in the program's sources.
std::vector<AttributeMatch> matchAttributes(const bytecode::Program& program, const Mesh& mesh,
                                            const AttributeFeeds& given, Diagnostics& notes);

// Whether a fragment shader reads a varying that only a mesh can give a meaning to, such as a normal.
bool wantsMesh(const ir::Module& fragment);

// One instance of the whole mesh. This copies the attributes that are fed, so keep the result.
Geometry geometryOf(const std::shared_ptr<const Mesh>& mesh, const bytecode::Program& program,
                    const std::vector<AttributeMatch>& matches);

}  // namespace fragstep
