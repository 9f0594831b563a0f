#include "interpreter/recorder/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/recorder/native/apitrace.h"
#include "interpreter/recorder/native/trace_reader.h"
#include "interpreter/recorder/web/page_capture.h"

namespace fragstep {

extern const std::span<const unsigned char> kRecorderScript;

std::string recordFrame(const CaptureRequest& request) {
  if (!request.program.empty()) return native::recordProgram(request);
  if (request.page.find("://") != std::string::npos) return recordPage(request);
  const bool isTrace = extensionOf(request.page) == ".trace" ||
                       (isRegularFile(request.page) && native::startsLikeApitrace(readFileStart(request.page, 8)));
  return isTrace ? native::convertTrace(request) : recordPage(request);
}

std::string pathForNewCapture(const CaptureRequest& request) {
  if (stateFolder().empty()) throw InputError("", "there is no folder to keep the capture in, so it needs a name");
  const std::string folder = appendPath(stateFolder(), "captures");
  makePrivateFolder(folder);
  std::string stem = stemOf(request.program.empty() ? request.page : request.program.front()).substr(0, 40);
  std::erase_if(stem, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; });
  for (int number = 1;; ++number) {
    std::string path = appendPath(folder, fmt::format("{}-{}.capture", stem.empty() ? "frame" : stem, number));
    if (!pathExists(path)) return path;
  }
}

std::string_view recorderScript() {
  return {reinterpret_cast<const char*>(kRecorderScript.data()), kRecorderScript.size()};
}

}  // namespace fragstep
