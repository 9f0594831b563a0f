#include "interpreter/analysis/history/empty_pixel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include "core/ir/stage_names.h"
#include "core/support/counted.h"
#include "interpreter/analysis/common/invocation_run.h"
#include "interpreter/analysis/common/value_names.h"

namespace fragstep {
namespace {

using EmptyKind = EmptyReason::Kind;

struct LostPrimitives {
  PrimitiveFate fate;
  EmptyKind kind;
  std::string_view ofOne;
  std::string_view ofMany;
};

// The likeliest mistakes come first.
constexpr auto kLostPrimitives = std::to_array<LostPrimitives>({
    {PrimitiveFate::NotFinite, EmptyKind::NotFinite, "has NaN or an infinity in its position",
     "have NaN or an infinity in their positions"},
    {PrimitiveFate::BehindCamera, EmptyKind::BehindCamera, "lies behind the camera", "lie behind the camera"},
    {PrimitiveFate::Clipped, EmptyKind::Clipped, "is clipped", "are clipped"},
    {PrimitiveFate::Culled, EmptyKind::Culled, "is culled", "are culled"},
    {PrimitiveFate::NoArea, EmptyKind::NoArea, "has no area", "have no area"},
    {PrimitiveFate::BetweenPixels, EmptyKind::BetweenPixels, "falls between the pixels' centres",
     "fall between the pixels' centres"},
});

std::string_view primitiveNoun(Topology topology) {
  return topology == Topology::Points ? "point" : topology < Topology::Triangles ? "line" : "triangle";
}

// The side of the view volume that a position lies beyond; empty if it lies inside.
std::string_view planePassedBy(const std::array<float, 4>& clip, const DepthState& depth) {
  constexpr auto kPlanes =
      std::to_array<std::string_view>({"left of the view", "right of the view", "below the view", "above the view",
                                       "in front of the near plane", "beyond the far plane"});
  if (depth.clipsFromZero && !depth.clamps && clip[2] < 0) return kPlanes[4];
  for (std::size_t axis = depth.clamps ? 2 : 3; axis-- > 0;) {
    if (std::abs(clip[axis]) > std::abs(clip[3])) return kPlanes[2 * axis + (clip[axis] > 0 ? 1 : 0)];
  }
  return {};
}

const Corner& tellingCorner(const PrimitiveDetails& primitive, EmptyKind kind, const DepthState& depth) {
  const auto tells = [&](const Corner& corner) {
    if (kind == EmptyKind::Clipped) return !planePassedBy(corner.clip, depth).empty();
    return kind != EmptyKind::NotFinite ||
           !std::ranges::all_of(corner.clip, [](float value) { return std::isfinite(value); });
  };
  const auto found = std::ranges::find_if(primitive.corners, tells);
  return found != primitive.corners.end() ? *found : primitive.corners.front();
}

std::string describeExample(const PrimitiveDetails& primitive, EmptyKind kind, const Invocation& vertex,
                            const Draw& draw) {
  const DepthState& depth = draw.state.depth;
  if (kind == EmptyKind::Culled) {
    return fmt::format("primitive {} shows its {}", primitive.id.index, primitive.frontFacing ? "front" : "back");
  }
  const Corner& corner = tellingCorner(primitive, kind, depth);
  std::string text = fmt::format("{} is at {}", vertex.text(), formatFloats(corner.clip));
  if (corner.clip == std::array<float, 4>{}) return text + ", as if a matrix were zero or the position were never set";
  text += ir::clipSpaceRemark(*draw.vertex.executable.program().module);
  if (kind == EmptyKind::BehindCamera) return text + ", whose w is not above 0";
  if (kind == EmptyKind::Clipped && !planePassedBy(corner.clip, depth).empty()) {
    text += fmt::format(", {}", planePassedBy(corner.clip, depth));
  }
  return text;
}

class EmptyDrawJudge {
 public:
  EmptyDrawJudge(const PixelHistory& history, std::size_t draw)
      : history_(history), draw_(static_cast<std::uint32_t>(draw)) {}

  void addDroppedFragments() {
    constexpr std::array kKinds{EmptyKind::Masked,    EmptyKind::Depth,  EmptyKind::Stencil, EmptyKind::Scissor,
                                EmptyKind::Discarded, EmptyKind::Culled, EmptyKind::Alpha};
    std::map<Fate, std::vector<const LandedFragment*>> byFate;
    for (const LandedFragment& fragment : history_.fragments) {
      if (fragment.invocation.draw == draw_) byFate[fragment.fate].push_back(&fragment);
    }
    for (const auto& [fate, fragments] : byFate) {
      const LandedFragment& last = *fragments.back();
      reasons.push_back({.kind = kKinds[static_cast<std::size_t>(fate)],
                         .draw = draw_,
                         .count = fragments.size(),
                         .example = last.invocation,
                         .text = describeDropped(last, fragments.size())});
    }
  }

  void addLostPrimitives(const Draw& draw, const RunOptions& options) {
    if (!reasons.empty()) return;
    const std::string_view noun = primitiveNoun(draw.geometry.topology);
    const PrimitiveCensus whole = takeCensus(draw, std::nullopt, options);
    const std::uint64_t total = std::uint64_t{primitivesOf(draw.geometry)} * draw.geometry.instances;
    const bool wholeDraw = whole[PrimitiveFate::Drawn].count == 0;
    const PrimitiveCensus census = wholeDraw ? whole : takeCensus(draw, history_.pixel, options);
    for (const LostPrimitives& lost : kLostPrimitives) {
      const PrimitiveCensus::Kind& found = census[lost.fate];
      if (!found.example) continue;
      const Invocation vertex = Invocation::ofVertex(
          draw_, tellingCorner(*found.example, lost.kind, draw.state.depth).vertex, found.example->id.instance);
      std::string subject = found.count == total
                                ? fmt::format(fmt::runtime(total == 1 ? "the only {1}" : "all {0} {1}s"), total, noun)
                            : wholeDraw ? fmt::format("{} of the {} {}s", found.count, total, noun)
                                        : counted(found.count, noun) + " that could have covered it";
      reasons.push_back({.kind = lost.kind,
                         .draw = draw_,
                         .count = found.count,
                         .wholeDraw = wholeDraw,
                         .example = vertex,
                         .text = fmt::format("{} {}: {}", subject, found.count == 1 ? lost.ofOne : lost.ofMany,
                                             describeExample(*found.example, lost.kind, vertex, draw))});
    }
    if (wholeDraw)
      std::ranges::sort(reasons, {}, [](const EmptyReason& reason) { return std::pair(~reason.count, reason.kind); });
    if (!reasons.empty()) return;
    reasons.push_back(
        {.kind = total == 0 ? EmptyKind::NoPrimitives : EmptyKind::Uncovered,
         .draw = draw_,
         .wholeDraw = total == 0,
         .text = total == 0 ? fmt::format("the draw has no {}s", noun) : fmt::format("no {} covers it", noun)});
  }

  std::vector<EmptyReason> reasons;

 private:
  static std::string describeDropped(const LandedFragment& last, std::size_t count) {
    const std::string subject = count == 1 ? "its fragment" : fmt::format("{} fragments", count);
    const std::string_view was = count == 1 ? "was" : "were";
    switch (last.fate) {
      case Fate::Written: return fmt::format("{} passed, but the draw's write mask is off", subject);
      case Fate::Depth:
        return fmt::format("{} failed the depth test, with a depth of {} against {}", subject, last.depth.value_or(0),
                           last.before.depth.value_or(0));
      case Fate::Stencil:
        return fmt::format("{} failed the stencil test against {}", subject, last.before.stencil.value_or(0));
      case Fate::Scissor: return fmt::format("{} {} outside the scissor", subject, was);
      case Fate::Discarded: return fmt::format("{} {} discarded by the shader", subject, was);
      case Fate::Alpha: return fmt::format("{} had too little alpha to cover a sample", subject);
      case Fate::Culled: break;
    }
    return fmt::format("{} {} culled: primitive {} shows its {}", subject, was, last.invocation.primitive,
                       last.frontFacing ? "front" : "back");
  }

  const PixelHistory& history_;
  std::uint32_t draw_;
};

}  // namespace

std::string_view nameOf(EmptyReason::Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"depth", "stencil", "scissor", "discarded", "culled",
                                                           "alpha", "masked", "nan", "behind-camera", "clipped",
                                                           "no-area", "between-pixels", "uncovered", "no-primitives"});
  return kNames[static_cast<std::size_t>(kind)];
}

std::vector<EmptyReason> whyEmpty(const Player& player, const PixelHistory& history, const PlayOptions& options) {
  std::vector<EmptyReason> reasons;
  if (history.visible()) return reasons;
  for (const std::size_t draw : std::views::reverse(history.draws)) {
    EmptyDrawJudge judge(history, draw);
    judge.addDroppedFragments();
    if (player.pass(draw).vertex)
      judge.addLostPrimitives(player.draw(runOfDraw(history.run, draw), options), options.run);
    for (EmptyReason& reason : judge.reasons) {
      if (history.draws.size() > 1) reason.text = fmt::format("in '{}', {}", player.pass(draw).name, reason.text);
      reasons.push_back(std::move(reason));
    }
  }
  return reasons;
}

std::string describeEmptyPixel(Pixel pixel, const std::vector<EmptyReason>& reasons) {
  // A draw that merely lies elsewhere says least.
  const auto telling =
      std::ranges::find_if(reasons, [](const EmptyReason& reason) { return reason.example.has_value(); });
  return fmt::format(
      "nothing is written to pixel {},{}{}", pixel.x, pixel.y,
      reasons.empty() ? "" : ", because " + (telling != reasons.end() ? *telling : reasons.front()).text);
}

}  // namespace fragstep
