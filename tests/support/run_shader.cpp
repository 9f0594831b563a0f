#include "tests/support/run_shader.h"

#include <stdexcept>
#include <utility>
#include <vector>

#include "core/bytecode/verifier.h"
#include "core/frontends/front_ends.h"
#include "core/ir/validator.h"
#include "interpreter/pipeline/render_frame.h"

namespace fragstep::testing {
namespace {

void requireNoProblems(const std::vector<std::string>& problems) {
  if (!problems.empty()) throw std::runtime_error(problems.front());
}

}  // namespace

std::string withPreamble(std::string_view text) { return "#version 450\nout vec4 color; " + std::string(text); }

std::shared_ptr<const bytecode::Program> programOf(std::string_view source, Language language) {
  CompileRequest request;
  request.files.push_back({.name = "test", .text = std::string(source)});
  request.language = language;
  CompileResult result = compile(request);
  if (!result.ok()) {
    std::string messages;
    for (const Diagnostic& diagnostic : result.diagnostics.all())
      messages += formatDiagnostic(diagnostic, result.module.sources);
    throw std::runtime_error(messages);
  }
  requireNoProblems(ir::validate(result.module));
  auto program = bytecode::generate(std::make_shared<const ir::Module>(std::move(result.module)));
  requireNoProblems(bytecode::verify(*program));
  return program;
}

Frame renderShader(std::string_view source, Size size, const LoweringOptions& options, const Bindings& bindings) {
  Frame frame(size);
  renderFrame(Executable(programOf(source), options), bindings, {.threads = 1}, frame);
  return frame;
}

Colour colourOf(std::string_view text) { return renderShader(withPreamble(text), {2, 2}).at({0, 0}); }

}  // namespace fragstep::testing
