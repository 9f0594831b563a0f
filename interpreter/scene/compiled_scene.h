#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/frontends/common/compile_request.h"
#include "interpreter/engine/machine/executable.h"
#include "interpreter/scene/scene.h"

namespace fragstep {

struct Host;

// How a host puts a shader's alpha on the screen.
enum class AlphaMode : std::uint8_t { Ignored, Straight, Premultiplied };

class CompiledPass {
 public:
  std::string name;
  PassKind kind = PassKind::Image;
  Language language = kDefaultLanguage;  // Of the source. After an outside compiler, the module's differs.
  const Host* host = nullptr;
  std::string hostTitle;  // Such as "Shadertoy".
  AlphaMode alpha = AlphaMode::Straight;
  bool vRunsDown = false;  // See Host::vRunsDown.

  CompileRequest request;                            // What the front end was given; has no files for SPIR-V.
  std::shared_ptr<const ir::Module> module;          // Never null; after an error only `sources` is valid.
  std::shared_ptr<const bytecode::Program> program;  // Null after an error.
  Diagnostics diagnostics;
  // Each varying's name, and the GLSL expression of `vec2 uv` (0..1 over the picture) that gives its value.
  // The expression may also name uniforms, and the hidden `uniform vec2 fragstep_size`.
  std::map<std::string, std::string> inputs;
  std::shared_ptr<const Executable> varyings;  // Computes `inputs`; see Bindings::varyings.
  LoweringOptions lowering;                    // The scene's options. An observed Executable starts from a copy.

  bool ok() const { return program != nullptr; }
  // Lowered on first use, from any thread. The pass must be ok. Throws InputError past a limit.
  const Executable& executable() const;

 private:
  struct Lowered {
    std::mutex mutex;
    std::optional<Executable> executable;
  };
  std::shared_ptr<Lowered> lowered_ = std::make_shared<Lowered>();
};

struct CompiledScene {
  std::vector<CompiledPass> passes;       // In the scene's order.
  std::vector<std::string> dependencies;  // Paths of the sources, includes and pictures: what to watch on disk.

  bool ok() const;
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
