#include "interpreter/debugger/shown_program.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace fragstep {

ShownProgram::ShownProgram(const Trace& trace) {
  addShownFiles(trace.sources, files_);
  addCodeLines(trace, codeLines_);
}

void ShownProgram::update(std::shared_ptr<const CompiledScene> compiled, std::shared_ptr<const Player> player) {
  if (player != player_) {
    player_ = std::move(player);
    run_ = player_->chosen();
  }
  problems_ = problemsOf(*compiled, player_.get());
  runFailures_.clear();
  if (compiled == compiled_) return;

  compiled_ = std::move(compiled);
  files_.clear();
  for (const CompiledPass& pass : compiled_->passes) {
    addShownFiles(pass.module->sources, files_);
    if (pass.vertex) addShownFiles(pass.vertex->module->sources, files_);
  }
  if (!compiled_->ok()) return;
  codeLines_.clear();
  for (const CompiledPass& pass : compiled_->passes) {
    for (const ir::Stage stage : pass.stages()) addCodeLines(*pass.stage(stage).module, codeLines_);
  }
}

bool ShownProgram::setRunFailures(std::initializer_list<std::optional<Problem>> failures) {
  std::vector<Problem> current;
  for (const std::optional<Problem>& failure : failures) {
    // After compile errors, whatever runs is an older program, whose failures the user may have mended already.
    if (failure && !hasCompileErrors() && std::ranges::find(current, *failure) == current.end())
      current.push_back(*failure);
  }
  if (current == runFailures_) return false;
  problems_.erase(problems_.begin(), problems_.begin() + std::ssize(runFailures_));
  problems_.insert(problems_.begin(), current.begin(), current.end());
  runFailures_ = std::move(current);
  return true;
}

}  // namespace fragstep
