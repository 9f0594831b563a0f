#include "interpreter/scene/compiled_scene.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "interpreter/scene/compile/pass_compiler.h"
#include "interpreter/scene/messages.h"

namespace fragstep {
namespace {

void warnOfUnknownInputs(const SceneCode& code, CompiledScene& compiled) {
  std::vector<std::string_view> known;
  for (const CompiledPass& pass : compiled.passes) {
    for (const auto& [name, expression] : pass.inputs) known.emplace_back(name);
  }
  for (const auto& [name, expression] : code.options.varyings) {
    if (std::ranges::find(known, name) != known.end()) continue;
    compiled.passes.back().diagnostics.add({}, unknownNameWarning("input", name, known));
  }
}

}  // namespace

const Executable& CompiledStage::executable() const {
  const std::scoped_lock lock(lowered_->mutex);
  if (!lowered_->executable) lowered_->executable.emplace(program, lowering);
  return *lowered_->executable;
}

const CompiledStage& CompiledPass::stage(ir::Stage which) const {
  if (which == ir::Stage::Fragment) return *this;
  if (!vertex) throw std::logic_error("a draw that covers its target has no vertex stage");
  return *vertex;
}

std::vector<ir::Stage> CompiledPass::stages() const {
  if (!vertex) return {ir::Stage::Fragment};
  return {ir::Stage::Vertex, ir::Stage::Fragment};
}

bool CompiledScene::ok() const { return !passes.empty() && std::ranges::all_of(passes, &CompiledPass::ok); }

std::vector<std::string> CompiledScene::messages(Remedies remedies) const {
  std::vector<std::string> texts;
  std::set<std::string> seen;
  for (const CompiledPass& pass : passes) {
    for (const Diagnostic& diagnostic : pass.diagnostics.all()) {
      std::string text = formatDiagnostic(diagnostic, pass.module->sources, remedies);
      if (seen.insert(text).second) texts.push_back(std::move(text));
    }
  }
  return texts;
}

std::shared_ptr<const CompiledScene> compileScene(const Scene& scene, const Overlay& overlay) {
  const SceneCode code = codeToCompile(scene);
  const auto reader = std::make_shared<SourceReader>(overlay, code.options.includeFolders);
  auto compiled = std::make_shared<CompiledScene>();
  std::set<std::string> paths;
  for (std::size_t index = 0; index < code.passes.size(); ++index) {
    compiled->passes.push_back(compilePass(code, index, reader));
    for (const auto& [name, input] : code.passes[index].textures) paths.insert(input.paths.begin(), input.paths.end());
  }
  if (compiled->ok()) warnOfUnknownInputs(code, *compiled);
  paths.insert(reader->paths().begin(), reader->paths().end());
  if (!scene.path.empty()) paths.insert(scene.path);
  compiled->dependencies.assign(paths.begin(), paths.end());
  return compiled;
}

bool needsRecompile(const Scene& before, const Scene& after) { return codeToCompile(before) != codeToCompile(after); }

}  // namespace fragstep
