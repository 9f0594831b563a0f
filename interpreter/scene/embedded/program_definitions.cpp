#include "core/support/limits.h"
#include "interpreter/scene/embedded/program_names.h"

// The functions, members and table entries that a program defines.
namespace fragstep::embedded {

void ProgramNames::noteDefinitionAt(std::size_t at) {
  const ProgramToken& token = program_[at];
  if (token.isWord()) {
    if (token.isAny({"class", "struct", "namespace"})) classes_.insert(program_[at + 1].text);
    noteFunctionAt(at);
  } else if (token.is(".") && program_[at + 2].isAny({"=", "+=", "-=", "*=", "/=", "++", "--"})) {
    writtenMembers_[{program_[at - 1].text, program_[at + 1].text}].push_back(at + 2);
    if (program_[at - 1].is("ShaderChunk")) writtenKeys_[program_[at + 1].text].push_back(at + 2);
  } else if (token.is("[") && program_[at + 1].isString() && program_[at + 3].isAny({"=", "+="})) {
    writtenKeys_[program_[at + 1].text].push_back(at + 3);
  }
}

void ProgramNames::noteFunctionAt(std::size_t name) {
  const bool isAssigned = program_[name + 1].is("=");
  if (!isAssigned && !program_[name + 1].is("(")) return;
  const std::size_t parameters = name + (isAssigned ? 2 : 1);
  std::size_t body = program_.after(parameters);
  const bool hasResultType = program_[body].isAny({":", "->"}) && program_[body + 2].isAny({"{", "=>", ":"});
  if (hasResultType) body += 2;
  const ProgramToken& before = program_[name - 1];
  const bool isTyped = program_.isIn(ProgramLanguage::Cpp) && (before.isWord() || before.is("*"));
  const bool isDefinition = isAssigned ? program_[body].is("=>") && !before.is(".")
                                       : before.isAny({"function", "def"}) || (isTyped && program_[body].is("{"));
  if (!isDefinition) return;
  if (program_[body].isAny({"=>", ":"})) ++body;
  const bool isExpression = isAssigned && !program_[body].is("{");
  if (!isExpression && (program_[body].is("{") || program_[body].isString())) ++body;
  std::optional<ProgramFunction>& function = functions_[program_[name].text].emplace_back();
  if (isExpression || program_[body].is("return")) function = {parameters, body + (isExpression ? 0 : 1)};
}

std::optional<ProgramFunction> ProgramNames::function(std::string_view name) const {
  const auto found = functions_.find(name);
  if (found == functions_.end() || found->second.size() != 1 || !found->second.front()) return std::nullopt;
  const std::size_t ownWrites = program_[found->second.front()->parameters - 1].is("=") ? 1 : 0;
  const auto writes = writes_.find(name);
  return writes == writes_.end() || writes->second.size() == ownWrites ? found->second.front() : std::nullopt;
}

std::optional<FunctionBody> ProgramNames::asFunction(const Scope& scope) const {
  constexpr std::size_t kLongestResultType = 5;  // Tokens between the parameters and the body.
  if (!scope.isBlock) return std::nullopt;
  FunctionBody body{{scope.begin, std::min(scope.end, program_.size())}, {}, {}};
  std::size_t open = scope.begin;
  if (program_.isIn(ProgramLanguage::Lua)) {
    if (!program_[scope.begin - 1].is("function")) return std::nullopt;
    while (program_[open].isWord() || program_[open].isAny({".", ":"})) ++open;
    body.begin = std::min(program_.after(open), body.end);
  } else if (program_[scope.begin - 2].is("=>") && program_[scope.begin - 3].isWord() &&
             !program_[scope.begin - 4].is(":")) {
    open = scope.begin - 3;
  } else {
    std::size_t close = scope.begin - 2;
    const auto mayFollowParameters = [](const ProgramToken& token) {
      return token.isAny({"=>", "->", ":", "::"}) || (token.isWord() && !token.isAny({"else", "do", "try"}));
    };
    while (scope.begin - close <= kLongestResultType && mayFollowParameters(program_[close])) --close;
    if (!program_[close].is(")")) return std::nullopt;
    open = program_[close].partner;
    const bool isControl = program_.isIn(ProgramLanguage::Python)
                               ? !program_[open - 2].is("def")
                               : program_[open - 1].isAny({"if", "for", "while", "switch", "catch", "constexpr"});
    if (isControl) return std::nullopt;
  }
  body.parameters = open;
  const std::size_t before = open - (program_[open - 1].is("function") ? 2 : 1);
  const std::size_t name = program_[before].is("=") ? before - 1 : before;
  if (program_[name].isWord() && (name != before || before == open - 1)) body.name = name;
  return body;
}

FunctionBody ProgramNames::functionAround(std::size_t token) const {
  std::size_t scope = scopeOf_[std::min(token, program_.size())];
  for (int step = 0; scope != 0 && step < limits::kNesting; scope = scopes_[scope].parent, ++step) {
    if (const std::optional<FunctionBody> body = asFunction(scopes_[scope])) return *body;
  }
  return {{0, program_.size()}, {}, {}};
}

std::optional<std::size_t> ProgramNames::memberValue(std::string_view object, std::string_view member) const {
  const auto writes = writes_.find(member);
  if (const auto assigned = writtenMembers_.find({object, member}); assigned != writtenMembers_.end()) {
    const std::size_t mark = assigned->second.front();
    const bool isOnly = assigned->second.size() == 1 && writes == writes_.end() && program_[mark].is("=");
    return isOnly ? std::optional(mark + 1) : std::nullopt;
  }
  if (!classes_.contains(object) || writes == writes_.end() || writes->second.size() != 1) return std::nullopt;
  const NameWrite& write = writes->second.front();
  return write.kind == NameWrite::Kind::Assigns && write.scope != 0 ? std::optional(write.value) : std::nullopt;
}

std::optional<std::size_t> ProgramNames::keyedValue(std::string_view key) const {
  const auto found = writtenKeys_.find(key);
  if (found == writtenKeys_.end() || found->second.size() != 1) return std::nullopt;
  return program_[found->second.front()].is("=") ? std::optional(found->second.front() + 1) : std::nullopt;
}

}  // namespace fragstep::embedded
