#include "app/commands/reference_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/commands/analyses/analysis_output.h"
#include "core/source/characters.h"
#include "core/support/counted.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/analysis/compare/reference.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

std::string shellWord(std::string_view word) {
  const auto isPlain = [](char c) {
    return isWordByte(c) || std::string_view("+,-./:=@").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

// Opens the window on the same picture, paused at the pixel.
std::string commandThatOpens(Pixel pixel, Size size, const Arguments& arguments) {
  // A bare word would be taken for a command, and a leading dash for an option.
  const std::string& file = *arguments.file;
  const bool isAmbiguous = file.starts_with('-') || file.find_first_of("./:") == std::string::npos;
  std::string command = "fragstep " + shellWord(isAmbiguous ? "./" + file : file);
  if (!arguments.has("--size")) command += fmt::format(" --size {}x{}", size.width, size.height);
  if (!arguments.has("--time") && !arguments.has("--frame") && !file.ends_with(".json")) command += " --time 0";
  for (const Option& option : shaderOptions()) {
    if (option.name == "--json") continue;
    for (const std::string& value : arguments.all(option.name)) {
      command += fmt::format(" {}", option.name);
      if (!option.value.empty()) command += (value.starts_with('-') ? "=" : " ") + shellWord(value);
    }
  }
  return command + fmt::format(" --pixel {},{}", pixel.x, pixel.y);
}

std::string comparedColourText(Colour colour, bool inLevels) {
  for (float& channel : colour) channel = inLevels ? std::round(channel * 255) : channel;
  return colourText(colour);
}

}  // namespace

std::optional<float> differenceOption(const Arguments& arguments, std::string_view option) {
  std::optional<float> difference;
  arguments.each(option, [&](std::string_view text) {
    const std::size_t slash = text.find('/');
    const double divisor = slash == std::string_view::npos ? 1 : parseNumber(text.substr(slash + 1));
    difference = divisor > 0 ? static_cast<float>(parseNumber(text.substr(0, slash)) / divisor) : -1;
    if (!(*difference >= 0)) failToParse(text, "a number from 0");
  });
  return difference;
}

std::optional<ReferenceCheck> ReferenceCheck::of(const Arguments& arguments) {
  if (!arguments.has("--against")) {
    for (const std::string_view option : {"--tolerance", "--allow", "--diff"}) {
      if (arguments.has(option)) throw UsageError(fmt::format("{} needs --against", option));
    }
    return std::nullopt;
  }
  ReferenceCheck check;
  check.path_ = arguments.text("--against");
  const std::string out = arguments.text("--out");
  if (!out.empty() && isStandardOutput(out)) throw UsageError("-o and --against cannot both use standard output");
  arguments.each("--diff", pictureFormatOf);
  check.differencePath_ = arguments.text("--diff", withoutExtension(out.empty() ? check.path_ : out) + ".diff.png");
  if (isStandardOutput(check.differencePath_)) throw UsageError("--diff needs a file");
  if (isSameFile(check.path_, out) || isSameFile(check.path_, check.differencePath_))
    throw UsageError(fmt::format("the output would replace the reference '{}'", check.path_));
  check.tolerance_ = differenceOption(arguments, "--tolerance").value_or(check.tolerance_);
  check.reference_ = readPicture(check.path_);
  arguments.each("--allow", [&](std::string_view text) {
    const bool isShare = text.ends_with('%');
    const double number = parseNumber(text.substr(0, text.size() - (isShare ? 1 : 0)));
    if (!(number >= 0)) failToParse(text, "a number of pixels, or a share such as 0.5%");
    check.allowedPixels_ = isShare ? number * static_cast<double>(check.size().pixels()) / 100 : number;
  });
  return check;
}

ExitStatus ReferenceCheck::judge(const Frame& frame, const Player& player, const Arguments& arguments,
                                 Report& report) const {
  if (frame.size != size()) {
    throw InputError(path_, fmt::format("the reference is {}x{}, but the picture is {}x{}", size().width, size().height,
                                        frame.size.width, frame.size.height));
  }
  const CompiledPass& pass = player.pass(player.chosen().pass);
  const FrameComparison comparison = compareWithReference(frame, pass, reference_, tolerance_);
  const bool matches = static_cast<double>(comparison.differing) <= allowedPixels_;
  Json& result = report.result()["against"];
  result = {{"reference", path_},
            {"matches", matches},
            {"differing", comparison.differing},
            {"max_difference", floatToJson(comparison.greatest)},
            {"mean_difference", comparison.mean}};
  const auto amount = [&](float difference) {
    return reference_.linear ? fmt::format("{:.3g}", difference) : fmt::format("{:.3g}/255", difference * 255);
  };
  report.print(fmt::format("{}: {} {}: {} of {} differ by more than {}\n", *arguments.file,
                           matches ? "matches" : "differs from", path_, comparison.differing,
                           counted(size().pixels(), "pixel"), amount(tolerance_)));
  if (matches) return ExitStatus::Done;

  if (std::ranges::any_of(player.compiled()->dependencies,
                          [&](const std::string& input) { return isSameFile(input, differencePath_); })) {
    throw UsageError(fmt::format("--diff would replace the input '{}'", differencePath_));
  }
  writeAnalysisPicture(
      differencePath_, pass, [&] { return paintDifferences(comparison); }, [&] { return rawDifferences(comparison); });
  const FrameComparison::WorstPixel& worst = comparison.worst.front();
  const std::string command = commandThatOpens(worst.pixel, player.scene().inputs.size, arguments);
  result["diff"] = differencePath_;
  result["worst"] = {{"pixel", pixelJson(worst.pixel)},
                     {"picture", colourJson(worst.ours)},
                     {"reference", colourJson(worst.theirs)},
                     {"command", command}};
  report.print(fmt::format(
      "the difference is drawn in {}\nthe worst pixel is {},{}, off by {}: it is {}, and was {}; to debug it:\n  {}\n",
      differencePath_, worst.pixel.x, worst.pixel.y, amount(worst.difference),
      comparedColourText(worst.ours, !reference_.linear), comparedColourText(worst.theirs, !reference_.linear),
      command));
  return ExitStatus::Tripped;
}

}  // namespace fragstep
