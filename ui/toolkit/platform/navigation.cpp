#include "ui/toolkit/platform/navigation.h"

#include "ui/toolkit/theme/theme.h"

namespace fragstep {
namespace {

void drawFocusRing() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  ImGuiWindow* window = context.NavWindow;
  const bool typing = context.ActiveId == context.NavId && context.ActiveId == context.InputTextState.ID;
  if (window == nullptr || context.NavId == 0 || !context.NavIdIsAlive || !(navigating() || typing)) return;
  ImRect ring = ImGui::WindowRectRelToAbs(window, window->NavRectRel[context.NavLayer]);
  ring.ClipWithFull(window->OuterRectClipped);
  ring.Expand(-scaled(2) / 2 + 0.5F);
  if (ring.IsInverted()) return;
  ImGui::GetForegroundDrawList()->AddRect(ring.Min, ring.Max, palette().accent, scaled(4), 0, scaled(2));
}

}  // namespace

bool isNavigationKey(Chord chord) {
  if (chord.ctrl || chord.alt || (chord.shift && chord.key != GLFW_KEY_TAB)) return false;
  return chord.key == GLFW_KEY_TAB || chord.key == GLFW_KEY_ENTER || chord.key == GLFW_KEY_SPACE ||
         (chord.key >= GLFW_KEY_RIGHT && chord.key <= GLFW_KEY_END);
}

bool navigating() { return frameInput().navigating; }

void setNavigating(bool on) {
  frameInput().navigating = on;
  ImGuiContext& context = *ImGui::GetCurrentContext();
#if IMGUI_VERSION_NUM >= 19140
  context.NavCursorVisible = on;
  context.NavHighlightItemUnderNav = context.NavHighlightItemUnderNav && on;
#else
  context.NavDisableHighlight = !on;
  context.NavDisableMouseHover = context.NavDisableMouseHover && on;
#endif
}

bool widgetHoldsKeyboard() { return ImGui::GetCurrentContext()->ActiveId != 0 && !ImGui::IsAnyMouseDown(); }

void focusFirstItem() {
  ImGui::ClearActiveID();
  ImGui::FocusWindow(ImGui::GetCurrentWindow());
  ImGui::NavInitWindow(ImGui::GetCurrentWindow(), true);
  setNavigating(true);
}

bool ringIsEntering() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return navigating() && context.NavInitRequest && context.NavWindow != nullptr &&
         context.NavWindow->RootWindowForNav == context.CurrentWindow->RootWindowForNav;
}

void beginNavigationFrame() {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  setNavigating(navigating() && !ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                !ImGui::IsMouseClicked(ImGuiMouseButton_Right));
  // Alt belongs to shortcuts, and its release must not move the ring to the menu bar.
  context.NavWindowingToggleLayer = false;
#if IMGUI_VERSION_NUM < 18940
  // Here Tab would stop only at text fields, and start from the first unless one is being edited.
  context.CurrentItemFlags = context.ItemFlagsStack.back() |= ImGuiItemFlags_Inputable;
  if (context.NavMoveSubmitted && (context.NavMoveFlags & ImGuiNavMoveFlags_Tabbing) != 0 && context.NavId != 0 &&
      context.NavTabbingDir == 0) {
    context.NavTabbingDir = 1;
  }
#endif
}

void endNavigationFrame() {
  FrameInput& input = frameInput();
  if (input.keyboardWanted) return setNavigating(false);
  drawFocusRing();
  if (!input.press) return;
  if (input.pressEditsWidget) {
    const bool leavesWidget = ImGui::GetCurrentContext()->NavMoveSubmitted && input.press->key != GLFW_KEY_ENTER;
    if (leavesWidget && isNavigationKey(*input.press)) setNavigating(true);
    input.press.reset();
  } else if (navigating() && takePress({GLFW_KEY_ESCAPE})) {
    setNavigating(false);
  } else if (isNavigationKey(*input.press) && (navigating() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))) {
    const bool activates = input.press->key == GLFW_KEY_ENTER || input.press->key == GLFW_KEY_SPACE;
    if (navigating() || !activates) input.navigationKey = input.press->key;
    setNavigating(true);
    input.press.reset();
  }
}

}  // namespace fragstep
