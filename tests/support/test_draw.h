#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/pipeline/draw_questions.h"

// Builds draws with no host, mesh or scene round them.
namespace fragstep::testing {

using Vec4s = std::vector<std::array<float, 4>>;

// Passes the attribute `position` to gl_Position, and `value` to the varying `v`.
inline constexpr std::string_view kPlainVertex =
    "in vec4 position; in vec4 value; out vec4 v; void main() { gl_Position = position; v = value; }";
inline constexpr std::string_view kPlainFragment = "in vec4 v; out vec4 color; void main() { color = v; }";

// The shaders get `#version 450`. The layout has one colour and a depth, both of floats, and a stencil.
Draw drawOf(Size size, std::string_view fragment = kPlainFragment, std::string_view vertex = kPlainVertex);

// Gives the attribute a value for each vertex, and draws that many vertices.
Attribute& feed(Draw& draw, std::string_view attribute, const Vec4s& values);
void feedConstant(Draw& draw, std::string_view attribute, Colour value);
// Feeds `position` from x and y in pixels, the depth, and w.
void placeAt(Draw& draw, const Vec4s& windowPositions);
// Two counter-clockwise triangles over the whole target.
void coverTarget(Draw& draw, float depth = 0.5F);

// Counts fragments: each adds its colour to the pixel's.
void blendByAdding(Draw& draw);

Targets rendered(const Draw& draw, int threads = 1, const DrawHooks& hooks = {});

// A row of text for each row of pixels, with y = 0 last: the whole part of red, or a dot for 0.
std::string digitsOf(const Targets& targets);

}  // namespace fragstep::testing
