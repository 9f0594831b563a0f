#pragma once

#include <array>
#include <functional>
#include <optional>

#include "interpreter/pipeline/stages/setup.h"

// The ways in which questions run a draw's geometry again.
namespace fragstep::raster {

// Calls `visit` with every primitive of every instance, in order and on the caller's thread.
void replayPrimitives(const DrawPlan& plan, const RunOptions& options,
                      const std::function<void(const PrimitiveRows&, const ShadedInstances&)>& visit);

// One primitive, with only its own vertices shaded.
struct LonePrimitive {
  // Absent if the draw has no such primitive.
  static std::optional<LonePrimitive> shade(const DrawPlan& plan, PrimitiveId id, const RunOptions& options);

  PrimitiveRows primitive;
  Corners vertices{};
  ShadedVertices shaded;
};

// Six times the volume between a triangle and the eye, in clip space without z. It is positive for a triangle that the
// eye sees as counter-clockwise, even if a part lies behind the eye.
double volumeOf(const std::array<double, 3>& a, const std::array<double, 3>& b, const std::array<double, 3>& c);
inline std::array<double, 3> withoutZ(const ClipPosition& position) { return {position[0], position[1], position[3]}; }
double volumeOf(const PrimitiveRows& primitive, const ShadedVertices& shaded);
bool facesFront(const DrawPlan& plan, const PrimitiveRows& primitive, const ShadedVertices& shaded);

}  // namespace fragstep::raster
