// pixel_benchmark CAPTURE...: what it costs to move to another pixel of a captured frame, on one thread.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "core/support/stopwatch.h"
#include "core/system/paths.h"
#include "interpreter/debugger/debugger.h"

namespace fragstep {
namespace {

constexpr int kSteps = 7;  // Each way across the picture.

void timeMoves(const std::string& path) {
  Debugger debugger({.renderPicture = true, .threads = 1});
  debugger.openFile(path);
  debugger.wait();
  const Player fresh(debugger.scene(), debugger.program().compiled());
  const double frame = secondsTakenBy([&] { fresh.render(fresh.chosen(), {{.threads = 1}}); });

  const Size size = fresh.sizeOf(fresh.chosen().pass);
  std::vector<double> moves;
  for (int index = 0; index < kSteps * kSteps; ++index) {
    const Pixel pixel{size.width * (1 + index % kSteps) / (kSteps + 1),
                      size.height * (1 + index / kSteps) / (kSteps + 1)};
    moves.push_back(secondsTakenBy([&] {
      debugger.selectPixel(pixel);
      debugger.wait();
    }));
  }
  std::ranges::sort(moves);
  fmt::print("{:28} frame {:6.1f} ms; a move ÷ that: median {:.3f}, worst {:.3f}\n", stemOf(path), frame * 1000,
             moves[moves.size() / 2] / frame, moves.back() / frame);
}

}  // namespace
}  // namespace fragstep

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape): a failure may end a benchmark.
  for (const char* path : std::span(words, count).subspan(1)) fragstep::timeMoves(path);
}
