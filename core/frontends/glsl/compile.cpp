#include "core/frontends/glsl/compile.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/frontends/glsl/program/shader.h"
#include "core/frontends/glsl/program/sksl.h"
#include "core/ir/build.h"

namespace fragstep::glsl {

namespace {

// The parser finishes before the checker starts, but a reader wants the messages in the order of the text.
Diagnostics inTextOrder(const Diagnostics& found) {
  std::vector<Diagnostic> all = found.all();
  if (std::ranges::any_of(all, [](const Diagnostic& one) { return one.severity == Severity::Note; })) return found;
  std::ranges::sort(all, {},
                    [](const Diagnostic& one) { return std::tie(one.span.file, one.span.begin, one.message); });
  Diagnostics sorted;
  for (const Diagnostic& one : all) sorted.add(one.span, one);
  return sorted;
}

void addEntry(check::Context& context, ir::FunctionId entry, const std::string& name) {
  if (entry == ir::kNone && name != "main") {
    context.error(context.startOfUserText(), "there is no function '{}' to be the entry point", name);
  } else if (entry == ir::kNone) {
    context.diagnostics.warning(context.startOfUserText(), "there is no 'main', so this file cannot be run by itself");
  } else if (context.dialect.rules.effectEntryPoint) {
    check::addSkslEntry(context, entry);
  } else {
    context.module.entry = entry;
    check::collectOutputs(context);
  }
}

}  // namespace

CompileResult compileShader(const CompileRequest& request, const DialectRules& rules) {
  CompileResult result;
  ir::Module& module = result.module;
  module.origin = rules.origin;
  std::vector<FileId> files;
  files.reserve(request.files.size());
  for (const SourceFile& file : request.files) files.push_back(module.sources.add(file));
  check::Context context{
      .module = module, .diagnostics = result.diagnostics, .dialect = {.rules = rules}, .request = &request};
  const ir::FunctionId entry = check::checkFiles(context, files, request.entryOrMain());
  if (result.ok()) addEntry(context, entry, request.entryOrMain());
  if (result.ok()) ir::listInputs(module);
  if (!result.diagnostics.full()) result.diagnostics = inTextOrder(result.diagnostics);
  return result;
}

}  // namespace fragstep::glsl
