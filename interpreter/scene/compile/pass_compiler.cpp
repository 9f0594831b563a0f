#include "interpreter/scene/compile/pass_compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/frontends/stage_detection.h"
#include "interpreter/scene/compile/made_vertex_shader.h"
#include "interpreter/scene/compile/stage_compiler.h"
#include "interpreter/scene/compile/varyings.h"
#include "interpreter/scene/hosts/host.h"

namespace fragstep {
namespace {

CompiledStage makeVertexStage(const SceneCode& code, const Pass& pass, const CompiledStage& fragment,
                              const std::shared_ptr<SourceReader>& reader) {
  if (fragment.declaredDraw) {
    StageOrder own = orderOf(code, pass, ir::Stage::Fragment);
    own.stage = ir::Stage::Vertex;
    return compileStage(code, pass, std::move(own), reader);
  }
  if (!fragment.ok()) {
    CompiledStage empty;
    empty.module = std::make_shared<const ir::Module>(ir::Module{.stage = ir::Stage::Vertex});
    return empty;
  }
  SourceFile file = makeVertexShader(*fragment.module);
  // Each draw's made shader differs, and messages and breakpoints know a file by its name.
  if (code.passes.size() > 1) file.name = fmt::format("{} {}", pass.name, file.name);
  const StageOrder order{.stage = ir::Stage::Vertex,
                         .source = {.name = file.name, .text = std::move(file.text)},
                         .options = {.mediump16 = code.options.mediump16, .behaviours = code.options.behaviours},
                         .made = true};
  return compileStage(code, pass, order, reader);
}

std::vector<std::string> entryPointsBeside(const CompiledStage& compiled, ir::Stage stage) {
  return compiled.request.files.empty() ? std::vector<std::string>()
                                        : markedEntryPoints(compiled.request.files.back().code(), stage);
}

// A file in HLSL or WGSL may hold the vertex shader that suits it. One that reads no attribute is not for a mesh.
std::optional<CompiledStage> ownVertexStage(const SceneCode& code, const Pass& pass, CompiledStage& fragment,
                                            const std::shared_ptr<SourceReader>& reader) {
  if (!fragment.ok() || traitsOf(fragment.module->language).notation == ir::Notation::Glsl) return std::nullopt;
  std::string misfit;
  const auto keepFirstError = [&](const auto& problems) {
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    if (misfit.empty() && error != problems.end() && error->kind != ProblemKind::MissingEntryPoint)
      misfit = error->message;
  };
  std::vector<std::string> entries = entryPointsBeside(fragment, ir::Stage::Vertex);
  if (entries.empty()) entries.emplace_back();
  Pass both = pass;
  both.vertex->source = pass.source;
  for (const std::string& entry : entries) {
    both.vertex->entry = entry;
    CompiledStage vertex = compileStage(code, both, orderOf(code, both, ir::Stage::Vertex), reader);
    keepFirstError(vertex.diagnostics.all());
    if (!vertex.ok() || bytecode::findInput(*vertex.program, ir::Input::Role::Attribute) == ir::kNone) continue;
    // With no entry point for vertices, the front end may have taken the pixel shader's `main`.
    if (vertex.module->outputs.front().value.kind == ir::Expr::Kind::Constant) continue;
    const bytecode::Linkage linkage = bytecode::link(*vertex.program, *fragment.program);
    if (linkage.ok()) return vertex;
    keepFirstError(linkage.problems);
  }
  if (!misfit.empty())
    fragment.diagnostics.warning({}, "a vertex shader is made, because the file's own does not fit: " + misfit);
  return std::nullopt;
}

// Of a file's several fragment entry points, the first that the vertex shader feeds is the one meant.
CompiledStage fragmentStageFor(const SceneCode& code, const Pass& pass, StageOrder order,
                               const std::optional<CompiledStage>& vertex,
                               const std::shared_ptr<SourceReader>& reader) {
  CompiledStage first = compileStage(code, pass, order, reader);
  if (!first.ok() || !vertex || !vertex->ok() || !order.options.entry.empty()) return first;
  const auto isFed = [&](const CompiledStage& one) { return bytecode::link(*vertex->program, *one.program).ok(); };
  const std::vector<std::string> entries = entryPointsBeside(first, ir::Stage::Fragment);
  if (entries.size() < 2 || isFed(first)) return first;
  for (const std::string& entry : entries) {
    order.options.entry = entry;
    CompiledStage other = compileStage(code, pass, order, reader);
    if (other.ok() && isFed(other)) return other;
  }
  return first;
}

void linkStages(CompiledPass& pass) {
  if (pass.ok() && pass.vertex->ok()) pass.linkage = bytecode::link(*pass.vertex->program, *pass.program);
  for (const Problem& problem : pass.linkage.problems) pass.diagnostics.add({}, problem);
  if (!pass.vertex->ok() || !pass.linkage.ok()) pass.program = nullptr;
}

}  // namespace

CompiledPass compilePass(const SceneCode& code, std::size_t index, const std::shared_ptr<SourceReader>& reader) {
  const Pass& source = code.passes[index];
  StageOrder fragment = orderOf(code, source, ir::Stage::Fragment);
  std::optional<CompiledStage> vertex;
  if (source.vertex && source.vertex->source) {
    vertex = compileStage(code, source, orderOf(code, source, ir::Stage::Vertex), reader);
    // A vertex shader that leaves its host's names undeclared tells the host of both stages.
    if (!vertex->host->vertexMarks.empty()) fragment.options.host = vertex->host->name;
  }
  CompiledPass pass;
  static_cast<CompiledStage&>(pass) = fragmentStageFor(code, source, std::move(fragment), vertex, reader);
  if (!source.vertex) return pass;
  if (!vertex) vertex = ownVertexStage(code, source, pass, reader);
  if (!vertex) vertex = makeVertexStage(code, source, pass, reader);
  vertex->host = pass.host;
  vertex->hostTitle = pass.hostTitle;
  pass.vertex = std::make_shared<const CompiledStage>(std::move(*vertex));
  linkStages(pass);
  return pass;
}

}  // namespace fragstep
