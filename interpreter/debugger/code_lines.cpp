#include "interpreter/debugger/code_lines.h"

#include "interpreter/trace/replay/expression_uses.h"

namespace fragstep {
namespace {

void addCodeLine(const SourceSet& sources, Span span, CodeLines& lines) {
  if (span.valid()) lines[sources.file(span.file).name].insert(sources.locate(span).line);
}

void addFileNames(const SourceSet& sources, CodeLines& lines) {
  for (FileId id = 0; id < sources.size(); ++id) {
    if (!sources.file(id).hidden) lines.try_emplace(sources.file(id).name);
  }
}

}  // namespace

void addCodeLines(const ir::Module& module, CodeLines& lines) {
  addFileNames(module.sources, lines);
  for (const ir::Function& function : module.functions) {
    forEachStmtIn(function.body, [&](const ir::Stmt& stmt) {
      if (stmt.kind == ir::Stmt::Kind::Step) addCodeLine(module.sources, stmt.span, lines);
    });
  }
}

void addCodeLines(const Trace& trace, CodeLines& lines) {
  addFileNames(trace.sources, lines);
  for (const TraceSite& site : trace.events.sites()) {
    if (site.kind == EventKind::Line) addCodeLine(trace.sources, site.span, lines);
  }
}

int codeLineFrom(const CodeLines& lines, const std::string& file, int line) {
  const auto code = lines.find(file);
  if (code == lines.end()) return line;
  const auto next = code->second.lower_bound(line);
  return next == code->second.end() ? line : *next;
}

}  // namespace fragstep
