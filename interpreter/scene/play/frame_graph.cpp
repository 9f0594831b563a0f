#include "interpreter/scene/play/frame_graph.h"

#include <algorithm>
#include <utility>

namespace fragstep {
namespace {

bool canDiscard(const bytecode::Program& program) {
  return std::ranges::any_of(program.code, [](const bytecode::Instruction& instruction) {
    return instruction.op == bytecode::Op::Discard || instruction.op == bytecode::Op::Demote;
  });
}

bool drawsAlone(const Scene& scene, const TargetPlan& plan, std::size_t pass) {
  const DrawInputs& inputs = drawInputsOf(scene, pass);
  const TargetInfo& target = plan[plan.attachmentsOf(pass).all().front()];
  if (!plan.mistakeOf(pass).empty()) return !scene.code.passes[pass].vertex;
  return !scene.code.passes[pass].vertex && !inputs.colourTargets && !inputs.clear.colour &&
         target.writers.size() == 1 && target.colour == ColourFormat{} && !target.persistent;
}

std::optional<TargetOrigin> originOfDrawing(const TargetPlan& plan, std::size_t pass, std::size_t target) {
  if (plan.wipes(pass, target)) return std::nullopt;
  const std::optional<TargetOrigin> origin = originOfRead(plan, pass, target);
  return origin && origin->lastFrame && !plan[target].persistent ? std::nullopt : origin;
}

// A sampler that the code does not use, but that a watch may, reads its target where that costs no further draw.
void linkSamplers(FrameGraph& graph, const TargetPlan& plan, const std::vector<PassInputs>& inputs, bool used) {
  for (std::size_t pass = 0; pass < inputs.size(); ++pass) {
    for (std::size_t handle = 0; handle < inputs[pass].handles.size(); ++handle) {
      const HandleSource& source = inputs[pass].handles[handle];
      if (!source.target || inputs[pass].samplers[handle].used != used) continue;
      const std::optional<TargetOrigin> origin = originOfRead(plan, pass, *source.target, source.lastFrame);
      if (!origin) continue;
      DrawNode::Output& output = graph.outputOf(origin->version);
      if (!used && (!output.sampled || (origin->lastFrame && graph.carried.empty()))) continue;
      graph.draws[pass].reads[handle] = origin;
      output.sampled = true;
      if (used && usesMipmaps(source.binding.filter)) output.mipmaps = true;
      if (origin->lastFrame) graph.carried.insert(origin->version);
    }
  }
}

void linkDrawnParts(FrameGraph& graph, const std::vector<PassInputs>& inputs) {
  for (std::size_t pass = 0; pass < inputs.size(); ++pass) {
    for (const HandleSource& source : inputs[pass].handles) {
      for (const TargetVersion part : source.drawnParts) {
        graph.draws[pass].reads.emplace_back(TargetOrigin{part});
        graph.outputOf(part).sampled = true;
      }
    }
  }
}

}  // namespace

std::optional<TargetOrigin> originOfRead(const TargetPlan& plan, std::size_t pass, std::size_t target, bool lastFrame) {
  const std::optional<std::size_t> writer = plan.writerBefore(pass, target);
  if (writer && !lastFrame) return TargetOrigin{{*writer, target}};
  if (plan[target].writers.empty()) return std::nullopt;
  return TargetOrigin{{plan[target].writers.back(), target}, true};
}

FrameGraph::FrameGraph(const Scene& scene, const CompiledScene& compiled, const TargetPlan& plan,
                       const std::vector<PassInputs>& inputs)
    : draws(inputs.size()) {
  for (std::size_t pass = 0; pass < draws.size(); ++pass) {
    draws[pass].alone = drawsAlone(scene, plan, pass);
    draws[pass].reads.resize(inputs[pass].handles.size());
    for (const std::size_t target : plan.attachmentsOf(pass).all()) {
      draws[pass].outputs.push_back({.target = target, .drawnOver = originOfDrawing(plan, pass, target)});
    }
  }
  linkSamplers(*this, plan, inputs, true);
  linkDrawnParts(*this, inputs);
  for (const DrawNode& draw : draws) {
    for (const DrawNode::Output& output : draw.outputs) {
      if (!output.drawnOver || !output.drawnOver->lastFrame) continue;
      outputOf(output.drawnOver->version).carried = true;
      carried.insert(output.drawnOver->version);
    }
  }

  std::set<std::size_t> drawnOn;
  for (std::size_t pass = 0; pass < draws.size(); ++pass) {
    for (const DrawNode::Output& output : draws[pass].outputs) {
      const std::size_t size = plan[output.target].size.pixels() * static_cast<std::size_t>(plan[output.target].faces);
      cachedTexels += (output.sampled ? size : 0) + (output.carried ? size : 0);
      if (!draws[pass].alone && drawnOn.insert(output.target).second) texels += size;
      // Nothing clears the buffer of such a draw, so a discarded pixel keeps its value from the frame before.
      const CompiledPass& shader = compiled.passes[pass];
      if (draws[pass].alone && output.sampled && shader.ok() && canDiscard(*shader.program)) {
        carried.insert({pass, output.target});
      }
    }
  }
  texels += cachedTexels;
  linkSamplers(*this, plan, inputs, false);
}

DrawNode::Output& FrameGraph::outputOf(TargetVersion version) {
  return *std::ranges::find(draws[version.draw].outputs, version.target, &DrawNode::Output::target);
}

const DrawNode::Output& FrameGraph::outputOf(TargetVersion version) const {
  return *std::ranges::find(draws[version.draw].outputs, version.target, &DrawNode::Output::target);
}

void FrameGraph::spreadChanges(std::vector<bool>& same) const {
  const auto changed = [&](const std::optional<TargetOrigin>& origin) { return origin && !same[origin->version.draw]; };
  for (bool spreading = true; std::exchange(spreading, false);) {
    for (std::size_t pass = 0; pass < same.size(); ++pass) {
      if (same[pass] && (std::ranges::any_of(draws[pass].reads, changed) ||
                         std::ranges::any_of(draws[pass].outputs, changed, &DrawNode::Output::drawnOver))) {
        same[pass] = false;
        spreading = true;
      }
    }
  }
}

std::set<TargetVersion> FrameGraph::startsOfChanged(const std::vector<bool>& same) const {
  std::set<TargetVersion> starts;
  for (std::size_t pass = 0; pass < same.size(); ++pass) {
    for (const DrawNode::Output& output : draws[pass].outputs) {
      const std::optional<TargetOrigin>& start = output.drawnOver;
      if (!same[pass] && start && !start->lastFrame && same[start->version.draw]) starts.insert(start->version);
    }
  }
  return starts;
}

}  // namespace fragstep
