#pragma once

#include <memory>
#include <set>
#include <string>

#include "interpreter/scene/compile/pass_compiler.h"

namespace fragstep {

// What one stage of a pass is compiled from.
struct StageOrder {
  ir::Stage stage = ir::Stage::Fragment;
  SceneSource source;
  CompileOptions options;  // The scene's, with the pass's entry and macros.
  bool made = false;       // The source is one that makeVertexShader wrote, and needs no host or common code.
  bool wantsBinary = false;
  std::set<std::string> stageMacros;  // Those among the options' that only tell the stage.
};

StageOrder orderOf(const SceneCode& code, const Pass& pass, ir::Stage stage);

// Reads one stage's source, finds its language and its host, and compiles it. Its errors are in the result.
CompiledStage compileStage(const SceneCode& code, const Pass& pass, StageOrder order,
                           std::shared_ptr<SourceReader> reader);

}  // namespace fragstep
