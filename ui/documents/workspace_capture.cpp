#include <set>

#include "interpreter/debugger/debugger.h"
#include "interpreter/scene/capture/recorded_frame.h"
#include "ui/documents/stored_path.h"
#include "ui/documents/workspace.h"

// The part of the Workspace that copes with a capture's file being recorded anew.
namespace fragstep {

std::string Workspace::capturePath() const {
  const std::shared_ptr<const RecordedFrame>& capture = debugger_.scene().capture;
  return capture && !capture->path.empty() ? lastingPath(capture->path) : "";
}

// Recovered edits may have been made to the shader that an earlier capture had under this name.
void Workspace::followCapturedTexts() {
  if (!debugger_.scene().capture) return;
  std::set<std::string_view> seen;
  for (const SceneSource* source : sourcesOf(debugger_.scene().code)) {
    const std::optional<std::size_t> index = seen.insert(source->name).second ? find(source->name) : std::nullopt;
    if (index && source->text && document(*index).home().path.empty())
      document(*index).takeStoredText(decodeText(*source->text).text);
  }
}

// Unsaved edits come back from the recovery file. Without one, the old frame stays.
void Workspace::reopenCapture() {
  flush();
  if (!recoveryProblem_.empty() && hasUnsavedEdits()) return;
  try {
    open(OpenedShader(shader_));
  } catch (const InputError&) {
    return;  // The file has gone, or is only half written.
  }
}

}  // namespace fragstep
