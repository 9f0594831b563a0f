#include "tests/gui/desktop.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <chrono>
#include <cstdlib>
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

void Desktop::click(int x, int y, Button button) {
  xdotool({"mousemove", std::to_string(x), std::to_string(y), "click", std::to_string(static_cast<int>(button))});
}

void Desktop::drag(int fromX, int fromY, int toX, int toY) {
  xdotool({"mousemove", std::to_string(fromX), std::to_string(fromY), "mousedown", "1", "mousemove",
           std::to_string(toX), std::to_string(toY), "mouseup", "1"});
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

unsigned Desktop::colourAt(int x, int y) const {
  // Xvfb keeps the screen as an XWD file: a big-endian header, a table of colours, then blue, green, red and a spare.
  const std::string screen = folder_.read("Xvfb_screen0");
  const auto byte = [&](std::size_t offset) -> unsigned { return static_cast<unsigned char>(screen.at(offset)); };
  const auto field = [&](std::size_t index) -> std::size_t { return byte(4 * index + 2) << 8 | byte(4 * index + 3); };
  const std::size_t offset = field(0) + 12 * field(19) + field(12) * y + std::size_t{4} * x;
  return byte(offset + 2) << 16 | byte(offset + 1) << 8 | byte(offset);
}

std::string Desktop::report() {
  setClipboard("");
  press({"ctrl+shift+c"});
  std::string text;
  await("the copied report", [&] {
    const char* clipboard = glfwGetClipboardString(nullptr);
    text = clipboard != nullptr ? clipboard : "";
    return !text.empty();
  });
  return text;
}

}  // namespace fragstep
