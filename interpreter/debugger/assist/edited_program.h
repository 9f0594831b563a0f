#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/symbols.h"
#include "interpreter/scene/compiled_scene.h"

namespace fragstep {

class ShownProgram;

// One stage of one pass, as its host wraps it, with the text that is now in the editor.
struct ShaderUnit {
  std::size_t pass = 0;
  const Host* host = nullptr;
  CompileRequest request;
  std::vector<std::string> fileNames;        // Of all that the stage read when it was last compiled.
  std::shared_ptr<const ir::Module> module;  // Of the last compile without errors; may be null.
};

// All that an editor's questions are answered from. Cheap to copy, and safe to hand to another thread.
class EditedProgram {
 public:
  // `texts` are by SourceFile::name, and may be newer than the program.
  EditedProgram(const ShownProgram& program, Overlay texts);

  std::vector<ShaderUnit> units() const;  // Of draws that share their code, only the first.
  // For a word that starts after `before`, the text of `file` up to there.
  Suggestions suggest(const std::string& file, std::string_view before) const;

 private:
  std::shared_ptr<const CompiledScene> newest_;
  std::shared_ptr<const CompiledScene> lastGood_;
  std::shared_ptr<const Overlay> texts_;
};

}  // namespace fragstep
