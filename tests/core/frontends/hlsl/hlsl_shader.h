#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/bytecode/bytecode.h"
#include "core/bytecode/verifier.h"
#include "interpreter/pipeline/render_frame.h"
#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {

// `body` is that of an entry point, whose `p` is the pixel's position.
inline std::string pixelShader(std::string_view body, std::string_view globals = "") {
  return fmt::format("{} float4 main(float4 p : SV_Position) : SV_Target {{ {} }}", globals, body);
}

inline CompileRequest hlslRequest(std::string_view text, ir::Stage stage = ir::Stage::Fragment) {
  CompileRequest request = requestFor(text, Language::Hlsl);
  request.stage = stage;
  return request;
}

inline std::string hlslErrors(std::string_view body, std::string_view globals = "") {
  return errorsOf(hlslRequest(pixelShader(body, globals)));
}

inline std::shared_ptr<const bytecode::Program> verifiedProgram(const CompileRequest& request) {
  auto program = bytecode::generate(std::make_shared<const ir::Module>(moduleOf(request)));
  for (const std::string& problem : bytecode::verify(*program)) throw std::logic_error(problem);
  return program;
}

// At the top left pixel.
inline Colour colourFor(const CompileRequest& request, const Bindings& bindings = {}) {
  Frame frame({2, 2});
  renderFrame(Executable(verifiedProgram(request), {}), bindings, {.threads = 1}, frame);
  return frame.at({0, 0});
}

inline Colour hlslColour(std::string_view body, std::string_view globals = "", const Bindings& bindings = {}) {
  return colourFor(hlslRequest(pixelShader(body, globals)), bindings);
}

}  // namespace fragstep::testing
