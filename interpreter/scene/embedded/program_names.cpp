#include "interpreter/scene/embedded/program_names.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "interpreter/scene/embedded/embedded_limits.h"

namespace fragstep::embedded {
namespace {

constexpr std::size_t kLongestHead = 256;  // Tokens in a list of parameters, or between it and its body.
constexpr std::size_t kMostWrites = 4096;  // Of one name, after its assignment.

std::size_t indentOf(const ProgramText& program, const ProgramToken& token) {
  return token.begin == 0 ? 0 : token.begin - (program.text.rfind('\n', token.begin - 1) + 1);
}

bool areInOneStatement(const ProgramText& program, std::size_t first, std::size_t last) {
  for (std::size_t at = first + 1; at <= last; ++at) {
    const bool continues =
        program[at - 1].opens() || program[at - 1].isAny({"+", "..", "="}) || program[at].isAny({"+", ".."});
    if (at - first > kLongestHead || program[at].is(";") || (program[at].startsLine && !continues)) return false;
  }
  return true;
}

}  // namespace

ProgramNames::ProgramNames(const ProgramText& program) : program_(program) {
  findScopes();
  findWrites();
  for (auto& [name, writes] : writes_) {
    std::ranges::sort(writes, {}, [](const NameWrite& write) {
      return std::tuple(write.name, write.kind, write.scope, write.declares);
    });
    for (std::size_t index = 0; index < writes.size(); ++index) {
      const NameWrite& write = writes[index];
      if (write.kind == NameWrite::Kind::Assigns) byValue_[write.value] = {name, index};
      if (write.kind == NameWrite::Kind::Assigns || write.declares)
        settersInScope_[{name, write.scope}].push_back(index);
    }
  }
  byValue_.erase(0);
}

// Brackets are scopes in every language, and so are Lua's blocks and Python's indented lines.
void ProgramNames::findScopes() {
  scopes_.push_back({.end = program_.size() + 1});
  std::size_t current = 0;
  std::vector<std::size_t> indents{0};
  const auto open = [&](std::size_t at, bool isBlock) {
    scopes_.push_back({current, at, program_.size() + 1, scopes_[current].depth + 1, isBlock});
    current = scopes_.size() - 1;
  };
  const auto close = [&](std::size_t at) {
    if (current != 0) scopes_[current].end = at;
    current = scopes_[current].parent;
  };
  const bool python = program_.isIn(ProgramLanguage::Python);
  const bool lua = program_.isIn(ProgramLanguage::Lua);
  for (std::size_t at = 0; at <= program_.size(); ++at) {
    const ProgramToken& token = program_[at];
    if (python && token.startsLine && scopes_[current].isBlock) {
      const std::size_t indent = indentOf(program_, token);
      for (; indent < indents.back(); indents.pop_back()) close(at);
      if (indent > indents.back()) {
        indents.push_back(indent);
        open(at, true);
      }
    }
    if (token.closes() || (lua && token.isAny({"end", "until", "else", "elseif"}))) close(at);
    scopeOf_.push_back(static_cast<std::uint32_t>(current));
    if (token.opens()) open(at + 1, token.is("{") && !python && !lua);
    if (lua && token.isAny({"function", "do", "then", "else", "repeat"})) open(at + 1, true);
  }
}

bool ProgramNames::holds(std::size_t scope, std::size_t token) const {
  return token >= scopes_[scope].begin && token < scopes_[scope].end;
}

void ProgramNames::addParameters(std::size_t first, std::size_t last, std::size_t body) {
  if (body > program_.size() || last - first > kLongestHead) return;
  for (std::size_t at = first; at < last; ++at) {
    if (!program_[at].isWord() || program_[at - 1].isAny({"=", ".", "<", "<=", "of", "in"})) continue;
    writes_[program_[at].text].push_back(
        {.kind = NameWrite::Kind::Obscures, .name = body - 1, .scope = scopeOf_[body], .declares = true});
  }
}

void ProgramNames::readMacro(std::size_t name) {
  ProgramMacro macro{.begin = name + 1, .end = program_.endOfLine(name)};
  if (program_[name + 1].is("(") && program_[name + 1].begin == program_[name].end) {
    macro.begin = std::min(program_.after(name + 1), macro.end);
    macro.parameters.emplace();
    for (std::size_t at = name + 2; at + 1 < macro.begin; ++at) {
      if (!program_[at].is(","))
        macro.parameters->push_back(program_[at].is("...") ? "__VA_ARGS__" : program_[at].text);
    }
  }
  macros_[program_[name].text].push_back(std::move(macro));
}

std::optional<NameWrite> ProgramNames::writeAt(std::size_t name) const {
  using enum NameWrite::Kind;
  const ProgramToken& before = program_[name - 1];
  const bool cpp = program_.isIn(ProgramLanguage::Cpp);
  if (before.isAny({".", "->"})) return std::nullopt;
  const bool afterType = !program_[name].startsLine && !before.isAny({"else", "return", "then", "do"}) &&
                         (before.isWord() || (cpp && before.isAny({"*", "&", ">"})));
  NameWrite write{.name = name, .scope = scopeOf_[name], .declares = afterType};
  write.conditional = before.isAny({")", "else"}) && (cpp || program_.isIn(ProgramLanguage::JavaScript)) &&
                      (before.is("else") || program_[before.partner - 1].isAny({"if", "for", "while"}));
  const auto as = [&](NameWrite::Kind kind, std::size_t value) {
    write.kind = kind;
    write.value = value;
    return write;
  };
  std::size_t next = name + 1;
  if (before.is("(") && program_[name - 2].is("insert") && program_[next].is(",")) {
    write.scope = scopeOf_[name - 1];
    return as(Appends, next + 1);
  }
  if (!scopes_[write.scope].isBlock) return std::nullopt;
  if (program_[next].is("[") && program_[program_.after(next)].is("=")) {
    const bool atEnd = program_[next + 1].is("#");
    return as(afterType ? Assigns : atEnd ? Appends : Obscures, program_.after(next) + 1);
  }
  // A type may stand between the name and the value.
  if (program_[next].is(":") && program_[next + 1].isWord() && program_[next + 2].is("=") && !cpp) next += 2;
  if (program_[next].is("=")) {
    const bool startsBlock = program_[name].startsLine && program_.isIn(ProgramLanguage::Python);
    const bool isUnpacked = before.is(",") && !cpp && !program_.isIn(ProgramLanguage::JavaScript);
    return as((before.is(":") && !startsBlock) || isUnpacked ? Obscures : Assigns, next + 1);
  }
  if (cpp && before.isAny({"string", "stringstream", "ostringstream", "string_view"})) {
    if (program_[next].is(";")) return as(Assigns, 0);
    if (program_[next].isAny({"(", "{"}) && program_[next + 1].isString()) return as(Assigns, next + 1);
  }
  if (program_[next].is("+=") || (cpp && program_[next].is("<<") && !before.is("<<"))) return as(Appends, next + 1);
  if (program_[next].is(".") && program_[next + 1].isAny({"push", "append", "push_back"}) && program_[next + 2].is("("))
    return as(Appends, next + 3);
  const bool changes =
      program_[next].isAny({"++", "--", "-=", "*=", "/=", "%=", "|=", "&="}) || before.isAny({"++", "--"});
  return changes ? std::optional(as(Obscures, 0)) : std::nullopt;
}

void ProgramNames::findWrites() {
  const bool braces = program_.isIn(ProgramLanguage::JavaScript) || program_.isIn(ProgramLanguage::Cpp);
  for (std::size_t at = 0; at < program_.size(); ++at) {
    const ProgramToken& token = program_[at];
    noteDefinitionAt(at);
    if (token.is("#") && token.startsLine && program_[at + 1].is("define") && program_[at + 2].isWord()) {
      readMacro(at + 2);
      at = program_.endOfLine(at) - 1;
    } else if (token.isAny({"for", "def", "function"}) && !braces) {
      // The names run up to the body, whose first token is in a new block.
      std::size_t end = at;
      while (end < at + kLongestHead && !program_[end].isAny({"(", "in", "="})) ++end;
      std::size_t body = end;
      while (body < std::min(at + kLongestHead, program_.size()) && scopeOf_[body] == scopeOf_[at])
        body = program_.after(body);
      const bool isLoop = token.is("for");
      if (token.is("function")) body = program_.after(end);
      addParameters(isLoop ? at + 1 : end, isLoop ? end : program_.after(end), body);
      if (isLoop) at = end;
    } else if (token.is("(") && braces && !program_[at - 1].isAny({"if", "while", "switch"})) {
      std::size_t body = program_.after(at);
      while (body < program_.after(at) + 4 && (program_[body].isWord() || program_[body].is(":"))) ++body;
      const bool arrow = program_[body].is("=>");
      if (arrow) ++body;
      // An arrow function without braces has no scope of its own, so its parameters obscure the scope around it.
      if (arrow || program_[body].is("{")) addParameters(at, token.partner, program_[body].opens() ? body + 1 : body);
    } else if (token.isWord() && program_[at + 1].is("=>")) {
      addParameters(at, at + 1, program_[at + 2].opens() ? at + 3 : at + 2);
    } else if (const std::optional<NameWrite> write = token.isWord() ? writeAt(at) : std::nullopt) {
      writes_[token.text].push_back(*write);
    }
  }
}

std::optional<NameHistory> ProgramNames::follow(const std::vector<NameWrite>& writes, std::size_t first,
                                                std::size_t use) const {
  const NameWrite& assignment = writes[first];
  if (assignment.kind != NameWrite::Kind::Assigns || assignment.conditional) return std::nullopt;
  NameHistory history{&assignment};
  std::optional<std::size_t> shadowed;  // A scope with a variable of its own of this name.
  for (std::size_t index = first + 1; index < writes.size() && holds(assignment.scope, writes[index].name); ++index) {
    const NameWrite& write = writes[index];
    if (index - first > kMostWrites) return std::nullopt;
    if (shadowed && holds(*shadowed, write.name)) continue;
    if (write.declares && write.scope != assignment.scope) {
      shadowed = write.scope;
    } else if (write.name >= use && write.scope == assignment.scope) {
      break;
    } else if (write.kind == NameWrite::Kind::Appends) {
      history.appends.push_back(&write);
    } else {
      return std::nullopt;
    }
  }
  return history;
}

std::optional<NameHistory> ProgramNames::historyAt(std::string_view name, std::size_t use) const {
  const auto writes = writes_.find(name);
  if (writes == writes_.end() || scopes_[scopeOf_[use]].depth > limits::kNesting) return std::nullopt;
  bool inInnerBlock = false;
  for (std::size_t scope = scopeOf_[use];; scope = scopes_[scope].parent) {
    if (const auto setters = settersInScope_.find({name, scope}); setters != settersInScope_.end()) {
      const std::vector<std::size_t>& indexes = setters->second;
      // A function may be called after any of the writes around it, even those that stand below it.
      if (inInnerBlock) return follow(writes->second, indexes.front(), program_.size() + 1);
      auto later =
          std::ranges::partition_point(indexes, [&](std::size_t index) { return writes->second[index].name < use; });
      // In `a = a + "x"`, the value is the earlier one.
      if (later != indexes.begin() && std::prev(later) != indexes.begin() &&
          areInOneStatement(program_, writes->second[*std::prev(later)].name, use))
        return follow(writes->second, *std::prev(later, 2), writes->second[*std::prev(later)].name);
      if (later != indexes.begin()) return follow(writes->second, *std::prev(later), use);
    }
    if (scope == 0) return std::nullopt;
    inInnerBlock = inInnerBlock || scopes_[scope].isBlock;
  }
}

std::optional<NameHistory> ProgramNames::historyFrom(std::size_t value) const {
  const auto found = byValue_.find(value);
  if (found == byValue_.end()) return std::nullopt;
  const std::vector<NameWrite>& writes = writes_.at(found->second.first);
  std::size_t end = found->second.second + 1;
  while (end < writes.size() && writes[end].kind == NameWrite::Kind::Appends) ++end;
  return follow(writes, found->second.second, end < writes.size() ? writes[end].name : program_.size() + 1);
}

std::optional<NameWrite> ProgramNames::lastAdditionTo(std::size_t value) const {
  const auto found = byValue_.find(value);
  if (found == byValue_.end()) return std::nullopt;
  const auto& [name, first] = found->second;
  const std::vector<NameWrite>& writes = writes_.at(name);
  std::optional<NameWrite> last;
  for (std::size_t index = first + 1; index < std::min(writes.size(), first + kMostWrites); ++index) {
    const NameWrite& write = writes[index];
    const bool adds = write.kind == NameWrite::Kind::Appends ||
                      (write.kind == NameWrite::Kind::Assigns && !write.declares && program_[write.value].is(name));
    if (!adds || !holds(writes[first].scope, write.name)) break;
    last = write;
  }
  return last;
}

bool ProgramNames::isWrittenAmong(std::string_view name, Tokens tokens) const {
  const auto writes = writes_.find(name);
  if (writes == writes_.end()) return false;
  const auto first = std::ranges::lower_bound(writes->second, tokens.begin, {}, &NameWrite::name);
  return first != writes->second.end() && first->name < tokens.end;
}

bool ProgramNames::isWrittenOutside(std::string_view name, const FunctionBody& function) const {
  const auto writes = writes_.find(name);
  if (writes == writes_.end()) return false;
  if (writes->second.size() > kMostWrites) return true;
  // A declaration hides the variable from the writes in its scope. One in `function` hides it from all outside.
  std::optional<std::size_t> hidden;
  bool isLocal = false;
  bool isWrittenAround = false;
  for (const NameWrite& write : writes->second) {
    const FunctionBody owner = functionAround(write.declares ? scopes_[write.scope].begin : write.name);
    if (owner.begin == function.begin) {
      isLocal = isLocal || write.declares || program_.isIn(ProgramLanguage::Python);
    } else if (write.declares && !(hidden && holds(*hidden, write.name))) {
      if (!owner.holds(function.begin)) hidden = write.scope;
    } else if (!hidden || !holds(*hidden, write.name)) {
      if (function.holds(write.name)) return true;
      isWrittenAround = true;
    }
  }
  return isWrittenAround && !isLocal;
}

const ProgramMacro* ProgramNames::macro(std::string_view name, std::size_t use) const {
  const auto found = macros_.find(name);
  if (found == macros_.end()) return nullptr;
  const auto later = std::ranges::upper_bound(found->second, use, {}, &ProgramMacro::begin);
  return later == found->second.begin() ? &found->second.front() : &*std::prev(later);
}

}  // namespace fragstep::embedded
