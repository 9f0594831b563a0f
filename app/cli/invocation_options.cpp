#include "app/cli/invocation_options.h"

#include <fmt/format.h>

#include <cstdint>
#include <limits>

#include "app/cli/shader_options.h"

namespace fragstep {

InvocationChoice invocationChoiceOf(const Arguments& arguments, const Scene& scene) {
  const auto number = [&](const Option& option, std::int64_t most = std::numeric_limits<std::int32_t>::max()) {
    const std::optional<std::int64_t> given = arguments.integer(option.name, 0, most);
    return given ? std::optional(static_cast<std::uint32_t>(*given)) : std::nullopt;
  };
  InvocationChoice choice{.pixel = pixelOf(arguments, scene),
                          .fragment = number(kFragmentOption),
                          .corner = number(kCornerOption, 2),
                          .vertex = number(kVertexIdOption),
                          .instance = number(kInstanceOption)};
  if (choice.vertex && (choice.fragment || choice.corner)) {
    throw UsageError("--vertex-id names a vertex by itself, and does not go with --fragment or --corner");
  }
  if (choice.fragment && choice.instance)
    throw UsageError("--fragment already tells the instance; leave out --instance");
  if (arguments.has("--draw") || arguments.has("--pass")) choice.draw = passIndex(scene.code, scene.view.pass);
  return choice;
}

Invocation chooseAndReport(const Player& player, PassRun shown, const InvocationChoice& choice,
                           const Arguments& arguments, Report& report) {
  if (!choice.pixel && !choice.vertex) {
    throw UsageError(lastMeshDraw(player, shown) ? "--pixel X,Y or --vertex-id N is required"
                                                 : "--pixel X,Y is required");
  }
  const ChosenInvocation chosen = chooseInvocation(player, shown, choice, playOptionsOf(arguments, report));
  const Fate fate = chosen.fate.value_or(Fate::Written);
  if (fate != Fate::Written && fate != Fate::Discarded && !chosen.invocation.isVertex()) {
    report.say(Severity::Warning, arguments.file.value_or(""),
               fmt::format("this fragment does not reach the picture ({})", describeFate(fate)));
  }
  return chosen.invocation;
}

Json invocationJson(const Invocation& invocation, bool onMesh) {
  Json json{{"draw", invocation.draw}, {"stage", invocation.isVertex() ? "vertex" : "fragment"}};
  if (!onMesh) return json;
  json[invocation.isVertex() ? "vertex" : "primitive"] =
      invocation.isVertex() ? invocation.vertex : invocation.primitive;
  json["instance"] = invocation.instance;
  return json;
}

}  // namespace fragstep
