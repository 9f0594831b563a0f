#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytecode/linker.h"
#include "core/frontends/common/compile_request.h"
#include "interpreter/engine/machine/executable.h"
#include "interpreter/scene/scene.h"

namespace fragstep {

struct Host;

// How a host puts a shader's alpha on the screen.
enum class AlphaMode : std::uint8_t { Ignored, Straight, Premultiplied };

// One shader of a pass.
class CompiledStage {
 public:
  std::string name;  // Of the pass; in a vertex stage, of the first pass that has this code.
  PassKind kind = PassKind::Image;
  Language language = kDefaultLanguage;  // Of the source. After an outside compiler, the module's differs.
  const Host* host = nullptr;
  std::string hostTitle;  // Such as "Shadertoy".
  AlphaMode alpha = AlphaMode::Straight;
  bool vRunsDown = false;  // See Host::vRunsDown.

  CompileRequest request;                            // What the front end was given; has no files after SPIR-V.
  std::shared_ptr<const ir::Module> module;          // Never null; after an error only `sources` is valid.
  std::shared_ptr<const bytecode::Program> program;  // Null after an error.
  Diagnostics diagnostics;                           // Their spans lie in this stage's sources.
  std::vector<ShaderParameter> parameters;           // The front end's, then the host's.
  std::optional<DeclaredDraw> declaredDraw;
  // Only in a draw that covers its target. Each varying's name, and the expression of `vec2 uv` (0..1 over the
  // picture) that gives its value. The expression may also name uniforms, and the hidden `uniform vec2 fragstep_size`.
  std::map<std::string, std::string> inputs;
  std::map<std::string, std::string> namedInputs;  // Which of `inputs` each name in CompileOptions::varyings means.
  std::shared_ptr<const Executable> varyings;      // Computes `inputs`; see Bindings::varyings.
  LoweringOptions lowering;                        // The scene's options. An observed Executable starts from a copy.

  bool ok() const { return program != nullptr; }
  std::string inputMeantBy(const std::string& given) const;  // The name itself unless `namedInputs` has it.
  // Null if the shader says nothing of the uniform. An element such as "a[1]" has the array's.
  const ShaderParameter* parameterOf(std::string_view uniform) const;
  // Lowered on first use, from any thread. The stage must be ok. Throws InputError past a limit.
  const Executable& executable() const;
  // Likewise with every output that a target can take, which a draw that covers its target otherwise leaves out.
  const Executable& executableOfAllOutputs() const;

 private:
  struct Lowered {
    std::mutex mutex;
    std::optional<Executable> executable;
    std::optional<Executable> ofAllOutputs;
  };
  std::shared_ptr<Lowered> lowered_ = std::make_shared<Lowered>();
};

// The fragment stage of a draw, with what comes before it. It is ok only if both stages are, and link.
class CompiledPass : public CompiledStage {
 public:
  std::shared_ptr<const CompiledStage> vertex;  // Null for a draw that covers its target.
  bytecode::Linkage linkage;                    // Its problems are also among the stages' diagnostics.

  const CompiledStage& stage(ir::Stage which) const;  // The pass must have that stage.
  std::vector<ir::Stage> stages() const;              // In running order.
};

struct CompiledScene {
  std::vector<CompiledPass> passes;       // In the scene's order.
  std::vector<std::string> dependencies;  // Paths of the sources, includes, pictures and meshes: what to watch on disk.

  // What the scene gave, if that decided the length of a buffer or the value of an override.
  std::optional<GivenUniforms> givenUniforms;

  bool ok() const;
  bool fitsUniformsOf(const Scene& scene) const;  // If not, the scene must be compiled again.
  // All passes' diagnostics as text. A diagnostic in shared code appears once.
  std::vector<std::string> messages(Remedies remedies = noRemedy) const;
};

// Unsaved text by SourceFile::name, or by path. The text replaces that of a source, an include or an SkSL child.
using Overlay = std::map<std::string, std::string>;

// Never throws for bad input. Errors, even an unreadable source, go into each pass's diagnostics.
std::shared_ptr<const CompiledScene> compileScene(const Scene& scene, const Overlay& overlay = {});

// False where only time, size, uniforms, filters and the like differ.
bool needsRecompile(const Scene& before, const Scene& after);

}  // namespace fragstep
