#include "interpreter/scene/target_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "interpreter/scene/capture/recorded_frame.h"
#include "interpreter/scene/systems/system_plan.h"

namespace fragstep {
namespace {

constexpr int kFacesOfACubemap = 6;

// A buffer may be called "screen" or "depth", and its target then has the name first.
std::string freeTargetName(const SceneCode& code, std::string_view name) {
  const auto takesIt = [&](const Pass& pass) { return pass.kind != PassKind::Image && pass.name == name; };
  return std::ranges::any_of(code.passes, takesIt) ? fmt::format("({})", name) : std::string(name);
}

std::string ownTargetName(const SceneCode& code, std::size_t pass) {
  return code.passes[pass].kind == PassKind::Image ? freeTargetName(code, kScreenTarget) : code.passes[pass].name;
}

std::size_t locationOfPicture(const CompiledPass& pass) {
  if (!pass.ok()) return 0;
  const int location = pass.program->outputs[pass.program->pictureOutput].location;
  return static_cast<std::size_t>(std::clamp(location, 0, static_cast<int>(kColourTargets) - 1));
}

std::string textOfSize(Size size) { return fmt::format("{}x{}", size.width, size.height); }

}  // namespace

Size sizeOfPass(const Scene& scene, std::size_t pass) {
  if (scene.code.passes.at(pass).kind == PassKind::Cubemap) return {scene.inputs.cubeSide, scene.inputs.cubeSide};
  if (scene.system) return SystemPlan(scene).sizeOf(pass);
  const DrawInputs& draw = drawInputsOf(scene, pass);
  std::vector<std::string> names =
      draw.colourTargets ? *draw.colourTargets : std::vector{ownTargetName(scene.code, pass)};
  if (draw.depthTarget) names.push_back(*draw.depthTarget);
  std::erase(names, "");
  const auto declared = names.empty() ? scene.inputs.targets.end() : scene.inputs.targets.find(names.front());
  return declared == scene.inputs.targets.end() ? scene.inputs.size : declared->second.size.value_or(scene.inputs.size);
}

std::size_t viewedPassOf(const Scene& scene) {
  const std::size_t named = passIndex(scene.code, scene.view.pass);
  return scene.system ? TargetPlan(scene).passShownBy(scene) : named;
}

std::vector<std::size_t> Attachments::all() const {
  std::vector<std::size_t> targets;
  for (const std::optional<std::size_t>& colour : colours) {
    if (colour) targets.push_back(*colour);
  }
  if (depth) targets.push_back(*depth);
  return targets;
}

std::optional<std::size_t> Attachments::locationOf(std::size_t target) const {
  const auto found = std::ranges::find(colours, std::optional(target));
  return found == colours.end() ? std::nullopt : std::optional<std::size_t>(found - colours.begin());
}

class TargetPlan::Builder {
 public:
  Builder(const Scene& scene, const CompiledScene& compiled, TargetPlan& plan)
      : scene_(scene), compiled_(compiled), plan_(plan) {}

  void addDraw(std::size_t pass) {
    const Pass& code = scene_.code.passes[pass];
    const DrawInputs& inputs = drawInputsOf(scene_, pass);
    PlannedDraw draw{.name = code.name, .attachments = attach(pass), .clear = inputs.clear};
    if (plan_.system_) draw.mistake = plan_.system_->mistakeOf(pass);
    if (draw.mistake.empty()) draw.mistake = findMistake(pass, draw.attachments);
    if (!draw.mistake.empty()) {
      plan_.targets_.push_back({.name = fmt::format("({})", code.name), .size = ownSize(pass)});
      draw.attachments = {.colours = {plan_.targets_.size() - 1}};
    }
    for (const std::size_t target : draw.attachments.all()) plan_.targets_[target].writers.push_back(pass);
    if (draw.attachments.depth && inputs.state.stencil.test) plan_.targets_[*draw.attachments.depth].stencil = true;
    plan_.draws_.push_back(std::move(draw));
  }

  // A target that no draw writes can still be sampled, and reads as blank.
  void addUnwrittenTargets() {
    for (const auto& [name, declared] : scene_.inputs.targets) targetNamed(name, {.size = scene_.inputs.size});
  }

 private:
  Size ownSize(std::size_t pass) const {
    return plan_.system_ ? plan_.system_->sizeOf(pass) : sizeOfPass(scene_, pass);
  }

  // `otherwise` describes a target that the scene does not declare.
  std::size_t targetNamed(const std::string& name, TargetInfo otherwise) {
    const auto [known, isNew] = byName_.try_emplace(name, plan_.targets_.size());
    if (!isNew) return known->second;
    TargetInfo& target = plan_.targets_.emplace_back(std::move(otherwise));
    target.name = name;
    if (scene_.capture && scene_.capture->multisampled.contains(name)) target.samples = kPixelSamples;
    const auto declared = scene_.inputs.targets.find(name);
    if (declared == scene_.inputs.targets.end() || target.faces > 1) return known->second;
    target.size = declared->second.size.value_or(target.size);
    target.colour = declared->second.colour;
    target.depth = declared->second.depth;
    target.persistent = declared->second.persistent;
    return known->second;
  }

  Attachments attach(std::size_t pass) {
    const Pass& code = scene_.code.passes[pass];
    const DrawInputs& inputs = drawInputsOf(scene_, pass);
    const bool cube = code.kind == PassKind::Cubemap;
    const TargetInfo plain{.size = cube || plan_.system_ ? ownSize(pass) : scene_.inputs.size,
                           .faces = cube ? kFacesOfACubemap : 1};
    std::vector<std::string> names(locationOfPicture(compiled_.passes[pass]));
    if (!inputs.colourTargets) names.push_back(ownTargetName(scene_.code, pass));
    Attachments attachments;
    for (const std::string& name : inputs.colourTargets.value_or(names)) {
      attachments.colours.push_back(name.empty() ? std::nullopt : std::optional(targetNamed(name, plain)));
    }
    if (!code.vertex) return attachments;

    TargetInfo depth{.size = scene_.inputs.size, .depth = DepthFormat::Unorm24};
    std::string depthName = inputs.depthTarget.value_or("");
    if (const std::vector<std::size_t> colours = attachments.all(); !inputs.depthTarget && !colours.empty()) {
      const TargetInfo& first = plan_.targets_[colours.front()];
      const bool onScreen = first.name == screenName_;
      depthName = onScreen ? screenDepthName_ : first.name + " depth";
      depth.size = first.size;
    }
    if (!depthName.empty()) attachments.depth = targetNamed(depthName, depth);
    return attachments;
  }

  std::string findMistake(std::size_t pass, const Attachments& attachments) const {
    const Pass& code = scene_.code.passes[pass];
    const std::vector<std::size_t> all = attachments.all();
    if (all.empty()) return "it has no target";
    if (attachments.colours.size() > kColourTargets) {
      return fmt::format("it has more colour targets than the limit of {}", kColourTargets);
    }
    const TargetInfo& first = plan_.targets_[all.front()];
    const DrawInputs& inputs = drawInputsOf(scene_, pass);
    if (code.kind == PassKind::Cubemap && (code.vertex || inputs.colourTargets || inputs.clear != Clear{})) {
      return "a cubemap pass only covers its own six faces, with no mesh, clear or other target";
    }
    for (const std::size_t index : all) {
      const TargetInfo& target = plan_.targets_[index];
      const bool asDepth = !attachments.locationOf(index);
      if (std::ranges::count(all, index) > 1) return fmt::format("it names the target '{}' twice", target.name);
      if (target.depth.has_value() != asDepth) {
        return fmt::format("'{}' holds {}, and cannot take {}", target.name, asDepth ? "colours" : "depths",
                           asDepth ? "depths" : "colours");
      }
      if (target.size != first.size) {
        return fmt::format("its targets differ in size: '{}' is {} and '{}' is {}", first.name, textOfSize(first.size),
                           target.name, textOfSize(target.size));
      }
      if (target.samples != first.samples || (target.samples > 1 && !code.vertex)) {
        return "only a mesh can be drawn with multisampling, and all its targets must then have it";
      }
      if (target.faces > 1 && code.name != target.name) return fmt::format("'{}' is a cubemap", target.name);
      if (target.colour.isInteger() && !code.vertex) {
        return fmt::format("'{}' holds integers, which only a draw with a mesh can write", target.name);
      }
      if (!target.writers.empty() && !countRowsAlike(target.writers.back(), pass)) {
        return fmt::format("it shares '{}' with {}, but only one of the two counts rows from the top", target.name,
                           scene_.code.passes[target.writers.back()].name);
      }
    }
    return {};
  }

  bool countRowsAlike(std::size_t first, std::size_t second) const {
    const CompiledPass& one = compiled_.passes[first];
    const CompiledPass& other = compiled_.passes[second];
    return !one.ok() || !other.ok() || one.module->origin == other.module->origin;
  }

  const Scene& scene_;
  const CompiledScene& compiled_;
  TargetPlan& plan_;
  std::string screenName_ = freeTargetName(scene_.code, kScreenTarget);
  std::string screenDepthName_ = freeTargetName(scene_.code, kScreenDepthTarget);
  std::map<std::string, std::size_t> byName_;
};

TargetPlan::TargetPlan(const Scene& scene, const CompiledScene& compiled) {
  if (scene.system) system_ = std::make_shared<const SystemPlan>(scene);
  Builder builder(scene, compiled, *this);
  for (std::size_t pass = 0; pass < scene.code.passes.size(); ++pass) builder.addDraw(pass);
  builder.addUnwrittenTargets();
}

TargetPlan::TargetPlan(const Scene& scene)
    : TargetPlan(scene, CompiledScene{std::vector<CompiledPass>(scene.code.passes.size())}) {}

bool TargetPlan::skips(std::size_t pass) const { return system_ && system_->skips(pass); }

std::size_t TargetPlan::passShownBy(const Scene& scene) const {
  std::size_t named = findPass(scene.code, scene.view.pass).value_or(draws_.size() - 1);
  if (scene.view.pass.empty() && system_) named = system_->resultPass();
  const std::optional<std::size_t> target = scene.view.pass.empty() ? find(scene.view.target) : std::nullopt;
  return target ? writerBefore(draws_.size(), *target).value_or(named) : named;
}

std::optional<std::size_t> TargetPlan::find(std::string_view name) const {
  const auto target = std::ranges::find(targets_, name, &TargetInfo::name);
  if (target != targets_.end()) return target - targets_.begin();
  const auto draw = std::ranges::find(draws_, name, &PlannedDraw::name);
  return draw == draws_.end() ? std::nullopt : std::optional(draw->attachments.all().front());
}

Size TargetPlan::sizeOf(std::size_t pass) const { return targets_[attachmentsOf(pass).all().front()].size; }

TargetLayout TargetPlan::layoutOf(std::size_t pass) const {
  const Attachments& attachments = attachmentsOf(pass);
  TargetLayout layout{.size = sizeOf(pass), .samples = targets_[attachments.all().front()].samples};
  for (const std::optional<std::size_t>& colour : attachments.colours) {
    layout.colours.push_back(colour ? std::optional(targets_[*colour].colour) : std::nullopt);
  }
  if (!attachments.depth) return layout;
  layout.depth = targets_[*attachments.depth].depth;
  layout.stencil = targets_[*attachments.depth].stencil;
  return layout;
}

bool TargetPlan::wipes(std::size_t pass, std::size_t target) const {
  const Clear& clear = draws_.at(pass).clear;
  const Clear whole;
  if (clear.scissor) return false;
  if (!targets_.at(target).depth) return clear.colour && clear.colourMask == whole.colourMask;
  return clear.depth && (!targets_[target].stencil || (clear.stencil && clear.stencilMask == whole.stencilMask));
}

std::optional<std::size_t> TargetPlan::writerBefore(std::size_t pass, std::size_t target) const {
  const std::vector<std::size_t>& writers = targets_.at(target).writers;
  const auto next = std::ranges::lower_bound(writers, pass);
  return next == writers.begin() ? std::nullopt : std::optional(*std::prev(next));
}

std::vector<std::size_t> TargetPlan::writersUpTo(std::size_t pass, std::size_t target) const {
  std::vector<std::size_t> found;
  for (const std::size_t writer : targets_.at(target).writers) {
    if (writer > pass) break;
    if (wipes(writer, target)) found.clear();
    found.push_back(writer);
  }
  return found;
}

}  // namespace fragstep
