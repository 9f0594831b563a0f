#include "core/frontends/wgsl/program/entry_points.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/wgsl/expressions/pointers.h"
#include "core/frontends/wgsl/program/stage_values.h"
#include "core/frontends/wgsl/syntax/words.h"
#include "core/ir/build.h"

namespace fragstep::wgsl {
namespace {

// A struct's members, or else the slot itself.
std::vector<Slot> partsOf(Context& context, const Slot& whole) {
  if (whole.type.isVoid() || whole.type.isError()) return {};
  if (!whole.type.isStruct()) return {whole};
  const Structure& structure = context.declarations.structures.at(whole.type.stored.name());
  const std::vector<ir::Field>& fields = whole.type.stored.fields();
  std::vector<Slot> parts;
  for (std::size_t i = 0; i < fields.size() && context.spend(1, whole.span); ++i) {
    parts.push_back({fmt::format("{}{}{}", whole.name, whole.name.empty() ? "" : ".", fields[i].name),
                     whole.type.field(i), structure.attributes[i], structure.memberNames[i]});
  }
  return parts;
}

// wgpu takes such an integer as flat, and many of its shaders say nothing.
void warnOfImpliedFlat(Context& context, Span span) {
  if (!context.impliedFlat.emplace(span.file, span.begin).second) return;
  context.diagnostics.warning(span, "browsers need '@interpolate(flat)' on an integer that passes between the stages");
}

// `side` is "input" or "output".
void checkSide(Context& context, std::span<const Slot> wholes, std::string_view stage, std::string_view side) {
  const std::string use = fmt::format("{}-{}", stage, side);
  std::set<std::string> taken;
  for (const Slot& whole : wholes) {
    for (const Slot& part : partsOf(context, whole)) {
      const AttributeValues& attributes = part.attributes;
      const BuiltInValue* builtIn = attributes.builtIn;
      if (attributes.failed) continue;
      if (builtIn == nullptr && !attributes.location) {
        context.error(part.span, "an entry point's {} needs '@location' or '@builtin'{}", side,
                      part.type.isStruct() ? ", so structs cannot be nested in it" : "");
        continue;
      }
      const std::string label = builtIn != nullptr ? fmt::format("@builtin({})", builtIn->name)
                                                   : fmt::format("@location({})", *attributes.location);
      if (builtIn != nullptr ? !isAmong(use, builtIn->uses) : stage == "compute") {
        context.error(part.span, "'{}' cannot be an {} of a {} shader", label, side, stage);
      } else if (!taken.insert(attributes.blendSource == 1 ? label + " again" : label).second) {
        context.error(part.span, "two {}s have '{}'", side, label);
      } else if (builtIn == nullptr && !attributes.interpolation && isAmong(use, "vertex-output fragment-input") &&
                 part.type.isNumeric() && isInteger(part.type.component())) {
        warnOfImpliedFlat(context, part.span);
      }
    }
  }
}

bool givesPosition(Context& context, const Slot& result) {
  return result.type.isError() || std::ranges::any_of(partsOf(context, result), [](const Slot& part) {
           return part.attributes.failed || part.attributes.builtIn == findBuiltInValue("position");
         });
}

void checkBindings(Context& context, const Declaration& declaration, const Usage& usage) {
  if (context.sharedBindings.empty()) return;
  const std::map<ir::VariableId, Accesses> reached = globalsReachedBy(context, usage, declaration.name.span);
  for (const auto& [group, binding] : context.sharedBindings) {
    std::vector<ir::VariableId> used = context.bindings.at({group, binding});
    if (!context.spend(used.size(), declaration.name.span)) return;
    std::erase_if(used, [&](ir::VariableId id) { return !reached.contains(id); });
    if (used.size() < 2) continue;
    const std::vector<ir::Variable>& variables = context.module.variables;
    context.error(variables[used[1]].span, "'{}' uses both '{}' and '{}', which share '@group({}) @binding({})'",
                  declaration.name.text, variables[used[0]].name, variables[used[1]].name, group, binding);
  }
}

StageValue stageValueOf(const Slot& part) {
  const AttributeValues& attributes = part.attributes;
  return {.meaning = attributes.builtIn != nullptr ? *attributes.builtIn->meaning : StageValue::Meaning::User,
          .name = part.name,
          .type = part.type.stored,
          .span = part.span,
          .location = static_cast<int>(attributes.location.value_or(-1)),
          .interpolation = attributes.interpolation.value_or(
              isInteger(part.type.component()) ? ir::Interpolation::Flat : ir::Interpolation::Smooth),
          .blendSource = static_cast<int>(attributes.blendSource.value_or(0))};
}

ir::Expr readPart(Context& context, const Slot& part) {
  const BuiltInValue* builtIn = part.attributes.builtIn;
  if (builtIn == nullptr || builtIn->meaning) {
    ir::Expr input = readInput(context, stageValueOf(part));
    // The pipeline gives 32 bits.
    return part.type.stored.isHalf()
               ? ir::makeIntrinsic(Intrinsic::Convert, part.type.stored, {std::move(input)}, part.span)
               : input;
  }
  if (builtIn->name.starts_with("subgroup"))
    context.error(part.span, "subgroup operations ('{}') are not supported", builtIn->name);
  // A pixel has one sample, and a draw one view.
  return ir::makeConstant(part.type.stored, {builtIn->name == "sample_mask" ? 1U : 0U}, part.span);
}

ir::Stmt discardUnlessCovered(const ir::Expr& mask) {
  const ir::Expr firstSample =
      ir::makeIntrinsic(Intrinsic::BitAnd, mask.type, {mask, ir::makeConstant(mask.type, {1})});
  ir::Stmt test = ir::makeStmt(ir::Stmt::Kind::If, {}, ir::makeConversion(firstSample, ir::Scalar::Bool));
  test.other.push_back(ir::makeStmt(ir::Stmt::Kind::Demote));
  return test;
}

}  // namespace

std::string_view stageOf(const Declaration& function) {
  for (const std::string_view stage : {"vertex", "fragment", "compute"}) {
    if (function.kind == Declaration::Kind::Function && findAttribute(function.attributes, stage) != nullptr)
      return stage;
  }
  return {};
}

const Declaration* chooseEntryPoint(Context& context, std::span<const Declaration* const> globals) {
  const std::string& wanted = context.request->entry;
  const std::string_view stage = context.module.stage == ir::Stage::Vertex ? "vertex" : "fragment";
  std::vector<std::string_view> names;
  const Declaration* first = nullptr;
  const Declaration* named = nullptr;
  const Declaration* compute = nullptr;
  for (const Declaration* global : globals) {
    if (global->kind == Declaration::Kind::Function && global->name.text == context.request->entryOrMain())
      named = global;
    if (stageOf(*global) == "compute" && compute == nullptr) compute = global;
    if (stageOf(*global) != stage) continue;
    names.push_back(global->name.text);
    if (first == nullptr) first = global;
  }
  if (named != nullptr && stageOf(*named) == stage) return named;
  if (context.damaged) return nullptr;
  constexpr std::size_t kMostNamed = 8;
  const std::string choices =
      fmt::format("'{}'", fmt::join(std::span(names).first(std::min(names.size(), kMostNamed)), "', '"));
  if (wanted.empty() && first != nullptr) {
    if (names.size() > 1) {
      context.diagnostics.warning(first->name.span,
                                  fmt::format("no entry point was chosen among {}, so the first one runs", choices));
    }
    return first;
  }
  const Declaration* refused = wanted.empty() ? compute : named;
  if (refused != nullptr && stageOf(*refused) == "compute") {
    context.error(refused->name.span, "compute shaders ('{}') are not supported, only @vertex and @fragment functions",
                  refused->name.text);
  } else if (wanted.empty()) {
    context.diagnostics.warning(context.startOfUserText(),
                                fmt::format("there is no @{} function, so this file cannot be run by itself", stage));
  } else {
    context.error(named != nullptr ? named->name.span : context.startOfUserText(),
                  "there is no @{} function '{}' to be the entry point{}", stage, wanted,
                  names.empty() ? "" : "; the file has " + choices);
  }
  return nullptr;
}

void checkEntryPoint(Context& context, const Declaration& declaration, const Heading& heading, const Usage& usage) {
  const std::string_view stage = stageOf(declaration);
  checkSide(context, heading.parameters, stage, "input");
  checkSide(context, {&heading.result, 1}, stage, "output");
  if (stage == "vertex" && !givesPosition(context, heading.result)) {
    context.error(declaration.name.span, "a vertex shader must return a '@builtin(position)'");
  }
  if (stage != "fragment" && usage.fragmentOnly) context.report(usage.fragmentOnly->span, usage.fragmentOnly->message);
  checkBindings(context, declaration, usage);
}

void connectEntryPoint(Context& context, const Declaration& declaration, const Heading& heading,
                       const Function& function) {
  ir::Expr call{.kind = ir::Expr::Kind::Call, .id = function.id, .type = function.result.stored};
  for (const Slot& parameter : heading.parameters) {
    std::vector<ir::Expr> parts;
    for (const Slot& part : partsOf(context, parameter)) parts.push_back(readPart(context, part));
    call.operands.push_back(
        ir::makeExpr(ir::Expr::Kind::Construct, parameter.type.stored, std::move(parts), parameter.span));
  }
  std::optional<ir::Expr> sampleMask;
  if (!function.result.isVoid()) {
    const ir::Expr result = addResult(context, function.name, function.result.stored, heading.result.span);
    call = ir::makeAssign(result, std::move(call));
    std::uint32_t field = 0;
    for (Slot& part : partsOf(context, heading.result)) {
      const BuiltInValue* builtIn = part.attributes.builtIn;
      const ir::Expr value = function.result.isStruct() ? ir::makeField(result, field++, part.span) : result;
      if (part.name.empty()) part.name = builtIn != nullptr ? builtIn->name : function.name;
      if (builtIn != nullptr && !builtIn->meaning) {
        sampleMask = value;
      } else {
        writeOutput(context, stageValueOf(part), value);
      }
    }
  }
  setEntry(context, std::move(call));
  ir::Module& module = context.module;
  if (sampleMask) module.functions[module.entry].body.push_back(discardUnlessCovered(*sampleMask));
  module.earlyFragmentTests = findAttribute(declaration.attributes, "early_depth_test") != nullptr;
}

}  // namespace fragstep::wgsl
