#include "app/cli/report.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <utility>

#include "core/system/environment.h"
#include "core/system/write_file.h"

namespace fragstep {
namespace {

void writeToStandardError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

// Takes ":N" from the end of a place; null if it is not there.
Json takeNumber(std::string_view& place) {
  const std::size_t colon = place.rfind(':');
  if (colon == std::string_view::npos) return nullptr;
  int number = 0;
  const auto [end, error] = std::from_chars(place.data() + colon + 1, place.data() + place.size(), number);
  if (error != std::errc{} || end != place.data() + place.size()) return nullptr;
  place = place.substr(0, colon);
  return number;
}

Json diagnosticJson(Severity severity, std::string_view place, const std::string& message) {
  std::string_view file = place;
  const Json column = takeNumber(file);
  const Json line = takeNumber(file);
  if (line.is_null()) file = place;
  return {{"severity", std::string(nameOf(severity))},
          {"file", file.empty() ? Json() : Json(std::string(file))},
          {"line", line},
          {"column", line.is_null() ? line : column},
          {"message", message}};
}

}  // namespace

void Report::print(std::string_view text) {
  clearProgress();
  if (!json_) writeFile("-", text);
}

void Report::say(const Diagnostic& diagnostic, const SourceSet& sources, const std::string& subject) {
  if (!diagnostic.span.valid()) {
    say(diagnostic.severity, subject, diagnostic.message);
    return;
  }
  record(formatDiagnostic(diagnostic, sources),
         diagnosticJson(diagnostic.severity, sources.describe(diagnostic.span), diagnostic.message));
}

void Report::say(Severity severity, const std::string& place, const std::string& message) {
  record(fmt::format("{}: {}: {}\n", place.empty() ? "fragstep" : place, nameOf(severity), message),
         diagnosticJson(severity, place, message));
}

void Report::record(const std::string& text, Json entry) {
  if (!said_.insert(text).second) return;
  clearProgress();
  writeToStandardError(text);
  if (firstError_.empty() && entry["severity"] == "error") firstError_ = text.substr(0, text.find('\n'));
  diagnostics_.push_back(std::move(entry));
}

void Report::progress(int done, int total, std::string_view what) {
  using namespace std::chrono_literals;
  const bool terminal = standardErrorIsTerminal();
  const auto now = std::chrono::steady_clock::now();
  if (now - lastProgress_ < (terminal ? 250ms : 2000ms)) return;
  lastProgress_ = now;
  writeToStandardError(
      fmt::format("{}{}: {} of {}{}", terminal ? "\r\033[K" : "", what, done, total, terminal ? "" : "\n"));
  progressShown_ = terminal;
}

void Report::clearProgress() {
  if (std::exchange(progressShown_, false)) writeToStandardError("\r\033[K");
}

void Report::finish(ExitStatus status) {
  clearProgress();
  if (!std::exchange(json_, false)) return;
  Json object{{"ok", status == ExitStatus::Done}};
  if (hasErrors()) object["error"] = firstError_;
  object.update(result_);
  object["diagnostics"] = std::move(diagnostics_);
  writeFile("-", prettyJson(object));
}

}  // namespace fragstep
