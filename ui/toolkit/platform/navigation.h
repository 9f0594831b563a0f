#pragma once

#include "ui/toolkit/platform/gui.h"
#include "ui/toolkit/platform/keys.h"

// The focus ring. ImGui moves it, but sees an arrow, Tab, Enter or Space only if no command or widget of ours took the
// press. The ring shows from the first such key until Escape or a click.
namespace fragstep {

bool isNavigationKey(Chord chord);
bool navigating();  // Whether the ring shows.
void setNavigating(bool on);

// Whether one of ImGui's fields or sliders is being edited by keys.
bool widgetHoldsKeyboard();

// Puts the ring on the next item of the current window.
void focusFirstItem();
bool ringIsEntering();  // Whether the next item is that first item.

void beginNavigationFrame();  // Call after ImGui::NewFrame.
// Call after all drawing. Draws the ring, and passes the frame's press to ImGui if it moves the ring or ends it.
void endNavigationFrame();

}  // namespace fragstep
