#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/types/type.h"
#include "interpreter/engine/pixels/frame.h"
#include "interpreter/scene/meshes/mesh.h"

// Values under which a lit object appears, chosen by the words in a uniform's name.
namespace fragstep {

// `name` is such as "lights[1].colour", and `type` a scalar, a vector or a matrix. Lights stand around `bounds`. Gives
// a number for each slot, or none if the name suggests nothing better than zero.
std::vector<double> standInNumbers(std::string_view name, const ir::Type& type, const MeshBounds& bounds);

struct StandInPicture {
  std::string_view description;
  std::array<Colour, 2> colours;  // Of its chequers.
};

std::optional<StandInPicture> standInPicture(std::string_view name, ir::Opaque sampler);

}  // namespace fragstep
