#include "interpreter/analysis/probe/line_choice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <limits>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "interpreter/analysis/probe/statement_sites.h"
#include "interpreter/trace/replay/expression_uses.h"

namespace fragstep {
namespace {

struct TypedLine {
  std::string_view name;
  std::int64_t number = 0;
  bool physical = false;
};

std::optional<TypedLine> parseTypedLine(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  TypedLine typed{colon == std::string_view::npos ? "" : text.substr(0, colon)};
  std::string_view digits = text.substr(colon + 1);
  typed.physical = digits.starts_with('@');
  if (typed.physical) digits.remove_prefix(1);
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), typed.number);
  if (error != std::errc{} || end != digits.data() + digits.size() || typed.number < 0) return std::nullopt;
  return typed;
}

// The full name of a shown file, or a full name that `#line` gives.
std::optional<std::string> completeFileName(const SourceSet& sources, std::string_view name) {
  const std::string ending = fmt::format("/{}", name);
  std::optional<std::string> partial;
  for (FileId id = 0; id < sources.size(); ++id) {
    const SourceFile& file = sources.file(id);
    if (file.hidden) continue;
    if (file.name == name || file.path == name) return file.name;
    if (!partial && file.name.ends_with(ending)) partial = file.name;
    for (const Renumbering& directive : sources.renumberings(id)) {
      if (directive.name == name) return directive.name;
      if (!partial && directive.name.ends_with(ending)) partial = directive.name;
    }
  }
  return partial;
}

std::vector<std::size_t> passesInSearchOrder(const Player& player) {
  std::vector<std::size_t> passes{player.chosen().pass};
  for (std::size_t pass = 0; pass < player.compiled()->passes.size(); ++pass) passes.push_back(pass);
  return passes;
}

PassRun runOfPass(const Player& player, std::size_t pass) {
  const PassRun chosen = player.chosen();
  return {pass, chosen.frame, pass == chosen.pass ? chosen.face : 0};
}

struct NamedFile {
  std::size_t pass = 0;
  std::string name;
  bool implied = false;  // No file was named, so lines that `#line` gives another file name count too.
  ir::Stage stage = ir::Stage::Fragment;
};

// The pass's stages, the preferred one first.
std::vector<ir::Stage> stagesInSearchOrder(const CompiledPass& pass, ir::Stage preferred) {
  std::vector<ir::Stage> stages = pass.stages();
  if (stages.front() != preferred) std::ranges::reverse(stages);
  return stages;
}

std::optional<NamedFile> findNamedFile(const Player& player, std::string_view name, ir::Stage preferred) {
  const auto mainFile = [&](std::size_t pass) {
    const ir::Stage stage = stagesInSearchOrder(player.pass(pass), preferred).front();
    return NamedFile{pass, mainFileOf(player, pass, stage), true, stage};
  };
  if (name.empty()) return mainFile(player.chosen().pass);
  for (const std::size_t pass : passesInSearchOrder(player)) {
    for (const ir::Stage stage : stagesInSearchOrder(player.pass(pass), preferred)) {
      if (auto file = completeFileName(player.pass(pass).stage(stage).module->sources, name))
        return NamedFile{pass, std::move(*file), false, stage};
    }
  }
  const std::optional<std::size_t> pass = findPass(player.scene().code, name);
  return pass ? std::optional(mainFile(*pass)) : std::nullopt;
}

// The lines that a number can mean. Lines without a statement are kept apart, as they only serve for a message.
struct LineReadings {
  std::vector<Place> printed;  // Messages call these lines by that number.
  std::optional<Place> printedWithoutStatement;
  std::optional<Place> physical;
};

std::set<std::pair<FileId, int>> linesWithStatements(const ir::Module& module) {
  std::set<std::pair<FileId, int>> lines;
  for (const ir::Function& function : module.functions) {
    forEachStmtIn(function.body, [&](const ir::Stmt& stmt) {
      const Span span = stmt.span;
      if (stmt.kind != ir::Stmt::Kind::Step || !span.valid()) return;
      const std::uint32_t lastByte = span.end > span.begin ? span.end - 1 : span.begin;
      const int last = module.sources.locate({span.file, lastByte, lastByte}).line;
      for (int line = module.sources.locate(span).line; line <= last; ++line) lines.emplace(span.file, line);
    });
  }
  return lines;
}

LineReadings readingsOf(const ir::Module& module, const NamedFile& file, std::int64_t number) {
  const SourceSet& sources = module.sources;
  const std::set<std::pair<FileId, int>> statements = linesWithStatements(module);
  LineReadings readings;
  std::vector<Place> renamed;
  std::set<std::string_view> seen;  // An SkSL child that is bound twice has two copies of its file.
  for (FileId id = 0; id < sources.size(); ++id) {
    if (sources.file(id).hidden || !seen.insert(sources.file(id).name).second) continue;
    const bool isNamed = sources.file(id).name == file.name;
    if (isNamed && number <= sources.lineCount(id) && statements.contains({id, static_cast<int>(number)})) {
      readings.physical = sources.placeOfLine(id, static_cast<int>(number));
    }
    for (const int line : sources.linesReportedAs(id, number)) {
      Place place = sources.placeOfLine(id, line);
      const bool hasName = place.reported().file == file.name;
      if (!hasName && !(isNamed && file.implied)) continue;
      if (statements.contains({id, line})) {
        (hasName ? readings.printed : renamed).push_back(std::move(place));
      } else if (!readings.printedWithoutStatement) {
        readings.printedWithoutStatement = std::move(place);
      }
    }
  }
  if (readings.printed.empty()) readings.printed = std::move(renamed);
  return readings;
}

std::string physicalSpelling(const Place& place) { return fmt::format("{}:@{}", place.file, place.line); }

[[noreturn]] void refuseAmbiguousLine(const LineReadings& readings, std::int64_t number) {
  constexpr std::size_t kMostListed = 8;
  std::vector<std::string> choices;
  for (const Place& place : readings.printed) {
    if (choices.size() < kMostListed) choices.push_back(physicalSpelling(place));
  }
  throw InputError("", fmt::format("#line gives {} lines the number {}; choose one by its physical line: {}{}",
                                   readings.printed.size(), number, fmt::join(choices, ", "),
                                   readings.printed.size() > kMostListed ? ", ..." : ""));
}

// Where one file holds both stages, a line belongs to the stage that has a statement there.
ir::Stage stageOfLine(const CompiledPass& pass, const NamedFile& file, std::int64_t number) {
  for (const ir::Stage stage : stagesInSearchOrder(pass, file.stage)) {
    const LineReadings readings = readingsOf(*pass.stage(stage).module, file, number);
    if (readings.physical || !readings.printed.empty()) return stage;
  }
  return file.stage;
}

// Likewise where each pass is a part of one file, as mpv's hooks are.
std::size_t passOfLine(const Player& player, const NamedFile& file, std::int64_t number) {
  const std::vector<Pass>& passes = player.scene().code.passes;
  if (!player.scene().system || passes[file.pass].source.part.empty()) return file.pass;
  for (const std::size_t pass : passesInSearchOrder(player)) {
    if (readingsOf(*player.pass(pass).module, file, number).physical) return pass;
  }
  return file.pass;
}

ChosenLine chooseInFile(const Player& player, const NamedFile& file, const TypedLine& typed) {
  const PassRun run = runOfPass(player, file.pass);
  const auto line = static_cast<int>(std::min<std::int64_t>(typed.number, std::numeric_limits<int>::max()));
  if (typed.physical) return {run, {file.name, line}};
  const LineReadings readings = readingsOf(*player.pass(file.pass).stage(file.stage).module, file, typed.number);
  if (readings.printed.size() > 1) refuseAmbiguousLine(readings, typed.number);
  const std::optional<Place>& physical = readings.physical;
  if (readings.printed.size() == 1) {
    const Place& printed = readings.printed.front();
    if (!physical || *physical == printed) return {run, printed};
    return {run, printed,
            fmt::format("line {} is taken as #line numbers it, which is {}; for the physical line, write {}", line,
                        physicalSpelling(printed), physicalSpelling(*physical))};
  }
  if (!physical) return {run, readings.printedWithoutStatement.value_or(Place{file.name, line})};
  if (!readings.printedWithoutStatement) return {run, *physical};
  return {run, *physical,
          fmt::format("the line that #line numbers {} has no statement, so this is the physical line {}", line,
                      physicalSpelling(*physical))};
}

}  // namespace

ChosenLine chooseLine(const Player& player, std::string_view text, ir::Stage preferred) {
  const auto refuse = [&] { return InputError("", fmt::format("expected N, FILE:N or PASS:N, but found '{}'", text)); };
  std::optional<TypedLine> typed = parseTypedLine(text);
  if (!typed) throw refuse();
  std::optional<NamedFile> file = findNamedFile(player, typed->name, preferred);
  std::int64_t column = 0;
  if (const std::optional<TypedLine> beforeColumn = parseTypedLine(typed->name); !file && beforeColumn) {
    column = std::exchange(typed, beforeColumn)->number;
    file = findNamedFile(player, typed->name, preferred);
  }
  if (!file) throw InputError("", fmt::format("the shader has no file or pass '{}'", typed->name));
  file->pass = passOfLine(player, *file, typed->number);
  if (player.pass(file->pass).vertex) file->stage = stageOfLine(player.pass(file->pass), *file, typed->number);
  ChosenLine chosen = chooseInFile(player, *file, *typed);
  chosen.stage = file->stage;
  if (chosen.place.line == 0) throw refuse();  // Only `#line 0` makes a line 0.
  chosen.place.column = static_cast<int>(std::min<std::int64_t>(column, std::numeric_limits<int>::max()));
  return chosen;
}

}  // namespace fragstep
