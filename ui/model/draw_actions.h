#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "ui/model/workbench.h"

// What panels, hints and commands do to the draw that is shown. Changes wait until the frame has been drawn.
namespace fragstep {

// The pass of the scene as last asked for. There must be a scene.
std::size_t shownPass(const Workbench& bench);
bool showsMesh(const Workbench& bench);  // Whether the picture comes from a draw with a vertex shader.
bool showsCapture(const Workbench& bench);
// The draw whose inputs are shown. In a capture that is the stepped one, which need not be the picture's last.
PassRun inspectedRun(const Debugger& debugger);
// Ends the session, and shows a target, by default the first, as the draw leaves it.
void showDraw(Workbench& bench, std::size_t pass, std::string target = {});
bool isSuggested(const Workbench& bench, ProblemKind kind);  // For WantsMesh and WantsStandIns.

// A draw that covers its target first gets the vertex shader beside its file, or a made one.
void changeDraw(Workbench& bench, std::function<void(DrawInputs&)> change);
void useVertexShader(Workbench& bench, const std::string& path);  // An empty path asks for a made one.
void dropVertexShader(Workbench& bench);
std::optional<std::string> vertexShaderToOffer(const Workbench& bench);  // The path of the one beside the shader.

void askForMesh(Workbench& bench);
void askForVertexShader(Workbench& bench);
// For a dropped file. False if it is neither a mesh nor a vertex shader, or if no shader is open.
bool takeDrawFile(Workbench& bench, const std::string& path);

void stepInvocation(Workbench& bench, const Invocation& invocation);
// Steps a corner of the current fragment's primitive, by default the one that counts most; with `varying`, from the
// statement that writes it.
void stepCorner(Workbench& bench, std::optional<std::size_t> corner, std::optional<VariablePart> varying = {});
void stepBackToFragment(Workbench& bench);

// Why the chosen pixel has no fragment to step. Empty if it has one, or while that is not known.
std::string emptyPixelText(Workbench& bench);

}  // namespace fragstep
