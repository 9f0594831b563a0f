#include "core/frontends/glsl/compile.h"

#include <string>
#include <vector>

#include "core/frontends/glsl/godot/shader.h"
#include "core/frontends/glsl/program/ports.h"
#include "core/frontends/glsl/program/shader.h"
#include "core/frontends/glsl/program/sksl.h"

namespace fragstep::glsl {

namespace {

void addEntry(check::Context& context, ir::FunctionId entry, const std::string& name) {
  if (entry == ir::kNone && context.godot) return;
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
  for (const SourceFile& file : request.files) {
    const FileId id = module.sources.add(file);
    // Godot's hidden text depends on what the shader says, and so is read after it.
    if (!rules.processors || !file.hidden) files.push_back(id);
  }
  check::Context context({module, result.diagnostics, &request}, {.rules = rules});
  const ir::FunctionId entry = check::checkFiles(context, files, request.entryOrMain());
  if (result.ok()) addEntry(context, entry, request.entryOrMain());
  if (result.ok()) check::describeInterface(context);
  if (context.godot) context.godot->complete(context, result);
  putInTextOrder(result.diagnostics);
  return result;
}

}  // namespace fragstep::glsl
