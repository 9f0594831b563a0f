#include "interpreter/analysis/why/texel_writer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace fragstep {
namespace {

struct FacePoint {
  int face = 0;
  std::array<float, 2> uv{};
};

// OpenGL's table of cube map faces.
FacePoint pointOnCube(float x, float y, float z) {
  const auto on = [](int face, float s, float t, float major) {
    return FacePoint{face + (major < 0 ? 1 : 0), {(s / std::abs(major) + 1) / 2, (t / std::abs(major) + 1) / 2}};
  };
  if (std::abs(x) >= std::abs(y) && std::abs(x) >= std::abs(z)) return on(0, x < 0 ? z : -z, -y, x);
  if (std::abs(y) >= std::abs(z)) return on(2, x, y < 0 ? -z : z, y);
  return on(4, z < 0 ? -x : x, -y, z);
}

int wrapTexel(double texel, int side, Wrap wrap) {
  if (!std::isfinite(texel)) return 0;
  if (wrap == Wrap::Border) return static_cast<int>(std::clamp<double>(texel, -1, side));
  if (wrap == Wrap::Clamp) return static_cast<int>(std::clamp<double>(texel, 0, side - 1));
  const int period = wrap == Wrap::Mirror ? 2 * side : side;
  const int inPeriod = (static_cast<int>(std::fmod(texel, period)) + period) % period;
  return inPeriod < side ? inPeriod : period - 1 - inPeriod;
}

Wrap wrapAlong(const TextureBinding& binding, std::size_t axis) {
  return binding.rules ? binding.rules->wraps[axis] : binding.wrap;
}

// Of an array, or the slice of a volume.
int layerOf(const TextureSample& sample, const ir::TextureOp& op, const Bindings& bindings) {
  if (op.coordinateSlots() < 3 || sample.handle >= bindings.textures.size()) return 0;
  const TextureBinding& binding = bindings.textures[sample.handle];
  if (op.kind == ir::TextureOp::Kind::Fetch) return static_cast<std::int32_t>(sample.coordinate.words[2]);
  const double third = std::bit_cast<float>(sample.coordinate.words[2]);
  const int layers = binding.texture ? binding.texture->levels().front().depth : 1;
  return op.sampler.arrayed ? wrapTexel(std::floor(third + 0.5), layers, Wrap::Clamp)
                            : wrapTexel(std::floor(third * layers), layers, wrapAlong(binding, 2));
}

}  // namespace

std::optional<TexelWriter> findTexelWriter(const TextureSample& sample, const TracedRun& traced, const Player& player,
                                           PassRun reader) {
  const bytecode::Program& program = *traced.program;
  if (sample.pc >= program.code.size() || program.code[sample.pc].op != bytecode::Op::Texture) return std::nullopt;
  const ir::TextureOp& op = program.textureOps[program.code[sample.pc].index()];
  const bool readsTexel = op.coordinateSlots() > 0 && op.kind != ir::TextureOp::Kind::QueryLod;
  if (!readsTexel || op.axes() < 2 || sample.coordinate.words.size() != op.coordinateSlots()) return std::nullopt;

  const auto coordinate = [&](std::size_t axis) { return std::bit_cast<float>(sample.coordinate.words[axis]); };
  const bool isCube = op.sampler.dimension == ir::Dimension::Cube;
  const FacePoint point =
      isCube ? pointOnCube(coordinate(0), coordinate(1), coordinate(2)) : FacePoint{0, {coordinate(0), coordinate(1)}};
  const int layer = isCube ? point.face : layerOf(sample, op, traced.bindings);
  const std::optional<PassRun> run = player.writerOf(reader, sample.handle, layer);
  if (!run) return std::nullopt;
  TexelWriter writer{
      *run, player.pass(run->pass).name, {}, player.targetReadBy(reader.pass, sample.handle, layer).value()};
  const Size size = player.sizeOf(run->pass);
  const std::vector<ir::Word>& others = sample.otherOperands;
  const auto offset = [&](std::size_t axis) -> double {
    return op.offset ? static_cast<std::int32_t>(others[others.size() - op.axes() + axis]) : 0;
  };
  if (op.kind == ir::TextureOp::Kind::Fetch) {
    const auto texel = [&](std::size_t axis) {
      const double atLevel = static_cast<std::int32_t>(sample.coordinate.words[axis]) + offset(axis);
      return std::ldexp(atLevel, std::clamp(static_cast<std::int32_t>(others[0]), 0, 30));
    };
    if (texel(0) < 0 || texel(1) < 0 || texel(0) >= size.width || texel(1) >= size.height) return std::nullopt;
    writer.pixel = {static_cast<int>(texel(0)), static_cast<int>(texel(1))};
    return writer;
  }

  const auto texel = [&](std::size_t axis, int side) {
    const Wrap wrap = isCube ? Wrap::Clamp : wrapAlong(traced.bindings.textures.at(sample.handle), axis);
    return wrapTexel(std::floor(point.uv[axis] * static_cast<float>(side)) + offset(axis), side, wrap);
  };
  if (player.targets()[writer.target].faces > 1) writer.run.face = point.face;
  writer.pixel = {texel(0, size.width), texel(1, size.height)};
  return writer.pixel.within(size) ? std::optional(writer) : std::nullopt;  // No pass writes the border.
}

}  // namespace fragstep
