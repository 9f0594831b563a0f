#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/frontends/spirv/translate/function.h"

namespace fragstep::spirv {

void FunctionTranslator::declareFunction() {
  const Instruction& head = *code_.head;
  const bool isEntry = head.result == context_.entry.function;
  const bool listed = context_.debug.listing() != nullptr;
  std::string name = listed ? context_.nameOf(head.result) : sourceFunctionName(layout_.name(head.result));
  id_ = static_cast<ir::FunctionId>(module_.functions.size());
  context_.functions[head.result] = id_;
  for (const BasicBlock& block : code_.blocks) {
    for (const Instruction& instruction : block.body) {
      hidden_ |= isEntry && !listed && instruction.op == Op::OpFunctionCall &&
                 isWrappedEntryName(layout_.name(instruction.at(0)));
      const Position& position = context_.debug.positionOf(instruction);
      if (!position.scoped || position.function == 0 || position.call != ir::kNone) continue;
      if (context_.functions.try_emplace(position.function, id_).second && name.empty()) {
        name = sourceFunctionName(context_.debug.instruction(position.function).name());
      }
    }
  }
  if (name.empty()) name = isEntry ? context_.entry.name : fmt::format("_{}", head.result);
  if (hidden_) name = "[entry point]";
  if (isEntry && !code_.parameters.empty()) head.fail("an entry point can have no parameters");
  if (isEntry) module_.entry = id_;

  const ir::Type returnType = context_.type(head.type, head);
  ir::Function& function = module_.functions.emplace_back();
  function = {.name = name, .returnType = returnType, .span = hidden_ ? Span{} : extent(), .hidden = hidden_};
  if (!returnType.isVoid()) {
    function.result = context_.addVariable(
        {.name = fmt::format("[{}].result", name), .type = returnType, .storage = ir::Storage::Result, .function = id_},
        head);
  }
  std::vector<std::string> spelled;
  for (const Instruction* parameter : code_.parameters) {
    declareParameter(*parameter);
    const ir::Variable& variable = module_.variables[function.parameters.back()];
    constexpr std::array<std::string_view, 3> kQualifiers{"", "out ", "inout "};
    spelled.push_back(fmt::format("{}{} {}", kQualifiers[static_cast<std::size_t>(variable.direction)],
                                  context_.spell(variable.type), variable.name));
  }
  function.declaration = fmt::format("{} {}({})", context_.spell(returnType), name, fmt::join(spelled, ", "));
}

Span FunctionTranslator::extent() const {
  Span lines;
  for (const BasicBlock& block : code_.blocks) {
    for (const Instruction& instruction : block.body) {
      const Position& position = context_.debug.positionOf(instruction);
      // An annotation's line may be left over from earlier code.
      if (position.ownLine && position.call == ir::kNone && !layout_.isAnnotation(instruction))
        lines = cover(lines, position.line);
      if (position.scoped && position.call == ir::kNone && !lines.valid())
        lines = context_.debug.functionExtent(position.function);
    }
  }
  const Position& head = context_.debug.positionOf(*code_.head);
  return head.ownLine ? cover(lines, head.line) : lines;
}

void FunctionTranslator::nameAfterSource(ir::Variable& variable, Id id) {
  variable.name = context_.nameOf(id);
  variable.function = id_;
  variable.relaxed = context_.isRelaxed(id);
  if (context_.debug.listing() != nullptr) {
    variable.span = context_.debug.positionOf(*layout_.find(id)).line;
    variable.hidden = false;
    return;
  }
  const bool parameter = variable.storage == ir::Storage::Parameter;
  if (const auto declared = declaredAs_.find(id); declared != declaredAs_.end()) {
    const SourceVariable source = context_.debug.variable(context_.debug.instruction(declared->second));
    context_.shownLocals.insert(declared->second);
    variable.name = source.name;
    variable.span = source.line;
    variable.scope = source.scope;
    variable.hidden = hidden_ || source.name.empty() || (!parameter && isArgumentTemporary(source.name));
  } else {
    variable.hidden =
        hidden_ || (parameter ? variable.name.empty() : declaresLocals_ || isCompilerTemporary(variable.name));
  }
  if (variable.name.empty()) variable.name = fmt::format("_{}", id);
}

void FunctionTranslator::declareParameter(const Instruction& parameter) {
  const bool byPointer = context_.isPointerType(parameter.type);
  ir::Variable variable{
      .type = byPointer ? context_.pointee(parameter.type, parameter) : context_.valueType(parameter.type, parameter),
      .storage = ir::Storage::Parameter,
      .direction = byPointer ? uses_.directionOf(parameter.result) : ir::Direction::In};
  nameAfterSource(variable, parameter.result);
  const ir::VariableId id = context_.addVariable(std::move(variable), parameter);
  module_.functions[id_].parameters.push_back(id);
  if (byPointer) {
    pointers_[parameter.result] = {ir::makeVariable(module_, id), parameter.result};
  } else {
    values_[parameter.result] = ir::makeVariable(module_, id);
  }
}

// SPIR-V's variables last for the whole call. Some compilers put a DebugDeclare at the first use, inside a loop that
// needs the value kept, so only the debug scope says where a variable is shown.
void FunctionTranslator::declareLocal(const Instruction& definition) {
  ir::Variable variable{.type = context_.pointee(definition.type, definition)};
  nameAfterSource(variable, definition.result);
  const Mentions& mentions = mentions_.at(definition.result);
  if (context_.debug.listing() == nullptr) {
    const Span function = module_.functions[id_].span;
    if (!variable.scope.valid() && mentions.lines.valid() && function.contains(mentions.lines)) {
      variable.scope = {function.file, mentions.lines.begin, function.end};
    } else if (variable.scope.valid()) {
      variable.scope = cover(variable.scope, mentions.lines);
    }
  }
  const ir::Type type = variable.type;
  const ir::VariableId id = context_.addVariable(std::move(variable), definition);
  pointers_[definition.result] = {ir::makeVariable(module_, id), definition.result};
  if (definition.operands.size() > 1) {
    written_.insert(definition.result);
    const Operation initial = operation(definition, type);
    emit(ir::makeDeclare(id, initial.fit(initial.operand(1), type), context_.line));
  } else if (mentions.firstStore == cfg::kNoNode) {
    prologue_.push_back(ir::makeDeclare(id, std::nullopt));
  }
}

}  // namespace fragstep::spirv
