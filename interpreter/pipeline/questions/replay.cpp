#include "interpreter/pipeline/questions/replay.h"

#include "core/support/cancellation.h"

namespace fragstep::raster {

void replayPrimitives(const DrawPlan& plan, const RunOptions& options,
                      const std::function<void(const PrimitiveRows&, const ShadedInstances&)>& visit) {
  Crew crew(options);
  shadeVertices(plan, crew, {}, [&](const ShadedInstances& shaded) {
    shaded.forEach(0, shaded.primitives(), [&](const PrimitiveRows& primitive) {
      throwIfCancelled(options.stop);
      visit(primitive, shaded);
    });
  });
}

std::optional<LonePrimitive> LonePrimitive::shade(const DrawPlan& plan, PrimitiveId id, const RunOptions& options) {
  if (id.index >= plan.assembly.primitives() || id.instance >= plan.draw.geometry.instances) return std::nullopt;
  LonePrimitive lone{.primitive = {id, {0, 1, 2}}, .shaded = ShadedVertices(plan, 3)};
  plan.assembly.forEach(id.index, id.index + 1,
                        [&](std::uint32_t, const Corners& corners) { lone.vertices = corners; });
  const auto [a, b, c] = lone.vertices;
  VertexShader shader(plan, options, nullptr);
  shader.run(std::array{VertexId{a, id.instance}, VertexId{b, id.instance}, VertexId{c, id.instance}});
  shader.store(lone.primitive.rows, lone.shaded);
  return lone;
}

double volumeOf(const std::array<double, 3>& a, const std::array<double, 3>& b, const std::array<double, 3>& c) {
  // Differences make it exactly 0 where two corners are the same.
  const std::array u{b[0] - a[0], b[1] - a[1], b[2] - a[2]};
  const std::array v{c[0] - a[0], c[1] - a[1], c[2] - a[2]};
  return a[0] * (u[1] * v[2] - u[2] * v[1]) + a[1] * (u[2] * v[0] - u[0] * v[2]) + a[2] * (u[0] * v[1] - u[1] * v[0]);
}

double volumeOf(const PrimitiveRows& primitive, const ShadedVertices& shaded) {
  const auto [a, b, c] = primitive.rows;
  return volumeOf(withoutZ(shaded.position(a)), withoutZ(shaded.position(b)), withoutZ(shaded.position(c)));
}

bool facesFront(const DrawPlan& plan, const PrimitiveRows& primitive, const ShadedVertices& shaded) {
  if (plan.corners < 3) return true;
  return (volumeOf(primitive, shaded) < 0) == (plan.draw.state.frontFace == Winding::Clockwise);
}

}  // namespace fragstep::raster
