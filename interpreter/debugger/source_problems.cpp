#include "interpreter/debugger/source_problems.h"

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

void addProblems(const Diagnostics& diagnostics, const SourceSet& sources, std::vector<SourceProblem>& problems) {
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    SourceProblem problem{.severity = diagnostic.severity, .message = diagnostic.message};
    if (const Span span = diagnostic.span; span.valid() && !sources.file(span.file).hidden) {
      const Location location = sources.locate(span);
      problem.file = sources.file(span.file).name;
      problem.line = location.line;
      problem.column = location.column;
      problem.length = static_cast<int>(span.end - span.begin);
    }
    if (std::ranges::find(problems, problem) == problems.end()) problems.push_back(std::move(problem));
  }
}

}  // namespace

std::vector<SourceProblem> problemsOf(const CompiledScene& compiled, const Player* player) {
  std::vector<SourceProblem> problems;
  for (std::size_t pass = 0; pass < compiled.passes.size(); ++pass) {
    const SourceSet& sources = compiled.passes[pass].module->sources;
    addProblems(compiled.passes[pass].diagnostics, sources, problems);
    if (player != nullptr && player->compiled().get() == &compiled) addProblems(player->notes(pass), sources, problems);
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
