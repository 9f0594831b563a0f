#include "core/frontends/hlsl/program/entry_point.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/program/semantics.h"
#include "core/support/spelling.h"
#include "core/support/typed_text.h"

namespace fragstep::hlsl {
namespace {

// A stage has few values, so the search of nested structs is cut short by `budget`.
bool holdsSemantic(const Context& context, const ir::Type& type, const syntax::Declarator& declarator,
                   std::string_view semantic, int& budget) {
  if (!declarator.semantic.text.empty()) return Semantic::read(declarator.semantic.text).name == semantic;
  const Record* record = context.recordOf(innermostElement(type));
  for (std::size_t index = 0; record != nullptr && index < record->fields.size() && --budget > 0; ++index) {
    if (holdsSemantic(context, record->type.fields()[index].type, *record->fields[index].declarator, semantic, budget))
      return true;
  }
  return false;
}

// The stage that an attribute names, such as "pixel" or "compute"; empty if none does.
std::string declaredStage(const syntax::Declaration& node) {
  for (const syntax::Attribute& attribute : node.attributes) {
    const std::string name = lowerCase(attribute.name.text);
    if (name == "shader" && !attribute.arguments.empty()) {
      std::string stage = lowerCase(attribute.arguments.front()->token.text);
      std::erase(stage, '"');
      return stage == "fragment" ? "pixel" : stage;
    }
    if (name == "numthreads") return "compute";
    if (name == "maxvertexcount") return "geometry";
    if (name == "domain") return "tessellation";
  }
  return "";
}

// Judged by its attributes, or else by its outputs.
std::string stageOf(const Context& context, ir::FunctionId id) {
  const auto gives = [&](std::string_view semantic) { return givesSemantic(context, id, semantic); };
  if (gives("sv_target")) return "pixel";
  if (std::string stage = declaredStage(*context.declared.functions[id].node); !stage.empty()) return stage;
  if (gives("sv_position") || gives("position")) return "vertex";
  return gives("color") || gives("sv_depth") || gives("depth") ? "pixel" : "";
}

std::vector<ir::FunctionId> freeFunctions(const Context& context) {
  std::vector<ir::FunctionId> functions;
  for (ir::FunctionId id = 0; id < context.declared.functions.size(); ++id) {
    const FunctionFacts& facts = context.declared.functions[id];
    if (facts.node->body != nullptr && !facts.isInstance && facts.object.isVoid()) functions.push_back(id);
  }
  return functions;
}

// The name that a technique, or Unity's `#pragma fragment`, gives the stage's entry point.
std::string_view announcedEntry(const Context& context) {
  for (const syntax::TechniqueEntry& entry : context.declared.text->tree.techniqueEntries) {
    if (entry.stage == context.module.stage) return entry.function;
  }
  return "";
}

void explainAbsence(Context& context, std::span<const ir::FunctionId> functions, std::string_view wanted) {
  if (context.damaged || context.diagnostics.hasErrors()) return;
  if (!context.request->entry.empty()) {
    std::vector<std::string_view> names;
    for (const ir::FunctionId id : functions) names.emplace_back(context.module.functions[id].name);
    return context.error(context.startOfUserText(), "there is no function '{}' to be the entry point{}",
                         context.request->entry, suggestName(context.request->entry, names));
  }
  for (const ir::FunctionId id : functions) {
    const std::string stage = stageOf(context, id);
    if (stage.empty()) continue;
    const bool isSupported = stage == "pixel" || stage == "vertex";
    return context.error(context.declared.functions[id].node->declarators.front().name.span, "'{}' is a {} shader, {}",
                         context.module.functions[id].name, stage,
                         isSupported ? fmt::format("and the file has no {} shader", wanted)
                                     : "and only pixel and vertex shaders are supported");
  }
  context.diagnostics.warning(
      context.startOfUserText(),
      fmt::format("no function is called 'main' or gives {}, so this file cannot be run by itself",
                  wanted == "pixel" ? "SV_Target" : "SV_Position"));
}

void warnOfRival(Context& context, ir::FunctionId chosen, ir::FunctionId rival) {
  const std::vector<ir::Function>& functions = context.module.functions;
  context.diagnostics.add(context.declared.functions[chosen].node->declarators.front().name.span,
                          {.severity = Severity::Warning,
                           .kind = ProblemKind::MissingEntryPoint,
                           .message = fmt::format("'{}' is taken for the entry point, which could also be '{}'",
                                                  functions[chosen].name, functions[rival].name)});
}

}  // namespace

bool givesSemantic(const Context& context, ir::FunctionId id, std::string_view semantic) {
  const FunctionFacts& facts = context.declared.functions[id];
  int budget = 256;
  if (holdsSemantic(context, context.module.functions[id].returnType, facts.node->declarators.front(), semantic,
                    budget))
    return true;
  for (std::size_t index = 0; index < facts.parameters.size(); ++index) {
    const ParameterFacts& parameter = facts.parameters[index];
    if (parameter.direction != ir::Direction::In &&
        holdsSemantic(context, parameter.type, facts.node->members[index]->declarators.front(), semantic, budget))
      return true;
  }
  return false;
}

// Helpers often return the struct of targets too, so a function that another calls is a last choice.
ir::FunctionId findEntryPoint(Context& context) {
  const std::string_view wanted = context.module.stage == ir::Stage::Vertex ? "vertex" : "pixel";
  const std::string& named = context.request->entry;
  const std::vector<ir::FunctionId> functions = freeFunctions(context);
  std::vector<bool> isCalled(context.declared.functions.size());
  for (const CallSite& call : context.calls) isCalled[call.callee] = true;
  const std::string_view announced = announcedEntry(context);
  ir::FunctionId best = ir::kNone;
  ir::FunctionId rival = ir::kNone;
  std::tuple<bool, bool, bool, bool, bool> bestRank;
  for (const ir::FunctionId id : functions) {
    const std::string& name = context.module.functions[id].name;
    if (!named.empty() && name != named) continue;
    const std::string stage = stageOf(context, id);
    const bool isAnnounced = name == announced;
    const bool isKnown = stage.empty() && (name == "main" || isAnnounced || !named.empty());
    if (stage != wanted && !isKnown) {
      if (named.empty()) continue;
      context.error(context.declared.functions[id].node->declarators.front().name.span,
                    "'{}' is a {} shader, not a {} shader", name, stage, wanted);
      return ir::kNone;
    }
    const std::tuple rank(isAnnounced, name == "main", declaredStage(*context.declared.functions[id].node) == wanted,
                          stage == wanted, !isCalled[id]);
    if (best != ir::kNone && rival == ir::kNone && rank == bestRank) rival = id;
    if (best != ir::kNone && rank <= bestRank) continue;
    best = id;
    rival = ir::kNone;
    bestRank = rank;
  }
  if (best == ir::kNone) explainAbsence(context, functions, wanted);
  if (rival != ir::kNone && named.empty() && wanted == "pixel") warnOfRival(context, best, rival);
  return best;
}

}  // namespace fragstep::hlsl
