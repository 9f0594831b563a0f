#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "core/frontends/spirv/reader/names.h"
#include "core/frontends/spirv/translate/context.h"
#include "core/ir/constant.h"
#include "core/support/error.h"
#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

std::optional<ir::Storage> storageOf(const Instruction& variable) {
  using enum spv::StorageClass;
  switch (static_cast<spv::StorageClass>(variable.at(0))) {
    case UniformConstant:
    case Uniform:
    case PushConstant:
    case StorageBuffer: return ir::Storage::Uniform;
    case Input: return ir::Storage::Input;
    case Output: return ir::Storage::Output;
    case Private: return ir::Storage::Global;
    default: return std::nullopt;
  }
}

std::string withoutCompilerPrefix(std::string name) {
  for (const std::string_view prefix : {"in.var.", "out.var.", "@"}) {
    if (name.starts_with(prefix)) name.erase(0, prefix.size());
  }
  return name;
}

}  // namespace

const Pointer& Context::global(Id id, const Instruction& user) {
  if (const auto known = globals_.find(id); known != globals_.end()) return known->second;
  const Instruction& definition = layout.definition(id, user);
  if (definition.op != Op::OpVariable || layout.indexOf(definition) >= layout.globals().size()) {
    user.fail(fmt::format("%{} is not a pointer that is known here", id));
  }
  Pointer pointer = makeGlobal(definition);
  return globals_[id] = std::move(pointer);
}

ir::Variable Context::describeGlobal(const Instruction& definition) {
  const Id id = definition.result;
  const std::optional<ir::Storage> storage = storageOf(definition);
  if (!storage)
    definition.fail(fmt::format("the storage class {} is not supported", nameIn(kStorageClassNames, definition.at(0))));
  const std::optional<Word> builtIn = layout.decoration(id, spv::Decoration::BuiltIn);
  const std::optional<Word> location = layout.decoration(id, spv::Decoration::Location);
  const Position& position = debug.positionOf(definition);
  ir::Variable variable{.name = withoutCompilerPrefix(layout.name(id)),
                        .type = pointee(definition.type, definition),
                        .storage = *storage,
                        .span = debug.listing() != nullptr ? position.line : Span{},
                        .builtIn = builtIn.has_value(),
                        .relaxed = isRelaxed(id),
                        .location = static_cast<int>(location.value_or(-1))};
  if (const auto declared = globalDeclarations_.find(id); declared != globalDeclarations_.end()) {
    const SourceVariable source = debug.variable(debug.instruction(declared->second));
    variable.span = source.line;
    if (variable.name.empty()) variable.name = source.name;
  }
  if (variable.name.empty() && builtIn) variable.name = "gl_" + nameIn(kBuiltInNames, *builtIn);
  return variable;
}

// glslang gives a cbuffer no name; dxc names it after its type, and slangc gathers loose uniforms in one block.
bool Context::isAnonymousBlock(const Instruction& definition, const ir::Variable& variable) const {
  if (!variable.type.isStruct()) return false;
  const Id structure = layout.find(definition.type)->at(1);
  if (variable.storage == ir::Storage::Output) {
    return variable.name.empty() && layout.memberDecoration(structure, 0, spv::Decoration::BuiltIn);  // gl_PerVertex.
  }
  if (variable.storage != ir::Storage::Uniform || layout.memberName(structure, 0).empty()) return false;
  return variable.name.empty() || variable.type.name() == "type." + variable.name || variable.name == "globalParams";
}

Pointer Context::makeGlobal(const Instruction& definition) {
  ir::Variable variable = describeGlobal(definition);
  const ir::Type type = variable.type;
  const std::optional<Word> builtIn = layout.decoration(definition.result, spv::Decoration::BuiltIn);
  if (builtIn == static_cast<Word>(spv::BuiltIn::HelperInvocation)) {
    return {ir::makeExpr(ir::Expr::Kind::IsHelper, ir::Type::scalar(ir::Scalar::Bool), {}), definition.result};
  }
  if (isAnonymousBlock(definition, variable)) {
    std::vector<ir::VariableId>& members = blockMembers_[definition.result] = {};
    const bool isOutput = variable.storage == ir::Storage::Output;
    for (const ir::Field& field : type.fields()) {
      members.push_back(addVariable({.name = field.name,
                                     .type = field.type,
                                     .storage = variable.storage,
                                     .span = variable.span,
                                     .builtIn = isOutput},
                                    definition));
      if (isOutput) module.initialisers.push_back(ir::makeDeclare(members.back(), std::nullopt));
    }
    return {{.type = type}, definition.result, &members};
  }

  if (variable.name.empty()) variable.name = fmt::format("_{}", definition.result);
  const Operation operation(definition, type, {}, false, [&](Id id) { return constant(id, definition); });
  std::optional<ir::Expr> value;
  if (definition.operands.size() > 1) value = operation.operand(1);
  if (builtIn && variable.storage == ir::Storage::Input) value = builtInValue(*builtIn, type);
  if (value) value = operation.fit(std::move(*value), type);
  const bool uniform = variable.storage == ir::Storage::Uniform;
  if (uniform && value) variable.knownValue = ir::evaluateConstant(*value, module).value_or(std::vector<Word>());
  const ir::VariableId id = addVariable(std::move(variable), definition);
  if (!uniform) module.initialisers.push_back(ir::makeDeclare(id, std::move(value)));
  return {ir::makeVariable(module, id), definition.result};
}

// A shader that is drawn alone lies at z = 0, which is a window depth of 0.5.
ir::Expr Context::depthAndW() {
  const ir::Type pair = ir::Type::vector(ir::Scalar::Float, 2);
  if (!module.rasterised) return ir::makeConstant(pair, {std::bit_cast<Word>(0.5f), std::bit_cast<Word>(1.0f)});
  if (depthAndW_ == ir::kNone) {
    depthAndW_ = addVariable(
        {.name = "gl_FragCoord.zw", .type = pair, .storage = ir::Storage::Input, .hidden = true, .builtIn = true},
        *entry.instruction);
    module.initialisers.push_back(ir::makeDeclare(depthAndW_, std::nullopt));
  }
  return ir::makeVariable(module, depthAndW_);
}

// Gives nothing for an input that the pipeline gives. In a shader that is drawn alone, any other built-in input gets
// its value from the scene, like the user's inputs.
std::optional<ir::Expr> Context::builtInValue(Word builtIn, const ir::Type& type) {
  if (roleOfBuiltIn(builtIn, type)) return std::nullopt;
  const ir::Type pair = ir::Type::vector(ir::Scalar::Float, 2);
  switch (static_cast<spv::BuiltIn>(builtIn)) {
    case spv::BuiltIn::FragCoord: {
      ir::Expr centre = ir::makeExpr(ir::Expr::Kind::PixelCentre, pair, {});
      if (layout.hasMode(entry, spv::ExecutionMode::PixelCenterInteger)) {
        centre = ir::makeIntrinsic(Intrinsic::Subtract, pair, ir::operandsOf(std::move(centre), ir::makeFloat(0.5f)));
      }
      return ir::makeExpr(ir::Expr::Kind::Construct, ir::Type::vector(ir::Scalar::Float, 4),
                          ir::operandsOf(std::move(centre), depthAndW()));
    }
    case spv::BuiltIn::FrontFacing: return ir::makeBool(true);
    case spv::BuiltIn::SamplePosition: return ir::makeConstant(pair, std::vector<Word>(2, std::bit_cast<Word>(0.5f)));
    case spv::BuiltIn::SampleMask: {
      if (!type.isArray() || !type.element().isScalar() || type.element().shape().scalar == ir::Scalar::Bool)
        return std::nullopt;
      ir::Expr mask = zeroOf(type);
      mask.words[0] = 1;
      return mask;
    }
    default: return module.rasterised || module.stage == ir::Stage::Vertex ? std::optional(zeroOf(type)) : std::nullopt;
  }
}

void Context::declareInterface() {
  int refused = 0;
  for (const Instruction& instruction : layout.globals()) {
    try {
      if (instruction.op == Op::OpVariable && storageOf(instruction) == ir::Storage::Uniform)
        global(instruction.result, instruction);
      if (instruction.type != 0 && layout.decoration(instruction.result, spv::Decoration::SpecId))
        constant(instruction.result, instruction);
    } catch (const InputError&) {
      // The error is raised again if the entry point uses the variable.
      if (++refused == limits::kErrors) break;
    }
  }
  for (const Id id : entry.variables) {
    const Instruction& definition = layout.definition(id, *entry.instruction);
    if (definition.op != Op::OpVariable || storageOf(definition) != ir::Storage::Uniform)
      global(id, *entry.instruction);
  }
  if (module.stage == ir::Stage::Fragment) collectOutputs();
}

void Context::collectOutputs() {
  std::vector<std::tuple<Word, Word, ir::VariableId>> found;
  for (const auto& [id, pointer] : globals_) {
    if (pointer.place.kind != ir::Expr::Kind::Variable) continue;
    const ir::Variable& variable = module.variables[pointer.place.id];
    if (variable.storage != ir::Storage::Output || variable.builtIn) continue;
    found.emplace_back(variable.location, layout.decoration(id, spv::Decoration::Index).value_or(0), pointer.place.id);
  }
  std::ranges::sort(found);
  for (const auto& [location, index, id] : found) {
    const ir::Variable& variable = module.variables[id];
    ir::addColourOutputs(module, variable.name, ir::makeVariable(module, id), std::max(variable.location, 0),
                         static_cast<int>(index));
  }
  for (const auto& [id, pointer] : globals_) {
    const bool isDepth = layout.decoration(id, spv::Decoration::BuiltIn) == static_cast<Word>(spv::BuiltIn::FragDepth);
    if (!isDepth || pointer.place.kind != ir::Expr::Kind::Variable) continue;
    if (pointer.place.type != ir::Type::scalar(ir::Scalar::Float)) continue;
    module.outputs.push_back({module.variables[pointer.place.id].name, pointer.place, ir::Output::Role::Depth});
  }
}

}  // namespace fragstep::spirv
