#include "app/dap/invocation_requests.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/analysis/common/value_names.h"
#include "interpreter/scene/settings.h"

namespace fragstep::dap {
namespace {

constexpr int kWayBackTarget = 100;  // Corner N is target N + 1.

// Takes the first word off `text`, with the spaces around it.
std::string_view takeWord(std::string_view& text) {
  const auto skipSpaces = [&] { text.remove_prefix(std::min(text.find_first_not_of(' '), text.size())); };
  skipSpaces();
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(word.size());
  skipSpaces();
  return word;
}

bool startsWithDigit(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

std::uint32_t takeNumber(std::string_view& text) {
  const std::string_view word = takeWord(text);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) {
    throw UsageError(fmt::format("expected a whole number, but found '{:.60}'", word));
  }
  return number;
}

void replyInConsole(Request& request, const std::string& text) {
  request.reply({{"result", text}, {"variablesReference", 0}});
}

}  // namespace

// No expression has a number or a name after a name, and a lone word is a command only if it is no variable.
bool InvocationRequests::runCommand(Request& request) {
  const std::string expression = request.arguments().at("expression").string();
  if (const std::string context = textIn(request.arguments(), "context"); context != "repl" && !context.empty())
    return false;
  std::string_view rest = expression;
  const std::string_view command = takeWord(rest);
  const bool namesVarying = !rest.empty() && (std::isalpha(static_cast<unsigned char>(rest[0])) != 0 || rest[0] == '_');
  if (command == "pixel" && startsWithDigit(rest)) {
    changePixel(request, rest);
  } else if (command == "corner" && (startsWithDigit(rest) || namesVarying)) {
    enterCorner(request, rest);
  } else if (command == "fragment" && startsWithDigit(rest)) {
    choose(request, {.pixel = debuggerWithScene().pixel(), .fragment = takeNumber(rest)});
  } else if (command == "vertex" && startsWithDigit(rest)) {
    const Invocation stepped = debuggee_.session().cursor().invocation();
    const std::uint32_t vertex = takeNumber(rest);
    choose(request, {.vertex = vertex,
                     .instance = rest.empty() ? stepped.instance : takeNumber(rest),
                     .draw = debuggerWithScene().draws().meshDraw()});
  } else if ((command == "history" || command == "back") && rest.empty() &&
             !debuggee_.session().inspector().evaluate(command).value) {
    command == "back" ? goBack(request) : listHistory(request);
  } else {
    return false;
  }
  return true;
}

Debugger& InvocationRequests::debuggerWithScene() const {
  const Trace& trace = debuggee_.session().trace();
  if (debuggee_.debugger()->hasScene()) return *debuggee_.debugger();
  throw UsageError(
      fmt::format("a trace holds only the quad of {}; launch the shader to go elsewhere", trace.invocation.text()));
}

void InvocationRequests::change(const std::function<void(Debugger&)>& select, std::string_view reason) {
  debuggee_.leaveTrace();
  select(*debuggee_.debugger());
  debuggee_.awaitSession();
  stepping_.forgetTrace();
  debuggee_.adoptTrace();
  stepping_.stopInNewTrace(reason);
}

void InvocationRequests::choose(Request& request, const InvocationChoice& choice) {
  const Debugger& debugger = debuggerWithScene();
  if (!choice.pixel && !choice.vertex) throw UsageError("no pixel is chosen; type 'pixel X,Y'");
  const Player& player = *debugger.program().player();
  const Invocation chosen = chooseInvocation(player, player.chosen(), choice, {debugger.runOptions()}).invocation;
  replyInConsole(request, "Debugging " + chosen.text(player.pass(chosen.draw).vertex != nullptr));
  change(
      [&](Debugger& changed) {
        choice.fragment || choice.vertex ? changed.select(chosen) : changed.selectPixel(*choice.pixel);
      },
      "goto");
}

void InvocationRequests::changePixel(Request& request, std::string_view text) {
  const Pixel pixel = parsePixel(text);
  const Trace& trace = debuggee_.session().trace();
  if (debuggee_.debugger()->hasScene()) {
    if (pixel.within(trace.size)) return choose(request, {.pixel = pixel});
    throw UsageError(
        fmt::format("{},{} is outside the picture of {}x{}", pixel.x, pixel.y, trace.size.width, trace.size.height));
  }
  const int lane = laneOf(pixel);
  if (trace.invocation.isVertex() || trace.pixelOf(lane) != pixel || !trace.lanes[lane].recorded) {
    throw UsageError(fmt::format("the trace does not hold pixel {},{}", pixel.x, pixel.y));
  }
  replyInConsole(request, fmt::format("Debugging pixel {},{}", pixel.x, pixel.y));
  change([&](Debugger& debugger) { debugger.selectPixel(pixel); }, "goto");
}

// "N", "VARYING" for the corner that counts most, or "N VARYING".
void InvocationRequests::enterCorner(Request& request, std::string_view text) {
  Debugger& debugger = debuggerWithScene();
  const Answer<FragmentCorners> corners = debugger.draws().corners();
  if (corners.error) throw InputError(*corners.error);
  if (!corners.value) throw UsageError("only a fragment of a mesh has corners");
  std::optional<std::size_t> corner;
  if (startsWithDigit(text)) corner = takeNumber(text);
  std::optional<VariablePart> varying;
  ir::Interpolation interpolation = ir::Interpolation::Smooth;
  if (!text.empty()) {
    const Evaluation named = debuggee_.session().inspector().evaluate(text);
    if (named.value) varying = named.value->part;
    if (!varying || !debugger.writers().isVarying(*varying)) {
      throw UsageError(fmt::format("'{:.60}' is not a varying of the fragment being stepped", text));
    }
    interpolation =
        linkOfPart(debugger.program().player()->pass(corners.value->fragment.draw), *varying)->interpolation;
  }
  if (!corner) corner = corners.value->heaviest(interpolation);
  if (*corner >= corners.value->size()) {
    throw UsageError(
        fmt::format("there is no corner {}: this primitive has {}, counted from 0", *corner, corners.value->size()));
  }
  replyInConsole(request, fmt::format("Debugging {}, which is corner {}; 'back' returns",
                                      corners.value->vertexAt(*corner).text(), *corner));
  change([&](Debugger& changed) { changed.writers().enterCorner(*corner, varying); }, "goto");
}

void InvocationRequests::goBack(Request& request) {
  WriterTrail& trail = debuggerWithScene().writers();
  if (!trail.canLeave()) throw UsageError("no corner has been entered, so there is nowhere to go back to");
  replyInConsole(request, "Back in " + trail.wayBack());
  change([&](Debugger& /*debugger*/) { trail.leave(); }, "goto");
}

void InvocationRequests::listHistory(Request& request) {
  Debugger& debugger = debuggerWithScene();
  const Answer<PixelHistory> history = debugger.draws().history();
  if (history.error) throw InputError(*history.error);
  if (!history.value) throw UsageError("no pixel is chosen; type 'pixel X,Y'");
  std::vector<std::string> lines;
  for (const LandedFragment& fragment : history.value->fragments) {
    std::string line = fmt::format("fragment {}: draw {}, {}: {}", lines.size(), fragment.invocation.draw,
                                   fragment.invocation.text(fragment.onMesh), describeFate(fragment.fate));
    if (fragment.colour) line += ", colour " + formatFloats(*fragment.colour);
    if (fragment.depth) line += fmt::format(", depth {}", *fragment.depth);
    lines.push_back(line + (fragment.invocation == debugger.fragment() ? " (current)" : ""));
  }
  if (const auto reasons = debugger.draws().emptiness().value; reasons && !reasons->empty()) {
    lines.push_back(describeEmptyPixel(history.value->pixel, *reasons));
  }
  replyInConsole(request, fmt::format("{}", fmt::join(lines, "\n")));
}

void InvocationRequests::stepInTargets(Request& request) {
  debuggee_.frameOf(request.arguments().at("frameId"));
  Debugger& debugger = *debuggee_.debugger();
  Json targets = Json::array();
  if (debugger.writers().canLeave())
    targets.push_back({{"id", kWayBackTarget}, {"label", "back to " + debugger.writers().wayBack()}});
  const std::shared_ptr<const FragmentCorners> corners = debugger.draws().corners().value;
  for (std::size_t corner = 0; corners && corner < corners->size(); ++corner) {
    targets.push_back({{"id", corner + 1},
                       {"label", fmt::format("{} (corner {}, weight {})", corners->vertexAt(corner).text(), corner,
                                             corners->weightOf(corner))}});
  }
  request.reply({{"targets", std::move(targets)}});
}

bool InvocationRequests::stepAcross(Request& request) {
  const int lane = debuggee_.laneOfThread(request.arguments());
  Debugger& debugger = *debuggee_.debugger();
  const bool leavesCorner = debuggee_.session().cursor().atEnd() && debugger.writers().canLeave();
  const int target = numberIn(request.arguments(), "targetId").value_or(leavesCorner ? kWayBackTarget : 0);
  if (target == 0) return false;
  if (target == kWayBackTarget ? !debugger.writers().canLeave() : target > std::ssize(debugger.way().corners)) {
    throw UsageError(fmt::format("there is no target {}", target));
  }
  request.reply();
  debuggee_.session().cursor().selectLane(lane);
  change(
      [&](Debugger& changed) {
        if (target == kWayBackTarget) return changed.writers().leave();
        changed.writers().enterCorner(static_cast<std::size_t>(target - 1));
      },
      "step");
  return true;
}

}  // namespace fragstep::dap
