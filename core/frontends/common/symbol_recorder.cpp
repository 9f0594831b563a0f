#include "core/frontends/common/symbol_recorder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "core/frontends/common/macros.h"

namespace fragstep {
namespace {

// A token from a macro's body has the span of the macro's use, but its text still lies in the body. Invalid for a name
// that no file spells, such as one made by `##`.
Span spellingOf(const SourceSet& sources, WrittenName name) {
  const auto within = [&](FileId file) -> Span {
    const std::string& text = sources.file(file).text;
    const std::less<const char*> before;
    if (before(name.text.data(), text.data()) || !before(name.text.data(), text.data() + text.size())) return {};
    const auto begin = static_cast<std::uint32_t>(name.text.data() - text.data());
    return {file, begin, begin + static_cast<std::uint32_t>(name.text.size())};
  };
  Span span = name.span.valid() ? within(name.span.file) : Span{};
  for (FileId file = 0; file < sources.size() && !span.valid(); ++file) span = within(file);
  return span;
}

Macro plainMacro(const MacroDefinition& macro) {
  return {macro.functionLike, {macro.parameters.begin(), macro.parameters.end()}, spell(macro.body)};
}

}  // namespace

SymbolInfo describeMacro(std::string_view name, const Macro& macro) {
  constexpr std::size_t kLongestBody = 200;
  const std::string parameters = macro.functionLike ? fmt::format("({})", fmt::join(macro.parameters, ", ")) : "";
  const std::string body = macro.body.empty() ? "" : fmt::format(" {:.{}}", macro.body, kLongestBody);
  return {SymbolKind::Macro, std::string(name), {fmt::format("#define {}{}{}", name, parameters, body)}};
}

DefinitionId SymbolRecorder::define(const SourceSet& sources, WrittenName name, SymbolInfo info, bool global) {
  const auto next = static_cast<DefinitionId>(index.definitions.size());
  const auto [entry, isNew] = byName_.try_emplace({name.span.file, name.span.begin, std::string(name.text)}, next);
  if (isNew) index.definitions.emplace_back();
  index.definitions[entry->second].global = global;
  redefine(sources, entry->second, name, std::move(info));
  return entry->second;
}

void SymbolRecorder::redefine(const SourceSet& sources, DefinitionId id, WrittenName name, SymbolInfo info) {
  Definition& definition = index.definitions[id];
  static_cast<SymbolInfo&>(definition) = std::move(info);
  if (!name.span.valid()) return;
  const Span spelling = spellingOf(sources, name);
  definition.span = spelling.valid() ? spelling : name.span;
  use(sources, name, id);
}

std::optional<DefinitionId> SymbolRecorder::find(WrittenName declared) const {
  const auto found = byName_.find({declared.span.file, declared.span.begin, std::string(declared.text)});
  return found == byName_.end() ? std::nullopt : std::optional(found->second);
}

void SymbolRecorder::use(const SourceSet& sources, WrittenName name, std::optional<DefinitionId> id) {
  const Span span = spellingOf(sources, name);
  if (id && span.valid()) index.uses.push_back({span, *id});
}

void SymbolRecorder::defineMacro(const SourceSet& sources, const Lexemes& line, const MacroDefinition& macro) {
  define(sources, {line[0].text, line[0].span}, describeMacro(line[0].text, plainMacro(macro)), true);
  std::vector<DefinitionId> parameters;
  for (std::size_t number = 0; number < macro.parameters.size(); ++number) {
    const Lexeme& name = line[2 + 2 * number];
    const std::string text(name.text);
    parameters.push_back(define(sources, {name.text, name.span}, {SymbolKind::Parameter, text, {text}}, false));
  }
  for (std::size_t at = 0; at < macro.body.size(); ++at) {
    const int number = macro.parameterAt[at];
    if (number >= 0) use(sources, {macro.body[at].text, macro.body[at].span}, parameters[number]);
  }
}

void SymbolRecorder::useMacro(const SourceSet& sources, const Token& name, const MacroDefinition* macro) {
  if (macro == nullptr) return;
  std::optional<DefinitionId> id = find({name.text, macro->span});
  if (!id) id = define(sources, {name.text, {}}, describeMacro(name.text, plainMacro(*macro)), false);
  use(sources, {name.text, name.span}, id);
}

void SymbolRecorder::include(const SourceSet& sources, Span operand, FileId file) {
  const std::string& name = sources.file(file).name;
  const DefinitionId id = define(sources, {name, {}}, {SymbolKind::File, name, {name}}, false);
  index.definitions[id].span = {file, 0, 0};
  index.uses.push_back({operand, id});
}

void SymbolRecorder::conditional(const SourceSet& sources, const Lexeme& name, Span last, bool active) {
  const Span directive = name.span;
  if (!name.text.starts_with("if")) {
    if (openBranches_.empty()) return;
    ConditionalBranch branch = openBranches_.back();
    openBranches_.pop_back();
    branch.span.end = sources.lineSpan(directive.file, sources.locate(directive).line).begin;
    if (branch.span.file == directive.file && branch.span.begin < branch.span.end) index.branches.push_back(branch);
  }
  if (name.is("endif")) return;
  const std::uint32_t nextLine = sources.lineSpan(directive.file, sources.locate(last).line).end + 1;
  openBranches_.push_back({{directive.file, nextLine, nextLine}, active});
}

}  // namespace fragstep
