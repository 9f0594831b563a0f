#include "core/frontends/common/checking/notes.h"

#include <algorithm>
#include <tuple>

#include "core/frontends/common/symbol_recorder.h"

namespace fragstep::notes {
namespace {

SymbolRecorder::Caret* caretOf(const Checker& checker) {
  return checker.recorder != nullptr && checker.recorder->caret ? &*checker.recorder->caret : nullptr;
}

}  // namespace

void declaration(Checker& checker, const WrittenName& name, bool global, const Describe& describe) {
  if (checker.recorder == nullptr || name.text.empty()) return;
  checker.recorder->define(checker.module.sources, name, describe(), global);
}

void field(Checker& checker, const WrittenName& name, const ir::Field& field, const Describe& describe) {
  if (checker.recorder == nullptr) return;
  checker.recorder->fields[&field] = checker.recorder->define(checker.module.sources, name, describe(), false);
}

void function(Checker& checker, const WrittenName& name, ir::FunctionId id, const std::string& text, bool hasBody) {
  if (checker.recorder == nullptr) return;
  SymbolRecorder& recorder = *checker.recorder;
  SymbolInfo info{SymbolKind::Function, std::string(name.text), {text}};
  const auto known = recorder.functions.find(id);
  if (known == recorder.functions.end()) {
    recorder.functions[id] = recorder.define(checker.module.sources, name, std::move(info), true);
  } else if (hasBody) {
    recorder.redefine(checker.module.sources, known->second, name, std::move(info));
  } else {
    recorder.use(checker.module.sources, name, known->second);
  }
}

void use(Checker& checker, const WrittenName& name, Span declared) {
  if (checker.recorder == nullptr) return;
  checker.recorder->use(checker.module.sources, name, checker.recorder->find({name.text, declared}));
}

// A built-in is defined at its first use, so that its uses can be found.
void useOfBuiltIn(Checker& checker, const WrittenName& name,
                  const std::function<std::optional<SymbolInfo>()>& describe) {
  if (checker.recorder == nullptr) return;
  SymbolRecorder& recorder = *checker.recorder;
  std::optional<DefinitionId> id = recorder.find({name.text, {}});
  if (!id) {
    std::optional<SymbolInfo> info = describe();
    if (info) id = recorder.define(checker.module.sources, {name.text, {}}, std::move(*info), false);
  }
  recorder.use(checker.module.sources, name, id);
}

void useOfFunction(Checker& checker, const WrittenName& name, ir::FunctionId id) {
  if (checker.recorder == nullptr) return;
  const auto known = checker.recorder->functions.find(id);
  if (known != checker.recorder->functions.end()) checker.recorder->use(checker.module.sources, name, known->second);
}

bool caretAtName(Checker& checker, const WrittenName& name, const List& declared) {
  SymbolRecorder::Caret* caret = caretOf(checker);
  if (caret == nullptr || name.text != kCaretWord) return false;
  caret->declared = declared();
  return true;
}

void member(Checker& checker, const WrittenName& name, const ir::Type& base, const List& members) {
  if (checker.recorder == nullptr) return;
  if (SymbolRecorder::Caret* caret = caretOf(checker); caret != nullptr && name.text == kCaretWord) {
    caret->members = members();
  } else if (base.isStruct()) {
    const auto named = std::ranges::find(base.fields(), name.text, &ir::Field::name);
    const auto& known = checker.recorder->fields;
    const auto found = named == base.fields().end() ? known.end() : known.find(&*named);
    if (found != known.end()) checker.recorder->use(checker.module.sources, name, found->second);
  }
}

void statement(Checker& checker, Span span, const List& declared) {
  SymbolRecorder::Caret* caret = caretOf(checker);
  if (caret != nullptr && caret->span.valid() && span.contains(caret->span)) caret->declared = declared();
}

void endOfText(Checker& checker, const List& declared, const List& builtIns,
               const std::function<std::optional<SymbolInfo>(const std::string&)>& describeCallee) {
  SymbolRecorder::Caret* caret = caretOf(checker);
  // Where the caret is in an SkSL child, the child's text ends first.
  if (caret == nullptr || !caret->builtIns.empty() || (!caret->span.valid() && !checker.isWatch())) return;
  if (!caret->declared) caret->declared = declared();
  caret->builtIns = builtIns();
  caret->builtInCallee = describeCallee(caret->callee);
}

}  // namespace fragstep::notes

namespace fragstep {

SymbolKind symbolKindOf(const ir::Variable& variable) {
  switch (variable.storage) {
    case ir::Storage::Uniform: return SymbolKind::Uniform;
    case ir::Storage::Input: return SymbolKind::Input;
    case ir::Storage::Output: return SymbolKind::Output;
    case ir::Storage::Parameter: return SymbolKind::Parameter;
    default: return variable.readOnly ? SymbolKind::Constant : SymbolKind::Variable;
  }
}

std::vector<SymbolInfo> innermostFirst(std::vector<std::pair<std::size_t, SymbolInfo>> found) {
  std::ranges::sort(found, [](const auto& one, const auto& other) {
    return std::tie(other.first, one.second.name, one.second.kind) <
           std::tie(one.first, other.second.name, other.second.kind);
  });
  std::vector<SymbolInfo> names;
  names.reserve(found.size());
  for (auto& entry : found) names.push_back(std::move(entry.second));
  return names;
}

}  // namespace fragstep
