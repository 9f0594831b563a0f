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
    for (const ir::Input& input : pass.module->inputs) {
      if (!input.semantic.empty()) known.emplace_back(input.semantic);
    }
  }
  for (const auto& given : code.options.varyings) {
    const std::string& name = given.first;
    if (compiled.passes.size() == 1 && compiled.passes.front().vertex) {
      compiled.passes.front().diagnostics.add(
          {}, {.severity = Severity::Warning,
               .kind = ProblemKind::UnknownName,
               .message = "the value for the input '" + name + "' is not used: the vertex shader gives the inputs",
               .parts = {name}});
      continue;
    }
    const auto isNamed = [&](const CompiledPass& pass) { return pass.namedInputs.contains(name); };
    if (std::ranges::any_of(compiled.passes, isNamed)) continue;
    compiled.passes.back().diagnostics.add({}, unknownNameWarning("input", name, known));
  }
}

GivenUniforms givenUniformsOf(const Scene& scene) {
  GivenUniforms given;
  const auto add = [&](const UniformValues& uniforms) {
    for (const auto& [name, numbers] : uniforms) given.counts[name] = std::max(given.counts[name], numbers.size());
  };
  add(scene.inputs.uniforms);
  for (const auto& [name, draw] : scene.inputs.draws) add(draw.uniforms);
  return given;
}

bool followsGivenUniforms(const ir::Variable& variable) {
  const ir::Type& type = variable.type;
  const ir::Type& last = type.isStruct() && !type.fields().empty() ? type.fields().back().type : type;
  return variable.isOverride || last.spelling().runtimeSized;
}

bool followsGivenUniforms(const CompiledPass& pass) {
  return std::ranges::any_of(pass.stages(), [&](ir::Stage stage) {
    return std::ranges::any_of(pass.stage(stage).module->variables,
                               [](const ir::Variable& one) { return followsGivenUniforms(one); });
  });
}

// Draws of the same code share one program.
std::optional<std::size_t> earlierTwinOf(const SceneCode& code, std::size_t index) {
  const auto parts = [](const Pass& pass) {
    return std::tie(pass.kind, pass.source, pass.vertex, pass.entry, pass.defines, pass.textures, pass.topLeftOrigin);
  };
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    if (parts(code.passes[earlier]) == parts(code.passes[index])) return earlier;
  }
  return std::nullopt;
}

}  // namespace

const ShaderParameter* CompiledStage::parameterOf(std::string_view uniform) const {
  uniform = uniform.substr(0, uniform.find('['));
  for (const std::string_view wanted : {uniform, uniform.substr(uniform.rfind('.') + 1)}) {
    const auto found = std::ranges::find(parameters, wanted, &ShaderParameter::name);
    if (found != parameters.end()) return &*found;
  }
  return nullptr;
}

std::string CompiledStage::inputMeantBy(const std::string& given) const {
  const auto known = namedInputs.find(given);
  return known != namedInputs.end() ? known->second : given;
}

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

bool CompiledScene::fitsUniformsOf(const Scene& scene) const {
  return !givenUniforms || *givenUniforms == givenUniformsOf(scene);
}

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
  SceneCode code = codeToCompile(scene);
  code.options.givenUniforms = givenUniformsOf(scene);
  const auto reader = std::make_shared<SourceReader>(overlay, code.options);
  auto compiled = std::make_shared<CompiledScene>();
  std::set<std::string> paths;
  for (std::size_t index = 0; index < code.passes.size(); ++index) {
    const std::optional<std::size_t> twin = earlierTwinOf(code, index);
    compiled->passes.push_back(twin ? compiled->passes[*twin] : compilePass(code, index, reader));
    if (followsGivenUniforms(compiled->passes.back())) compiled->givenUniforms = code.options.givenUniforms;
    compiled->passes.back().name = code.passes[index].name;
    for (const auto& [name, input] : texturesOf(scene, index)) paths.insert(input.paths.begin(), input.paths.end());
    const std::string& mesh = drawInputsOf(scene, index).mesh;
    if (!mesh.empty() && !isBuiltInMesh(mesh)) paths.insert(mesh);
  }
  if (compiled->ok()) warnOfUnknownInputs(code, *compiled);
  paths.insert(reader->paths().begin(), reader->paths().end());
  if (scene.system) paths.insert(scene.system->files.begin(), scene.system->files.end());
  if (!scene.path.empty()) paths.insert(scene.path);
  compiled->dependencies.assign(paths.begin(), paths.end());
  return compiled;
}

bool needsRecompile(const Scene& before, const Scene& after) { return codeToCompile(before) != codeToCompile(after); }

}  // namespace fragstep
