#pragma once

#include "core/ir/module.h"

namespace fragstep {

// HLSL is written both as mul(vector, matrix) and as mul(matrix, vector), and each needs the transpose of the other's
// matrices. True where most products with a uniform are of the second kind, whose slots are the transpose of OpenGL's.
bool holdsTransposedMatrices(const ir::Module& module);

}  // namespace fragstep
