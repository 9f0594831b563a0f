#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/gui/process.h"
#include "tests/support/scratch_folder.h"

namespace fragstep {

struct ScreenPoint {
  int x = 0;
  int y = 0;
};

// Where a picture of 3x3 pixels is on the screen.
struct ScreenPicture {
  int left = 0;
  int top = 0;
  int side = 0;

  // The middle of a pixel, which is counted from the bottom left.
  ScreenPoint pointOf(int x, int y) const { return {left + side * (2 * x + 1) / 6, top + side * (5 - 2 * y) / 6}; }
  bool operator==(const ScreenPicture&) const = default;
};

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
  void command(const std::string& name);  // Runs a command or opens a panel from the palette.
  void click(ScreenPoint point);
  void drag(ScreenPoint from, ScreenPoint to);
  void setClipboard(const std::string& text);

  // As 0xRRGGBB: the commonest colour just inside the pixel's edges, since its values are written over its middle.
  unsigned colourOf(ScreenPicture picture, int x, int y) const;
  // Waits for a square picture whose top, bottom and right edges each show one of `colours`.
  ScreenPicture findPicture(const std::vector<unsigned>& colours);
  std::string settings() const;  // The stored settings, without white space.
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
