#include "interpreter/scene/play/sampler_binder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <string_view>
#include <utility>

#include "interpreter/scene/play/stand_ins.h"

namespace fragstep {
namespace {

using InputKind = TextureInput::Kind;
using HandleRole = ir::Opaque::Role;

class SamplerBinder {
 public:
  SamplerBinder(const SamplerSetting& setting, std::size_t index, PassInputs& inputs)
      : scene_(setting.scene),
        pass_(setting.compiled.passes[index]),
        plan_(setting.plan),
        given_(texturesOf(scene_, index)),
        store_(setting.store),
        inputs_(inputs) {}

  void reserve(const SamplerInfo& sampler) {
    const std::optional<TextureInput> input = inputOf(sampler);
    if (input && input->kind == InputKind::File) store_.reserve(*input, sampler.type.opaque(), premultiplies());
  }

  HandleSource bind(SamplerInfo& sampler) {
    HandleSource source;
    sampler.input = inputOf(sampler);
    if (!sampler.input) {
      leaveUnbound(sampler, source);
      return source;
    }
    source.binding = {nullptr, *sampler.input->sampler.filter, *sampler.input->sampler.wrap,
                      sampler.input->sampler.comparison.value_or(Comparison::LessOrEqual)};
    try {
      bindInput(sampler, source);
    } catch (const InputError& error) {
      inputs_.of(sampler.stage)
          .notes.error({}, fmt::format("{} (for '{}')", placedMessage(error.problem(), noRemedy), sampler.name));
      source.target.reset();
      source.binding.texture = store_.standIn(sampler.type.opaque().dimension);
      sampler.standIn = true;
    }
    if (source.binding.texture) {
      const TextureLevel& base = source.binding.texture->levels().front();
      sampler.size = {base.width, base.height};
      source.depth = sampler.type.opaque().dimension == ir::Dimension::Cube ? 1 : base.depth;
    }
    return source;
  }

 private:
  bool premultiplies() const { return pass_.alpha == AlphaMode::Premultiplied; }

  void note(ProblemKind kind, const SamplerInfo& sampler, std::string message) {
    inputs_.of(sampler.stage)
        .notes.add(shownSpanOf(*pass_.stage(sampler.stage).program, sampler.variable),
                   {.severity = Severity::Note,
                    .kind = kind,
                    .message = std::move(message),
                    .parts = {sampler.name, scene_.code.passes.size() == 1 ? "" : pass_.name}});
  }

  std::optional<TextureInput> inputOf(const SamplerInfo& sampler) const {
    const HandleRole role = sampler.type.opaque().role;
    const ir::Dimension dimension = sampler.type.opaque().dimension;
    const bool vRunsUp = pass_.module->origin == ir::Origin::BottomLeft && !pass_.vRunsDown;
    TextureInput defaults{.sampler = {.filter = Filter::Linear,
                                      .wrap = role == HandleRole::ChildShader ? Wrap::Clamp : Wrap::Repeat,
                                      .vflip = vRunsUp && dimension != ir::Dimension::Cube},
                          .dimension = dimension};
    const HostValue fromHost = hostUniformOf(*pass_.host, sampler.name).value;
    if (fromHost == HostValue::Filtered) defaults.sampler.wrap = Wrap::Clamp;
    if (const auto found = given_.find(sampler.name); found != given_.end()) {
      if (found->second.kind == InputKind::Pass) {
        defaults.sampler.wrap = Wrap::Clamp;
        const std::optional<std::size_t> target = targetNamed(found->second.name);
        if (target && plan_[*target].depth && !sampler.type.opaque().shadow) defaults.sampler.filter = Filter::Nearest;
      }
      if (found->second.kind == InputKind::Keyboard) defaults.sampler.filter = Filter::Nearest;
      return replaceInput(defaults, found->second);
    }
    if (fromHost != HostValue::LastFrame || defaults.dimension != ir::Dimension::Two) {
      return std::nullopt;
    }
    return replaceInput(
        defaults,
        {.kind = InputKind::Pass, .name = pass_.name, .sampler = {.filter = Filter::Nearest, .wrap = Wrap::Clamp}});
  }

  std::optional<std::size_t> targetNamed(const std::string& name) const {
    if (const std::optional<std::size_t> target = plan_.find(name)) return target;
    const std::optional<std::size_t> writer = findPass(scene_.code, name);
    return writer ? std::optional(plan_.attachmentsOf(*writer).all().front()) : std::nullopt;
  }

  void bindStandIn(SamplerInfo& sampler, const StandInPicture& picture, HandleSource& source) {
    source.binding = {store_.chequers(sampler.type.opaque().dimension, picture.colours), Filter::Mipmap};
    const TextureLevel& base = source.binding.texture->levels().front();
    source.depth = sampler.type.opaque().dimension == ir::Dimension::Cube ? 1 : base.depth;
    sampler.size = {base.width, base.height};
    sampler.description = fmt::format("stand-in ({})", picture.description);
    sampler.standIn = true;
  }

  void leaveUnbound(SamplerInfo& sampler, HandleSource& source) {
    const HandleRole role = sampler.type.opaque().role;
    if (scene_.inputs.standIns) {
      const std::optional<StandInPicture> picture = standInPicture(sampler.name, sampler.type.opaque());
      if (picture) return bindStandIn(sampler, *picture, source);
    }
    sampler.description = "unbound";
    if (role == HandleRole::ChildShader) source.binding.texture = store_.zeros(ir::Dimension::Two, {1, 1});
    // An array of samplers gets a single note.
    if (!sampler.used || role == HandleRole::Sampler ||
        !noted_.emplace(sampler.stage, sampler.name.substr(0, sampler.name.find('['))).second)
      return;
    std::string_view effect = "reads (0, 0, 0, 1)";
    if (role == HandleRole::ChildShader) effect = "is transparent";
    if (role == HandleRole::ChildColourFilter) effect = "changes nothing";
    if (role == HandleRole::ChildBlender) effect = "draws the source over the destination";
    const std::string where = scene_.code.passes.size() == 1 ? "" : " in " + pass_.name;
    note(ProblemKind::UnboundSampler, sampler, fmt::format("'{}'{} is unbound and {}", sampler.name, where, effect));
  }

  void bindInput(SamplerInfo& sampler, HandleSource& source) {
    const TextureInput& input = *sampler.input;
    const ir::Opaque type = sampler.type.opaque();
    switch (input.kind) {
      case InputKind::File:
        sampler.description = fmt::format("{}", fmt::join(input.paths, ", "));
        if (input.paths.empty()) throw InputError("", "no picture is named");
        if (type.role == HandleRole::ChildColourFilter || type.role == HandleRole::ChildBlender) {
          throw InputError(input.paths.front(), "a colour filter or a blender must be bound to an SkSL file");
        }
        source.binding.texture = store_.load(input, type, premultiplies());
        if (source.binding.texture->hasGivenMipmaps() && !given_.at(sampler.name).sampler.filter) {
          sampler.input->sampler.filter = source.binding.filter = Filter::Mipmap;
        }
        break;
      case InputKind::Pass: bindPass(sampler, source); break;
      case InputKind::Keyboard:
        sampler.description = "keyboard";
        requireDimension(sampler, ir::Dimension::Two);
        source.binding.texture = store_.keyboard(scene_.inputs.keys, false);
        source.atFrameZero = store_.keyboard(scene_.inputs.keys, true);
        break;
      case InputKind::Missing:
        sampler.description = "stand-in for " + input.name;
        source.binding.texture = store_.standIn(type.dimension);
        if (!sampler.used) break;
        note(ProblemKind::MissingPicture, sampler,
             fmt::format("'{}' in {} shows a stand-in for {}, which is not on disk", sampler.name, pass_.name,
                         input.name));
        break;
    }
  }

  void bindPass(SamplerInfo& sampler, HandleSource& source) {
    const ir::Dimension dimension = sampler.type.opaque().dimension;
    sampler.description = sampler.input->name;
    source.target = targetNamed(sampler.input->name);
    if (source.target) {
      const TargetInfo& target = plan_[*source.target];
      const std::optional<std::size_t> writer = findPass(scene_.code, sampler.input->name);
      if (writer && target.name != sampler.input->name) sampler.description = scene_.code.passes[*writer].name;
      requireDimension(sampler, target.faces > 1 ? ir::Dimension::Cube : ir::Dimension::Two);
      if (target.colour.isInteger() && sampler.type.opaque().result == ir::Scalar::Float) {
        throw InputError("", fmt::format("a '{}' cannot read the integers of {}", sampler.type.name(), target.name));
      }
      sampler.size = target.size;
      source.depth = 1;
      return;
    }
    const bool cube = dimension == ir::Dimension::Cube;
    source.binding.texture =
        store_.zeros(dimension, cube || dimension == ir::Dimension::One ? Size{1, 1} : scene_.inputs.size);
    if (!sampler.used) return;
    note(ProblemKind::UnboundSampler, sampler,
         fmt::format("'{}' in {} reads zeros, because there is no {} '{}'", sampler.name, pass_.name,
                     hasVertexStage(scene_.code) ? "target" : "pass", sampler.input->name));
  }

  static void requireDimension(const SamplerInfo& sampler, ir::Dimension dimension) {
    if (sampler.type.opaque().dimension == dimension) return;
    throw InputError("", fmt::format("a '{}' cannot read {}", sampler.type.name(), sampler.description));
  }

  const Scene& scene_;
  const CompiledPass& pass_;
  const TargetPlan& plan_;
  TextureInputs given_;
  TextureStore& store_;
  PassInputs& inputs_;
  std::set<std::pair<ir::Stage, std::string>> noted_;
};

}  // namespace

void bindSamplers(const SamplerSetting& setting, std::vector<PassInputs>& passes) {
  for (std::size_t index = 0; index < passes.size(); ++index) {
    PassInputs& inputs = passes[index];
    inputs.samplers = mergeStages(inputs.of(ir::Stage::Fragment).uniforms.samplers(),
                                  inputs.of(ir::Stage::Vertex).uniforms.samplers());
    SamplerBinder binder(setting, index, inputs);
    for (const SamplerInfo& sampler : inputs.samplers) binder.reserve(sampler);
  }
  for (std::size_t index = 0; index < passes.size(); ++index) {
    PassInputs& inputs = passes[index];
    SamplerBinder binder(setting, index, inputs);
    for (SamplerInfo& sampler : inputs.samplers) {
      inputs.handleByName.emplace(sampler.name, inputs.handles.size());
      inputs.handles.push_back(binder.bind(sampler));
    }
    for (StageInputs& stage : inputs.stages) stage.uniforms.setHandles(inputs.handleByName);
  }
}

}  // namespace fragstep
