#include "interpreter/scene/compiled_scene.h"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <tuple>

#include "interpreter/pipeline/draw.h"
#include "interpreter/scene/compile/pass_compiler.h"
#include "interpreter/scene/meshes/mesh.h"
#include "interpreter/scene/messages.h"

namespace fragstep {
namespace {

void warnOfUnknownInputs(const SceneCode& code, CompiledScene& compiled) {
  std::vector<std::string_view> known;
  for (const CompiledPass& pass : compiled.passes) {
    for (const auto& [name, expression] : pass.inputs) known.emplace_back(name);
  }
  for (const auto& [name, expression] : code.options.varyings) {
    if (compiled.passes.size() == 1 && compiled.passes.front().vertex) {
      compiled.passes.front().diagnostics.add(
          {}, {.severity = Severity::Warning,
               .kind = ProblemKind::UnknownName,
               .message = "the value for the input '" + name + "' is not used: the vertex shader gives the inputs",
               .parts = {name}});
      continue;
    }
    if (std::ranges::find(known, name) != known.end()) continue;
    compiled.passes.back().diagnostics.add({}, unknownNameWarning("input", name, known));
  }
}

// Draws of the same code share one program.
std::optional<std::size_t> earlierTwinOf(const SceneCode& code, std::size_t index) {
  const auto parts = [](const Pass& pass) {
    return std::tie(pass.kind, pass.source, pass.vertex, pass.entry, pass.defines, pass.textures);
  };
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    if (parts(code.passes[earlier]) == parts(code.passes[index])) return earlier;
  }
  return std::nullopt;
}

}  // namespace

const Executable& CompiledStage::executable() const {
  const std::scoped_lock lock(lowered_->mutex);
  if (!lowered_->executable) lowered_->executable.emplace(program, lowering);
  return *lowered_->executable;
}

const Executable& CompiledStage::executableOfAllOutputs() const {
  const std::scoped_lock lock(lowered_->mutex);
  if (!lowered_->ofAllOutputs) {
    LoweringOptions options = lowering;
    options.outputs = outputsOfDraw(*program);
    lowered_->ofAllOutputs.emplace(program, options);
  }
  return *lowered_->ofAllOutputs;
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
    for (const ir::Stage stage : pass.stages()) {
      for (const Diagnostic& diagnostic : pass.stage(stage).diagnostics.all()) {
        std::string text = formatDiagnostic(diagnostic, pass.stage(stage).module->sources, remedies);
        if (seen.insert(text).second) texts.push_back(std::move(text));
      }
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
    const std::optional<std::size_t> twin = earlierTwinOf(code, index);
    compiled->passes.push_back(twin ? compiled->passes[*twin] : compilePass(code, index, reader));
    compiled->passes.back().name = code.passes[index].name;
    for (const auto& [name, input] : texturesOf(scene, index)) paths.insert(input.paths.begin(), input.paths.end());
    const std::string& mesh = drawInputsOf(scene, index).mesh;
    if (!mesh.empty() && !isBuiltInMesh(mesh)) paths.insert(mesh);
  }
  if (compiled->ok()) warnOfUnknownInputs(code, *compiled);
  paths.insert(reader->paths().begin(), reader->paths().end());
  if (!scene.path.empty()) paths.insert(scene.path);
  compiled->dependencies.assign(paths.begin(), paths.end());
  return compiled;
}

bool needsRecompile(const Scene& before, const Scene& after) { return codeToCompile(before) != codeToCompile(after); }

}  // namespace fragstep
