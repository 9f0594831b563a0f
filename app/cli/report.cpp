#include "app/cli/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "app/cli/remedies.h"
#include "core/source/terminal_text.h"
#include "core/system/environment.h"
#include "core/system/read_file.h"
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

bool isNoteOnInput(const Problem& problem) {
  using enum ProblemKind;
  constexpr std::array kKinds{UnsetInput, UnsetAttribute, UnboundSampler, MissingPicture, WantsMesh, WantsStandIns};
  return problem.severity == Severity::Note && std::ranges::count(kKinds, problem.kind) > 0;
}

}  // namespace

void Report::print(std::string_view text) {
  clearProgress();
  if (!json_ && format_ == Format::Text) writeFile("-", terminalSafe(text));
}

void Report::printSummary(std::string_view text) {
  print(text);
  if (format_ != Format::Text) writeToStandardError(terminalSafe(text));
}

void Report::annotate(Annotation annotation, const std::string& subject) {
  Place& place = annotation.place;
  if (!subject.empty() && place.file != subject && (place.hidden || !isRegularFile(place.file))) {
    annotation.message.insert(0, place.text() + ": ");
    place = {subject};
  }
  const std::string command = githubCommandOf(annotation);
  if (!annotated_.insert(command).second) return;
  annotations_.push_back(std::move(annotation));
  if (format_ == Format::Github) writeFile("-", terminalSafe(command));
}

Json Report::takeFileResult(ExitStatus status) {
  Json object{{"ok", status == ExitStatus::Done}};
  if (hasErrors()) object["error"] = firstError_;
  object.update(std::exchange(result_, Json::object()));
  object["diagnostics"] = std::exchange(diagnostics_, Json::array());
  if (firstErrorOfEarlierFiles_.empty()) firstErrorOfEarlierFiles_ = firstError_;
  firstError_.clear();
  said_.clear();
  return object;
}

void Report::say(Problem problem, const std::string& subject) {
  if (problem.place.file.empty()) problem.place = {subject};
  const std::string line = (problem.place.file.empty() ? "fragstep: " : "") + problemLine(problem, commandLineRemedy);
  const std::string text = line + "\n" + problem.excerpt;
  if (!said_.insert(text).second) return;
  diagnostics_.push_back(diagnosticJson(problem));
  if (hidesNotesOnInputs_ && isNoteOnInput(problem)) return;
  clearProgress();
  // GitHub would obey a quoted line of source that looks like one of its commands.
  if (format_ != Format::Github) writeToStandardError(terminalSafe(text));
  if (firstError_.empty() && problem.severity == Severity::Error) firstError_ = line.substr(0, line.find('\n'));
  annotate({problem.severity, kCompileRule, problem.place, wordedMessage(problem, commandLineRemedy)}, subject);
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
  if (std::exchange(format_, Format::Text) == Format::Sarif) {
    const auto stoppedTheRun = [](const Annotation& one) {
      return one.severity == Severity::Error && one.place.file.empty();
    };
    writeFile("-", terminalSafe(prettyJson(sarifOf(annotations_, std::ranges::none_of(annotations_, stoppedTheRun)))));
  }
  if (!std::exchange(json_, false)) return;
  if (!hasErrors()) firstError_ = firstErrorOfEarlierFiles_;
  writeFile("-", terminalSafe(prettyJson(takeFileResult(status))));
}

}  // namespace fragstep
