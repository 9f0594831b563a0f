#include "interpreter/scene/play/sampler_binder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <string_view>
#include <utility>

#include "interpreter/scene/capture/capture_scene.h"
#include "interpreter/scene/capture/recorded_inputs.h"
#include "interpreter/scene/play/default_pictures.h"
#include "interpreter/scene/play/stand_ins.h"
#include "interpreter/scene/systems/system_plan.h"

namespace fragstep {
namespace {

using InputKind = TextureInput::Kind;
using HandleRole = ir::Opaque::Role;

DefaultPicture defaultPictureOf(const CompiledPass& pass, const SamplerInfo& sampler) {
  const ShaderParameter* hints = pass.stage(sampler.stage).parameterOf(sampler.name);
  if (hints != nullptr && hints->picture != DefaultPicture::None) return hints->picture;
  return hostUniformOf(*pass.host, sampler.name).picture;
}

bool isShadersOwn(const CompiledPass& pass, const SamplerInfo& sampler) {
  return shownSpanOf(*pass.stage(sampler.stage).program, sampler.variable).valid();
}

class SamplerBinder {
 public:
  SamplerBinder(const SamplerSetting& setting, std::size_t index, PassInputs& inputs)
      : scene_(setting.scene),
        pass_(setting.compiled.passes[index]),
        plan_(setting.plan),
        given_(texturesOf(scene_, index)),
        recorded_(recordedDrawOf(scene_, index)),
        store_(setting.store),
        inputs_(inputs) {}

  void reserve(const SamplerInfo& sampler) {
    const std::optional<TextureInput> input = inputOf(sampler);
    if (input && input->kind == InputKind::File) store_.reserve(*input, sampler.type.opaque(), premultiplies());
  }

  HandleSource bind(SamplerInfo& sampler) {
    if (recorded_ != nullptr && !given_.contains(sampler.name)) return bindRecorded(sampler);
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

  // Else a sampler's name means the same picture in every pass.
  bool bindsByPass() const { return scene_.code.passes.size() > 1 && !scene_.system; }

  void note(ProblemKind kind, const SamplerInfo& sampler, std::string message) {
    inputs_.of(sampler.stage)
        .notes.add(shownSpanOf(*pass_.stage(sampler.stage).program, sampler.variable),
                   {.severity = Severity::Note,
                    .kind = kind,
                    .message = std::move(message),
                    .parts = {sampler.name, bindsByPass() ? pass_.name : ""}});
  }

  const ShaderParameter* parameterOf(const SamplerInfo& sampler) const {
    return pass_.stage(sampler.stage).parameterOf(sampler.name);
  }

  TextureInput defaultsOf(const SamplerInfo& sampler) const {
    const ir::Dimension dimension = sampler.type.opaque().dimension;
    const bool vRunsUp = pass_.module->origin == ir::Origin::BottomLeft && !pass_.vRunsDown;
    SamplerOptions options{
        .filter = pass_.host->filter, .wrap = pass_.host->wrap, .vflip = vRunsUp && dimension != ir::Dimension::Cube};
    if (sampler.type.opaque().role == HandleRole::ChildShader ||
        hostUniformOf(*pass_.host, sampler.name).value == HostValue::Filtered) {
      options.wrap = Wrap::Clamp;
    }
    if (const ShaderParameter* hints = parameterOf(sampler)) {
      if (hints->mipmaps) options.filter = *hints->mipmaps ? Filter::Mipmap : Filter::Linear;
      if (hints->nearest == true) options.filter = hints->mipmaps == true ? Filter::NearestMipmap : Filter::Nearest;
      if (hints->nearest == false && options.filter == Filter::Nearest) options.filter = Filter::Linear;
      if (hints->srgb) options.srgb = true;
      if (hints->repeats) options.wrap = *hints->repeats ? Wrap::Repeat : Wrap::Clamp;
    }
    return {.sampler = options, .dimension = dimension};
  }

  std::optional<TextureInput> inputOf(const SamplerInfo& sampler) const {
    TextureInput defaults = defaultsOf(sampler);
    const HostValue fromHost = hostUniformOf(*pass_.host, sampler.name).value;
    if (const auto found = given_.find(sampler.name); found != given_.end()) {
      const TextureInput given =
          plan_.system() != nullptr ? plan_.system()->pastSkippedPasses(found->second) : found->second;
      if (given.kind == InputKind::Pass) {
        defaults.sampler.wrap = Wrap::Clamp;
        const std::optional<std::size_t> target = targetNamed(given.name);
        if (target && plan_[*target].depth && !sampler.type.opaque().shadow) defaults.sampler.filter = Filter::Nearest;
      }
      if (given.kind == InputKind::Keyboard) defaults.sampler.filter = Filter::Nearest;
      return replaceInput(defaults, given);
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

  HandleSource bindRecorded(SamplerInfo& sampler) {
    const RecordedBinding* binding = recordedBindingOf(*recorded_, sampler);
    if (binding != nullptr && binding->flaw.empty()) return sourceOfRecorded(*binding, plan_, store_, sampler);
    sampler.description = binding != nullptr ? binding->texture->name + " (incomplete)" : "unbound";
    // A sampler that the driver found no use for was not recorded, so only a texture's flaw is worth a note.
    if (binding == nullptr || !sampler.used) return {};
    inputs_.of(sampler.stage)
        .notes.warning(shownSpanOf(*pass_.stage(sampler.stage).program, sampler.variable),
                       fmt::format("'{}' reads (0, 0, 0, 1), because {} is incomplete: {}", sampler.name,
                                   binding->texture->name, binding->flaw));
    return {};
  }

  void bindStandIn(SamplerInfo& sampler, const StandInPicture& picture, HandleSource& source) {
    source.binding = {store_.chequers(sampler.type.opaque().dimension, picture.colours), Filter::Mipmap};
    const TextureLevel& base = source.binding.texture->levels().front();
    source.depth = sampler.type.opaque().dimension == ir::Dimension::Cube ? 1 : base.depth;
    sampler.size = {base.width, base.height};
    sampler.description = fmt::format("stand-in ({})", picture.description);
    sampler.standIn = true;
  }

  void bindDefaultPicture(SamplerInfo& sampler, DefaultPicture picture, HandleSource& source) {
    const TextureInput options = defaultsOf(sampler);
    source.binding = {
        store_.defaultPicture(picture, sizeOfStandIn(picture, scene_.inputs.size, parameterOf(sampler)), options),
        *options.sampler.filter, *options.sampler.wrap};
    const TextureLevel& base = source.binding.texture->levels().front();
    source.depth = 1;
    sampler.size = {base.width, base.height};
    sampler.standIn = isStandIn(picture);
    sampler.description =
        sampler.standIn ? fmt::format("stand-in ({})", describe(picture)) : std::string(describe(picture));
    if (!sampler.standIn || !sampler.used || scene_.inputs.standIns) return;
    note(ProblemKind::MissingPicture, sampler,
         fmt::format("'{}' shows a stand-in, since no picture was given", sampler.name));
  }

  void leaveUnbound(SamplerInfo& sampler, HandleSource& source) {
    const HandleRole role = sampler.type.opaque().role;
    const DefaultPicture own = defaultPictureOf(pass_, sampler);
    if (scene_.inputs.standIns && lacksPicture(pass_, sampler)) {
      const std::optional<StandInPicture> picture = standInPicture(sampler.name, sampler.type.opaque());
      if (picture) return bindStandIn(sampler, *picture, source);
    }
    if (own != DefaultPicture::None) {
      if (sampler.used && isShadersOwn(pass_, sampler) && !isStandIn(own)) {
        note(ProblemKind::UnboundSampler, sampler,
             fmt::format("'{}' is unbound and reads {}", sampler.name, describe(own)));
      }
      return bindDefaultPicture(sampler, own, source);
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
    const std::string where = bindsByPass() ? " in " + pass_.name : "";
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
      case InputKind::Picture: bindSystemPicture(sampler, source); break;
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
             fmt::format("'{}'{} shows a stand-in for {}, which is not on disk", sampler.name,
                         scene_.system ? "" : " in " + pass_.name, input.name));
        break;
    }
  }

  void bindSystemPicture(SamplerInfo& sampler, HandleSource& source) {
    const TextureInput& input = *sampler.input;
    if (!scene_.system || !scene_.system->pictures.contains(input.name)) {
      throw InputError("", fmt::format("there is no picture '{:.80}'", input.name));
    }
    const SystemPicture& picture = scene_.system->pictures.at(input.name);
    sampler.description = input.name;
    requireDimension(sampler, picture.texels ? picture.texels->dimension() : ir::Dimension::Two);
    sampler.standIn = !picture.texels;
    source.binding.texture =
        picture.texels ? picture.texels
                       : store_.defaultPicture(DefaultPicture::First, plan_.system()->standInSize(picture), input);
  }

  void bindPass(SamplerInfo& sampler, HandleSource& source) {
    const ir::Dimension dimension = sampler.type.opaque().dimension;
    sampler.description = sampler.input->name;
    source.target = targetNamed(sampler.input->name);
    source.lastFrame = sampler.input->lastFrame;
    if (source.target) {
      const TargetInfo& target = plan_[*source.target];
      const std::optional<std::size_t> writer = findPass(scene_.code, sampler.input->name);
      if (writer && target.name != sampler.input->name) sampler.description = scene_.code.passes[*writer].name;
      if (source.lastFrame) sampler.description += " a frame ago";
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
  const RecordedDraw* recorded_;
  TextureStore& store_;
  PassInputs& inputs_;
  std::set<std::pair<ir::Stage, std::string>> noted_;
};

}  // namespace

bool lacksPicture(const CompiledPass& pass, const SamplerInfo& sampler) {
  const DefaultPicture own = defaultPictureOf(pass, sampler);
  // The white that a host puts in a shader's own sampler is no sign that the shader needs no picture.
  return own == DefaultPicture::None || (own == DefaultPicture::White && isShadersOwn(pass, sampler));
}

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
