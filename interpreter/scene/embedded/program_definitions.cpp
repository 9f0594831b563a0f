#include "interpreter/scene/embedded/program_names.h"

// The functions, members and table entries that a program defines once.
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
