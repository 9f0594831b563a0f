#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "interpreter/engine/machine/run.h"

// Compiles and runs a shader with no host or scene round it.
namespace fragstep::testing {

// Adds a line with `#version 450`, and `out vec4 color;` at the start of the next.
std::string withPreamble(std::string_view text);

// Throws std::runtime_error with the messages if it does not compile, validate and verify.
std::shared_ptr<const bytecode::Program> programOf(std::string_view source, Language language = Language::Glsl);

Frame renderShader(std::string_view source, Size size, const LoweringOptions& options = {},
                   const Bindings& bindings = {});

// The output at pixel (0, 0) of `text` after the preamble.
Colour colourOf(std::string_view text);

}  // namespace fragstep::testing
