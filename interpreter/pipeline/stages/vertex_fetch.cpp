#include "interpreter/pipeline/stages/vertex_fetch.h"

#include <algorithm>

namespace fragstep::raster {

ir::Word* wordsOfInput(const bytecode::Program& program, std::span<const InputSlot> inputs, ir::Input::Role role,
                       std::uint32_t slot) {
  const std::uint32_t index = bytecode::findInput(program, role);
  if (index == ir::kNone) return nullptr;
  const auto input = std::ranges::find(inputs, program.inputs[index].firstSlot + slot, &InputSlot::slot);
  return input == inputs.end() ? nullptr : input->words;
}

VertexFetch::VertexFetch(const bytecode::Program& program, const Geometry& geometry, std::span<const InputSlot> inputs)
    : vertexIndices_(wordsOfInput(program, inputs, ir::Input::Role::VertexIndex)),
      instanceIndices_(wordsOfInput(program, inputs, ir::Input::Role::InstanceIndex)) {
  for (const Attribute& attribute : geometry.attributes) {
    Stream stream{&attribute};
    for (const InputSlot input : inputs) {
      const std::uint32_t index = input.slot - attribute.firstSlot;
      if (index < attribute.slots) stream.components.push_back({index, input.words});
    }
    if (!stream.components.empty()) streams_.push_back(std::move(stream));
  }
}

void VertexFetch::fetch(std::span<const VertexId> vertices) const {
  const std::size_t lanes = vertices.size();
  for (std::size_t lane = 0; vertexIndices_ != nullptr && lane < lanes; ++lane) {
    vertexIndices_[lane] = vertices[lane].vertex;
  }
  for (std::size_t lane = 0; instanceIndices_ != nullptr && lane < lanes; ++lane) {
    instanceIndices_[lane] = vertices[lane].instance;
  }
  for (const Stream& stream : streams_) {
    const Attribute& attribute = *stream.attribute;
    const std::uint32_t given = attribute.words ? attribute.components : 0;
    const std::uint64_t stride = attribute.stride != 0 ? attribute.stride : given;
    std::array<const ir::Word*, kLanes> elements;  // Null past the end.
    for (std::size_t lane = 0; given > 0 && lane < lanes; ++lane) {
      const VertexId id = vertices[lane];
      const std::uint64_t start =
          attribute.offset + stride * (attribute.divisor == 0 ? id.vertex : id.instance / attribute.divisor);
      elements[lane] = start + given <= attribute.words->size() ? attribute.words->data() + start : nullptr;
    }
    for (const auto [index, words] : stream.components) {
      const ir::Word constant = index < attribute.constant.size() ? attribute.constant[index] : 0;
      if (index >= given) {
        std::fill_n(words, lanes, constant);
        continue;
      }
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        words[lane] = elements[lane] != nullptr ? elements[lane][index] : constant;
      }
    }
  }
}

}  // namespace fragstep::raster
