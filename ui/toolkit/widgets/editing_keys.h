#pragma once

#include "ui/documents/text_editor.h"

// Each applies this frame's input to an editor, and says whether there was any for it.
namespace fragstep {

// Typing, moving along a line, erasing, the clipboard and undo. Unless `oneLine`, a paste that is too long throws
// InputError.
bool takeLineKeys(TextEditor& editor, bool oneLine);

// Those, and the keys that only make sense with several lines.
bool takeTextKeys(TextEditor& editor, int linesInPage);

void copyToClipboard(const TextEditor& editor);
void cutToClipboard(TextEditor& editor);
void pasteFromClipboard(TextEditor& editor, bool oneLine = false);

}  // namespace fragstep
