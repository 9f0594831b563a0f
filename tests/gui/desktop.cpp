#include "tests/gui/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <thread>
#include <utility>

namespace fragstep {
namespace {

constexpr std::chrono::seconds kPatience{90};
constexpr std::chrono::milliseconds kPollInterval{40};

std::string xdotool(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "xdotool");
  Process process(arguments);
  std::string line = process.readLine();
  process.wait();
  return line;
}

// Xvfb keeps the screen as an XWD file: a big-endian header, a table of colours, then blue, green, red and a spare.
class Screenshot {
 public:
  explicit Screenshot(const ScratchFolder& folder)
      : file_(folder.read("Xvfb_screen0")), start_(field(0) + 12 * field(19)), stride_(field(12)) {}

  unsigned at(ScreenPoint point) const {
    const std::size_t offset = start_ + stride_ * point.y + std::size_t{4} * point.x;
    return byte(offset + 2) << 16 | byte(offset + 1) << 8 | byte(offset);
  }

  ScreenPicture find(const std::vector<unsigned>& colours) const {
    constexpr int kWidth = 1280, kHeight = 720, kStep = 3;
    constexpr int kShortestRun = 36;  // Longer than any swatch or the pointer.
    int top = kHeight, bottom = 0, right = 0;
    for (int y = 0; y < kHeight; y += kStep) {
      for (int x = 0, run = 0; x < kWidth; x += kStep) {
        run = std::ranges::find(colours, at({x, y})) != colours.end() ? run + kStep : 0;
        if (run < kShortestRun) continue;
        top = std::min(top, y);
        bottom = y;
        right = std::max(right, x);
      }
    }
    return {right - (bottom - top), top, bottom - top};
  }

 private:
  unsigned byte(std::size_t offset) const { return static_cast<unsigned char>(file_.at(offset)); }
  std::size_t field(std::size_t index) const { return byte(4 * index + 2) << 8 | byte(4 * index + 3); }

  std::string file_;
  std::size_t start_;
  std::size_t stride_;
};

}  // namespace

Desktop::Desktop()
    : display_({"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset", "-fbdir",
                folder_.root()}) {
  const std::string number = display_.readLine();
  if (number.empty()) throw std::runtime_error("Xvfb did not start");
  ::setenv("DISPLAY", (":" + number).c_str(), 1);
  ::unsetenv("WAYLAND_DISPLAY");
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"}) {
    ::setenv(variable, folder_.path("home").c_str(), 1);
  }
  // The test uses GLFW for the clipboard only.
  if (glfwInit() == 0) throw std::runtime_error("cannot connect to Xvfb");
}

Desktop::~Desktop() {
  program_.reset();
  glfwTerminate();
}

void Desktop::await(const std::string& what, const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!done()) {
    if (const std::optional<int> status = program_->exitStatus()) {
      if (done()) return;
      throw std::runtime_error("the program ended with status " + std::to_string(*status) + " before " + what);
    }
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("gave up on " + what + "; the title is " + title());
    glfwPollEvents();
    std::this_thread::sleep_for(kPollInterval);
  }
}

void Desktop::start(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), FRAGSTEP_PROGRAM);
  program_.emplace(arguments, folder_.root());
  await("the window", [&] {
    window_ = xdotool({"search", "--onlyvisible", "--name", " - fragstep$"});
    return !window_.empty();
  });
}

int Desktop::quit() {
  press({"ctrl+q"});
  await("the program's end", [&] { return program_->exitStatus().has_value(); });
  return program_->wait();
}

void Desktop::press(std::vector<std::string> keys) {
  // GLFW takes two presses of one key within a millisecond for one.
  keys.insert(keys.begin(), {"key", "--delay", "6"});
  xdotool(std::move(keys));
}

void Desktop::type(const std::string& text) { xdotool({"type", "--delay", "6", "--", text}); }

void Desktop::command(const std::string& name) {
  press({"ctrl+shift+p"});
  type(name);
  press({"Return"});
}

void Desktop::click(ScreenPoint point) {
  xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y), "click", "1"});
}

void Desktop::drag(ScreenPoint from, ScreenPoint to) {
  xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y), "mousedown", "1", "mousemove",
           std::to_string(to.x), std::to_string(to.y), "mouseup", "1"});
}

void Desktop::setClipboard(const std::string& text) { glfwSetClipboardString(nullptr, text.c_str()); }

std::string Desktop::title() { return xdotool({"getwindowname", window_}); }

void Desktop::awaitTitle(std::string_view part) {
  await("a title with '" + std::string(part) + "'", [&] { return title().find(part) != std::string::npos; });
}

std::string Desktop::awaitFile(std::string_view name) {
  await(std::string(name), [&] { return std::filesystem::exists(folder_.path(name)); });
  return folder_.read(name);
}

unsigned Desktop::colourOf(ScreenPicture picture, int x, int y) const {
  const Screenshot screen(folder_);
  const ScreenPoint middle = picture.pointOf(x, y);
  const int half = picture.side / 6;
  std::map<unsigned, int> counts;
  for (int offset = half * 3 / 4; offset < half; ++offset) {
    for (const int way : {-offset, offset}) {
      ++counts[screen.at({middle.x + way, middle.y})];
      ++counts[screen.at({middle.x, middle.y + way})];
    }
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

ScreenPicture Desktop::findPicture(const std::vector<unsigned>& colours) {
  ScreenPicture found;
  // The same answer twice shows that the screen was not caught half drawn.
  await("the picture", [&] {
    const ScreenPicture before = std::exchange(found, Screenshot(folder_).find(colours));
    return before == found && found.side > 30;
  });
  return found;
}

std::string Desktop::settings() const {
  std::string text = folder_.read("home/fragstep/settings.json");
  std::erase_if(text, [](char character) { return character == ' ' || character == '\n'; });
  return text;
}

std::string Desktop::report() {
  setClipboard("");
  press({"ctrl+shift+c"});
  std::string text;
  await("the copied report", [&] {
    const char* clipboard = glfwGetClipboardString(nullptr);
    text = clipboard != nullptr ? clipboard : "";
    // A watch is worked out in the background, so a report can be copied too early.
    const bool isEarly = text.find("evaluating…") != std::string::npos;
    if (isEarly) {
      setClipboard("");
      press({"ctrl+shift+c"});
    }
    return !text.empty() && !isEarly;
  });
  return text;
}

}  // namespace fragstep
