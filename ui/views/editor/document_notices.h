#pragma once

#include <optional>

#include "ui/documents/workspace.h"
#include "ui/toolkit/dialogs/choice_prompt.h"
#include "ui/views/editor/source_panel.h"

namespace fragstep {

// The strips above the text: conflicts with the disk, failed saves, and unsaved work from earlier.
class DocumentNotices {
 public:
  void draw(Workspace& workspace, Document& document);
  // Call last in a frame, as the user's choice may open another shader.
  std::optional<SourceRequest> finish(Workspace& workspace);

 private:
  void drawLeftover(Workspace& workspace);

  ChoicePrompt discard_;
  bool reopen_ = false;
};

bool hasNotice(const Document& document);

}  // namespace fragstep
