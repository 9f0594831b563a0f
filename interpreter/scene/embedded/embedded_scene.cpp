#include "interpreter/scene/embedded/embedded_scene.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "core/source/characters.h"
#include "core/source/encoding.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/typed_text.h"
#include "core/system/read_file.h"
#include "interpreter/scene/compile/code_sketch.h"
#include "interpreter/scene/embedded/neighbour_constants.h"
#include "interpreter/scene/hosts/rows/love_host.h"
#include "interpreter/scene/load.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

std::optional<ProgramLanguage> languageOfPart(std::string_view part) {
  const auto row = std::ranges::find(kProgramLanguages, part.substr(0, part.find(':')), &ProgramLanguageInfo::name);
  return row == kProgramLanguages.end() ? std::nullopt : std::optional(row->language);
}

std::string listOfStrings(const std::vector<const ShaderString*>& strings) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> names;
  for (const ShaderString* string : std::span(strings).first(std::min(strings.size(), kMostListed)))
    names.push_back(fmt::format("{} (line {})", string->name, string->line));
  if (strings.size() > kMostListed) names.push_back(fmt::format("and {} more", strings.size() - kMostListed));
  return fmt::format("{}", fmt::join(names, ", "));
}

const ShaderString& stringNamed(std::span<const ShaderString> strings, std::string_view name, const std::string& file) {
  auto found = std::ranges::find(strings, name, &ShaderString::name);
  if (const auto line = readWholeNumber(name, 1, limits::kSourceBytes); line && found == strings.end()) {
    found = std::ranges::find_if(strings,
                                 [&](const ShaderString& one) { return one.line <= *line && *line <= one.lastLine; });
  }
  if (found != strings.end()) return *found;
  std::vector<const ShaderString*> all;
  for (const ShaderString& string : strings) all.push_back(&string);
  throw InputError(file, fmt::format("there is no shader '{:.80}' in this file{}", name,
                                     all.empty() ? "" : "; it holds " + listOfStrings(all)));
}

// A shader may be named .h, .c or .js for the sake of an editor's colours.
bool isShaderItself(std::string_view text) {
  const CodeSketch sketch(text);
  return !sketch.hasAny({"def", "local", "export", "import", "char", "script", "argc", "glm", "std", "newShader"}) &&
         (!sketch.has("function") || sketch.has("fn")) && !sketch.hasForeignQuotes && sketch.isShaderCode() &&
         sketch.hasEntry();
}

// One program is searched for each stage of each of its shaders, so the last search is kept.
std::vector<ShaderString> rememberedStrings(std::string_view text, ProgramLanguage language,
                                            const std::map<std::string, std::string>& fills) {
  struct Search {
    std::string text;
    ProgramLanguage language = ProgramLanguage::Html;
    std::map<std::string, std::string> fills;
    std::vector<ShaderString> strings;
  };
  thread_local Search last;
  if (last.text != text || last.language != language || last.fills != fills)
    last = {std::string(text), language, fills, findShaderStrings(text, language, fills)};
  return last.strings;
}

std::vector<NeighbourConstant> neighboursOf(const ShaderString& string, const SceneSource& source,
                                            std::string_view text) {
  std::set<std::string> names;
  for (const SourcePart::Flaw& flaw : string.part.flaws) {
    if (std::ranges::all_of(flaw.problem.parts.name, isWordByte)) names.insert(flaw.problem.parts.name);
  }
  if (names.empty() || source.path.empty()) return {};
  return findNeighbourConstants(names, source.path, text, languageOfPart(source.part).value());
}

StringChoice parseStringChoice(std::string_view typed, std::span<const ShaderString> strings, const std::string& file) {
  const std::size_t comma = typed.find(',');
  StringChoice choice = usualChoiceFor(stringNamed(strings, trimmed(typed.substr(0, comma)), file), strings);
  if (comma == std::string_view::npos) return choice;
  const std::string_view vertex = trimmed(typed.substr(comma + 1));
  if (choice.fragment.empty()) throw InputError(file, "name the fragment shader first, and then the vertex shader");
  choice.vertex = vertex == kNoVertexShader ? "" : stringNamed(strings, vertex, file).name;
  return choice;
}

std::vector<Problem> notesOnString(const ShaderString& string, const SceneSource& source, std::string_view text) {
  std::vector<Problem> notes;
  if (!string.skippedMethod.empty()) {
    notes.push_back({.severity = Severity::Warning,
                     .message = fmt::format("the program changes '{}' with '{}', which is not applied here",
                                            string.name, string.skippedMethod)});
  }
  for (const auto& [name, value] : string.arguments) {
    notes.push_back({.severity = Severity::Note,
                     .kind = ProblemKind::AssumedFill,
                     .message = fmt::format("'{}' is built with {} = {}, taken from the program's first call",
                                            string.name, name, value),
                     .parts = {name}});
  }
  if (hasLoveVertexCode(string.part.code())) {
    notes.push_back(
        {.severity = Severity::Warning,
         .message = fmt::format("the 'position' function of '{}' runs only in a shader file of its own", string.name)});
  }
  for (const NeighbourConstant& constant : neighboursOf(string, source, text)) {
    notes.push_back({.severity = Severity::Note,
                     .message = fmt::format("'{}' is read from {}, unless it is given", constant.name, constant.path)});
  }
  return notes;
}

}  // namespace

std::optional<ProgramLanguage> programLanguageOf(std::string_view fileName, std::string_view text) {
  if (const std::optional<ProgramLanguage> named = programLanguageOfExtension(fileName)) return named;
  if (trimmed(text).starts_with('<') && lowerCase(text).find("<script") != std::string::npos)
    return ProgramLanguage::Html;
  if (const std::string extension = extensionOf(fileName); !extension.empty() && extension != ".txt")
    return std::nullopt;
  if (text.find_first_of("\"'`[") == std::string_view::npos || isShaderItself(text)) return std::nullopt;
  std::optional<ProgramLanguage> best;
  std::size_t longest = 0;
  for (const ProgramLanguageInfo& row : kProgramLanguages) {
    for (const ShaderString& string : findShaderStrings(text, row.language, {})) {
      if (!string.hasEntry() || string.part.code().size() <= longest) continue;
      longest = string.part.code().size();
      best = row.language;
    }
  }
  return best;
}

std::vector<const ShaderString*> choicesAmong(std::span<const ShaderString> strings) {
  std::vector<const ShaderString*> choices;
  std::set<std::size_t> paired;
  for (const ShaderString& string : strings) {
    if (!string.isFragment || string.isIngredient) continue;
    choices.push_back(&string);
    if (string.vertex) paired.insert(*string.vertex);
  }
  for (const bool vertices : {true, false}) {
    for (std::size_t index = 0; index < strings.size(); ++index) {
      const ShaderString& string = strings[index];
      if (string.hasEntry() && string.isVertex == vertices && !string.isFragment && !string.isIngredient &&
          !paired.contains(index))
        choices.push_back(&string);
    }
  }
  return choices;
}

StringChoice usualChoiceFor(const ShaderString& string, std::span<const ShaderString> strings) {
  if (string.isVertex && !string.isFragment) {
    const auto fragment = std::ranges::find_if(strings, [&](const ShaderString& one) {
      return one.vertex && &strings[*one.vertex] == &string && !one.isIngredient && one.part.flaws.empty();
    });
    return {fragment != strings.end() ? fragment->name : "", string.name};
  }
  return {string.name, string.vertex ? strings[*string.vertex].name : ""};
}

bool isProgramPart(const SceneSource& source) { return languageOfPart(source.part).has_value(); }

std::string_view stringNameOf(const SceneSource& source) {
  return languageOfPart(source.part) ? std::string_view(source.part).substr(source.part.find(':') + 1) : "";
}

const SceneSource* programSourceOf(const Scene& scene) {
  if (scene.code.passes.empty()) return nullptr;
  const Pass& pass = scene.code.passes.back();
  if (languageOfPart(pass.source.part)) return &pass.source;
  return pass.vertex && pass.vertex->source && languageOfPart(pass.vertex->source->part) ? &*pass.vertex->source
                                                                                         : nullptr;
}

std::vector<ShaderString> shaderStringsOf(const SceneSource& source, std::string_view text,
                                          const CompileOptions& options) {
  return rememberedStrings(text, languageOfPart(source.part).value(), options.fills);
}

StringChoice chosenStringsOf(const Scene& scene) {
  const Pass& pass = scene.code.passes.back();
  return {std::string(stringNameOf(pass.source)),
          std::string(pass.vertex && pass.vertex->source ? stringNameOf(*pass.vertex->source) : "")};
}

void chooseStrings(Scene& scene, const StringChoice& choice, std::string_view text) {
  const SceneSource* program = programSourceOf(scene);
  if (program == nullptr || choice == StringChoice{}) return;
  const auto sourceOf = [file = *program](const std::string& name) {
    SceneSource source = file;
    source.part = fmt::format("{}:{}", file.part.substr(0, file.part.find(':')), name);
    return source;
  };
  scene.notes.clear();
  for (const ShaderString& string : shaderStringsOf(*program, text, scene.code.options)) {
    if (string.name == choice.fragment || string.name == choice.vertex)
      std::ranges::move(notesOnString(string, *program, text), std::back_inserter(scene.notes));
  }
  const bool hadOwnVertex = !chosenStringsOf(scene).vertex.empty();
  Pass& pass = scene.code.passes.back();
  pass.source = choice.fragment.empty() ? greyFragmentShader() : sourceOf(choice.fragment);
  if (!choice.vertex.empty()) {
    pass.vertex = VertexCode{sourceOf(choice.vertex)};
  } else if (hadOwnVertex) {
    pass.vertex.reset();
    scene.inputs.draws.erase(pass.name);
  }
}

void restoreStrings(Scene& scene, const StringChoice& choice) try {
  const SceneSource* program = programSourceOf(scene);
  if (program == nullptr || choice == chosenStringsOf(scene)) return;
  const std::string text =
      decodeText(program->text ? *program->text : readFile(program->path, limits::kSourceBytes, "a program")).text;
  const std::vector<ShaderString> strings = shaderStringsOf(*program, text, scene.code.options);
  const auto exists = [&](const std::string& name) {
    return name.empty() || std::ranges::count(strings, name, &ShaderString::name) > 0;
  };
  if (exists(choice.fragment) && exists(choice.vertex)) chooseStrings(scene, choice, text);
} catch (const InputError&) {
  return;  // The compile reports the same error.
}

SourcePart cutShaderString(const SceneSource& source, std::string_view text, const CompileOptions& options) {
  const std::vector<ShaderString> strings = shaderStringsOf(source, text, options);
  const ShaderString& string = stringNamed(strings, stringNameOf(source), "");
  std::map<std::string, std::string> fills = options.fills;
  for (const NeighbourConstant& constant : neighboursOf(string, source, text)) fills[constant.name] = constant.value;
  if (fills.size() == options.fills.size()) return string.part;
  return stringNamed(findShaderStrings(text, languageOfPart(source.part).value(), fills), string.name, "").part;
}

std::vector<std::string> filesBehindString(const SceneSource& source, std::string_view text,
                                           const CompileOptions& options) try {
  if (!isProgramPart(source)) return {};
  const std::vector<ShaderString> strings = shaderStringsOf(source, text, options);
  std::vector<std::string> paths;
  for (const NeighbourConstant& constant : neighboursOf(stringNamed(strings, stringNameOf(source), ""), source, text))
    paths.push_back(constant.path);
  return paths;
} catch (const InputError&) {
  return {};  // Cutting the string reports the error.
}

std::optional<Scene> readProgram(const SceneSource& file, std::string_view text, std::string_view choice) {
  const std::optional<ProgramLanguage> language = programLanguageOf(file.name, text);
  if (!language) return std::nullopt;
  std::vector<ShaderString> strings;
  try {
    strings = rememberedStrings(text, *language, {});
  } catch (const InputError& error) {
    throw InputError(file.name, error.what());
  }
  const std::vector<const ShaderString*> choices = choicesAmong(strings);
  if (choices.empty() && (choice.empty() || strings.empty())) {
    if (strings.empty() && *language != ProgramLanguage::Html && isShaderItself(text)) return std::nullopt;
    throw InputError(
        {.kind = ProblemKind::NotRunHere,
         .place = {file.name},
         .message =
             strings.empty()
                 ? "none of this program's strings holds a shader; if it loads its shaders from files, open those"
                 : fmt::format("'{}' holds shader code, but no string has an entry point such as 'main'",
                               strings.front().name)});
  }
  const auto isSound = [&](const ShaderString* one) {
    return one->isFragment && one->part.flaws.empty() && (!one->vertex || strings[*one->vertex].part.flaws.empty());
  };
  const auto sound = std::ranges::find_if(choices, isSound);
  const StringChoice chosen = choice.empty()
                                  ? usualChoiceFor(sound != choices.end() ? **sound : *choices.front(), strings)
                                  : parseStringChoice(choice, strings, file.name);
  Scene scene;
  scene.code.passes.push_back({.source = file});
  scene.code.passes.back().source.part = fmt::format("{}:", nameOf(*language));
  chooseStrings(scene, chosen, text);
  if (choice.empty() && choices.size() > 1) {
    const std::string& name = chosen.fragment.empty() ? chosen.vertex : chosen.fragment;
    scene.notes.push_back({.severity = Severity::Note,
                           .kind = ProblemKind::SeveralShaders,
                           .message = fmt::format("'{}' is open, but the file holds {} shaders: {}", name,
                                                  choices.size(), listOfStrings(choices)),
                           .parts = {name}});
  }
  return scene;
}

}  // namespace fragstep
