#pragma once

#include <string>
#include <vector>

#include "interpreter/scene/scene.h"
#include "ui/documents/document.h"

namespace fragstep {

class Debugger;

// What the Debugger's newest compile or its trace shows: shared code, the passes in order, then includes and children.
std::vector<DocumentSource> documentSourcesOf(const Debugger& debugger);

std::vector<SceneSource*> sourcesIn(Scene& scene);
TextHome homeOf(const SceneSource& source);

// Absolute, so that it means the same in a later session.
std::string lastingPath(const std::string& path);

}  // namespace fragstep
