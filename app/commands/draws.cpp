#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "app/cli/shader_options.h"
#include "app/commands/commands.h"
#include "core/support/counted.h"
#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/draw_settings.h"

namespace fragstep {
namespace {

std::string_view primitiveOf(Topology topology) {
  if (topology == Topology::Points) return "point";
  return topology < Topology::Triangles ? "line" : "triangle";
}

class DrawLister {
 public:
  DrawLister(const Player& player, std::size_t index)
      : player_(player),
        index_(index),
        code_(player.scene().code.passes[index]),
        inputs_(drawInputsOf(player.scene(), index)) {
    json = {{"draw", index}, {"name", code_.name}, {"kind", std::string(nameOf(code_.kind))}};
    text = fmt::format("{}  {}\n", index, code_.name);
    listShaders();
    listGeometry();
    listTargets();
    listReads();
    listOmissions();
  }

  Json json;
  std::string text;

 private:
  void row(std::string_view label, const std::string& value) { text += fmt::format("     {:9}{}\n", label, value); }

  void listShaders() {
    const bool made = code_.vertex && !code_.vertex->source;
    json["fragment"] = code_.source.name;
    json["vertex"] = code_.vertex && !made ? Json(code_.vertex->source->name) : Json();
    json["made_vertex"] = made;
    const std::string vertex = !code_.vertex ? "" : (made ? "a made vertex shader" : code_.vertex->source->name) + ", ";
    row("shaders", vertex + code_.source.name);
  }

  void listGeometry() {
    json["covers_target"] = !code_.vertex;
    json["mesh"] = player_.mesh(index_) ? Json(player_.meshName(index_)) : Json();
    if (!code_.vertex) return row("covers", "its target");
    const Geometry& geometry = player_.geometry(index_);
    const std::size_t vertices = verticesOf(geometry).size();
    const std::size_t primitives = primitivesOf(geometry);
    const std::string blend(nameOfBlend(inputs_.state.blend).value_or("custom"));
    const std::string depthTest(player_.targets().attachmentsOf(index_).depth ? nameOfDepthTest(inputs_.state.depth)
                                                                              : "off");
    json.update({{"topology", std::string(nameOf(geometry.topology))},
                 {"vertices", vertices},
                 {"primitives", primitives},
                 {"instances", geometry.instances},
                 {"depth_test", depthTest},
                 {"cull", std::string(nameOf(inputs_.state.cull))},
                 {"blend", blend},
                 {"stencil", inputs_.state.stencil.test}});
    row("mesh", fmt::format("{}: {}, {} {}{}",
                            player_.mesh(index_)          ? player_.meshName(index_)
                            : geometry.attributes.empty() ? "none"
                                                          : "captured",
                            counted(primitives, primitiveOf(geometry.topology)), vertices,
                            vertices == 1 ? "vertex" : "vertices",
                            geometry.instances == 1 ? "" : ", " + counted(geometry.instances, "instance")));
    row("state", fmt::format("depth test {}, cull {}, blend {}{}{}", depthTest, nameOf(inputs_.state.cull), blend,
                             inputs_.state.stencil.test ? ", stencil" : "", inputs_.state.scissor ? ", scissor" : ""));
  }

  void listTargets() {
    const TargetPlan& plan = player_.targets();
    const Attachments& attachments = plan.attachmentsOf(index_);
    json["size"] = {plan.sizeOf(index_).width, plan.sizeOf(index_).height};
    json["color_targets"] = Json::array();
    for (const std::optional<std::size_t>& colour : attachments.colours) {
      json["color_targets"].push_back(colour ? Json(plan[*colour].name) : Json());
    }
    json["depth_target"] = attachments.depth ? Json(plan[*attachments.depth].name) : Json();
    json["clears"] = Json::array();
    std::vector<std::string> names;
    for (const std::size_t target : attachments.all()) {
      const Clear& clear = inputs_.clear;
      const bool cleared = plan[target].depth ? clear.depth || clear.stencil : clear.colour.has_value();
      if (cleared) json["clears"].push_back(plan[target].name);
      names.push_back(plan[target].name + (cleared ? " (cleared first)" : ""));
    }
    row("writes", fmt::to_string(fmt::join(names, ", ")));
  }

  void listReads() {
    json["reads"] = Json::array();
    const std::vector<SamplerInfo>& samplers = player_.samplers(index_);
    for (ir::Word handle = 0; handle < samplers.size(); ++handle) {
      const std::optional<std::size_t> target = player_.targetReadBy(index_, handle);
      if (!target || !samplers[handle].used) continue;
      const std::string& name = player_.targets()[*target].name;
      const std::optional<PassRun> writer = player_.writerOf({.pass = index_, .frame = 1}, handle);
      const bool lastFrame = writer && writer->frame == 0;
      json["reads"].push_back({{"sampler", samplers[handle].name},
                               {"target", name},
                               {"draw", writer ? Json(writer->pass) : Json()},
                               {"last_frame", lastFrame}});
      row("reads", fmt::format("{} as {}, {}{}", name, samplers[handle].name,
                               writer ? fmt::format("from draw {}", writer->pass) : "which no draw writes",
                               lastFrame ? " of the frame before" : ""));
    }
  }

  void listOmissions() {
    const RecordedDraw* recorded = recordedDrawOf(player_.scene(), index_);
    if (recorded == nullptr) return;
    json["not_replayed"] = recorded->leftOut;
    for (const std::string& what : recorded->leftOut) row("left out", what);
  }

  const Player& player_;
  std::size_t index_;
  const Pass& code_;
  const DrawInputs& inputs_;
};

void reportTargets(const TargetPlan& plan, Report& report) {
  std::size_t width = 0;
  for (const TargetInfo& target : plan.all()) width = std::max(width, target.name.size());
  report.print("\nTargets:\n");
  for (const TargetInfo& target : plan.all()) {
    const std::string format = nameOfFormat(target.colour, target.depth);
    report.result()["targets"].push_back({{"name", target.name},
                                          {"format", format},
                                          {"size", {target.size.width, target.size.height}},
                                          {"faces", target.faces},
                                          {"samples", target.samples},
                                          {"stencil", target.stencil},
                                          {"persistent", target.persistent},
                                          {"draws", target.writers}});
    report.print(fmt::format("  {:{}}  {}x{} {}{}{}{}{}\n", target.name, width, target.size.width, target.size.height,
                             format, target.samples > 1 ? ", multisampled" : "", target.faces > 1 ? ", cubemap" : "",
                             target.stencil ? ", with a stencil" : "", target.persistent ? ", persistent" : ""));
  }
}

ExitStatus runDraws(const Arguments& arguments, Report& report) {
  const Scene scene = sceneOf(arguments, report);
  const Player player = checkedPlayer(scene, compileScene(scene), arguments, report);
  for (std::size_t index = 0; index < player.scene().code.passes.size(); ++index) {
    DrawLister lister(player, index);
    report.print(lister.text);
    report.result()["draws"].push_back(std::move(lister.json));
  }
  reportTargets(player.targets(), report);
  return ExitStatus::Done;
}

}  // namespace

const Command kDrawsCommand{
    .name = "draws", .usage = "FILE", .summary = "List the draws of a frame, and their targets", .run = runDraws};

}  // namespace fragstep
