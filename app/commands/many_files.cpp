#include "app/commands/many_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <set>
#include <utility>
#include <vector>

#include "app/cli/shader_options.h"
#include "app/commands/analyses/analysis_output.h"
#include "core/frontends/front_ends.h"
#include "core/source/encoding.h"
#include "core/support/counted.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/debugger/source_problems.h"
#include "interpreter/scene/compile/code_sketch.h"
#include "interpreter/scene/embedded/embedded_scene.h"
#include "interpreter/scene/shader_files.h"

namespace fragstep {
namespace {

struct ListedShader {
  std::string path;
  std::string string;    // The name of a string in a program.
  bool isNamed = false;  // On the command line, and not found in a folder.

  std::string title() const { return string.empty() ? path : fmt::format("{} [{}]", path, string); }
};

OpenedFile openForWork(const Arguments& arguments, Report& report, const FileWork& work) {
  Scene scene = sceneOf(arguments, report);
  if (work.prepare) work.prepare(scene, arguments);
  std::shared_ptr<const CompiledScene> compiled = compileScene(scene);
  return {arguments, std::move(scene), std::move(compiled), *arguments.file};
}

void listShadersOf(const ListedShader& file, const Arguments& arguments, std::vector<ListedShader>& shaders) {
  const std::optional<ProgramLanguage> language = programLanguageOfExtension(file.path);
  if (!language || arguments.has("--shader")) return shaders.push_back(file);
  try {
    const std::string text = decodeText(readFile(file.path, limits::kSourceBytes, "a program")).text;
    const std::vector<ShaderString> strings = findShaderStrings(text, *language, {});
    const std::vector<const ShaderString*> choices = choicesAmong(strings);
    // A compute shader does not fail a program that also has shaders which run.
    const bool anyRuns =
        std::ranges::any_of(choices, [](const ShaderString* one) { return one->isFragment || one->isVertex; });
    for (const ShaderString* string : choices) shaders.push_back({file.path, string->name, file.isNamed && !anyRuns});
    if (choices.empty() && file.isNamed) shaders.push_back(file);
  } catch (const InputError&) {
    shaders.push_back(file);  // Opening it reports the error.
  }
}

std::vector<ListedShader> listShaders(const Arguments& arguments) {
  std::vector<ListedShader> shaders;
  std::set<std::string> seen;
  const std::span<const std::string> exclusions = arguments.all(kExcludeOption.name);
  for (const std::string& given : arguments.files) {
    const bool isNamed = !isFolder(given);
    for (const std::string& path : isNamed ? std::vector{given} : shaderFilesUnder(given, exclusions)) {
      if (!isExcluded(path, exclusions) && seen.insert(normalPath(path)).second)
        listShadersOf({path, "", isNamed}, arguments, shaders);
    }
  }
  return shaders;
}

// A folder also holds files that are no shaders of their own. Such a file is skipped, unless it was named.
std::optional<std::string> reasonToSkip(const OpenedFile& file) {
  if (file.compiled->ok()) return std::nullopt;
  for (const Problem& problem : problemsOf(*file.compiled, nullptr)) {
    if (problem.kind == ProblemKind::NotRunHere) return problem.message.substr(0, problem.message.find(';'));
  }
  const SceneSource& source = file.scene.code.passes.back().source;
  if (file.scene.code.passes.size() > 1 || source.path != *file.arguments.file || !source.part.empty())
    return std::nullopt;
  const CodeSketch sketch(decodeText(readFile(source.path, limits::kSpirvBytes, "a shader")).text);
  // An error may hide an entry point, so any sign of one counts.
  const bool isInclude = !sketch.hasEntry() && !sketch.hasAny({"main", "mainImage", "gl_FragColor", "gl_Position"}) &&
                         sketch.balanced && !languageOfSignature(readFileStart(source.path, kSignatureBytes));
  return isInclude ? std::optional<std::string>("it has no entry point, so it is taken for an include") : std::nullopt;
}

struct Totals {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t tripped = 0;
  std::size_t skipped = 0;
};

// Gives the file's entry in the JSON.
Json runOnOneOfMany(const ListedShader& shader, Arguments arguments, Report& report, const FileWork& work,
                    Totals& totals) {
  arguments.file = shader.path;
  if (!shader.string.empty()) arguments.add("--shader", shader.string);
  Json entry{{"file", shader.path}};
  if (!shader.string.empty()) entry["shader"] = shader.string;
  std::optional<std::string> skipped;
  ExitStatus status = ExitStatus::BadInput;
  try {
    OpenedFile file = openForWork(arguments, report, work);
    file.title = shader.title();
    file.isOneOfMany = true;
    if (!shader.isNamed) skipped = reasonToSkip(file);
    if (!skipped) status = work.run(std::move(file), report);
  } catch (const ReportedFailure&) {
    status = ExitStatus::BadInput;
  } catch (const UsageError&) {
    throw;
  } catch (const ReaderGone&) {
    throw;
  } catch (const std::exception& failure) {
    const Problem problem = problemOf(failure);
    if (problem.kind == ProblemKind::NotRunHere && !shader.isNamed) skipped = problem.message;
    if (!skipped) report.say(problem, shader.path);
  }
  if (skipped) entry["skipped"] = *skipped;
  if (skipped || status == ExitStatus::BadInput)
    report.print(fmt::format("{}: {}\n", shader.title(), skipped ? "skipped: " + *skipped : "failed"));
  ++(skipped                         ? totals.skipped
     : status == ExitStatus::Done    ? totals.passed
     : status == ExitStatus::Tripped ? totals.tripped
                                     : totals.failed);
  entry.update(report.takeFileResult(skipped ? ExitStatus::Done : status));
  return entry;
}

void summariseFiles(const Totals& totals, Report& report) {
  const std::size_t shaders = totals.passed + totals.failed + totals.tripped + totals.skipped;
  const auto count = [&](Severity severity) {
    return static_cast<std::size_t>(std::ranges::count(report.annotations(), severity, &Annotation::severity));
  };
  report.result()["summary"] = {{"shaders", shaders},
                                {"passed", totals.passed},
                                {"failed", totals.failed},
                                {"tripped", totals.tripped},
                                {"skipped", totals.skipped},
                                {"errors", count(Severity::Error)},
                                {"warnings", count(Severity::Warning)},
                                {"notes", count(Severity::Note)}};
  report.printSummary(
      fmt::format("{}: {} passed, {} failed{}; {}, {}, {}\n", counted(shaders, "shader"), totals.passed,
                  totals.failed + totals.tripped, totals.skipped > 0 ? fmt::format(", {} skipped", totals.skipped) : "",
                  counted(count(Severity::Error), "error"), counted(count(Severity::Warning), "warning"),
                  counted(count(Severity::Note), "note")));
}

}  // namespace

ExitStatus runOnFiles(const Arguments& arguments, Report& report, const FileWork& work) {
  const std::string format = arguments.text(kFormatOption.name, "text");
  if (format != "text" && report.wantsJson()) throw UsageError("--format and --json both choose the output; give one");
  if (format != "text") report.setFormat(format == "sarif" ? Report::Format::Sarif : Report::Format::Github);
  if (arguments.files.size() == 1 && !isFolder(*arguments.file))
    return work.run(openForWork(arguments, report, work), report);

  const std::vector<ListedShader> shaders = listShaders(arguments);
  // A job that checks nothing must not pass.
  if (shaders.empty()) throw InputError(*arguments.file, "no shaders were found");
  Totals totals;
  Json entries = Json::array();
  for (const ListedShader& shader : shaders) entries.push_back(runOnOneOfMany(shader, arguments, report, work, totals));
  summariseFiles(totals, report);
  report.result()["files"] = std::move(entries);
  if (totals.skipped == shaders.size())
    throw InputError(*arguments.file, "every file was skipped, so nothing was checked");
  return totals.failed > 0 ? ExitStatus::BadInput : totals.tripped > 0 ? ExitStatus::Tripped : ExitStatus::Done;
}

}  // namespace fragstep
