#include "interpreter/scene/play/pass_inputs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "interpreter/scene/hosts/wrapping.h"
#include "interpreter/scene/messages.h"
#include "interpreter/scene/play/dependence_graph.h"

namespace fragstep {
namespace {

using InputKind = TextureInput::Kind;
using HandleRole = ir::Opaque::Role;

constexpr std::size_t kMostUnsetNotes = 10;
// A suggestion costs a pass over all known names, so a scene with thousands of unknown names gets only a few.
constexpr std::size_t kMostSuggestions = 20;

class SamplerBinder {
 public:
  SamplerBinder(const Scene& scene, std::size_t index, const CompiledPass& pass, TextureStore& store,
                Diagnostics& notes)
      : scene_(scene), pass_(pass), given_(texturesOf(scene, index)), store_(store), notes_(notes) {}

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
    source.binding = {nullptr, *sampler.input->sampler.filter, *sampler.input->sampler.wrap};
    try {
      bindInput(sampler, source);
    } catch (const InputError& error) {
      notes_.error({}, fmt::format("{} (for '{}')", placedMessage(error.problem(), noRemedy), sampler.name));
      source.writer.reset();
      source.binding.texture = store_.standIn(sampler.type.opaque().dimension);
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
    notes_.add(shownSpanOf(*pass_.program, sampler.variable),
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
      if (found->second.kind == InputKind::Pass) defaults.sampler.wrap = Wrap::Clamp;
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

  void leaveUnbound(SamplerInfo& sampler, HandleSource& source) {
    const HandleRole role = sampler.type.opaque().role;
    sampler.description = "unbound";
    if (role == HandleRole::ChildShader) source.binding.texture = store_.zeros(ir::Dimension::Two, {1, 1});
    // An array of samplers gets a single note.
    if (!sampler.used || role == HandleRole::Sampler || std::exchange(noted_, sampler.variable) == sampler.variable)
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
    source.writer = findPass(scene_.code, sampler.input->name);
    if (source.writer) {
      sampler.description = scene_.code.passes[*source.writer].name;
      const bool cube = scene_.code.passes[*source.writer].kind == PassKind::Cubemap;
      requireDimension(sampler, cube ? ir::Dimension::Cube : ir::Dimension::Two);
      sampler.size = sizeOfPass(scene_, *source.writer);
      source.depth = 1;
      return;
    }
    const bool cube = dimension == ir::Dimension::Cube;
    source.binding.texture =
        store_.zeros(dimension, cube || dimension == ir::Dimension::One ? Size{1, 1} : scene_.inputs.size);
    if (!sampler.used) return;
    note(ProblemKind::UnboundSampler, sampler,
         fmt::format("'{}' in {} reads zeros, because there is no pass '{}'", sampler.name, pass_.name,
                     sampler.input->name));
  }

  static void requireDimension(const SamplerInfo& sampler, ir::Dimension dimension) {
    if (sampler.type.opaque().dimension == dimension) return;
    throw InputError("", fmt::format("a '{}' cannot read {}", sampler.type.name(), sampler.description));
  }

  const Scene& scene_;
  const CompiledPass& pass_;
  TextureInputs given_;
  TextureStore& store_;
  Diagnostics& notes_;
  ir::VariableId noted_ = ir::kNone;
};

void warnOfUnknown(std::string_view what, const std::vector<std::string>& names,
                   std::span<const std::string_view> known, Diagnostics& notes) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    notes.add({}, unknownNameWarning(what, names[index], known.first(index < kMostSuggestions ? known.size() : 0)));
  }
}

void setUniforms(const Scene& scene, std::vector<PassInputs>& passes) {
  std::vector<std::string> unknown;
  for (const auto& [name, values] : scene.inputs.uniforms) {
    bool found = false;
    const bool rgb = scene.inputs.rgbUniforms.contains(name);
    for (PassInputs& pass : passes) {
      found |= rgb ? pass.uniforms.setRgb(name, values, pass.notes) : pass.uniforms.set(name, values, pass.notes);
    }
    if (!found) unknown.push_back(name);
  }
  if (unknown.empty()) return;
  std::vector<std::string_view> known;
  for (const PassInputs& pass : passes) std::ranges::copy(pass.uniforms.names(), std::back_inserter(known));
  warnOfUnknown("uniform", unknown, known, passes.back().notes);
}

void noteUnsetUniforms(const CompiledPass& pass, PassInputs& inputs) {
  if (!pass.ok() || !inputs.uniforms.readsUnset()) return;
  const std::vector<UnsetUniform> unset = inputs.uniforms.unsetAmong(DependenceGraph(pass).uniformsBehindPicture());
  for (const UnsetUniform& uniform : std::span(unset).first(std::min(unset.size(), kMostUnsetNotes))) {
    inputs.unsetNotes.add(
        shownSpanOf(*pass.program, uniform.variable),
        {.severity = Severity::Note,
         .kind = ProblemKind::UnsetUniform,
         .message = fmt::format("the picture depends on the uniform '{}', which is unset and so zero", uniform.name),
         .parts = {uniform.name}});
  }
  if (unset.size() <= kMostUnsetNotes) return;
  inputs.unsetNotes.note({}, fmt::format("the picture depends on {} unset uniforms in all", unset.size()));
}

// Shadertoy's JSON binds channels that a pass with its own `main` need not declare.
bool isSpareChannel(const std::string& name, const TextureInput& input, const CompiledPass& pass) {
  for (int channel = 0; channel < kChannels; ++channel) {
    if (name == channelName(channel)) return pass.host->hasChannels && input.kind != InputKind::File;
  }
  return false;
}

bool isCompiledIn(const TextureInput& input, const CompiledPass& pass) {
  const SourceSet& sources = pass.module->sources;
  for (FileId file = 0; file < sources.size(); ++file) {
    if (input.paths.size() == 1 && sources.file(file).path == input.paths.front()) return true;
  }
  return false;
}

void warnOfUnknownTextures(const Scene& scene, const CompiledScene& compiled, std::vector<PassInputs>& passes) {
  const auto check = [&](const TextureInputs& inputs, std::size_t first, std::size_t last) {
    std::vector<std::string_view> known;
    for (std::size_t index = first; index <= last; ++index) {
      for (const SamplerInfo& sampler : passes[index].samplers) known.emplace_back(sampler.name);
    }
    const std::set<std::string_view> samplers(known.begin(), known.end());
    const CompiledPass& pass = compiled.passes[last];
    std::vector<std::string> unknown;
    for (const auto& [name, input] : inputs) {
      if (samplers.contains(name) || isCompiledIn(input, pass) || isSpareChannel(name, input, pass)) continue;
      unknown.push_back(name);
    }
    warnOfUnknown("sampler", unknown, known, passes[last].notes);
  };
  check(scene.textures, 0, passes.size() - 1);
  for (std::size_t index = 0; index < passes.size(); ++index) check(scene.code.passes[index].textures, index, index);
}

}  // namespace

Size sizeOfPass(const Scene& scene, std::size_t pass) {
  return scene.code.passes.at(pass).kind == PassKind::Cubemap ? Size{scene.inputs.cubeSide, scene.inputs.cubeSide}
                                                              : scene.inputs.size;
}

std::vector<PassInputs> bindInputs(const Scene& scene, const CompiledScene& compiled, TextureStore& store) {
  std::vector<PassInputs> passes(compiled.passes.size());
  for (std::size_t index = 0; index < passes.size(); ++index) {
    if (!compiled.passes[index].ok()) continue;
    PassInputs& inputs = passes[index];
    inputs.uniforms = UniformTable(compiled.passes[index]);
    inputs.samplers = inputs.uniforms.samplers();
    SamplerBinder binder(scene, index, compiled.passes[index], store, inputs.notes);
    for (const SamplerInfo& sampler : inputs.samplers) binder.reserve(sampler);
  }
  for (std::size_t index = 0; index < passes.size(); ++index) {
    PassInputs& inputs = passes[index];
    SamplerBinder binder(scene, index, compiled.passes[index], store, inputs.notes);
    for (SamplerInfo& sampler : inputs.samplers) {
      inputs.handleByName.emplace(sampler.name, inputs.handles.size());
      inputs.handles.push_back(binder.bind(sampler));
    }
  }
  if (passes.empty()) return passes;
  setUniforms(scene, passes);
  if (compiled.ok()) warnOfUnknownTextures(scene, compiled, passes);
  for (std::size_t index = 0; index < passes.size(); ++index) noteUnsetUniforms(compiled.passes[index], passes[index]);
  return passes;
}

}  // namespace fragstep
