#include "interpreter/debugger/source_problems.h"

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

void addProblems(const Diagnostics& diagnostics, const SourceSet& sources, std::vector<Problem>& problems) {
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    Problem problem = locate(diagnostic, sources);
    if (problem.place.hidden) problem = static_cast<const Problem&>(diagnostic);
    if (std::ranges::find(problems, problem) == problems.end()) problems.push_back(std::move(problem));
  }
}

}  // namespace

std::vector<Problem> problemsOf(const CompiledScene& compiled, const Player* player) {
  std::vector<Problem> problems;
  for (std::size_t pass = 0; pass < compiled.passes.size(); ++pass) {
    for (const ir::Stage stage : compiled.passes[pass].stages()) {
      const CompiledStage& shader = compiled.passes[pass].stage(stage);
      addProblems(shader.diagnostics, shader.module->sources, problems);
      if (player == nullptr || player->compiled().get() != &compiled) continue;
      addProblems(player->notes(pass, stage), shader.module->sources, problems);
      addProblems(player->unsetUniformNotes(pass, stage), shader.module->sources, problems);
    }
  }
  return problems;
}

void addShownFiles(const SourceSet& sources, std::vector<SourceFile>& files) {
  for (FileId id = 0; id < sources.size(); ++id) {
    const SourceFile& file = sources.file(id);
    if (!file.hidden && std::ranges::find(files, file.name, &SourceFile::name) == files.end()) files.push_back(file);
  }
}

}  // namespace fragstep
