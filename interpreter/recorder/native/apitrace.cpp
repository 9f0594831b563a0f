#include "interpreter/recorder/native/apitrace.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/support/cancellation.h"
#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/piped_process.h"
#include "core/system/process.h"
#include "core/system/read_file.h"
#include "interpreter/recorder/native/frame_choice.h"
#include "interpreter/scene/capture/capture_file.h"
#include "interpreter/scene/capture/capture_limits.h"
#include "interpreter/scene/pictures/picture.h"

namespace fragstep::native {
namespace {

using Clock = std::chrono::steady_clock;

// apitrace writes a mebibyte at a time, and the rest only when the program ends.
constexpr std::chrono::seconds kPatienceWithAQuietTrace{3};
constexpr std::chrono::seconds kTimeToEnd{3};
constexpr std::chrono::seconds kTimeForThePicture{20};
constexpr std::chrono::milliseconds kPollingTime{50};

// apitrace has one library for GLX and another for EGL. Toolkits that know both take GLX under X11.
std::string windowApiOf(const std::string& program) {
  const std::string bytes = readFileStart(program, limits::kCaptureBytes);
  const bool namesEgl = bytes.find("libEGL.so") != std::string::npos || bytes.find("libGLESv2.so") != std::string::npos;
  return namesEgl && bytes.find("libGL.so") == std::string::npos ? "egl" : "gl";
}

// A program under apitrace, and its trace as that grows.
class TracedProgram {
 public:
  explicit TracedProgram(const CaptureRequest& request) : request_(request) {
    const std::optional<std::string> apitrace = findProgram("apitrace");
    if (!apitrace)
      throw InputError("", "capturing a program needs apitrace, which was not found; install that package");
    const std::optional<std::string> program = findProgram(request.program.front());
    if (!program) throw InputError(request.program.front(), "there is no such program");
    api_ = request.api.empty() ? windowApiOf(*program) : request.api;
    std::vector<std::string> words{*apitrace, "trace", "--api", api_, "--output", path(), "--", *program};
    words.insert(words.end(), request.program.begin() + 1, request.program.end());
    process_.emplace(words);
  }

  std::string path() const { return appendPath(folder_.path(), "program.trace"); }
  bool isTooEarly() const { return Clock::now() - start_ < request_.delay; }
  void end() { process_.reset(); }

  std::string read(std::size_t count) {
    while (fileStampOf(path()).size < static_cast<std::int64_t>(place_ + count) && waitForMore()) {
    }
    if (place_ == 0 && fileStampOf(path()).size <= 0) failForLackOfCalls();
    lastGrowth_ = Clock::now();
    return readFilePart(path(), std::exchange(place_, place_ + count), count);
  }

 private:
  bool waitForMore() {
    throwIfCancelled(request_.stop);
    const Clock::time_point now = Clock::now();
    // apitrace itself ends at once, and the program then needs a moment to write the rest.
    if (askedToEnd_) return now - *askedToEnd_ < kTimeToEnd && process_->waitForChildren(kPollingTime);
    if (process_->ending()) return false;
    const bool isQuiet = request_.unattended && !request_.frame && pathExists(path()) &&
                         now - std::max(lastGrowth_, start_ + request_.delay) > kPatienceWithAQuietTrace;
    if (isQuiet || request_.isOverdue(now - start_)) {
      process_->askToEnd();
      askedToEnd_ = now;
    }
    process_->receive(kPollingTime);
    return true;
  }

  [[noreturn]] void failForLackOfCalls() const {
    throw InputError(request_.program.front(),
                     fmt::format("apitrace saw no call of {}, and {}{}", api_ == "egl" ? "EGL" : "GLX",
                                 process_->ending().value_or("was stopped"), process_->lastWords()));
  }

  const CaptureRequest& request_;
  std::string api_;
  TemporaryFolder folder_;
  std::optional<PipedProcess> process_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point lastGrowth_ = start_;
  std::optional<Clock::time_point> askedToEnd_;
  std::uint64_t place_ = 0;
};

// apitrace's own replay shows what this machine's driver makes of the calls.
std::optional<std::string> driversPictureOf(const TracedFrame& frame, const std::string& trace) {
  const std::optional<std::string> retrace = findProgram(frame.usesEgl ? "eglretrace" : "glretrace");
  if (!retrace) return std::nullopt;
  const TemporaryFolder folder;
  runProcess({*retrace, "--headless", "--benchmark", "--snapshot-alpha", "--snapshot-prefix=frame",
              fmt::format("--snapshot={}", frame.lastCall), absolutePath(trace)},
             folder.path(), kTimeForThePicture);
  const std::string path = appendPath(folder.path(), fmt::format("frame{:010}.png", frame.lastCall));
  if (!isPictureFile(path)) return std::nullopt;
  const Picture picture = readPicture(path);
  if (picture.size != Size{frame.screen->size[0], frame.screen->size[1]}) return std::nullopt;
  std::string bytes;
  for (int y = picture.size.height; y-- > 0;) {
    for (int x = 0; x < picture.size.width; ++x) {
      for (const float channel : picture.pixels[picture.size.indexOf({x, y})])
        bytes += static_cast<char>(toByte(channel));
    }
  }
  return bytes;
}

std::string captureOf(const TracedFrame& frame, const std::string& trace, const std::string& title) {
  CaptureParts parts = partsOf(frame);
  parts.index["title"] = fileNameOf(title);
  if (std::optional<std::string> picture = driversPictureOf(frame, trace)) {
    parts.index["picture"] = parts.blobs.size();
    parts.blobs.push_back(std::move(*picture));
  }
  return packCapture(std::move(parts.index), parts.blobs);
}

}  // namespace

std::string recordProgram(const CaptureRequest& request) {
  TracedProgram program(request);
  if (!request.unattended && request.tell) request.tell("close the program at the frame that you want");
  TraceReader reader([&](std::size_t count) { return program.read(count); }, request.program.front());
  const TracedFrame frame = chooseFrame(
      reader, {request.frame, !request.unattended, [&] { return program.isTooEarly(); }}, request.program.front());
  program.end();
  return captureOf(frame, program.path(), request.program.front());
}

std::string convertTrace(const CaptureRequest& request) {
  if (request.delay.count() > 0)
    throw InputError(request.page, "a trace holds no times, so its frames go by their numbers");
  std::uint64_t place = 0;
  const auto read = [&](std::size_t count) {
    throwIfCancelled(request.stop);
    return readFilePart(request.page, std::exchange(place, place + count), count);
  };
  TraceReader reader(read, request.page);
  return captureOf(chooseFrame(reader, {request.frame}, request.page), request.page, request.page);
}

}  // namespace fragstep::native
