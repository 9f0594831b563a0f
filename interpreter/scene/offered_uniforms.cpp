#include "interpreter/scene/offered_uniforms.h"

#include <cstddef>
#include <set>
#include <string>
#include <utility>

namespace fragstep {
namespace {

std::vector<UniformInfo> uniformsReadAround(const Player& player, PassRun run) {
  std::vector<UniformInfo> uniforms;
  std::set<std::string> names;
  const auto addThoseOf = [&](std::size_t pass) {
    for (UniformInfo& uniform : player.uniforms({pass, run.frame, run.face})) {
      if (!uniform.used || (pass != run.pass && uniform.knownToHost)) continue;
      if (names.insert(uniform.name).second) uniforms.push_back(std::move(uniform));
    }
  };
  addThoseOf(run.pass);
  for (std::size_t pass = 0; player.scene().system && pass < player.scene().code.passes.size(); ++pass) {
    if (pass != run.pass && player.pass(pass).ok()) addThoseOf(pass);
  }
  return uniforms;
}

}  // namespace

std::vector<UniformInfo> offeredUniforms(const Player& player, PassRun run) {
  const std::vector<UniformInfo> read = uniformsReadAround(player, run);
  std::vector<UniformInfo> uniforms;
  for (const auto& [fromHost, grouped] : {std::pair(false, false), {false, true}, {true, true}, {true, false}}) {
    for (const UniformInfo& uniform : read) {
      const bool hasGroup = uniform.parameter && !uniform.parameter->group.empty();
      if (uniform.knownToHost == fromHost && hasGroup == grouped) uniforms.push_back(uniform);
    }
  }
  return uniforms;
}

}  // namespace fragstep
