// Drives the real window through slow jobs, and reports the longest frame of each. It needs a display, such as Xvfb's.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <thread>

#include "interpreter/scene/load.h"
#include "interpreter/scene/pictures/picture.h"
#include "tests/support/scratch_folder.h"
#include "ui/model/draw_actions.h"
#include "ui/shell/main_window.h"
#include "ui/toolkit/platform/keys.h"
#include "ui/views/panels/panel_parts.h"
#include "ui/views/values/value_view.h"

namespace fragstep {
namespace {

// About ten events a turn.
constexpr std::string_view kLongRunShader = R"(uniform int turns;
float bend(float x) { return fract(x * 1.7 + 0.3); }
float endless(float x) { while (x != -1.0) x = abs(x); return x; }
void main() {
  float x = gl_FragCoord.x * 0.1;
  for (int i = 0; i < turns; i++)
    x = bend(x);
  gl_FragColor = vec4(x);
})";
constexpr int kLoopLine = 7;

constexpr std::string_view kBigPictureShader = R"(uniform sampler2D picture;
void main() {
  vec4 texel = texture2D(picture, gl_FragCoord.xy / 3000.0);
  gl_FragColor = sqrt(texel - 0.2);
})";

double millisecondsOf(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

class WindowDriver {
 public:
  explicit WindowDriver(Scene scene) : window_({.scene = std::make_shared<const Scene>(std::move(scene))}) {
    ImGuiContextHook laidOut;
    laidOut.Type = ImGuiContextHookType_RenderPost;
    laidOut.UserData = &laidOutAt_;
    laidOut.Callback = [](ImGuiContext*, ImGuiContextHook* hook) {
      *static_cast<double*>(hook->UserData) = millisecondsOf(CLOCK_MONOTONIC);
    };
    ImGui::AddContextHook(ImGui::GetCurrentContext(), &laidOut);
    framesUntilIdle();
    fmt::print("{:<44} {:>8} {:>7}   longest frame in ms: whole, before display, CPU\n", "job", "seconds", "frames");
  }

  Workbench& bench() { return window_.target().bench; }
  Debugger& debugger() { return bench().debugger; }
  Workspace& workspace() { return window_.target().workspace; }
  void command(std::string_view id) { perform(commandCalled(id), window_.target()); }
  void show(std::string_view panel) { bench().requests.showPanel.post(std::string(panel)); }
  void saveWith(std::string_view id, const std::string& path) {
    command(id);
    bench().requests.askForFile.take()->answer(path);
  }

  // `start` runs inside a frame, as a key's command does.
  void measure(std::string_view job, std::function<void()> start) {
    bench().later(std::move(start));
    const double begun = millisecondsOf(CLOCK_MONOTONIC);
    const Frames frames = framesUntilIdle();
    const auto& notice = bench().status.notice();
    fmt::print("{:<44} {:>8.2f} {:>7} {:>29.1f} {:>15.1f} {:>5.1f}{}\n", job,
               (millisecondsOf(CLOCK_MONOTONIC) - begun) / 1e3, frames.count, frames.longest, frames.longestLayout,
               frames.mostCpu, notice && notice->severity != Severity::Note ? "  " + notice->text : "");
    std::fflush(stdout);
  }

 private:
  struct Frames {
    int count = 0;
    double longest = 0;
    double longestLayout = 0;  // Without drawing on the display, which is slow where OpenGL is software.
    double mostCpu = 0;        // Of the window's thread alone, which a loaded machine does not inflate.
  };

  // An analysis that shows its progress keeps asking for frames.
  bool busy() {
    const RenderedPicture picture = debugger().picture();
    const bool renders = debugger().hasScene() && !picture.error &&
                         (!picture.exact || picture.progress < 1 || picture.player != debugger().program().player());
    return renders || debugger().busy() || debugger().tasks().busy() || window_.target().exports.busy() ||
           (frameInput().redrawIn >= 0 && frameInput().redrawIn <= 0.1);
  }

  Frames framesUntilIdle() {
    constexpr int kQuietFrames = 5;
    Frames frames;
    for (int quiet = 0; quiet < kQuietFrames; ++frames.count) {
      std::this_thread::sleep_for(std::chrono::milliseconds(16));
      redrawWithin(0);
      const double wall = millisecondsOf(CLOCK_MONOTONIC);
      const double cpu = millisecondsOf(CLOCK_THREAD_CPUTIME_ID);
      window_.runFrame();
      frames.longest = std::max(frames.longest, millisecondsOf(CLOCK_MONOTONIC) - wall);
      frames.longestLayout = std::max(frames.longestLayout, laidOutAt_ - wall);
      frames.mostCpu = std::max(frames.mostCpu, millisecondsOf(CLOCK_THREAD_CPUTIME_ID) - cpu);
      quiet = busy() ? 0 : quiet + 1;
    }
    return frames;
  }

  double laidOutAt_ = 0;
  MainWindow window_;
};

void measureLongRun(WindowDriver& window, const ScratchFolder& folder, int turns) {
  Debugger& debugger = window.debugger();
  const auto cursor = [&]() -> TraceCursor& { return debugger.session()->cursor(); };
  window.measure(fmt::format("trace a pixel of {} turns", turns), [&] { debugger.selectPixel({0, 0}); });
  window.measure("run past a condition that never holds", [&] {
    debugger.breakpoints().replace({{.file = "long.frag", .line = kLoopLine, .condition = "x > 2.0"}});
    window.command("run");
  });
  window.measure("Console, with a logpoint that never fires", [&] {
    debugger.breakpoints().replace({{.file = "long.frag", .line = kLoopLine, .condition = "x > 3.0", .log = "{x}"}});
    window.show("Console");
  });
  window.measure("Timeline, near the end of the loop", [&] {
    debugger.breakpoints().replace({});
    cursor().seekStep(cursor().index().steps().size() - 4);
    window.show("Timeline");
  });
  window.measure("History", [&] {
    cursor().selectFrame(1);
    follow(window.bench(), debugger.session()->inspector().evaluate("x").value.value());
    window.show("History");
  });
  window.measure("previous change", [&] { window.command("previous-change"); });
  window.measure("previous NaN", [&] { window.command("previous-nan"); });
  window.measure("Calls", [&] {
    seekHit(cursor(), 0, 2, static_cast<std::size_t>(turns) - 1);
    window.show("Calls");
  });
  window.measure("step one op", [&] { window.command("step-op"); });
  window.measure("Lanes, and another lane", [&] {
    window.show("Lanes");
    window.bench().travel([](DebugSession& session) { session.cursor().selectLane(1); });
  });
  window.measure("a watch that never ends", [&] { debugger.watches().add("endless(x)"); });
  window.measure("Why", [&] {
    debugger.watches().replace({});
    window.bench().requests.explain({"x"});
  });
  window.measure("export the trace", [&] {
    window.show("Timeline");
    window.saveWith("export-trace", folder.path("long.trace.json"));
  });
  window.measure("free the trace", [&] { window.command("stop"); });
  window.measure("open the trace", [&] { window.workspace().open({folder.path("long.trace.json")}); });
}

void measureBigPictures(WindowDriver& window, const ScratchFolder& folder, Size size) {
  Picture texture{{size.width, size.width}};
  for (std::size_t index = 0; index < texture.size.pixels(); ++index)
    texture.pixels.push_back({static_cast<float>(index % 256) / 255, 0.5F, 0.5F, 1});
  writePicture(folder.path("big.png"), texture);
  Scene scene = sceneFromText(std::string(kBigPictureShader), "big.frag");
  scene.inputs.size = size;
  scene.textures["picture"] = {.paths = {folder.path("big.png")}, .sampler = {.filter = Filter::Mipmap}};
  window.measure(fmt::format("draw {}x{} pixels", size.width, size.height), [&] {
    window.debugger().open(scene);
    window.workspace().opened({"big.frag", std::string(kBigPictureShader)});
  });
  window.measure(fmt::format("view a texture {} texels wide", size.width), [&] {
    window.debugger().selectPixel({9, 9});
    window.show(kTextureViewer);
  });
  window.measure("its thumbnail", [&] { window.show("Textures"); });
  for (const std::string_view panel : {"Problems", "Profile"}) window.measure(panel, [&] { window.show(panel); });
  window.measure("Probe", [&] { window.bench().requests.probeValue.post({"texel", {"big.frag", 3}}); });
  window.measure("export the picture", [&] { window.saveWith("export-picture", folder.path("out.png")); });
}

// Of 2 * side * side triangles.
std::string sheetAsObj(int side) {
  std::string text;
  for (int vertex = 0; vertex < (side + 1) * (side + 1); ++vertex) {
    fmt::format_to(std::back_inserter(text), "v {} {} 0\n", vertex % (side + 1), vertex / (side + 1));
  }
  for (int cell = 0; cell < side * side; ++cell) {
    const int first = cell + cell / side + 1;
    fmt::format_to(std::back_inserter(text), "f {} {} {} {}\n", first, first + 1, first + side + 2, first + side + 1);
  }
  return text;
}

void measureBigMesh(WindowDriver& window, const ScratchFolder& folder, int side) {
  const std::string mesh = folder.write("sheet.obj", sheetAsObj(side));
  window.measure("open a shader for a mesh", [&] {
    window.workspace().open({"mesh.frag", "varying vec3 normal; void main() { gl_FragColor = vec4(normal, 1.0); }"});
    window.show("Timeline");
  });
  window.measure(fmt::format("read and draw {} triangles", 2 * side * side),
                 [&] { takeDrawFile(window.bench(), mesh); });
  window.measure("trace one of their pixels", [&] { window.debugger().selectPixel({320, 180}); });
  for (const std::string_view id :
       {"wireframe", "orbit-left", "pixel-history", "triangle", "enter-vertex", "vertices"}) {
    window.measure(id, [&] { window.command(id); });
  }
}

}  // namespace
}  // namespace fragstep

// The argument divides the size of every job, for a quick try.
int main(int count, char** arguments) try {
  using namespace fragstep;
  const int divisor = count > 1 ? std::max(std::stoi(arguments[1]), 1) : 1;
  const ScratchFolder folder;
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"}) ::setenv(variable, folder.root().c_str(), 1);
  const int turns = 1'000'000 / divisor / divisor;
  Scene scene = sceneFromText(std::string(kLongRunShader), "long.frag");
  scene.inputs.size = {2, 2};
  scene.inputs.uniforms["turns"] = {static_cast<double>(turns)};
  WindowDriver window(std::move(scene));
  measureLongRun(window, folder, turns);
  measureBigPictures(window, folder, {3840 / divisor, 2160 / divisor});
  measureBigMesh(window, folder, 708 / divisor);
  return 0;
} catch (const std::exception& failure) {
  fmt::print(stderr, "{}\n", failure.what());
  return 1;
}
