#include "core/frontends/glsl/compile.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/frontends/glsl/program/ports.h"
#include "core/frontends/glsl/program/shader.h"
#include "core/frontends/glsl/program/sksl.h"

namespace fragstep::glsl {

namespace {

// The parser finishes before the checker starts, but a reader wants the messages in the order of the text.
// A note stays after the message that it explains.
Diagnostics inTextOrder(const Diagnostics& found) {
  std::vector<std::span<const Diagnostic>> groups;
  for (const Diagnostic& diagnostic : found.all()) {
    if (diagnostic.severity != Severity::Note || groups.empty()) {
      groups.emplace_back(&diagnostic, 1);
    } else {
      groups.back() = {groups.back().data(), groups.back().size() + 1};
    }
  }
  std::ranges::sort(groups, {}, [](std::span<const Diagnostic> group) {
    const Diagnostic& head = group.front();
    return std::tuple(head.span.file, head.span.begin, std::string_view(head.message), &head);
  });
  Diagnostics sorted;
  for (const std::span<const Diagnostic> group : groups) {
    for (const Diagnostic& diagnostic : group) sorted.add(diagnostic.span, diagnostic);
  }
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
    if (!context.dialect.forVertex) check::collectOutputs(context);
  }
}

}  // namespace

CompileResult compileShader(const CompileRequest& request, const DialectRules& rules) {
  CompileResult result;
  ir::Module& module = result.module;
  module.stage = request.stage;
  module.rasterised = request.rasterised;
  module.origin = rules.origin;
  std::vector<FileId> files;
  files.reserve(request.files.size());
  for (const SourceFile& file : request.files) files.push_back(module.sources.add(file));
  check::Context context{
      .module = module, .diagnostics = result.diagnostics, .dialect = {.rules = rules}, .request = &request};
  const ir::FunctionId entry = check::checkFiles(context, files, request.entryOrMain());
  if (result.ok()) addEntry(context, entry, request.entryOrMain());
  if (result.ok()) check::describeInterface(context);
  if (!result.diagnostics.full()) result.diagnostics = inTextOrder(result.diagnostics);
  return result;
}

}  // namespace fragstep::glsl
