#pragma once

#include <string>

namespace fragstep {

// `members` go in the block `block`, and `globals` before the fragment stage's main. `colour` stands on line 16.
inline std::string slangShader(const std::string& colour, const std::string& members = "",
                               const std::string& globals = "", const std::string& pragma = "") {
  return "#version 450\n" + pragma + "\nlayout(std140, binding = 0) uniform UBO { mat4 MVP; " + members + R"( } block;
#pragma stage vertex
layout(location = 0) in vec4 corner;
layout(location = 1) in vec2 coordinate;
layout(location = 0) out vec2 passed;
void main() {
  gl_Position = block.MVP * corner; passed = coordinate;
}
#pragma stage fragment
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 FragColor;
layout(binding = 1) uniform sampler2D Source; )" +
         globals + "\nvoid main() {\n  FragColor = " + colour + ";\n}\n";
}

// The body stands two lines after the last of `commands`.
inline std::string mpvHook(const std::string& commands, const std::string& colour) {
  return commands + "\nvec4 hook() {\n  return " + colour + ";\n}\n";
}

}  // namespace fragstep
