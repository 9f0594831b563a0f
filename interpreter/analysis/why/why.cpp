#include "interpreter/analysis/why/why.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "core/support/cancellation.h"
#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/why/texel_source.h"
#include "interpreter/trace/recorder.h"

namespace fragstep {
namespace {

using ValueIds = std::vector<FlowGraph::ValueId>;

constexpr std::size_t kMostShownOperands = 64;

const ir::Variable& variableOf(const FlowGraph& graph, const FlowGraph::Event& event) {
  return graph.program().variables[graph.program().addresses[graph.instructionOf(event).index()].variable];
}

// Whether a value gets a node, or only links other nodes.
bool getsNode(const FlowGraph& graph, FlowGraph::ValueId value) {
  using enum bytecode::Op;
  const FlowGraph::Event& event = graph.eventOf(value);
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  switch (instruction.op) {
    case Store: return !variableOf(graph, event).hidden;
    case Load:
      return graph.readsNoStore(value) && !variableOf(graph, event).hidden && !variableOf(graph, event).type.isOpaque();
    case If: return isShown(graph.program().module->sources, instruction.span);
    case Input: return !vertexOutputsBehind(graph, {&value, 1}).empty();
    case Texture:
    case Discard:
    case Demote: return true;
    default: return false;
  }
}

// One for each assignment and branch, in the order of the code. Of several decisions, the latest stands.
std::vector<SkippedStore> withoutRepeats(std::vector<SkippedStore> skipped) {
  const auto key = [](const SkippedStore& store) { return std::pair(store.statement, store.branch); };
  std::ranges::sort(skipped, std::greater());
  skipped.erase(std::ranges::unique(skipped, {}, key).begin(), skipped.end());
  std::ranges::reverse(skipped);
  return skipped;
}

// The nearest values with nodes behind `pending`, a group for each event: data in order of use, then branches.
std::vector<WhyGroup> groupsBehind(const FlowGraph& graph, ValueIds pending) {
  std::set<FlowGraph::ValueId> seen;
  std::vector<ValueIds> groups;
  std::map<FlowGraph::ValueId, std::size_t> groupOfEvent;
  std::set<std::pair<const ir::Variable*, std::uint32_t>> uniformSlots;
  std::map<FlowGraph::ValueId, std::vector<SkippedStore>> skippedAfterEvent;
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const FlowGraph::ValueId value = pending.back();
    pending.pop_back();
    if (value == ir::kNone || !seen.insert(value).second) continue;
    const FlowGraph::Event& event = graph.eventOf(value);
    const bool isNode = getsNode(graph, value);
    const bool isLoad = graph.instructionOf(event).op == bytecode::Op::Load;
    if (isNode && (!isLoad || uniformSlots.emplace(&variableOf(graph, event), graph.slotOf(value)).second)) {
      const auto [entry, isNew] = groupOfEvent.try_emplace(event.firstValue, groups.size());
      (isNew ? groups.emplace_back() : groups[entry->second]).push_back(value);
    }
    for (const SkippedStore& skipped : isLoad ? graph.skippedBefore(value) : std::vector<SkippedStore>{}) {
      const FlowGraph::ValueId stored = isNode ? value : graph.inputsOf(value)[value - event.firstValue];
      skippedAfterEvent[graph.eventOf(stored).firstValue].push_back(skipped);
    }
    if (isNode && !isLoad) continue;
    // The branch that led to a call shows under the calling statement, and not under each statement of the callee.
    if (graph.instructionOf(event).op == bytecode::Op::Call) continue;
    pending.push_back(event.control);
    const auto first = std::ssize(pending);
    graph.appendSources(value, pending);
    std::reverse(pending.begin() + first, pending.end());
  }
  std::vector<WhyGroup> ordered;
  for (const bool branches : {false, true}) {
    for (ValueIds& group : groups) {
      if (group.empty() || (graph.instructionOf(graph.eventOf(group[0])).op == bytecode::Op::If) != branches) continue;
      std::ranges::sort(group);
      std::vector<SkippedStore>& skipped = skippedAfterEvent[graph.eventOf(group[0]).firstValue];
      ordered.push_back({std::exchange(group, {}), withoutRepeats(std::move(skipped))});
    }
  }
  return ordered;
}

std::vector<WhyGroup> operandGroupsOf(const FlowGraph& graph, const ValueIds& values) {
  ValueIds pending;
  for (const FlowGraph::ValueId value : values) graph.appendSources(value, pending);
  FlowGraph::ValueId control = graph.eventOf(values[0]).control;
  // What a callee does beyond its own variables has no calling statement as its parent in the tree.
  const FlowGraph::Event& event = graph.eventOf(values[0]);
  const bytecode::Op op = graph.instructionOf(event).op;
  const bool escapes =
      op == bytecode::Op::Store ? variableOf(graph, event).function == ir::kNone : op != bytecode::Op::If;
  while (escapes && control != ir::kNone && graph.instructionOf(graph.eventOf(control)).op == bytecode::Op::Call) {
    control = graph.eventOf(control).control;
  }
  pending.push_back(control);
  return groupsBehind(graph, std::move(pending));
}

std::string formatValues(const FlowGraph& graph, const ValueIds& values) {
  std::vector<ir::Scalar> scalars;
  for (const FlowGraph::ValueId value : std::span(values).first(std::min<std::size_t>(values.size(), 16))) {
    scalars.push_back(graph.scalarOf(value));
  }
  return formatScalars(scalars, graph.words(values));
}

std::string swizzleOf(const FlowGraph::Event& event, const ValueIds& values, std::size_t whole) {
  std::string swizzle = ".";
  for (const FlowGraph::ValueId value : values) swizzle += "rgba"[value - event.firstValue];
  return values.size() == whole ? "" : swizzle;
}

// A wrapper may have copied the input several times, as into an entry point's parameter.
void describeInterpolation(WhyNode& node) {
  ValueIds behind;
  forEachInSlice(*node.graph, node.values, {},
                 [&](FlowGraph::ValueId value, const FlowGraph::Event&) { behind.push_back(value); });
  std::ranges::reverse(behind);
  node.interpolated = vertexOutputsBehind(*node.graph, behind);
  if (node.interpolated.empty()) return;
  const ir::Interpolation interpolation = node.interpolated.front().interpolation;
  node.remark = fmt::format("{} in primitive {}",
                            interpolation == ir::Interpolation::Smooth ? "interpolated" : nameOf(interpolation),
                            node.graph->invocation().primitive);
}

// An input that reaches the shader through hidden variables alone.
void describeInput(WhyNode& node, const FlowGraph::Event& event) {
  const FlowGraph& graph = *node.graph;
  const bytecode::Input& input = graph.program().inputs[graph.instructionOf(event).index()];
  std::vector<std::uint32_t> slots;
  for (const FlowGraph::ValueId value : node.values) slots.push_back(value - event.firstValue);
  const std::string name = input.role == ir::Input::Role::DepthAndW ? "the depth and 1/w" : input.name;
  node.name = describePart({.name = name, .type = input.type}, slots, graph.words(node.values)).name;
  node.kind = WhyNode::Kind::Input;
  node.place = {};
  node.statement.clear();
  describeInterpolation(node);
}

void describeAccess(WhyNode& node, const FlowGraph::Event& event) {
  using enum WhyNode::Kind;
  const FlowGraph& graph = *node.graph;
  const ir::Variable& variable = variableOf(graph, event);
  std::vector<std::uint32_t> slots;
  for (const FlowGraph::ValueId value : node.values) slots.push_back(graph.slotOf(value));
  NamedPart part = describePart(variable, slots, graph.words(node.values));
  node.name = std::move(part.name);
  node.value = std::move(part.value);
  const bool isLoad = graph.instructionOf(event).op == bytecode::Op::Load;
  const bool beforeSteps = event.statement.pc == ir::kNone;
  const bool isGiven = beforeSteps && (variable.builtIn || variable.storage == ir::Storage::Input ||
                                       variable.storage == ir::Storage::Parameter);
  node.kind = variable.storage == ir::Storage::Uniform ? Uniform : isLoad ? Unset : isGiven ? Input : Variable;
  // A host's wrapper may change a global after the last statement, as Godot's moves VERTEX to view space.
  const Span span = graph.instructionOf(event).span;
  const bool byHost = node.kind == Variable && variable.function == ir::kNone && span.valid() &&
                      !isShown(graph.program().module->sources, span);
  if (node.kind == Uniform || node.kind == Input || byHost) {
    node.place = {};
    node.statement.clear();
  }
  if (byHost) node.remark = "set by the host";
  if (node.kind != Variable) node.remark = nameOf(node.kind);
  if (node.kind == Input && graph.invocation().isVertex() && !variable.builtIn) node.remark = "attribute";
  if (node.kind == Input && graph.subject().draw) describeInterpolation(node);
  // A host may hand its entry point a sample.
  node.mayHaveOperands = !isLoad && (!isGiven || variable.storage == ir::Storage::Parameter);
  if (node.kind == Input && node.mayHaveOperands) {
    node.mayHaveOperands = std::ranges::any_of(operandGroupsOf(graph, node.values), [&](const WhyGroup& group) {
      return graph.instructionOf(graph.eventOf(group.values[0])).op == bytecode::Op::Texture;
    });
  }
}

void describeSample(WhyNode& node, const FlowGraph::Event& event) {
  const FlowGraph& graph = *node.graph;
  const SourceSet& sources = graph.program().module->sources;
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  node.kind = WhyNode::Kind::Sample;
  node.name = excerptOf(sources, instruction.span) +
              swizzleOf(event, node.values, graph.program().textureOps[instruction.index()].resultSlots());
  node.statement = describeOperation(graph.program(), event.pc, graph.words(graph.inputsOf(node.values[0])));
  node.footprint = graph.footprintOf(node.values[0]);
  if (const std::optional<TexelWriter> writer = writerOfSample(graph, node.values[0])) {
    node.writer =
        fmt::format("{}, frame {}, pixel {},{}", writer->pass, writer->run.frame, writer->pixel.x, writer->pixel.y);
  }
}

void describeNode(WhyNode& node) {
  using enum bytecode::Op;
  const FlowGraph& graph = *node.graph;
  const SourceSet& sources = graph.program().module->sources;
  const FlowGraph::Event& event = graph.eventOf(node.values[0]);
  const bytecode::Instruction& instruction = graph.instructionOf(event);
  const Span statement = statementSpanOf(graph, event);
  node.place = placeOf(sources, statement);
  if (!node.place.file.empty()) node.statement = excerptOf(sources, statement);
  node.step = graph.placeAt(event.statement.step);
  node.value = formatValues(graph, node.values);
  node.mayHaveOperands = true;
  node.hasNan = std::ranges::any_of(
      node.values, [&](FlowGraph::ValueId value) { return isNanWord(graph.word(value)) && isNonFinite(graph, value); });
  if (instruction.op == Load || instruction.op == Store) {
    describeAccess(node, event);
  } else if (instruction.op == Input) {
    describeInput(node, event);
  } else if (instruction.op == Texture) {
    describeSample(node, event);
  } else if (instruction.op == If) {
    node.kind = WhyNode::Kind::Branch;
    node.name = excerptOf(sources, instruction.span);
    node.statement.clear();
    // A switch tests one case after another.
    if (instruction.plumbing) {
      const ValueIds compared = graph.inputsOf(graph.inputsOf(node.values[0])[0]);
      node.name += " == " + formatValues(graph, {compared[1]});
    }
  } else if (instruction.op == Discard || instruction.op == Demote) {
    node.kind = WhyNode::Kind::Discard;
    node.name = "the pixel";
    node.value = "discarded";
  } else if (instruction.op == Output) {
    const bool isPicture = instruction.index() == graph.program().pictureOutput;
    node.name = isPicture ? "the output" + swizzleOf(event, node.values, 4) : describeOutput(graph, node.values).name;
    node.place = {};
    node.statement.clear();
  }
  if (node.mayHaveOperands && node.writer.empty()) node.mayHaveOperands = !operandGroupsOf(graph, node.values).empty();
  if (!node.interpolated.empty()) node.mayHaveOperands = true;
}

// A part of a variable that several stores have set, or none.
void describeTarget(WhyNode& root, const VariablePart& target) {
  const FlowGraph& graph = *root.graph;
  std::vector<std::uint32_t> slots;
  for (const FlowGraph::ValueId value : root.values) slots.push_back(graph.slotOf(value));
  std::vector<ir::Word> words = graph.words(root.values);
  root.step = graph.placeAt(0);
  if (root.values.empty()) {
    root.kind = WhyNode::Kind::Unset;
    root.remark = nameOf(root.kind);
    words.resize(target.type.slots());
    slots.resize(words.size());
    std::iota(slots.begin(), slots.end(), target.offset);
  } else {
    root.step.step = graph.eventOf(std::ranges::max(root.values)).statement.step;
  }
  NamedPart part = describePart(graph.program().variables[target.variable], slots, words);
  root.name = std::move(part.name);
  root.value = std::move(part.value);
}

WhyTarget withShownOutput(WhyTarget target, const AnalysedRun& subject) {
  const Player& player = subject.player;
  if (target.output == ir::kNone && subject.stage == ir::Stage::Fragment && !player.showsOwnOutput(subject.run.pass)) {
    target.output = outputToTarget(player, subject.run.pass, player.shownTarget(subject.run.pass));
  }
  return target;
}

}  // namespace

std::string_view nameOf(WhyNode::Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"result", "variable", "uniform", "input", "unset", "branch",
                                                           "sample", "discard", "skipped", "corner", "blend", "clear"});
  return kNames[static_cast<std::size_t>(kind)];
}

WhyTarget targetAt(const Trace& trace, int lane, Position position, const VariablePart& part) {
  WhyTarget target{.part = part};
  TraceEvent event;
  for (EventLog::Reader reader = trace.events.read(); reader.next(event, lane) && event.after <= position;) {
    target.writes += event.kind() == EventKind::Write && event.site->id == part.variable ? 1 : 0;
    target.steps += event.kind() == EventKind::Line && event.after < position ? 1 : 0;
  }
  return target;
}

Span statementSpanOf(const FlowGraph& graph, const FlowGraph::Event& event) {
  return graph.program().code[event.statement.pc != ir::kNone ? event.statement.pc : event.pc].span;
}

NamedPart describeOutput(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values) {
  const FlowGraph::Event& event = graph.eventOf(values[0]);
  const TraceOutput output = outputsOf(graph.program())[graph.instructionOf(event).index()];
  std::vector<std::uint32_t> slots;
  for (const FlowGraph::ValueId value : values) slots.push_back(value - event.firstValue);
  return describePart({.name = output.name, .type = output.type}, slots, graph.words(values));
}

bool isNonFinite(const FlowGraph& graph, FlowGraph::ValueId value) {
  const ir::Word word = graph.word(value);
  return (isNanWord(word) || isInfiniteWord(word)) && graph.scalarOf(value) == ir::Scalar::Float;
}

void forEachInSlice(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values, const std::stop_token& stop,
                    const std::function<void(FlowGraph::ValueId, const FlowGraph::Event&)>& visit) {
  std::vector<bool> wanted(graph.valueCount());
  for (const FlowGraph::ValueId value : values) wanted[value] = true;
  ValueIds sources;
  for (auto value = static_cast<FlowGraph::ValueId>(wanted.size()); value-- > 0;) {
    if (!wanted[value]) continue;
    throwIfCancelled(stop);
    const FlowGraph::Event& event = graph.eventOf(value);
    visit(value, event);
    sources.clear();
    graph.appendSources(value, sources);
    for (const FlowGraph::ValueId source : sources) wanted[source] = true;
    if (event.control != ir::kNone) wanted[event.control] = true;
  }
}

Explanation::Explanation(const std::shared_ptr<const AnalysedRun>& subject, Pixel pixel, const WhyTarget& target,
                         const AnalysisOptions& options)
    : Explanation(subject, subject->fragmentAt(pixel, options), target, options) {}

Explanation::Explanation(const std::shared_ptr<const AnalysedRun>& subject, const Invocation& invocation,
                         const WhyTarget& target, const AnalysisOptions& options)
    : graph_(std::make_shared<const FlowGraph>(subject, invocation, withShownOutput(target, *subject), options)) {
  if (!target.expression && !target.part && target.output == ir::kNone && beginAtPixel(options)) return;
  const ValueIds& roots = graph_->roots();
  if (roots.empty() && target.expression) {
    const ProbeRequest& request = *target.expression;
    const bool repeats = request.hit.kind == Hit::Kind::Numbered && request.hit.number > 1;
    throw InputError(placeOfLine(graph_->subject().player, request.place.file, request.place.line),
                     fmt::format("{} does not run this line{}", invocation.text(),
                                 repeats ? fmt::format(" {} times", request.hit.number) : ""));
  }
  std::vector<SkippedStore> skipped;
  if (target.part) skipped = withoutRepeats(graph_->skippedBeforeTarget(*target.part));
  if (roots.empty() && skipped.empty())
    throw InputError("", "no statement has set this value: it is a uniform, or is not set yet");
  involvesNan_ = addLines(*graph_, roots, options.run.stop);
  ownLines_ = lines_;

  // Where one store holds the whole answer, that store is the root.
  std::vector<WhyGroup> groups = groupsBehind(*graph_, roots);
  if (groups.size() == 1 && graph_->words(groups[0].values) == graph_->words(roots)) {
    if (target.part) groups[0].skipped = std::move(skipped);
    addNode(graph_, std::move(groups[0]), 0);
    return;
  }
  WhyNode& root = nodes_.emplace_back(WhyNode{.graph = graph_, .values = roots, .skipped = std::move(skipped)});
  if (target.part) {
    describeTarget(root, *target.part);
  } else {
    describeNode(root);
    if (target.expression) root.name = target.expression->expression;
  }
  addOperands(0, graph_, std::move(groups));
  addSkipped(0);
}

bool Explanation::addLines(const FlowGraph& graph, std::span<const FlowGraph::ValueId> values,
                           const std::stop_token& stop) {
  const bytecode::Program& program = graph.program();
  std::vector<bool> mattered(program.code.size());
  const auto epilogue =
      std::ranges::find(program.code, bytecode::Op::Epilogue, &bytecode::Instruction::op) - program.code.begin();
  bool nonFinite = false;
  forEachInSlice(graph, values, stop, [&](FlowGraph::ValueId value, const FlowGraph::Event& event) {
    nonFinite = nonFinite || isNonFinite(graph, value);
    const bool isDeclaration = event.statement.pc == ir::kNone &&
                               graph.instructionOf(event).op == bytecode::Op::Store &&
                               variableOf(graph, event).storage == ir::Storage::Global;
    if (isDeclaration) mattered[event.pc] = true;
    // What runs after the last statement, such as collecting the output, is not part of that statement.
    if (event.statement.pc != ir::kNone && std::cmp_greater(event.pc, epilogue) &&
        isShown(program.module->sources, program.code[event.pc].span)) {
      mattered[event.statement.pc] = true;
    }
  });
  for (std::uint32_t pc = 0; pc < mattered.size(); ++pc) {
    const TextPlace place = mattered[pc] ? placeOf(program.module->sources, program.code[pc].span) : TextPlace{};
    if (!place.file.empty()) lines_[place.file].insert(place.line);
  }
  return nonFinite;
}

std::size_t Explanation::addNode(const std::shared_ptr<const FlowGraph>& graph, WhyGroup group, std::size_t depth) {
  WhyNode node{.depth = depth, .graph = graph, .values = group.values, .skipped = group.skipped};
  describeNode(node);
  node.mayHaveOperands = node.mayHaveOperands || !node.skipped.empty();
  const auto [first, isNew] = firstNodes_.try_emplace({graph.get(), std::move(group)}, nodes_.size());
  if (!isNew && node.mayHaveOperands) node.sameAs = first->second;
  nodes_.push_back(std::move(node));
  return nodes_.size() - 1;
}

void Explanation::addSkipped(std::size_t node) {
  const std::shared_ptr<const FlowGraph> graph = nodes_[node].graph;
  const SourceSet& sources = graph->program().module->sources;
  const std::vector<SkippedStore> all = nodes_[node].skipped;
  const std::size_t shown = std::min(all.size(), kMostShownOperands);
  nodes_[node].operandsLeftOut += all.size() - shown;
  for (const SkippedStore& skipped : std::span(all).first(shown)) {
    const Span span = graph->program().code[skipped.statement].span;
    const std::size_t index = nodes_.size();
    nodes_[node].mayHaveOperands = true;
    nodes_[node].operands.push_back(index);
    nodes_.push_back({.kind = WhyNode::Kind::Skipped,
                      .name = excerptOf(sources, span),
                      .value = skipped.times > 1 ? fmt::format("skipped {} times", skipped.times) : "skipped",
                      .place = placeOf(sources, span),
                      .step = graph->placeAt(graph->eventOf(skipped.decision).statement.step),
                      .depth = nodes_[node].depth + 1,
                      .graph = graph,
                      .values = {skipped.decision}});
    skippedLines_[nodes_[index].place.file].insert(nodes_[index].place.line);
    addOperands(index, graph, {{.values = {skipped.decision}}});
  }
}

void Explanation::addOperands(std::size_t node, const std::shared_ptr<const FlowGraph>& graph,
                              std::vector<WhyGroup> groups) {
  nodes_[node].expanded = true;
  nodes_[node].mayHaveOperands = nodes_[node].mayHaveOperands || !groups.empty();
  nodes_[node].operandsLeftOut += groups.size() - std::min(groups.size(), kMostShownOperands);
  groups.resize(std::min(groups.size(), kMostShownOperands));
  for (WhyGroup& group : groups) {
    const std::size_t operand = addNode(graph, std::move(group), nodes_[node].depth + 1);
    nodes_[node].operands.push_back(operand);
  }
}

void Explanation::addValues(std::size_t node, const GraphValues& source, const AnalysisOptions& options) {
  addLines(*source.graph, source.values, options.run.stop);
  addOperands(node, source.graph, groupsBehind(*source.graph, source.values));
}

void Explanation::expand(std::size_t node, const AnalysisOptions& options) {
  if (nodes_[node].expanded || !nodes_[node].mayHaveOperands) return;
  const std::shared_ptr<const FlowGraph> graph = nodes_[node].graph;
  const ValueIds values = nodes_[node].values;
  if (nodes_[node].kind == WhyNode::Kind::Corner || nodes_[node].kind == WhyNode::Kind::Blend) {
    addValues(node, {graph, values}, options);
    if (const std::optional<PixelChannels> pixel = nodes_[node].blended) {
      const PixelChannels earlier = pixel->before();
      addPixel(node, earlier, earlier.samples == pixel->samples ? "the target" : "the other samples", options);
    }
    return;
  }
  if (!nodes_[node].interpolated.empty()) {
    addCorners(node, options);
    nodes_[node].expanded = true;
    return addSkipped(node);
  }
  if (!nodes_[node].writer.empty()) addTexel(node, options);
  // An input or an unset value may open only for its skipped assignments.
  WhyNode plain{.graph = graph, .values = values};
  if (!nodes_[node].skipped.empty()) describeNode(plain);
  const bool hasOwnOperands = nodes_[node].skipped.empty() || plain.mayHaveOperands;
  addOperands(node, graph, hasOwnOperands ? operandGroupsOf(*graph, values) : std::vector<WhyGroup>{});
  addSkipped(node);
}

void Explanation::grow(const Bounds& bounds, const AnalysisOptions& options) {
  std::size_t texels = 0;
  for (std::size_t node = 0; node < nodes_.size() && nodes_.size() < bounds.nodes; ++node) {
    if (nodes_[node].depth >= bounds.depth || nodes_[node].sameAs) continue;
    if (nodes_[node].writer.empty() || texels++ < bounds.texels) expand(node, options);
  }
}

}  // namespace fragstep
