#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <limits>
#include <string>

#include "app/cli/shader_options.h"
#include "app/commands/analyses/value_output.h"
#include "app/commands/commands.h"
#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/history/invocation_choice.h"
#include "interpreter/analysis/history/vertex_table.h"

namespace fragstep {
namespace {

constexpr int kMostListedVertices = 100'000;

constexpr auto kVerticesOptions = std::to_array<Option>({
    {"--first", "N", "The first row, from 0; the instances follow each other (0)"},
    {"--count", "N", "How many rows (32)"},
});

ExitStatus runVertices(const Arguments& arguments, Report& report) {
  const std::int64_t first = arguments.integer("--first", 0, std::numeric_limits<std::int64_t>::max()).value_or(0);
  const std::int64_t count = arguments.integer("--count", 1, kMostListedVertices).value_or(32);
  const Player player = openPlayer(arguments, report);
  const std::optional<std::size_t> draw = lastMeshDraw(player, player.chosen());
  if (!draw || (arguments.has("--draw") && draw != player.chosen().pass)) {
    throw InputError("", "this draw covers the whole picture, and has no vertices");
  }
  const VertexPage page = pageOfVertices(player, runOfDraw(player.chosen(), *draw), static_cast<std::uint64_t>(first),
                                         static_cast<std::size_t>(count), playOptionsOf(arguments, report));
  report.result().update({{"draw", *draw}, {"total", page.total}, {"first", page.first}, {"vertices", Json::array()}});
  for (const VertexPage::Row& row : page.rows) {
    Json entry{{"vertex", row.vertex.vertex},
               {"instance", row.vertex.instance},
               {"inputs", Json::object()},
               {"outputs", Json::object()}};
    std::string text = row.vertex.text() + "\n";
    for (std::size_t column = 0; column < page.columns.size(); ++column) {
      const NamedValue value = page.cell(row, column);
      const bool isOutput = page.columns[column].isOutput;
      entry[isOutput ? "outputs" : "inputs"][value.name] = valueJson(value);
      text += fmt::format("  {} {} = {}\n", isOutput ? "out" : "in ", value.name, value.text());
    }
    report.result()["vertices"].push_back(std::move(entry));
    report.print(text);
  }
  if (page.rows.size() < page.total) {
    report.print(fmt::format("{} of {} rows; --first and --count choose others\n", page.rows.size(), page.total));
  }
  return ExitStatus::Done;
}

}  // namespace

const Command kVerticesCommand{.name = "vertices",
                               .usage = "FILE [--first N] [--count N]",
                               .summary = "List each vertex's inputs and outputs",
                               .options = kVerticesOptions,
                               .run = runVertices};

}  // namespace fragstep
