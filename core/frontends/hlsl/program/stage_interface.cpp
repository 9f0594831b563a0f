#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/frontends/hlsl/context/hlsl_limits.h"
#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/expressions/expressions.h"
#include "core/frontends/hlsl/program/declarations.h"
#include "core/frontends/hlsl/program/entry_point.h"
#include "core/frontends/hlsl/program/semantics.h"

namespace fragstep::hlsl {
namespace {

using Meaning = StageValue::Meaning;
using Use = SemanticUse::Kind;

// A parameter or the result of the entry point, or a part of one.
struct StagePart {
  std::string name;
  ir::Type type;
  Span span;
  Packing packing = Packing::Unsaid;
  std::optional<Semantic> semantic;
  int shift = 0;  // Added to the indices of the semantics inside an element of an array of structs.
  ir::Interpolation interpolation = ir::Interpolation::Smooth;
  int location = -1;    // From [[vk::location]].
  int blendSource = 0;  // From [[vk::index]].
};

// How many consecutive semantics a value takes.
int registersOf(const Context& context, const ir::Type& type, Packing packing) {
  if (type.isArray()) return static_cast<int>(type.length()) * registersOf(context, type.element(), packing);
  if (const Record* record = context.recordOf(type)) {
    int sum = 0;
    for (std::size_t index = 0; index < record->fields.size(); ++index)
      sum += registersOf(context, type.fields()[index].type, record->fields[index].packing);
    return sum;
  }
  const Numeric numeric = Numeric::of(type);
  return !numeric.isMatrix() ? 1 : packing == Packing::RowMajor ? numeric.rows : numeric.columns;
}

std::optional<int> numberInAttribute(Context& context, const syntax::Declaration& declaration, std::string_view name) {
  const syntax::Attribute* attribute = findAttribute(declaration.attributes, name);
  if (attribute == nullptr || attribute->arguments.size() != 1) return std::nullopt;
  const Value argument = checkExpression(context, *attribute->arguments.front());
  const std::optional<std::int64_t> number = requireConstantInteger(context, argument, "an attribute's argument");
  if (number && *number >= 0 && *number < std::int64_t{limits::kStageValues}) return static_cast<int>(*number);
  if (number) context.error(argument.span(), "this must be from 0 to {}", limits::kStageValues - 1);
  return std::nullopt;
}

// A semantic on a struct overrides those of its members.
void applyDeclaration(Context& context, StagePart& part, const syntax::Declaration& declaration,
                      const syntax::Declarator& declarator) {
  part.span = declarator.name.span;
  part.location = numberInAttribute(context, declaration, "location").value_or(part.location);
  part.blendSource = std::min(numberInAttribute(context, declaration, "index").value_or(0), 1);
  if (!part.semantic && !declarator.semantic.text.empty()) {
    part.semantic = Semantic::read(declarator.semantic.text);
    part.semantic->index += part.shift;
  }
  if (part.interpolation != ir::Interpolation::Smooth) return;
  if (declaration.type.modifiers.has(syntax::Modifier::NoPerspective))
    part.interpolation = ir::Interpolation::NoPerspective;
  if (declaration.type.modifiers.has(syntax::Modifier::NoInterpolation)) part.interpolation = ir::Interpolation::Flat;
}

std::vector<StagePart> partsOf(Context& context, const StagePart& whole) {
  const Record* record = context.recordOf(whole.type);
  const std::size_t count = record != nullptr ? record->fields.size() : whole.type.length();
  std::vector<StagePart> parts(count, whole);
  int registers = 0;
  int locations = 0;
  for (std::size_t index = 0; index < count; ++index) {
    StagePart& part = parts[index];
    if (part.semantic) part.semantic->index += registers;
    if (part.location >= 0) part.location += locations;
    if (record != nullptr) {
      const ir::Field& field = whole.type.fields()[index];
      part.name = whole.name.empty() ? field.name : fmt::format("{}.{}", whole.name, field.name);
      part.type = field.type;
      part.packing = record->fields[index].packing;
      applyDeclaration(context, part, *record->fields[index].declaration, *record->fields[index].declarator);
    } else {
      part.name = fmt::format("{}[{}]", whole.name, index);
      part.type = whole.type.element();
      part.shift += registers;
    }
    registers += registersOf(context, part.type, part.packing);
    locations += static_cast<int>(ir::locationsOf(part.type));
  }
  return parts;
}

// Marks the slots of `variable` that a function's text mentions.
class MentionFinder {
 public:
  MentionFinder(ir::VariableId variable, std::uint32_t slots) : variable_(variable), mentioned_(slots) {}

  void search(const ir::Block& block) {
    for (const ir::Stmt& stmt : block) {
      if (stmt.value) search(*stmt.value);
      search(stmt.body);
      search(stmt.other);
    }
  }

  bool mentions(std::uint32_t slot) const { return mentioned_[slot]; }

 private:
  void search(const ir::Expr& expr) {
    const ir::Expr* root = &expr;
    std::uint32_t first = 0;
    for (; root->kind == ir::Expr::Kind::Field; root = root->operands.data())
      first += root->operands[0].type.fieldOffset(root->id);
    if (root->kind == ir::Expr::Kind::Variable && root->id == variable_)
      std::fill_n(mentioned_.begin() + first, expr.type.slots(), true);
    for (const ir::Expr& operand : root->operands) search(operand);
  }

  ir::VariableId variable_;
  std::vector<bool> mentioned_;
};

class Connector {
 public:
  Connector(Context& context, ir::FunctionId id)
      : context_(context),
        id_(id),
        facts_(context.declared.functions[id]),
        hasSystemPosition_(givesSemantic(context, id, "sv_position")) {}

  void run() {
    const ir::Type returned = context_.module.functions[id_].returnType;
    std::uint64_t slots = context_.weightOf(returned);
    for (const ParameterFacts& parameter : facts_.parameters) slots += context_.weightOf(parameter.type);
    const syntax::Declarator& head = facts_.node->declarators.front();
    if (slots > limits::kStageValues)
      return context_.error(head.name.span,
                            "the entry point's inputs and outputs hold more than {} numbers, which is the limit",
                            limits::kStageValues);

    context_.module.earlyFragmentTests = findAttribute(facts_.node->attributes, "earlydepthstencil") != nullptr;
    ir::Expr call = ir::makeExpr(ir::Expr::Kind::Call, returned, {});
    call.id = id_;
    for (std::size_t index = 0; index < facts_.parameters.size(); ++index) call.operands.push_back(argumentFor(index));
    if (!returned.isVoid()) {
      StagePart result{.name = returned.isStruct() ? "" : std::string(head.semantic.text),
                       .type = returned,
                       .packing = facts_.resultPacking};
      applyDeclaration(context_, result, *facts_.node, head);
      const ir::Expr kept = addResult(context_, "result", returned, head.name.span);
      write(result, kept);
      call = ir::makeAssign(kept, std::move(call));
    }
    setEntry(context_, Maker{}.sequence(std::move(before_), std::move(call)));
  }

 private:
  ir::Expr argumentFor(std::size_t index) {
    const ParameterFacts& parameter = facts_.parameters[index];
    const syntax::Declaration& node = *facts_.node->members[index];
    const syntax::Name& name = node.declarators.front().name;
    if (node.type.modifiers.has(syntax::Modifier::Uniform) || parameter.type.holdsOpaque()) {
      ir::Variable uniform{
          .name = std::string(name.text), .type = parameter.type, .storage = ir::Storage::Uniform, .span = name.span};
      if (parameter.direction != ir::Direction::In)
        context_.report(name.span, "an entry point cannot give a texture or a sampler");
      if (parameter.fallback && parameter.fallback->kind == ir::Expr::Kind::Constant)
        uniform.knownValue = parameter.fallback->words;
      return ir::makeVariable(context_.module, context_.addVariable(std::move(uniform)), name.span);
    }
    StagePart part{.name = std::string(name.text), .type = parameter.type, .packing = parameter.packing};
    applyDeclaration(context_, part, node, node.declarators.front());
    const ir::Function& function = context_.module.functions[id_];
    MentionFinder mentions(function.parameters[index], part.type.slots());
    mentions.search(function.body);
    if (parameter.direction == ir::Direction::In) return read(part, mentions, 0);
    ir::Expr kept = addResult(context_, part.name, part.type, part.span);
    if (parameter.direction == ir::Direction::InOut) before_.push_back(ir::makeAssign(kept, read(part, mentions, 0)));
    write(part, kept);
    return kept;
  }

  // Reports a part whose semantic is missing, taken already, or not for this stage.
  std::optional<SemanticUse> useOf(const StagePart& part, bool isOutput) {
    const std::string_view stage = context_.module.stage == ir::Stage::Vertex ? "vertex" : "pixel";
    if (!part.semantic) {
      const std::string_view example = !isOutput ? "TEXCOORD0" : stage == "pixel" ? "SV_Target" : "SV_Position";
      context_.error(part.span, "{} needs a semantic, such as ': {}'",
                     part.name.empty() ? "the entry point's result" : fmt::format("'{}'", part.name), example);
      return std::nullopt;
    }
    const SemanticUse use = useOfSemantic(*part.semantic, context_.module.stage, isOutput, hasSystemPosition_);
    const std::string text = part.semantic->text();
    if (use.kind == Use::Refused) {
      context_.error(part.span, "the semantic {} is not supported", text);
    } else if (use.kind == Use::Invalid || !innermostElement(part.type).isNumeric()) {
      context_.error(part.span, "{} cannot be an {} of a {} shader", text, isOutput ? "output" : "input", stage);
    } else if (claim(part, isOutput)) {
      return use;
    }
    return std::nullopt;
  }

  // Two inputs of one type may share a semantic.
  bool claim(const StagePart& part, bool isOutput) {
    Semantic semantic = *part.semantic;
    for (int left = registersOf(context_, part.type, part.packing); left > 0; --left, ++semantic.index) {
      const auto [earlier, isNew] = claimed_.try_emplace({isOutput, semantic.text()}, part.type);
      if (isNew || (!isOutput && identical(earlier->second, part.type))) continue;
      context_.error(part.span, "another {} already has the semantic {}", isOutput ? "output" : "input",
                     semantic.text());
      return false;
    }
    return true;
  }

  StageValue valueOf(const StagePart& part, Meaning meaning, bool isOutput) const {
    const bool isVarying = meaning == Meaning::User && isOutput == (context_.module.stage == ir::Stage::Vertex);
    const bool isFloat = innermostElement(part.type).shape().scalar == ir::Scalar::Float;
    return {.meaning = meaning,
            .name = part.name,
            .type = part.type,
            .span = part.span,
            .location = isVarying ? part.location : -1,
            .semantic = part.semantic->text(),
            .interpolation = isFloat ? part.interpolation : ir::Interpolation::Flat};
  }

  ir::Expr read(const StagePart& part, const MentionFinder& mentions, std::uint32_t firstSlot) {
    const Maker make{part.span};
    if (part.type.isStruct() || part.type.isArray()) {
      std::vector<ir::Expr> values;
      for (const StagePart& inner : partsOf(context_, part)) {
        values.push_back(read(inner, mentions, firstSlot));
        firstSlot += inner.type.slots();
      }
      return make.construct(part.type, std::move(values));
    }
    const std::optional<SemanticUse> use = useOf(part, false);
    if (!use || use->kind == Use::Zero) return make.zero(part.type);
    StageValue input = valueOf(part, use->meaning, false);
    if (use->meaning != Meaning::User)
      input.type = numbers(use->meaning == Meaning::FrontFacing ? ir::Scalar::Bool : ir::Scalar::Uint);
    const std::size_t earlier = context_.module.inputs.size();
    Value value{use->kind == Use::One ? make.real(1) : readInput(context_, input)};
    if (context_.module.inputs.size() > earlier) {
      for (ir::Port& port : context_.module.inputs.back().ports) port.used = mentions.mentions(firstSlot);
    }
    if (use->kind == Use::FaceSign) value.expr = make.choose(std::move(value.expr), make.real(1), make.real(-1));
    if (use->kind == Use::PixelIndex)
      value.expr = make.apply(Intrinsic::Floor, numbers(ir::Scalar::Float, 4), std::move(value.expr));
    return cast(context_, std::move(value), part.type, part.span).expr;
  }

  void write(const StagePart& part, const ir::Expr& value) {
    if (part.type.isStruct() || part.type.isArray()) {
      std::uint32_t index = 0;
      for (const StagePart& inner : partsOf(context_, part)) {
        write(inner, part.type.isStruct() ? ir::makeField(value, index)
                                          : ir::makeIndex(value, ir::makeInt(static_cast<int>(index))));
        ++index;
      }
      return;
    }
    const std::optional<SemanticUse> use = useOf(part, true);
    if (!use || use->kind == Use::Ignored) return;
    if (use->kind == Use::Target) return writeTargets(part, value);
    StageValue output = valueOf(part, use->meaning, true);
    Value converted{value};
    if (use->meaning != Meaning::User) {
      const bool isSingle = use->meaning == Meaning::Depth || use->meaning == Meaning::PointSize;
      output.type = numbers(ir::Scalar::Float, isSingle ? 1
                                               : use->meaning == Meaning::PositionWithW
                                                   ? 4
                                                   : std::min(converted.numeric().count(), 4));
      converted.expr.span = part.span;
      if (!coerce(context_, converted, output.type, output.semantic)) return;
    }
    writeOutput(context_, output, converted.expr);
  }

  // A matrix fills a target with each column, or if `row_major` with each row.
  void writeTargets(const StagePart& part, const ir::Expr& value) {
    const Numeric numeric = Numeric::of(part.type);
    const int targets = registersOf(context_, part.type, part.packing);
    const bool byColumn = numeric.isMatrix() && part.packing != Packing::RowMajor;
    const int size = numeric.count() / targets;
    for (int target = 0; target < targets; ++target) {
      std::vector<ir::Word> slots;
      for (int index = 0; index < size; ++index)
        slots.push_back(static_cast<ir::Word>(byColumn ? index * targets + target : target * size + index));
      StageValue output{.name = targets == 1 ? part.name : fmt::format("{}[{}]", part.name, target),
                        .type = numeric.singleOrVector(size).type(),
                        .span = part.span};
      output.location = (part.location >= 0 ? part.location : part.semantic->index) + target;
      output.blendSource = part.blendSource;
      writeOutput(context_, output, numeric.isMatrix() ? Maker{part.span}.pick(value, slots, output.type) : value);
    }
  }

  Context& context_;
  ir::FunctionId id_;
  const FunctionFacts& facts_;
  bool hasSystemPosition_;
  std::map<std::pair<bool, std::string>, ir::Type> claimed_;
  std::vector<ir::Expr> before_;  // Fills the `inout` arguments.
};

}  // namespace

void connectEntryPoint(Context& context, ir::FunctionId id) { Connector(context, id).run(); }

}  // namespace fragstep::hlsl
