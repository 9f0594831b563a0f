#pragma once

#include "ui/documents/text_editor.h"

// The take functions apply this frame's input to an editor, and return whether the editor used any.
namespace fragstep {

// Typing, moving along a line, erasing, the clipboard and undo. Unless `oneLine`, a paste that is too long throws
// InputError.
bool takeLineKeys(TextEditor& editor, bool oneLine);

// The keys of takeLineKeys, and the keys that only make sense with several lines.
bool takeTextKeys(TextEditor& editor, int linesInPage);

void copyToClipboard(const TextEditor& editor);
void cutToClipboard(TextEditor& editor);
void pasteFromClipboard(TextEditor& editor, bool oneLine = false);

}  // namespace fragstep
