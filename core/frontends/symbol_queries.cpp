#include "core/frontends/symbol_queries.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/frontends/common/caret_tokens.h"
#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/front_ends.h"

namespace fragstep {
namespace {

// A directive, a number or a comment would swallow the caret's word, so another follows on a line of its own.
std::string cutText(std::string text, const CaretTokens& tokens) {
  if (tokens.inDirective || !tokens.inCode) text.append("\n").append(kCaretWord);
  return text;
}

std::vector<SymbolInfo> namesInScope(SymbolRecorder::Caret& caret, const MacroTable& macros) {
  std::vector<SymbolInfo> names = std::move(caret.declared).value_or(std::vector<SymbolInfo>());
  for (const auto& [name, macro] : macros) names.push_back(describeMacro(name, macro));
  std::ranges::move(caret.builtIns, std::back_inserter(names));
  // The first of a name hides the others, except that a shader may add overloads to a built-in function.
  std::vector<SymbolInfo> distinct;
  std::unordered_map<std::string, std::size_t> places;
  for (SymbolInfo& info : names) {
    if (info.name.empty() || info.name.starts_with("fragstep_")) continue;
    const auto [place, isNew] = places.try_emplace(info.name, distinct.size());
    if (isNew) {
      distinct.push_back(std::move(info));
    } else if (SymbolInfo& first = distinct[place->second];
               first.kind == SymbolKind::Function && info.kind == first.kind) {
      std::ranges::move(info.declarations, std::back_inserter(first.declarations));
    }
  }
  return distinct;
}

bool canBeCalled(const SymbolInfo& info) {
  if (info.declarations.empty()) return false;
  if (info.kind == SymbolKind::Macro) return info.declarations.front().starts_with("#define " + info.name + "(");
  return info.kind == SymbolKind::Function || info.declarations.front().ends_with(')');
}

Suggestions gatherSuggestions(const CaretTokens& tokens, SymbolRecorder::Caret caret, const MacroTable& macros) {
  using enum Suggestions::Site;
  Suggestions found{.names = namesInScope(caret, macros)};
  const auto callee = std::ranges::find(found.names, tokens.callee, &SymbolInfo::name);
  if (callee != found.names.end() && canBeCalled(*callee)) {
    found.call = OpenCall{*callee, tokens.argument};
  } else if (callee == found.names.end() && caret.builtInCallee) {
    found.call = OpenCall{*caret.builtInCallee, tokens.argument};
  }
  const auto previous = std::ranges::find(found.names, tokens.previous, &SymbolInfo::name);
  const bool afterType =
      tokens.previous == "struct" || (previous != found.names.end() && previous->kind == SymbolKind::Type);
  if (!tokens.inCode) {
    found.names.clear();
  } else if (tokens.previous == ".") {
    found.site = Member;
    found.names = std::move(caret.members);
  } else if (afterType || caret.atNewName) {
    found.site = tokens.inUniform ? NewUniform : NewName;
    found.names.clear();
  } else {
    found.site = tokens.inDirective ? Directive : Name;
  }
  return found;
}

}  // namespace

void replaceSources(CompileRequest& request, const std::function<void(SourceFile&)>& replace) {
  std::ranges::for_each(request.files, replace);
  const auto wrap = [&](auto& resolver) {
    if (!resolver) return;
    resolver = [inner = resolver, replace](const auto&... arguments) {
      std::optional<SourceFile> file = inner(arguments...);
      if (file) replace(*file);
      return file;
    };
  };
  wrap(request.preprocessor.resolveInclude);
  wrap(request.resolveChild);
}

SymbolIndex indexShader(CompileRequest request) {
  if (!traitsOf(request.language).recordsSymbols) return {};
  SymbolRecorder recorder;
  request.preprocessor.recorder = &recorder;
  recorder.index.sources = std::move(compile(request).module.sources);
  return std::move(recorder.index);
}

Suggestions suggestInShader(CompileRequest request, std::string_view fileName, std::string_view before) {
  std::optional<SourcePart> part;
  std::string wholeCode;
  for (const SourceFile& file : request.files) {
    if (file.name == fileName) wholeCode = file.code();
    if (file.name != fileName || !file.part) continue;
    const std::optional<std::size_t> caret = file.part->offsetInCode(before.size());
    if (!caret) return {};
    part = file.part->upTo(*caret);
  }
  const std::string text = std::string(part ? part->code() : before).append(kCaretWord);
  const CaretTokens tokens = readUpToCaret(text);
  if (!traitsOf(request.language).recordsSymbols || (!tokens.inCode && tokens.callee.empty())) return {};
  replaceSources(request, [&](SourceFile& file) {
    if (file.name != fileName) return;
    file.text = cutText(part ? std::string(before).append(kCaretWord) : text, tokens);
    if (!part) return;
    SourcePart typed = *part;
    typed.copy(file.text, before.size(), file.text.size());
    file.part = std::make_shared<const SourcePart>(std::move(typed));
  });
  SymbolRecorder recorder;
  recorder.caret = {.callee = tokens.callee, .wholeCode = std::move(wholeCode)};
  request.preprocessor.recorder = &recorder;
  const CompileResult result = compile(request);
  if (!recorder.caret->span.valid()) return {};
  return gatherSuggestions(tokens, std::move(*recorder.caret), result.module.macros);
}

Suggestions suggestInExpression(ir::Module& module, std::span<const ir::VariableId> visible, std::string_view before) {
  const std::string text = std::string(before).append(kCaretWord);
  const CaretTokens tokens = readUpToCaret(text);
  SymbolRecorder recorder;
  recorder.caret = {.callee = tokens.callee};
  frontEndOf(module.language).recordExpression(module, text, visible, recorder);
  Suggestions found = gatherSuggestions(tokens, std::move(*recorder.caret), module.macros);
  std::erase_if(found.names, [](const SymbolInfo& info) { return info.kind == SymbolKind::Keyword; });
  return found;
}

}  // namespace fragstep
