#include "interpreter/debugger/shown_program.h"

#include <algorithm>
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
  if (compiled == compiled_) return;

  compiled_ = std::move(compiled);
  files_.clear();
  for (const CompiledPass& pass : compiled_->passes) addShownFiles(pass.module->sources, files_);
  if (!compiled_->ok()) return;
  codeLines_.clear();
  for (const CompiledPass& pass : compiled_->passes) addCodeLines(*pass.module, codeLines_);
}

bool ShownProgram::addRunFailure(const Problem& failure) {
  if (!compiled_ || std::ranges::find(problems_, Severity::Error, &Problem::severity) != problems_.end()) {
    return false;
  }
  problems_.insert(problems_.begin(), failure);
  return true;
}

}  // namespace fragstep
