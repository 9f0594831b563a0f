#include "interpreter/trace/trace_file.h"

#include <algorithm>
#include <ostream>
#include <utility>

#include "core/source/terminal_text.h"
#include "core/support/limits.h"
#include "core/system/folders.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"
#include "interpreter/trace/formats.h"
#include "interpreter/trace/trace_document.h"

namespace fragstep {
namespace {

void sendTrace(TextSink sink, const Trace& trace, TraceFormat format, int lane, Remedies remedies) {
  if (lane < 0) lane = trace.lane();
  switch (format) {
    case TraceFormat::Json: writeJsonTrace(sink, trace, lane, remedies); break;
    case TraceFormat::Skia: writeSkiaTrace(sink, trace, lane); break;
    case TraceFormat::Text: writeTextTrace(sink, trace, lane, remedies); break;
  }
  sink.flush();
}

}  // namespace

void writeTrace(std::ostream& out, const Trace& trace, TraceFormat format, int lane) {
  sendTrace(TextSink([&](std::string_view text) { out << text; }), trace, format, lane, noRemedy);
}

void saveTrace(const std::string& path, const Trace& trace, TraceFormat format, int lane, Remedies remedies) {
  AtomicFile file(path);
  // A device or a pipe may end at a terminal.
  const bool isStream = isStandardOutput(path) || (pathExists(path) && !isRegularFile(path));
  const auto send = [&](std::string_view text) { isStream ? file.write(terminalSafe(text)) : file.write(text); };
  sendTrace(TextSink(send), trace, format, lane, remedies);
  file.commit();
}

std::shared_ptr<const Trace> readTrace(std::string_view text, const std::string& name) {
  checkFileSize(name, text.size(), limits::kTraceFileBytes, "a trace");
  const TraceDocument document(text, name);
  const std::optional<JsonNode> format = document.root().find("format");
  if (format && format->string() != trace_json::kFormat) format->failToBe("\"fragstep-trace\"");
  auto trace = std::make_shared<Trace>(format ? readJsonTrace(document) : readSkiaTrace(document));
  trace->events.shrink();
  return trace;
}

std::shared_ptr<const Trace> loadTrace(const std::string& path) {
  allowPipe(path);  // No file names a trace; only the user does.
  return readTrace(readFile(path, limits::kTraceFileBytes, "a trace"), path);
}

}  // namespace fragstep
