#include <fmt/format.h>

#include <array>
#include <string>

#include "app/cli/invocation_options.h"
#include "app/commands/analyses/analysis_output.h"
#include "app/commands/analyses/value_output.h"
#include "app/commands/commands.h"
#include "core/support/counted.h"
#include "interpreter/analysis/common/value_names.h"
#include "interpreter/analysis/history/fragment_corners.h"

namespace fragstep {
namespace {

constexpr auto kHistoryOptions = std::to_array<Option>({
    {"--pixel", "X,Y", "The pixel whose fragments are listed"},
    {"--fragment", "K", "The fragment whose corners are shown, from 0 (the visible one)"},
});

Json pixelValueJson(const PixelValue& value) {
  Json json{{"color", value.colour ? colourJson(*value.colour) : Json()}};
  if (value.depth) json["depth"] = floatToJson(*value.depth);
  if (value.stencil) json["stencil"] = *value.stencil;
  if (value.samples) {
    for (const Colour& sample : *value.samples) json["samples"].push_back(colourJson(sample));
  }
  return json;
}

std::string pixelValueText(const PixelValue& value) {
  std::string text = value.colour ? formatFloats(*value.colour) : "";
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  if (value.depth) add(fmt::format("depth {}", *value.depth));
  if (value.stencil) add(fmt::format("stencil {}", *value.stencil));
  return text;
}

Json landedJson(const LandedFragment& fragment) {
  Json json{{"draw", fragment.invocation.draw},
            {"pass", fragment.pass},
            {"primitive", fragment.invocation.primitive},
            {"instance", fragment.invocation.instance},
            {"fate", std::string(nameOf(fragment.fate))},
            {"front_facing", fragment.frontFacing},
            {"blended", fragment.blended},
            {"color", fragment.colour ? colourJson(*fragment.colour) : Json()},
            {"depth", fragment.depth ? floatToJson(*fragment.depth) : Json()},
            {"before", pixelValueJson(fragment.before)},
            {"after", pixelValueJson(fragment.after)}};
  if (fragment.samples != kAllSamples) json["sample_mask"] = fragment.samples;
  return json;
}

std::string landedText(const LandedFragment& fragment, std::size_t index, bool isVisible, bool namesDraws) {
  const Invocation& invocation = fragment.invocation;
  std::string text = fmt::format("fragment {}: draw {}", index, invocation.draw);
  if (namesDraws) text += fmt::format(" ({})", fragment.pass);
  if (fragment.onMesh) text += fmt::format(", primitive {}", invocation.primitive);
  if (invocation.instance != 0) text += fmt::format(" of instance {}", invocation.instance);
  if (!fragment.frontFacing) text += ", back face";
  text += fmt::format(": {}", fragment.blended ? "blended" : describeFate(fragment.fate));
  if (const std::string samples = describeSamples(fragment); !samples.empty()) text += " in " + samples;
  text += isVisible ? ", the last written\n" : "\n";
  if (fragment.colour || fragment.depth)
    text += fmt::format("  gives   {}\n", pixelValueText({fragment.colour, fragment.depth}));
  if (fragment.before == fragment.after) return text + fmt::format("  leaves  {}\n", pixelValueText(fragment.before));
  return text +
         fmt::format("  before  {}\n  after   {}\n", pixelValueText(fragment.before), pixelValueText(fragment.after));
}

void reportCorners(const FragmentCorners& corners, std::size_t index, Report& report) {
  std::string text =
      fmt::format("corners of fragment {}{}:\n", index,
                  corners.info.isExtrapolated ? ", whose varyings are extrapolated to the pixel's centre" : "");
  Json all = Json::array();
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const Corner& shown = corners.info.primitive.corners[corner];
    text += fmt::format("  corner {}: vertex {}, weight {}, position {}{}\n", corner, shown.vertex,
                        corners.weightOf(corner), formatFloats(shown.clip), corners.clipSpaceRemark);
    Json varyings = Json::object();
    for (const InterpolatedVarying& varying : corners.varyings) {
      text += fmt::format("    {} = {}\n", varying.value.name, varying.atCorners[corner].text());
      varyings[varying.value.name] = valueJson(varying.atCorners[corner]);
    }
    all.push_back({{"vertex", shown.vertex},
                   {"weight", floatToJson(corners.weightOf(corner))},
                   {"linear_weight", floatToJson(corners.weightOf(corner, ir::Interpolation::NoPerspective))},
                   {"position", colourJson(shown.clip)},
                   {"varyings", std::move(varyings)}});
  }
  report.result()["corners"] = std::move(all);
  report.print(text);
}

void reportEmptiness(const std::vector<EmptyReason>& reasons, Report& report) {
  Json& all = report.result()["empty"] = Json::array();
  if (!reasons.empty()) report.print("nothing is written here:\n");
  for (const EmptyReason& reason : reasons) {
    all.push_back({{"reason", std::string(nameOf(reason.kind))},
                   {"draw", reason.draw},
                   {"count", reason.count},
                   {"whole_draw", reason.wholeDraw},
                   {"message", reason.text},
                   {"example", reason.example ? invocationJson(*reason.example, true) : Json()}});
    report.print("  " + reason.text + "\n");
  }
}

ExitStatus runHistory(const Arguments& arguments, Report& report) {
  const Player player = openPlayer(arguments, report);
  const InvocationChoice choice = invocationChoiceOf(arguments, player.scene());
  if (!choice.pixel) throw UsageError("--pixel X,Y is required");
  const PlayOptions options = playOptionsOf(arguments, report);
  const PixelHistory history = historyOfPixel(player, player.chosen(), *choice.pixel, options);
  if (choice.fragment && *choice.fragment >= history.fragments.size()) {
    throw InputError("", fmt::format("there is no fragment {}: the pixel has {}, counted from 0", *choice.fragment,
                                     history.fragments.size()));
  }
  const std::optional<std::size_t> visible = history.visible();
  const std::string& target = player.targets()[history.target].name;
  report.result().update({{"pixel", pixelJson(history.pixel)},
                          {"target", target},
                          {"result", pixelValueJson(history.last)},
                          {"visible", visible ? Json(*visible) : Json()},
                          {"fragments", Json::array()}});
  const bool namesDraws = player.compiled()->passes.size() > 1;
  report.print(fmt::format("pixel {},{}{} is {}, after {}\n", history.pixel.x, history.pixel.y,
                           namesDraws ? fmt::format(" of '{}'", target) : "", pixelValueText(history.last),
                           counted(history.fragments.size(), "fragment")));
  for (std::size_t index = 0; index < history.fragments.size(); ++index) {
    report.result()["fragments"].push_back(landedJson(history.fragments[index]));
    report.print(
        landedText(history.fragments[index], index, index == visible && history.fragments.size() > 1, namesDraws));
  }
  const std::optional<std::size_t> shown = choice.fragment ? choice.fragment : visible;
  if (shown && history.fragments[*shown].onMesh) {
    const auto corners = cornersOfFragment(player, history.run, history.fragments[*shown].invocation, options);
    reportCorners(corners.value(), *shown, report);
  }
  reportEmptiness(whyEmpty(player, history, options), report);
  return ExitStatus::Done;
}

}  // namespace

const Command kHistoryCommand{.name = "history",
                              .usage = "FILE --pixel X,Y",
                              .summary = "List every fragment that landed on a pixel, and its fate",
                              .options = kHistoryOptions,
                              .run = runHistory};

}  // namespace fragstep
