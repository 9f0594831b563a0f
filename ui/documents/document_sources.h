#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/scene.h"
#include "ui/documents/document.h"
#include "ui/documents/stored_path.h"

namespace fragstep {

class Debugger;

// What the Debugger's newest compile or its trace shows: shared code, the passes in order, then includes and children.
std::vector<DocumentSource> documentSourcesOf(const Debugger& debugger);

// The name of the code of a player's own pass, which has a document only once the user steps there. Usually empty.
std::string steppedCodeOfPlayer(const Debugger& debugger);

std::vector<SceneSource*> sourcesIn(Scene& scene);
TextHome homeOf(const SceneSource& source);

// The export of a Shadertoy account holds many shaders. Gives the start of a JSON pointer that says which; else empty.
std::string_view accountShaderOf(std::string_view pointer);

}  // namespace fragstep
