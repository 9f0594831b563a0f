#include "app/cli/report.h"

#include <fmt/format.h>

#include <cstdio>
#include <utility>

#include "app/cli/remedies.h"
#include "core/source/terminal_text.h"
#include "core/system/environment.h"
#include "core/system/write_file.h"

namespace fragstep {
namespace {

void writeToStandardError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

Json diagnosticJson(const Problem& problem) {
  const Place& place = problem.place;
  const MappedLine reported = place.reported();
  Json entry{{"severity", std::string(nameOf(problem.severity))},
             {"file", place.file.empty() ? Json() : Json(reported.file)},
             {"line", place.line == 0 ? Json() : Json(reported.line)},
             {"column", place.column == 0 ? Json() : Json(place.column)},
             {"message", wordedMessage(problem, commandLineRemedy)}};
  if (place.mapped) {
    entry["mapped"] = {{"file", reported.file}, {"line", reported.line}};
    entry["physical"] = {{"file", place.file}, {"line", place.line}};
  }
  return entry;
}

}  // namespace

void Report::print(std::string_view text) {
  clearProgress();
  if (!json_) writeFile("-", terminalSafe(text));
}

void Report::say(Problem problem, const std::string& subject) {
  if (problem.place.file.empty()) problem.place = {subject};
  const std::string line = (problem.place.file.empty() ? "fragstep: " : "") + problemLine(problem, commandLineRemedy);
  const std::string text = line + "\n" + problem.excerpt;
  if (!said_.insert(text).second) return;
  clearProgress();
  writeToStandardError(terminalSafe(text));
  if (firstError_.empty() && problem.severity == Severity::Error) firstError_ = line.substr(0, line.find('\n'));
  diagnostics_.push_back(diagnosticJson(problem));
}

void Report::say(const Diagnostic& diagnostic, const SourceSet& sources, const std::string& subject) {
  say(locate(diagnostic, sources), subject);
}

void Report::say(Severity severity, const std::string& file, const std::string& message) {
  say({.severity = severity, .message = message}, file);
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
  writeFile("-", terminalSafe(prettyJson(object)));
}

}  // namespace fragstep
