#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "interpreter/debugger/code_lines.h"
#include "interpreter/debugger/source_problems.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// What is known of the shader being debugged: the newest compile with its files and problems, and the last program
// that had no errors.
class ShownProgram {
 public:
  ShownProgram() = default;
  explicit ShownProgram(const Trace& trace);  // Only the files and code lines of a trace that was opened by itself.

  // The newest compile, which may have errors; null before the first.
  const std::shared_ptr<const CompiledScene>& compiled() const { return compiled_; }
  const std::vector<SourceFile>& files() const { return files_; }  // The files that are not hidden, each once.
  bool hasCompileErrors() const { return compiled_ && !compiled_->ok(); }
  // The errors of failed runs, then the newest compile's messages. Every count of errors on show comes from here.
  const std::vector<Problem>& problems() const { return problems_; }
  const CodeLines& codeLines() const { return codeLines_; }  // Of the last good compile.
  // The last good program with its inputs; null before the first.
  const std::shared_ptr<const Player>& player() const { return player_; }
  PassRun run() const { return run_; }  // The pass and frame that are shown.

  void update(std::shared_ptr<const CompiledScene> compiled, std::shared_ptr<const Player> player);
  // Replaces the errors of failed runs among the problems. True if that changed the list.
  bool setRunFailures(std::initializer_list<std::optional<Problem>> failures);

 private:
  std::shared_ptr<const CompiledScene> compiled_;
  std::vector<SourceFile> files_;
  std::vector<Problem> problems_;
  std::vector<Problem> runFailures_;  // These open `problems_`.
  CodeLines codeLines_;
  std::shared_ptr<const Player> player_;
  PassRun run_;
};

}  // namespace fragstep
