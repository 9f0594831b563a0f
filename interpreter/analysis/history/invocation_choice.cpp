#include "interpreter/analysis/history/invocation_choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include "interpreter/analysis/common/invocation_run.h"

namespace fragstep {
namespace {

[[noreturn]] void refuseChoice(const std::string& message) { throw InputError("", message); }

const LandedFragment& chooseFragment(const Player& player, PixelHistory& history, const InvocationChoice& choice,
                                     const PlayOptions& options) {
  const Pixel pixel = history.pixel;
  if (choice.fragment && !history.fragments.empty()) {
    if (*choice.fragment < history.fragments.size()) return history.fragments[*choice.fragment];
    refuseChoice(fmt::format("there is no fragment {}: pixel {},{} has {}, counted from 0", *choice.fragment, pixel.x,
                             pixel.y, history.fragments.size()));
  }
  if (choice.draw) {
    std::erase_if(history.fragments, [&](const LandedFragment& one) { return one.invocation.draw != *choice.draw; });
    history.draws = {*choice.draw};
  }
  if (choice.instance && !history.fragments.empty()) {
    std::erase_if(history.fragments,
                  [&](const LandedFragment& one) { return one.invocation.instance != *choice.instance; });
    if (history.fragments.empty()) {
      refuseChoice(fmt::format("instance {} does not cover pixel {},{}", *choice.instance, pixel.x, pixel.y));
    }
  }
  if (const std::optional<std::size_t> index = history.toStep()) return history.fragments[*index];
  // The corners of a culled primitive did run.
  if (choice.corner && !history.fragments.empty()) return history.fragments.back();
  throw EmptyPixel(pixel, whyEmpty(player, history, options));
}

Invocation cornerOf(const Player& player, PassRun shown, const Invocation& fragment, std::size_t corner,
                    const PlayOptions& options) {
  if (!player.pass(fragment.draw).vertex) refuseChoice("this draw covers the whole picture, and has no vertices");
  const std::vector<std::uint32_t> vertices =
      verticesOf(player.draw(runOfDraw(shown, fragment.draw), options).geometry, fragment.primitive);
  if (corner >= vertices.size()) {
    refuseChoice(fmt::format("there is no corner {}: a {} has {}, counted from 0", corner,
                             vertices.size() == 1   ? "point"
                             : vertices.size() == 2 ? "line"
                                                    : "triangle",
                             vertices.size()));
  }
  return Invocation::ofVertex(fragment.draw, vertices[corner], fragment.instance);
}

// The same stage without its entry point, so that coverage and depth can be found whatever the shader does.
Executable withoutEntry(const Executable& stage) {
  ir::Module module = *stage.program().module;
  module.entry = ir::kNone;
  const auto program = bytecode::generate(std::make_shared<const ir::Module>(std::move(module)));
  return Executable(program, {.outputs = std::vector{program->pictureOutput}});
}

}  // namespace

EmptyPixel::EmptyPixel(Pixel pixel, const std::vector<EmptyReason>& reasons)
    : InputError("", describeEmptyPixel(pixel, reasons)) {
  for (const EmptyReason& reason : reasons) {
    if (!example_) example_ = reason.example;
  }
}

bool hasOneFragmentPerPixel(const Player& player, PassRun shown) {
  return !player.pass(shown.pass).vertex && player.writersOfShown(shown.pass).size() == 1;
}

std::optional<std::size_t> lastMeshDraw(const Player& player, PassRun shown) {
  std::optional<std::size_t> last;
  for (const std::size_t draw : player.writersOfShown(shown.pass)) {
    if (player.pass(draw).vertex) last = draw;
  }
  return last;
}

ChosenInvocation chooseInvocation(const Player& player, PassRun shown, const InvocationChoice& choice,
                                  const PlayOptions& options) {
  if (choice.vertex) {
    const std::size_t draw = choice.draw.value_or(lastMeshDraw(player, shown).value_or(shown.pass));
    const Invocation vertex = Invocation::ofVertex(draw, *choice.vertex, choice.instance.value_or(0));
    prepareInvocation(player, shown, vertex, options);  // Refuses a vertex that the draw does not have.
    return {vertex};
  }
  ChosenInvocation chosen;
  const bool isOnlyFragment = choice.fragment.value_or(0) == 0 && choice.instance.value_or(0) == 0;
  if (isOnlyFragment && hasOneFragmentPerPixel(player, shown)) {
    chosen.fragment = Invocation::ofFragment(shown.pass, choice.pixel.value());
  } else {
    PixelHistory history = historyOfPixel(player, shown, choice.pixel.value(), options);
    const LandedFragment& landed = chooseFragment(player, history, choice, options);
    chosen.fragment = landed.invocation;
    chosen.fate = landed.fate;
  }
  chosen.invocation =
      choice.corner ? cornerOf(player, shown, *chosen.fragment, *choice.corner, options) : *chosen.fragment;
  return chosen;
}

std::optional<Invocation> suspectOfEndlessPixel(const Player& player, PassRun shown, Pixel pixel,
                                                const PlayOptions& options) {
  std::optional<Invocation> suspect;
  for (const std::size_t index : player.writersOfShown(shown.pass)) {
    const PassRun run = runOfDraw(shown, index);
    try {
      historyOfPixel(player, run, pixel, options, player.shownTarget(shown.pass));
      continue;
    } catch (const OutOfSteps&) {
      if (!player.pass(index).vertex) return Invocation::ofFragment(index, pixel);
    }
    Draw draw = player.draw(run, options);
    draw.fragment.executable = withoutEntry(draw.fragment.executable);
    try {
      for (const FragmentRecord& record :
           pixelHistory(draw, pixel, player.pixelBefore(run, pixel, {}, options), options.run)) {
        if (record.fate == Fate::Written || !suspect) {
          suspect = Invocation::ofFragment(index, pixel, record.primitive.index, record.primitive.instance);
        }
      }
    } catch (const OutOfSteps&) {
      suspect = Invocation::ofVertex(index, verticesOf(draw.geometry).front());
    }
    break;
  }
  return suspect;
}

}  // namespace fragstep
