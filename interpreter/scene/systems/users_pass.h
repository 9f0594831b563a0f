#pragma once

#include <cstddef>
#include <optional>

#include "core/support/problem.h"
#include "interpreter/scene/scene.h"

// A player may end with passes of its own, such as a scaler. Stepping and the analyses look past those, at the user's.
namespace fragstep {

// If the scene shows such a pass: the user's pass whose picture it passes on. Otherwise nothing.
std::optional<std::size_t> usersPassBehind(const Scene& scene);

// Shows usersPassBehind, unless the view names a pass or a target. Gives a note if it has changed the view.
std::optional<Problem> showUsersPass(Scene& scene);

// Shows `pass`, and gives its pixel that lies where `pixel` did in the pass that was shown.
Pixel showPassAt(Scene& scene, std::size_t pass, Pixel pixel, bool turnsOver = false);

}  // namespace fragstep
