#pragma once

#include "core/source/json_node.h"
#include "interpreter/scene/scene.h"

// The keys of a scene file for draws, targets and the camera. Each reader throws InputError with the value's place.
namespace fragstep::scene_json {

// All but the mesh and the uniforms. A draw without a vertex stage has only the keys for its targets and its clear.
DrawInputs readDrawInputs(const JsonNode& draw, bool hasVertexStage);
void writeDrawInputs(const DrawInputs& inputs, bool hasVertexStage, Json& draw);  // Leaves out the defaults.

PassKind usualKindOf(const DrawInputs& inputs);  // For a draw that has no "kind".

SceneTarget readTarget(const JsonNode& node);
Json targetJson(const SceneTarget& target);

Camera readCamera(const JsonNode& node);
Json cameraJson(const Camera& camera);

}  // namespace fragstep::scene_json
