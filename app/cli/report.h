#pragma once

#include <chrono>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/ci_formats.h"
#include "app/cli/command.h"
#include "core/source/diagnostics.h"
#include "core/source/json.h"

namespace fragstep {

// Ends a command whose errors have been reported already.
class ReportedFailure : public std::runtime_error {
 public:
  ReportedFailure() : std::runtime_error("the input has errors") {}
};

// All that a command says. Messages go to standard error at once; with --json, standard output gets one object
// at the end, whether or not the command failed. Everything passes through terminalSafe.
class Report {
 public:
  // In the last two, standard output gets the annotations in place of what is printed.
  enum class Format : std::uint8_t { Text, Sarif, Github };

  explicit Report(bool json) : json_(json) {}

  bool wantsJson() const { return json_; }
  Json& result() { return result_; }         // The keys of that object.
  void print(std::string_view text);         // To standard output, unless JSON takes its place.
  void printSummary(std::string_view text);  // Likewise, but the formats for CI keep it.
  void setFormat(Format format) { format_ = format; }
  // The command writes standard output itself, so no object follows.
  void cedeStandardOutput() { json_ = false; }

  // Each problem is said once, however many passes share its line. A problem without a place is put down to the file
  // `subject`.
  void say(Problem problem, const std::string& subject = {});
  void say(const Diagnostic& diagnostic, const SourceSet& sources, const std::string& subject);
  void say(Severity severity, const std::string& file, const std::string& message);
  // From now on, only the JSON has the notes on samplers and inputs that were given no value.
  void hideNotesOnInputs() { hidesNotesOnInputs_ = true; }
  bool hasErrors() const { return !firstError_.empty(); }

  // For a finding; `say` does this for a problem. A place that is in no file on disk is put down to `subject`.
  void annotate(Annotation annotation, const std::string& subject);
  const std::vector<Annotation>& annotations() const { return annotations_; }

  // Where a command takes many files: the object that one file alone would have got. The next file starts afresh.
  Json takeFileResult(ExitStatus status);

  // Shows nothing for work that ends soon.
  void progress(int done, int total, std::string_view what = "playing earlier frames");

  void finish(ExitStatus status);

 private:
  void clearProgress();

  bool json_;
  Json result_ = Json::object();
  Json diagnostics_ = Json::array();
  std::set<std::string> said_;
  std::string firstError_;
  std::string firstErrorOfEarlierFiles_;
  Format format_ = Format::Text;
  std::vector<Annotation> annotations_;
  std::set<std::string> annotated_;
  std::chrono::steady_clock::time_point lastProgress_ = std::chrono::steady_clock::now();
  bool hidesNotesOnInputs_ = false;
  bool progressShown_ = false;
};

}  // namespace fragstep
