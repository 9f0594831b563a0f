#include "core/frontends/spirv/compilers/external_compile.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/frontends/spirv/compilers/compiler.h"
#include "core/frontends/spirv/compilers/hlsl_entry.h"
#include "core/frontends/spirv/compilers/messages.h"
#include "core/frontends/spirv/import.h"
#include "core/source/encoding.h"
#include "core/source/utf8.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/process.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"

namespace fragstep {
namespace {

constexpr std::chrono::seconds kCompilerTimeLimit{30};
constexpr std::string_view kModuleFile = "./module.spv";

std::string wholePath(const std::string& path) { return normalPath(absolutePath(path)); }

// Finds every `#include`, whatever `#if` says: copying a file that is not needed does no harm.
std::vector<std::string_view> includedNames(std::string_view text) {
  std::vector<std::string_view> names;
  constexpr std::string_view kWord = "include";
  for (std::size_t at = text.find(kWord); at != std::string_view::npos; at = text.find(kWord, at + 1)) {
    const std::size_t hash = at == 0 ? std::string_view::npos : text.find_last_not_of(" \t", at - 1);
    const std::size_t open = text.find_first_not_of(" \t", at + kWord.size());
    if (hash == std::string_view::npos || text[hash] != '#' || open == std::string_view::npos) continue;
    if (text[open] != '"' && text[open] != '<') continue;
    at = std::min(text.find_first_of("\">\n", open + 1), text.size());
    names.push_back(text.substr(open + 1, at - open - 1));
  }
  return names;
}

// Copies of the sources under a temporary folder, each at its own whole path, so that relative includes still work.
class StagedSources {
 public:
  const std::string& folder() const { return folder_.path(); }
  static std::string placeOf(const std::string& path) { return "./sources" + wholePath(path); }

  // False if the file has been copied already.
  bool add(const std::string& place, const SourceFile& file) {
    const std::string path = normalPath(appendPath(folder(), place));
    if (!files_.emplace(path, file).second) return false;
    makeFolders(folderOf(path));
    writeFile(path, file.text + "\n");
    return true;
  }

  // The file that the compiler calls `name`.
  std::optional<SourceFile> find(const std::string& name) const {
    const auto found = files_.find(normalPath(appendPath(folder(), name)));
    return found == files_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  TemporaryFolder folder_;
  std::map<std::string, SourceFile> files_;
};

void stageIncludes(const CompileRequest& request, StagedSources& staged) {
  std::vector<SourceFile> work{request.files.back()};
  const IncludeResolver& resolve = request.preprocessor.resolveInclude;
  for (int count = 0; !work.empty() && resolve;) {
    const SourceFile includer = std::move(work.back());
    work.pop_back();
    for (const std::string_view name : includedNames(includer.text)) {
      if (++count > limits::kIncludes)
        throw InputError("", fmt::format("the shader is past the limit of {} includes", limits::kIncludes));
      std::optional<SourceFile> found = resolve(name, false, includer);
      if (found && !found->path.empty() && staged.add(StagedSources::placeOf(found->path), *found))
        work.push_back(std::move(*found));
    }
  }
}

CompilerJob jobOf(Language language, const CompileRequest& request, const Compiler& compiler) {
  const SourceFile& file = request.files.back();
  const std::string home = file.path.empty() ? request.folder : folderOf(file.path);
  // Some compilers go by the extension.
  const std::string extension = fmt::format(".{}", nameOf(language));
  std::string name = file.path.empty() ? "unsaved" : fileNameOf(file.path);
  if (!name.ends_with(extension)) name += extension;

  CompilerJob job{StagedSources::placeOf(appendPath(home, name)),
                  std::string(kModuleFile),
                  request.entry,
                  {},
                  {request.preprocessor.defines.begin(), request.preprocessor.defines.end()}};
  const bool marksEntries = compiler.kind == Compiler::Kind::Naga || (compiler.kind == Compiler::Kind::Slangc &&
                                                                      file.text.find("[shader(") != std::string::npos);
  job.forVertex = request.stage == ir::Stage::Vertex;
  job.hlsl2021 = request.hlsl2021;
  job.keepsSemantics = job.forVertex || request.rasterised;
  if (job.entry.empty() && !marksEntries) job.entry = guessHlslEntry(file.text, request.stage);
  std::vector<std::string> folders = request.includeFolders;
  folders.push_back(home);
  for (const std::string& folder : folders) job.includeFolders.push_back(StagedSources::placeOf(folder));
  // For Slang's imports, and for includes whose names come from macros.
  for (const std::string& folder : folders) job.includeFolders.push_back(wholePath(folder));
  return job;
}

FileId addOnce(SourceSet& sources, const SourceFile& file) {
  for (FileId id = 0; id < sources.size(); ++id) {
    if (sources.file(id).name == file.name) return id;
  }
  return sources.add(file);
}

Span spanOfMessage(const CompilerMessage& message, const SourceFile& file, SourceSet& sources) {
  const FileId id = addOnce(sources, file);
  Span line = sources.lineSpan(id, std::min(message.line, sources.lineCount(id)));
  const std::string_view text = sources.text(line);
  std::size_t start = message.column > 0 ? static_cast<std::size_t>(message.column - 1) : text.find_first_not_of(" \t");
  for (std::size_t at = 0; message.columnCountsCharacters && at <= start && at < text.size(); ++at) {
    if (continuesCharacter(text[at])) ++start;
  }
  if (start < text.size()) line.begin += static_cast<std::uint32_t>(start);
  return line;
}

void reportMessages(const ProcessResult& run, const StagedSources& staged, CompileResult& result) {
  std::vector<CompilerMessage> messages = parseCompilerOutput(decodeText(run.output).text);
  messages.resize(std::min<std::size_t>(messages.size(), std::size_t{4} * limits::kErrors));
  const bool failed = std::ranges::count(messages, Severity::Error, &CompilerMessage::severity) > 0;
  for (const CompilerMessage& message : messages) {
    const std::optional<SourceFile> file = staged.find(message.file);
    const Span span = file ? spanOfMessage(message, *file, result.module.sources) : Span{};
    std::string text = file || message.file.empty()
                           ? message.text
                           : fmt::format("{}:{}: {}", message.file, message.line, message.text);
    // glslang only warns of this, and makes a module that does nothing. After an error, glslang may have stopped early.
    if (message.text.ends_with("Entry point not found")) {
      if (!failed)
        result.diagnostics.add({},
                               {.kind = ProblemKind::MissingEntryPoint, .message = "the entry point was not found"});
    } else {
      result.diagnostics.add(span, {.severity = message.severity, .message = std::move(text)});
    }
  }
}

}  // namespace

CompileResult compileExternally(Language language, const CompileRequest& request) {
  const SourceFile& file = request.files.back();
  const Compiler compiler = findCompiler(language, request.compiler);
  CompilerJob job = jobOf(language, request, compiler);
  StagedSources staged;
  staged.add(job.input, file);
  stageIncludes(request, staged);
  ProcessResult run = runProcess(commandLineOf(compiler, job), staged.folder(), kCompilerTimeLimit);
  // glslang 12 crashes while it writes full debug information for some valid shaders.
  if (run.crashed && compiler.kind == Compiler::Kind::Glslang) {
    job.linesOnly = true;
    run = runProcess(commandLineOf(compiler, job), staged.folder(), kCompilerTimeLimit);
  }

  CompileResult result;
  const std::string module = appendPath(staged.folder(), kModuleFile);
  const bool made = run.succeeded && isRegularFile(module);
  if (made) {
    const std::string bytes = readFile(module, limits::kSpirvBytes, "a SPIR-V module");
    // The other compilers have chosen the entry point already, and may have renamed it.
    const std::string entry = compiler.kind == Compiler::Kind::Naga ? request.entry : "";
    const auto findSource = [&](const std::string& name, const std::string&) { return staged.find(name); };
    result = spirv::importBinary(
        bytes, {file.name + ".spvasm", entry, findSource, request.stage, request.rasterised, ir::ClipSpace::Direct3d});
  }
  result.module.language = Language::Spirv;
  addOnce(result.module.sources, file);  // The editor shows the file even if it produced no code.
  reportMessages(run, staged, result);
  if (!made && result.ok()) {
    const std::string said = withoutErrorPrefixes(decodeText(run.output).text);
    result.diagnostics.error(
        {}, fmt::format("{} {}{}{:.2000}", compiler.path, run.succeeded ? "wrote no module" : run.ending,
                        said.empty() ? "" : ":\n", said));
  }
  return result;
}

}  // namespace fragstep
