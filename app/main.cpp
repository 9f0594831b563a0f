#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "app/cli/arguments.h"
#include "app/cli/completion.h"
#include "app/cli/help.h"
#include "app/cli/manual.h"
#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "core/support/spelling.h"
#include "core/system/environment.h"
#include "core/system/read_file.h"
#include "core/system/write_file.h"

namespace fragstep {
namespace {

using Words = std::span<const std::string>;

bool hasWord(Words words, std::string_view word) {
  const auto end = std::ranges::find(words, "--");
  return std::find(words.begin(), end, word) != end;
}

// Takes the command's name from the front of `words`.
const Command& takeCommand(Words& words) {
  if (words.empty() || words[0].empty()) return kWindowCommand;
  std::vector<std::string_view> names;
  for (const Command* command : kCommands) {
    if (command->name == words[0]) {
      words = words.subspan(1);
      return *command;
    }
    if (!command->name.empty()) names.push_back(command->name);
  }
  if (words[0][0] != '-' && words[0].find_first_of("./:") == std::string::npos && !isRegularFile(words[0])) {
    throw UsageError(fmt::format("there is no command or file '{}'{}", words[0], suggestName(words[0], names)));
  }
  return kWindowCommand;
}

ExitStatus dispatch(Words words, Report& report) {
  if (!words.empty() && (words[0] == "--complete" || words[0] == "--manual")) {
    report.cedeStandardOutput();
    report.print(words[0] == "--manual" ? manualPage(kCommands) : completions(kCommands, words.subspan(1)));
    return ExitStatus::Done;
  }
  const bool helpCommand = !words.empty() && words[0] == "help";
  if (helpCommand) words = words.subspan(1);
  const Command& command = takeCommand(words);
  if (helpCommand || hasWord(words, "--help") || hasWord(words, "-h")) {
    report.cedeStandardOutput();
    report.print(command.name.empty() ? programHelp(kCommands) : commandHelp(command));
    return ExitStatus::Done;
  }
  if (hasWord(words, "--version")) {
    report.result()["version"] = FRAGSTEP_VERSION;
    report.print("fragstep " FRAGSTEP_VERSION "\n");
    return ExitStatus::Done;
  }
  return command.run(parseArguments(command, words), report);
}

template <class Work>
ExitStatus reportingFailures(Report& report, Work work) {
  try {
    return work();
  } catch (const UsageError& error) {
    report.say(Severity::Error, "", error.what());
    std::fputs("Try 'fragstep --help'.\n", stderr);
    return ExitStatus::BadUsage;
  } catch (const ReaderGone&) {
    // As in `fragstep trace ... | head`: the pipe's reader has all that it wants, so this is no failure.
    report.cedeStandardOutput();
    return report.hasErrors() ? ExitStatus::BadInput : ExitStatus::Done;
  } catch (const ReportedFailure&) {
    return ExitStatus::BadInput;
  } catch (const std::exception& failure) {
    report.say(problemOf(failure));
  }
  return ExitStatus::BadInput;
}

}  // namespace
}  // namespace fragstep

int main(int count, char** values) {  // NOLINT(bugprone-exception-escape): only reporting a failure can throw.
  using namespace fragstep;
  takeOverSignals();
  keepFreedMemory();
  const std::vector<std::string> words(values + std::min(count, 1), values + count);
  Report report(hasWord(words, "--json"));
  const ExitStatus status = reportingFailures(report, [&] { return dispatch(words, report); });
  return static_cast<int>(reportingFailures(report, [&] {
    report.finish(status);
    return status;
  }));
}
