#include "interpreter/scene/embedded/neighbour_constants.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <system_error>
#include <utility>

#include "core/source/encoding.h"
#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/embedded/embedded_limits.h"
#include "interpreter/scene/embedded/string_evaluator.h"

namespace fragstep {
namespace embedded {
namespace {

constexpr std::string_view kDefaultExport = "default";
constexpr std::size_t kLongestImport = 256;  // In tokens.

using WantedNames = std::map<std::string, std::string>;  // What the other file calls each of the program's names.

bool isJavaScriptModule(const ProgramText& program) {
  return program.isIn(ProgramLanguage::JavaScript) && std::ranges::any_of(program.tokens, [](const ProgramToken& one) {
           return one.isAny({"import", "export", "require", "exports"});
         });
}

ProgramValue topLevelValue(const ProgramText& program, StringEvaluator& evaluator, std::string_view name) {
  for (std::size_t at = 2; name == kDefaultExport && at < program.size(); ++at) {
    if (program[at - 2].is("export") && program[at - 1].is(kDefaultExport)) return evaluator.expression(at);
  }
  if (const std::optional<NameHistory> history = evaluator.names().historyAt(name, program.size()))
    return program[history->assignment->name - 1].is("local") ? ProgramValue{} : evaluator.valueOf(*history);
  const ProgramMacro* macro = evaluator.names().macro(name, program.size());
  return macro != nullptr ? evaluator.whole({macro->begin, macro->end}) : ProgramValue{};
}

// A file that cannot be read, or is past a limit, defines nothing.
std::vector<NeighbourConstant> constantsIn(const std::string& path, WantedNames names, bool isImported) try {
  if (!isRegularFile(path)) return {};
  const std::string text = decodeText(readFile(path, limits::kMebibyte, "a file that a program imports")).text;
  const std::optional<ProgramLanguage> language = programLanguageOfExtension(path);
  // A bundler imports a shader's file as a string.
  if (!language && names.begin()->second == kDefaultExport) return {{names.begin()->first, text, path}};
  std::erase_if(names, [&](const auto& name) { return text.find(name.second) == std::string::npos; });
  if (!language || names.empty()) return {};
  const ProgramText program(text, *language);
  if (!isImported && isJavaScriptModule(program)) return {};
  const Fills none;
  StringEvaluator evaluator(program, none);
  std::vector<NeighbourConstant> found;
  for (const auto& [own, theirs] : names) {
    const ProgramValue value = topLevelValue(program, evaluator, theirs);
    if (!value.isText() && !value.isNumber()) continue;
    std::string code = evaluator.asText(value).code();
    if (code.find(kUnknownMark) == std::string::npos) found.push_back({own, std::move(code), path});
  }
  return found;
} catch (const InputError&) {
  return {};
}

struct Import {
  std::string_view name;  // In the other file.
  std::string specifier;
};

std::optional<Import> javaScriptImportOf(const ProgramText& program, std::string_view name) {
  for (std::size_t at = 0; at < program.size(); ++at) {
    if (program[at].is(name) && program[at + 1].is("=") && program[at + 2].is("require") && program[at + 4].isString())
      return Import{kDefaultExport, std::string(program[at + 4].text)};
    if (!program[at].is("import")) continue;
    std::optional<std::string_view> imported;
    std::size_t end = at + 1;
    for (; end < at + kLongestImport && !program[end].isString(); ++end) {
      if (!program[end].is(name) || program[end + 1].is("as")) continue;
      imported = end == at + 1 ? kDefaultExport : program[end - 1].is("as") ? program[end - 2].text : name;
    }
    if (imported) return Import{*imported, std::string(program[end].text.substr(0, program[end].text.find('?')))};
  }
  return std::nullopt;
}

std::optional<Import> pythonImportOf(const ProgramText& program, std::string_view name) {
  for (std::size_t at = 0; at < program.size(); ++at) {
    if (!program[at].is("from") || !program[at].startsLine) continue;
    std::string specifier;
    std::size_t word = at + 1;
    for (; word < at + kLongestImport && !program[word].is("import"); ++word) {
      if (!program[word].is(".")) specifier.append(specifier.empty() ? "" : "/").append(program[word].text);
    }
    const std::size_t end = program[word + 1].is("(") ? program.after(word + 1) : program.endOfLine(word);
    for (; word < end; ++word) {
      if (program[word].is(name) && !program[word + 1].is("as"))
        return Import{program[word - 1].is("as") ? program[word - 2].text : name, specifier};
    }
  }
  return std::nullopt;
}

std::vector<NeighbourConstant> importedConstant(const std::string& name, const ProgramText& program,
                                                const std::string& folder) {
  const bool python = program.isIn(ProgramLanguage::Python);
  const std::optional<Import> import = python ? pythonImportOf(program, name) : javaScriptImportOf(program, name);
  if (!import) return {};
  const std::string base = joinPath(folder, import->specifier);
  for (const std::string& path :
       {base, base + (python ? ".py" : ".js"), base + ".ts", withoutExtension(base) + ".ts"}) {
    if (isRegularFile(path)) return constantsIn(path, {{name, std::string(import->name)}}, true);
  }
  return {};
}

// A name that several of the files define is left out of the result, and like the others is taken out of `names`.
std::vector<NeighbourConstant> constantsAmong(const std::vector<std::string>& files, WantedNames& names) {
  if (files.size() > limits::kNeighbourFiles || names.empty()) return {};
  std::vector<NeighbourConstant> all;
  for (const std::string& file : files) std::ranges::move(constantsIn(file, names, false), std::back_inserter(all));
  std::vector<NeighbourConstant> sole;
  for (const NeighbourConstant& constant : all) {
    names.erase(constant.name);
    if (std::ranges::count(all, constant.name, &NeighbourConstant::name) == 1) sole.push_back(constant);
  }
  return sole;
}

std::vector<std::string> includedFilesOf(const ProgramText& program, const std::string& folder) {
  std::vector<std::string> files;
  for (std::size_t at = 2; at < program.size(); ++at) {
    if (program[at].isString() && program[at - 1].is("include") && program[at - 2].is("#"))
      files.push_back(joinPath(folder, program[at].text));
  }
  return files;
}

std::vector<std::string> programsIn(const std::string& folder, ProgramLanguage language) {
  std::error_code unreadable;
  std::vector<std::string> files;
  for (const std::string& file : listFolder(folder.empty() ? "." : folder, unreadable)) {
    if (programLanguageOfExtension(file) == language) files.push_back(joinPath(folder, file));
  }
  return files;
}

}  // namespace
}  // namespace embedded

std::vector<NeighbourConstant> findNeighbourConstants(const std::set<std::string>& names, const std::string& path,
                                                      std::string_view text, ProgramLanguage language) {
  using namespace embedded;
  const ProgramText program(text, language);
  const ProgramNames own(program);
  const std::string home = folderOf(path);
  const bool imports = program.isIn(ProgramLanguage::Python) || isJavaScriptModule(program);
  std::vector<NeighbourConstant> found;
  WantedNames shared;
  for (const std::string& name : names) {
    if (imports) std::ranges::move(importedConstant(name, program, home), std::back_inserter(found));
    if (!imports && !own.isWritten(name)) shared[name] = name;
  }
  if (shared.empty()) return found;
  if (program.isIn(ProgramLanguage::Cpp)) return constantsAmong(includedFilesOf(program, home), shared);
  for (const std::string& folder : {home, joinPath(home, "..")})
    std::ranges::move(constantsAmong(programsIn(folder, program.language), shared), std::back_inserter(found));
  return found;
}

}  // namespace fragstep
