#include "core/frontends/spirv/translate/context.h"

#include <fmt/format.h>

#include <utility>

#include "core/support/limits.h"

namespace fragstep::spirv {

Context::Context(const Layout& source, const ImportOptions& options, CompileResult& result)
    : layout(source),
      module(result.module),
      diagnostics(result.diagnostics),
      entry(source.entryPoint(options.stage, options.entry)),
      debug(source, options, result.module.sources) {
  module.origin =
      layout.hasMode(entry, spv::ExecutionMode::OriginLowerLeft) ? ir::Origin::BottomLeft : ir::Origin::TopLeft;
  module.stage = options.stage;
  module.rasterised = options.rasterised;
  module.clipSpace = options.clipSpace;
  module.earlyFragmentTests = layout.hasMode(entry, spv::ExecutionMode::EarlyFragmentTests);
  findSizingConstants();
  if (debug.listing() != nullptr) return;
  for (const Instruction& instruction : layout.globals()) {
    const DebugInstruction declaration(layout, &instruction);
    if (declaration.op == DebugOp::GlobalVariable) globalDeclarations_.emplace(declaration[7], declaration.id);
  }
}

Context::Descent::Descent(Context& context, const Instruction& definition) : context_(context) {
  if (context.depth_ >= limits::kNesting) {
    definition.fail(fmt::format("the definition refers to itself, or nests past the limit of {}", limits::kNesting));
  }
  ++context.depth_;
}

ir::VariableId Context::addVariable(ir::Variable variable, const Instruction& user) {
  if (variable.type.isVoid()) user.fail("a value has the type void");
  if (variable.type.slots() > limits::kProgramSlots - slots_) {
    user.fail(
        fmt::format("the module's variables and values hold more than the limit of {} scalars", limits::kProgramSlots));
  }
  slots_ += variable.type.slots();
  return ir::addVariable(module, std::move(variable));
}

void Context::spend(std::size_t scalars, const Instruction& user) {
  spent_ += scalars;
  if (spent_ > limits::kOperations)
    user.fail(fmt::format("the module is past the limit of {} operations", limits::kOperations));
}

std::string Context::nameOf(Id id) const {
  return debug.listing() != nullptr ? debug.listing()->variableName(id) : layout.name(id);
}

ir::FunctionId Context::frameOf(Id debugFunction) {
  const auto [known, isNew] =
      functions.try_emplace(debugFunction, static_cast<ir::FunctionId>(module.functions.size()));
  if (isNew) {
    const std::string name = sourceFunctionName(debug.instruction(debugFunction).name());
    module.functions.push_back({.name = name, .declaration = name + "()", .span = debug.functionExtent(debugFunction)});
  }
  return known->second;
}

void Context::declareLostVariables() {
  if (debug.listing() != nullptr) return;
  for (const Instruction& instruction : layout.globals()) {
    const DebugInstruction declaration(layout, &instruction);
    const bool local = declaration.op == DebugOp::LocalVariable;
    if (local ? shownLocals.contains(declaration.id) : declaration.op != DebugOp::GlobalVariable) continue;
    const SourceVariable source = debug.variable(declaration);
    const auto function = functions.find(source.function);
    const Instruction* storage = layout.find(declaration[7]);
    const bool lost = local ? function != functions.end() : storage == nullptr || layout.isAnnotation(*storage);
    const std::optional<ir::Type> type = debug.type(declaration[1]);
    if (!lost || !type || source.name.empty()) continue;
    addVariable({.name = source.name,
                 .type = *type,
                 .storage = local ? ir::Storage::Local : ir::Storage::Global,
                 .span = source.line,
                 .function = local ? function->second : ir::kNone,
                 .scope = source.scope,
                 .optimisedAway = true},
                instruction);
  }
}

}  // namespace fragstep::spirv
