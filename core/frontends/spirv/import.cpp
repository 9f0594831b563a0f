#include "core/frontends/spirv/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/frontends/spirv/translate/function.h"
#include "core/ir/validator.h"
#include "core/support/error.h"

namespace fragstep::spirv {
namespace {

bool isVertexOnly(const Layout& layout) {
  return layout.hasStage(ir::Stage::Vertex) && !layout.hasStage(ir::Stage::Fragment);
}

void refuseFragmentInstructions(Context& context, const FunctionCode& code) {
  using enum spv::Op;
  static constexpr std::array kRefused{OpKill,
                                       OpTerminateInvocation,
                                       OpDemoteToHelperInvocationEXT,
                                       OpIsHelperInvocationEXT,
                                       OpImageQueryLod,
                                       OpImageSampleImplicitLod,
                                       OpImageSampleDrefImplicitLod,
                                       OpImageSampleProjImplicitLod,
                                       OpImageSampleProjDrefImplicitLod,
                                       OpImageSparseSampleImplicitLod,
                                       OpImageSparseSampleDrefImplicitLod,
                                       OpImageSparseSampleProjImplicitLod,
                                       OpImageSparseSampleProjDrefImplicitLod};
  for (const BasicBlock& block : code.blocks) {
    for (const Instruction& instruction : block.body) {
      const bool isDerivative = instruction.op >= OpDPdx && instruction.op <= OpFwidthCoarse;
      if (!isDerivative && std::ranges::count(kRefused, instruction.op) == 0) continue;
      context.line = context.debug.positionOf(instruction).line;
      instruction.fail("this is only for fragment shaders, and the entry point is a vertex shader");
    }
  }
}

void translateModule(Context& context) {
  const std::vector<const FunctionCode*> functions = reachedFunctions(context.layout, context.entry);
  const PointerUses uses(context.layout, functions);
  context.declareInterface();
  for (const FunctionCode* code : functions) {
    if (context.module.stage == ir::Stage::Vertex) refuseFragmentInstructions(context, *code);
    try {
      FunctionTranslator(context, uses, *code).translate();
    } catch (const cfg::FlowError& error) {
      const BasicBlock& block = code->blocks[flowOf(*code).parts[error.node()].block];
      context.line = context.debug.positionOf(block.body.back()).line;
      context.layout.find(block.label)->fail(error.what());
    }
  }
  context.line = {};
  for (const InlinedSite& site : context.debug.calls()) {
    context.module.inlinedCalls.push_back({context.frameOf(site.function), site.line, site.parent});
  }
  context.declareLostVariables();
  context.describeInterface();
  if (context.followsValues) {
    context.diagnostics.note(
        {}, "the module seems optimised: where an assignment left no record, a variable shows its earlier value");
  }
  const std::vector<std::string> problems = ir::validate(context.module);
  if (!problems.empty()) throw InputError("", "the module is malformed: " + problems.front());
}

std::string quotedForDot(std::string_view text) {
  std::string quoted;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted;
}

std::string edgesOf(const BasicBlock& block) {
  const Instruction& terminator = block.body.back();
  const std::vector<Id> targets = targetsOf(terminator);
  std::string edges;
  for (std::size_t index = 0; index < targets.size(); ++index) {
    std::string label;
    if (terminator.op == Op::OpBranchConditional) label = index == 0 ? "true" : "false";
    if (terminator.op == Op::OpSwitch)
      label = index == 0 ? "default" : std::to_string(static_cast<std::int32_t>(terminator.at(2 * index)));
    edges += fmt::format("    b{} -> b{}{};\n", block.label, targets[index],
                         label.empty() ? "" : " [label=\"" + label + "\"]");
  }
  return edges;
}

}  // namespace

CompileResult importBinary(std::string_view bytes, const ImportOptions& options) {
  CompileResult result;
  result.module.language = Language::Spirv;
  result.binary = bytes;
  std::optional<Layout> layout;
  std::optional<Context> context;
  try {
    checkCapabilities(layout.emplace(bytes));
    translateModule(context.emplace(*layout, options, result));
  } catch (const InputError& error) {
    result.diagnostics.error(context ? context->line : Span{}, error.what());
  }
  return result;
}

bool hasOnlyVertexEntries(std::string_view bytes) {
  try {
    return isVertexOnly(Layout(bytes));
  } catch (const InputError&) {
    return false;  // The import reports the damage.
  }
}

std::string graphOf(std::string_view bytes, std::string_view entry) {
  const Layout layout(bytes);
  const Listing listing(layout);
  const ir::Stage stage = isVertexOnly(layout) ? ir::Stage::Vertex : ir::Stage::Fragment;
  std::string dot = "digraph module {\n  node [shape=box, fontname=monospace];\n";
  for (const FunctionCode* code : reachedFunctions(layout, layout.entryPoint(stage, entry))) {
    dot += fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", code->head->result,
                       listing.variableName(code->head->result));
    for (const BasicBlock& block : code->blocks) {
      std::string text = quotedForDot(listing.format(*layout.find(block.label))) + "\\l";
      for (const Instruction& instruction : block.body) {
        if (!layout.isAnnotation(instruction)) text += "  " + quotedForDot(listing.format(instruction)) + "\\l";
      }
      dot += fmt::format("    b{} [label=\"{}\"];\n{}", block.label, text, edgesOf(block));
    }
    dot += "  }\n";
  }
  return dot + "}\n";
}

}  // namespace fragstep::spirv
