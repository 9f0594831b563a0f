#include "tests/support/test_draw.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "core/frontends/front_ends.h"

namespace fragstep::testing {
namespace {

std::shared_ptr<const bytecode::Program> stageProgramOf(std::string_view text, ir::Stage stage) {
  CompileRequest request{.stage = stage, .rasterised = stage == ir::Stage::Fragment};
  request.files.push_back({.name = "test", .text = "#version 450\n" + std::string(text)});
  CompileResult result = compile(request);
  if (!result.ok()) throw std::runtime_error(formatDiagnostic(result.diagnostics.all().front(), result.module.sources));
  return bytecode::generate(std::make_shared<const ir::Module>(std::move(result.module)));
}

Attribute& replaceAttribute(Draw& draw, std::string_view name) {
  const std::vector<bytecode::Input>& inputs = draw.vertex.executable.program().inputs;
  const auto input = std::ranges::find_if(inputs, [&](const bytecode::Input& each) { return each.name == name; });
  if (input == inputs.end()) throw std::runtime_error("no attribute " + std::string(name));
  std::erase_if(draw.geometry.attributes, [&](const Attribute& each) { return each.firstSlot == input->firstSlot; });
  return draw.geometry.attributes.emplace_back(Attribute{.firstSlot = input->firstSlot, .slots = input->type.slots()});
}

}  // namespace

Draw drawOf(Size size, std::string_view fragment, std::string_view vertex) {
  const auto vertexProgram = stageProgramOf(vertex, ir::Stage::Vertex);
  const auto fragmentProgram = stageProgramOf(fragment, ir::Stage::Fragment);
  const bytecode::Linkage linkage = bytecode::link(*vertexProgram, *fragmentProgram);
  if (!linkage.ok()) throw std::runtime_error(linkage.problems.front().message);
  return {.vertex = {Executable(vertexProgram)},
          .fragment = {Executable(fragmentProgram, {.outputs = outputsOfDraw(*fragmentProgram)})},
          .varyings = linkage.varyings,
          .layout = {size, {ColourFormat{}}, DepthFormat::Float32, true}};
}

Attribute& feed(Draw& draw, std::string_view attribute, const Vec4s& values) {
  std::vector<ir::Word> words;
  for (const std::array<float, 4>& value : values) {
    for (const float number : value) words.push_back(std::bit_cast<ir::Word>(number));
  }
  Attribute& fed = replaceAttribute(draw, attribute);
  fed.words = std::make_shared<const std::vector<ir::Word>>(std::move(words));
  fed.components = 4;
  draw.geometry.count = static_cast<std::uint32_t>(values.size());
  return fed;
}

void feedConstant(Draw& draw, std::string_view attribute, Colour value) {
  replaceAttribute(draw, attribute).constant = std::bit_cast<std::array<ir::Word, 4>>(value);
}

void placeAt(Draw& draw, const Vec4s& windowPositions) {
  const auto width = static_cast<float>(draw.layout.size.width);
  const auto height = static_cast<float>(draw.layout.size.height);
  Vec4s positions;
  for (const auto& [x, y, depth, w] : windowPositions) {
    positions.push_back({(2 * x / width - 1) * w, (2 * y / height - 1) * w, (2 * depth - 1) * w, w});
  }
  feed(draw, "position", positions);
}

void coverTarget(Draw& draw, float depth) {
  const float z = 2 * depth - 1;
  feed(draw, "position", {{-1, -1, z, 1}, {1, -1, z, 1}, {1, 1, z, 1}, {-1, -1, z, 1}, {1, 1, z, 1}, {-1, 1, z, 1}});
}

void blendByAdding(Draw& draw) {
  constexpr BlendFunction kAdd{BlendEquation::Add, BlendFactor::One, BlendFactor::One};
  draw.state.blend = {.enabled = true, .colour = kAdd, .alpha = kAdd};
}

Targets rendered(const Draw& draw, int threads, const DrawHooks& hooks) {
  Targets targets = makeTargets(draw.layout);
  renderDraw(draw, targets, {.threads = threads}, hooks);
  return targets;
}

std::string digitsOf(const Targets& targets) {
  const Frame& frame = targets.colours.front()->frame;
  std::string text;
  for (int y = frame.size.height - 1; y >= 0; --y) {
    for (int x = 0; x < frame.size.width; ++x) {
      const auto digit = static_cast<int>(frame.at({x, y})[0]);
      text += digit == 0 ? '.' : static_cast<char>('0' + digit);
    }
    text += '\n';
  }
  return text;
}

}  // namespace fragstep::testing
