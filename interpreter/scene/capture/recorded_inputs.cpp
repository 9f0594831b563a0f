#include "interpreter/scene/capture/recorded_inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <string>
#include <utility>

#include "interpreter/scene/capture/std140.h"

namespace fragstep {
namespace {

// "maps[2]" gives "maps" and 2, and a name with no index at its end gives itself and 0.
std::pair<std::string_view, std::size_t> splitLastIndex(std::string_view name) {
  const std::size_t bracket = name.rfind('[');
  if (!name.ends_with(']') || bracket == std::string_view::npos) return {name, 0};
  std::size_t index = 0;
  std::from_chars(name.data() + bracket + 1, name.data() + name.size(), index);
  return {name.substr(0, bracket), index};
}

double unitOf(const RecordedDraw& draw, std::string_view sampler) {
  const auto [array, element] = splitLastIndex(sampler);
  double unit = 0;
  if (!draw.uniforms) return unit;
  for (const std::shared_ptr<const UniformCall>& call : *draw.uniforms) {
    const auto [name, first] = splitLastIndex(call->name);
    if (name == array && element >= first && element - first < call->values.size())
      unit = call->values[element - first];
  }
  return unit;
}

void setBlock(const ir::UniformBlock& block, std::uint32_t element, std::string_view buffer, UniformTable& uniforms) {
  const std::vector<ir::Word> words = wordsOfStd140(block, buffer);
  if (block.hasInstance) return uniforms.setRecordedWords(block.variables.front(), element * block.type.slots(), words);
  for (std::size_t member = 0; member < block.variables.size(); ++member) {
    const std::uint32_t slots = block.type.fields()[member].type.slots();
    uniforms.setRecordedWords(block.variables[member], 0,
                              std::span(words).subspan(block.type.fieldOffset(member), slots));
  }
}

}  // namespace

void setRecordedUniforms(const RecordedDraw& draw, const bytecode::Program& program, StageInputs& stage) {
  if (draw.uniforms) {
    for (const std::shared_ptr<const UniformCall>& call : *draw.uniforms)
      stage.uniforms.setRecorded(call->name, call->values);
  }
  stage.uniforms.setRecorded("fragstep_draw_id", {static_cast<double>(draw.drawId)});
  for (const ir::UniformBlock& block : program.module->uniformBlocks) {
    const ir::Type& declared = program.variables[block.variables.front()].type;
    const std::uint32_t elements = block.hasInstance && declared.isArray() ? declared.length() : 1;
    for (const auto& [name, buffer] : draw.blocks) {
      const auto [array, element] = splitLastIndex(name);
      if (array != block.type.name() || element >= elements) continue;
      if (block.isStd140) {
        setBlock(block, static_cast<std::uint32_t>(element), buffer, stage.uniforms);
      } else {
        stage.notes.warning({},
                            fmt::format("the block '{}' is left unset, as only the layout std140 is replayed", name));
      }
    }
  }
}

Geometry recordedGeometry(const RecordedDraw& draw, const bytecode::Program& vertex) {
  Geometry geometry = draw.geometry;
  for (const bytecode::Input& input : vertex.inputs) {
    if (input.role != ir::Input::Role::Attribute) continue;
    int location = input.location;
    if (draw.locations && draw.locations->contains(input.name)) location = draw.locations->at(input.name);
    for (const ir::Leaf& leaf : ir::leavesOf(input.type)) {
      const ir::Shape shape = leaf.type.shape();
      for (std::uint32_t column = 0; column < shape.columns; ++column) {
        const auto array = location < 0 ? draw.arrays.end() : draw.arrays.find(location++);
        Attribute& attribute =
            geometry.attributes.emplace_back(array != draw.arrays.end() ? array->second : Attribute());
        attribute.firstSlot = input.firstSlot + leaf.offset + column * shape.rows;
        attribute.slots = shape.rows;
        if (array == draw.arrays.end() && shape.scalar != ir::Scalar::Float) attribute.constant[3] = 1;
      }
    }
  }
  return geometry;
}

const RecordedBinding* recordedBindingOf(const RecordedDraw& draw, const SamplerInfo& sampler) {
  const double unit = unitOf(draw, sampler.name);
  const ir::Opaque type = sampler.type.opaque();
  const auto found = std::ranges::find_if(draw.textures, [&](const RecordedBinding& binding) {
    return binding.unit == unit && binding.texture->dimension == type.dimension && binding.arrayed == type.arrayed;
  });
  return found == draw.textures.end() ? nullptr : &*found;
}

TargetVersion versionOf(const RecordedImage& drawn, const TargetPlan& plan) {
  // A draw whose targets do not fit together was given one of its own.
  const std::vector<std::size_t> own = plan.attachmentsOf(drawn.draw).all();
  const auto named = std::ranges::find(own, drawn.target, [&](std::size_t target) { return plan[target].name; });
  return {drawn.draw, named == own.end() ? own.front() : *named};
}

HandleSource sourceOfRecorded(const RecordedBinding& binding, const TargetPlan& plan, TextureStore& store,
                              SamplerInfo& sampler) {
  const RecordedTexture& texture = *binding.texture;
  HandleSource source{.binding = binding.reading};
  source.depth = texture.dimension == ir::Dimension::Cube ? 1 : static_cast<int>(texture.levels.front().size());
  sampler.size = texture.size;
  sampler.description = texture.name;
  sampler.input = {.kind = TextureInput::Kind::Picture,
                   .name = texture.name,
                   .sampler = {binding.reading.filter, binding.reading.wrap, false, false, binding.reading.comparison},
                   .dimension = texture.dimension};
  texture.forEachDrawnImage([&](const RecordedImage& image) { source.drawnParts.push_back(versionOf(image, plan)); });
  if (source.drawnParts.empty()) {
    source.binding.texture = store.recorded(binding.texture);
    return source;
  }
  const SharedImage& first = texture.levels[0][0];
  // A target is sampled as it is, with mipmaps if the filter uses them.
  const bool isOneTarget = texture.dimension == ir::Dimension::Two && texture.levels.size() == 1 && source.depth == 1 &&
                           first->origin == RecordedImage::Origin::Draw && !texture.swizzle &&
                           texture.makesMipmaps == usesMipmaps(binding.reading.filter);
  if (isOneTarget) {
    source.target = std::exchange(source.drawnParts, {}).front().target;
    sampler.input->kind = TextureInput::Kind::Pass;
    sampler.description = sampler.input->name = first->target;
  } else {
    store.reserveRecorded(binding.texture);
    source.assembled = binding.texture;
  }
  return source;
}

}  // namespace fragstep
