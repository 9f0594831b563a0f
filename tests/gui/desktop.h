#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/gui/process.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {

// A 1280x720 virtual display with no window manager, a home folder of its own, and the real program on it.
// Whatever waits throws if the program dies or nothing happens for a long time.
class Desktop {
 public:
  Desktop();
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  const ScratchFolder& folder() const { return folder_; }  // The program's working folder.

  void start(std::vector<std::string> arguments);  // Returns once the window is up.
  int quit();

  void press(std::vector<std::string> keys);  // As xdotool names them; all at once.
  void type(const std::string& text);
  enum class Button : std::uint8_t { Left = 1, Right = 3 };
  void click(int x, int y, Button button = Button::Left);
  void drag(int fromX, int fromY, int toX, int toY);
  void setClipboard(const std::string& text);

  unsigned colourAt(int x, int y) const;  // As 0xRRGGBB.
  std::string title();
  void awaitTitle(std::string_view part);
  std::string awaitFile(std::string_view name);
  // What "Copy the stack and values" gives, after all earlier input has been acted on.
  std::string report();
  void await(const std::string& what, const std::function<bool()>& done);

 private:
  ScratchFolder folder_;
  Process display_;
  std::optional<Process> program_;
  std::string window_;
};

}  // namespace fragstep
