#include "ui/toolkit/platform/native_window.h"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/support/error.h"
#include "core/system/on_web/page.h"
#include "ui/toolkit/opengl/opengl.h"

// After glad, which brings its own copy of Khronos's types.
#include <emscripten/html5_webgl.h>

namespace fragstep {
namespace {

using emscripten::val;

// By ImGuiKey_, up to ImGuiKey_Z.
constexpr std::array kKeysOfImGui{
    GLFW_KEY_TAB,       GLFW_KEY_LEFT,  GLFW_KEY_RIGHT,  GLFW_KEY_UP,       GLFW_KEY_DOWN,   GLFW_KEY_PAGE_UP,
    GLFW_KEY_PAGE_DOWN, GLFW_KEY_HOME,  GLFW_KEY_END,    GLFW_KEY_INSERT,   GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE,
    GLFW_KEY_SPACE,     GLFW_KEY_ENTER, GLFW_KEY_ESCAPE, GLFW_KEY_KP_ENTER, GLFW_KEY_A,      GLFW_KEY_C,
    GLFW_KEY_V,         GLFW_KEY_X,     GLFW_KEY_Y,      GLFW_KEY_Z};
static_assert(kKeysOfImGui.size() == ImGuiKey_COUNT);

// CSS's names, by ImGuiMouseCursor_.
constexpr std::array<const char*, ImGuiMouseCursor_COUNT> kCursorNames{
    "default", "text", "move", "ns-resize", "ew-resize", "nesw-resize", "nwse-resize", "pointer", "not-allowed"};

bool isWoken = false;

val canvas() { return page()["canvas"]; }

void makeContext() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#window", &attributes);
  if (context == 0) throw InputError("", "fragstep needs WebGL 2, which this browser lacks or has switched off");
  emscripten_webgl_make_context_current(context);
  loadOpenGl([](const char* name) { return reinterpret_cast<GlFunction>(emscripten_webgl_get_proc_address(name)); });
}

const char* readClipboard(void* /*context*/) {
  static std::string text;
  text = waitFor(page().call<val>("readClipboard")).as<std::string>();
  return text.c_str();
}

}  // namespace

NativeWindow::NativeWindow(Size /*size*/, InputQueue& input) : input_(input) {
  makeContext();
  ImGui::CreateContext();
  ImGui_ImplOpenGL3_Init("#version 300 es");
  installCallbacks();
}

NativeWindow::~NativeWindow() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void NativeWindow::installCallbacks() {
  ImGuiIO& io = ImGui::GetIO();
  std::ranges::copy(kKeysOfImGui, io.KeyMap);
  io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
  io.GetClipboardTextFn = readClipboard;
  io.SetClipboardTextFn = [](void*, const char* text) { page().call<void>("writeClipboard", std::string(text)); };
}

void NativeWindow::takeEvents(double seconds) {
  const double end = seconds < 0 ? INFINITY : windowClock() + seconds;
  waitFor(page().call<val>("nextTurn"));
  while (!isWoken && !page().call<bool>("hasInput") && windowClock() < end) waitForNews(end - windowClock());
  isWoken = false;
  const val input = page().call<val>("takeInput");
  for (const val& event : input["events"]) {
    input_.push({static_cast<InputEvent::Kind>(event["kind"].as<int>()),
                 event["code"].as<int>(),
                 event["down"].as<bool>(),
                 event["modifiers"].as<int>(),
                 {event["x"].as<float>(), event["y"].as<float>()}});
  }
  for (const val& path : input["dropped"]) dropped_.push_back(path.as<std::string>());
  if (input["resized"].as<bool>()) frameInput().repaint = true;
}

void wakeWindow() {
  isWoken = true;
  spreadNews();
}

void NativeWindow::beginFrame() {
  static double before = windowClock();
  ImGuiIO& io = ImGui::GetIO();
  const double now = windowClock();
  io.DeltaTime = std::max(static_cast<float>(now - std::exchange(before, now)), 1e-4F);
  io.DisplaySize = {static_cast<float>(size().width), static_cast<float>(size().height)};
  canvas()["style"].set("cursor", kCursorNames[std::max(ImGui::GetMouseCursor(), 0)]);
}

void NativeWindow::swapBuffers() { waitFor(page().call<val>("nextPaint")); }

float NativeWindow::usualZoom() { return 1; }
float NativeWindow::scale() const { return val::global("devicePixelRatio").as<float>(); }
Size NativeWindow::size() const { return {canvas()["width"].as<int>(), canvas()["height"].as<int>()}; }
Size NativeWindow::framebufferSize() const { return size(); }
void NativeWindow::setTitle(const std::string& title) { val::global("document").set("title", title); }

// The browser's own window decides these.
bool NativeWindow::maximised() const { return false; }
void NativeWindow::maximise() {}
bool NativeWindow::takeCloseRequest() { return false; }

std::vector<std::string> NativeWindow::takeDroppedFiles() { return std::exchange(dropped_, {}); }

}  // namespace fragstep
