#include <fmt/format.h>

#include <utility>

#include "core/bytecode/generator.h"
#include "core/ir/build.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::bytecode {

Generator::Generator(std::shared_ptr<const ir::Module> module) : module_(*module), isCalled_(module->functions.size()) {
  program_.variables = module->variables;
  program_.stage = module->stage;
  program_.functionStarts.assign(module->functions.size(), ir::kNone);
  program_.module = std::move(module);
}

Program Generator::run() && {
  checkSize();
  layOutUniforms();
  layOutInputs();
  generate(module_.initialisers);
  if (module_.entry != ir::kNone) {
    const ir::Function& entry = module_.functions[module_.entry];
    call({.kind = ir::Expr::Kind::Call, .id = module_.entry, .type = entry.returnType}, false);
  }
  generateOutputs();
  emit(Op::Epilogue);

  // Generating a function can add to the list.
  for (std::size_t next = 0; next < called_.size();) generateFunction(called_[next++]);
  checkSize();
  program_.uniformOffsets.resize(program_.variables.size(), ir::kNone);
  return std::move(program_);
}

Instruction& Generator::emit(Op op, Span span, std::int64_t operand) {
  return program_.code.emplace_back(Instruction{.op = op, .operand = static_cast<std::int32_t>(operand), .span = span});
}

void Generator::layOutInputs() {
  const auto add = [&](const ir::Input& input) {
    program_.inputs.push_back({input, program_.inputSlots});
    program_.inputSlots += input.type.slots();
    return static_cast<std::uint32_t>(program_.inputs.size() - 1);
  };
  inputOf_.assign(module_.variables.size(), ir::kNone);
  for (const ir::Input& input : module_.inputs) inputOf_[input.variable] = add(input);
  if (module_.stage != ir::Stage::Fragment) return;
  centreInput_ =
      add({.role = ir::Input::Role::PixelCentre, .name = "$centre", .type = ir::Type::vector(ir::Scalar::Float, 2)});
}

void Generator::generateOutputs() {
  for (const ir::Output& output : module_.outputs) generateOutput(output);
  if (module_.stage == ir::Stage::Fragment && program_.pictureOutput == ir::kNone) {
    generateOutput({"$blank", ir::makeConstant(ir::Type::vector(ir::Scalar::Float, 4), {0, 0, 0, 0}),
                    ir::Output::Role::Colour, 0});
  }
}

void Generator::generateOutput(const ir::Output& output) {
  const auto index = static_cast<std::uint32_t>(program_.outputs.size());
  if (output.role == ir::Output::Role::Colour && program_.pictureOutput == ir::kNone) program_.pictureOutput = index;
  const auto firstPc = static_cast<std::uint32_t>(program_.code.size());
  push(output.value);
  const auto lastPc = static_cast<std::uint32_t>(program_.code.size());
  emitWith(Op::Output, {}, program_.outputs,
           Output{output.name, output.value.type, output.role, firstPc, lastPc, output.location, output.blendSource,
                  output.everyTarget});
}

void Generator::layOutUniforms() {
  program_.uniformOffsets.assign(module_.variables.size(), ir::kNone);
  for (ir::VariableId id = 0; id < module_.variables.size(); ++id) {
    if (module_.variables[id].storage != ir::Storage::Uniform) continue;
    program_.uniformOffsets[id] = program_.uniformSlots;
    program_.uniformSlots += module_.variables[id].type.slots();
    traceVariable(id, false);
  }
}

void Generator::checkSize() const {
  std::uint64_t slots = 0;
  for (const ir::Variable& variable : program_.variables) {
    slots += variable.type.slots();
    if (slots <= limits::kProgramSlots) continue;
    throw InputError(
        module_.sources.place(variable.span),
        fmt::format("the shader's variables hold more than the limit of {} scalars", limits::kProgramSlots));
  }
}

void Generator::generateFunction(ir::FunctionId id) {
  const ir::Function& function = module_.functions[id];
  function_ = id;
  program_.functionStarts[id] = static_cast<std::uint32_t>(program_.code.size());
  // A path without a return then gives an unset zero, not an earlier call's result.
  if (function.result != ir::kNone) emit(Op::Clear, {}, function.result);
  generate(function.body);
  emit(Op::EndFunction);
}

ir::VariableId Generator::addTemporary(const ir::Type& type) {
  const auto id = static_cast<ir::VariableId>(program_.variables.size());
  program_.variables.push_back(
      {.name = fmt::format("${}", id - module_.variables.size()), .type = type, .function = function_, .hidden = true});
  return id;
}

std::shared_ptr<const Program> generate(std::shared_ptr<const ir::Module> module) {
  return std::make_shared<const Program>(Generator(std::move(module)).run());
}

}  // namespace fragstep::bytecode
