#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "interpreter/pipeline/draw_limits.h"
#include "interpreter/pipeline/draw_questions.h"
#include "interpreter/pipeline/questions/replay.h"
#include "interpreter/pipeline/stages/fragment_stage.h"

namespace fragstep {
namespace raster {
namespace {

Box quadAround(Pixel pixel) { return {pixel.x & ~1, pixel.y & ~1, (pixel.x & ~1) + 2, (pixel.y & ~1) + 2}; }

bool isScissored(const Draw& draw, Pixel pixel) { return Box::of(pixel).scissored(draw.state.scissor).empty(); }

// The pixel's quad as a frame would have it, if the piece covers the pixel.
std::optional<Quad> quadAt(const DrawPlan& plan, const Piece& piece, Pixel pixel) {
  const Coverage coverage(piece, plan.corners);
  if (!coverage.covers(pixel)) return std::nullopt;
  const PieceSampler sampler(plan, piece, coverage);
  const Box box = quadAround(pixel);
  std::optional<Quad> quad;
  coverage.forEachQuad(isScissored(plan.draw, pixel) ? box : box.scissored(plan.draw.state.scissor),
                       [&](Pixel corner, unsigned covered) { sampler.sample(corner, covered, quad.emplace()); });
  return quad;
}

// Targets of one pixel.
Targets targetsHolding(TargetLayout layout, const PixelState& state) {
  layout.size = {1, 1};
  Targets targets = makeTargets(layout);
  for (std::size_t location = 0; location < targets.colours.size(); ++location) {
    ColourTarget* const target = targets.colours[location].get();
    if (target == nullptr) continue;
    if (location < state.colours.size()) target->frame.colours[0] = state.colours[location];
    if (location < state.integers.size()) std::ranges::fill(target->integers, state.integers[location]);
  }
  if (targets.depth) targets.depth->depths[0] = state.depth;
  if (targets.stencil) targets.stencil->values[0] = state.stencil;
  return targets;
}

class HistoryRecorder {
 public:
  HistoryRecorder(const DrawPlan& plan, Pixel pixel, const PixelState& before, const RunOptions& options)
      : plan_(plan),
        pixel_(pixel),
        lane_(laneOf(pixel)),
        setup_(plan, quadAround(pixel), true),
        targets_(targetsHolding(plan.draw.layout, before)),
        fragments_(plan.draw, targets_, true),
        shader_(plan, fragments_, options, nullptr) {}

  void add(const PrimitiveRows& primitive, const ShadedVertices& shaded) {
    setup_.place(primitive, shaded, pieces_);
    if (pieces_.list.empty()) return;
    for (const Piece& piece : pieces_.list) {
      if (const std::optional<Quad> quad = quadAt(plan_, piece, pixel_)) record(*quad, shaded);
    }
    pieces_.clear();
  }

  std::vector<FragmentRecord> take() { return std::move(records_); }

 private:
  void record(const Quad& quad, const ShadedVertices& shaded) {
    const Piece& piece = *quad.piece;
    if (records_.size() == limits::kPixelFragments) {
      throw InputError("", fmt::format("pixel {},{} gets more than the limit of {} fragments from one draw", pixel_.x,
                                       pixel_.y, limits::kPixelFragments));
    }
    FragmentRecord& record = records_.emplace_back(FragmentRecord{.primitive = piece.primitive.id,
                                                                  .frontFacing = piece.frontFacing,
                                                                  .depth = fragments_.tests.rounded(quad.depths)[lane_],
                                                                  .before = targets_.at({})});
    if (setup_.culls(piece.frontFacing)) {
      record.fate = Fate::Culled;
    } else if (isScissored(plan_.draw, pixel_)) {
      record.fate = Fate::Scissor;
    } else {
      shade(std::array{&quad}, record, shaded);
    }
    record.after = targets_.at({});
  }

  void shade(QuadBatch batch, FragmentRecord& record, const ShadedVertices& shaded) {
    shader_.shade(batch, shaded);
    const LaneMachine& machine = shader_.machine();
    if (!machine.discarded().has(lane_)) {
      record.depth = shader_.testedDepths(batch, 0)[lane_];
      for (std::size_t location = 0; location < std::max<std::size_t>(targets_.colours.size(), 1); ++location) {
        std::optional<Colour>& colour = record.colours.emplace_back();
        const std::uint32_t output = colourOutputAt(plan_.draw.fragment.executable, location);
        if (output == ir::kNone) continue;
        colour.emplace();
        for (std::uint32_t c = 0; c < 4; ++c) (*colour)[c] = std::bit_cast<float>(machine.output(output, c)[lane_]);
      }
    }
    record.fate = shader_.test(lane_, 0, record.depth, record.frontFacing);
    if (record.fate != Fate::Written) return;
    LaneMask lanes;
    lanes.add(lane_);
    for (const ColourWriter& writer : fragments_.writers) writer.write(machine, lanes, {});
  }

  const DrawPlan& plan_;
  Pixel pixel_;
  int lane_;
  Setup setup_;
  Targets targets_;
  FragmentPlan fragments_;
  FragmentShader shader_;
  Pieces pieces_;
  std::vector<FragmentRecord> records_;
};

std::array<float, 3> weightsAt(const DrawPlan& plan, const std::array<Four, 2>& weights, int lane) {
  if (plan.corners == 1) return {1, 0, 0};
  return {1 - weights[0][lane] - weights[1][lane], weights[0][lane], weights[1][lane]};
}

}  // namespace
}  // namespace raster

std::string_view nameOf(Fate fate) {
  constexpr std::array<std::string_view, 6> kNames{"written", "depth", "stencil", "scissor", "discarded", "culled"};
  return kNames[static_cast<std::size_t>(fate)];
}

std::optional<FragmentInfo> describeFragment(const Draw& draw, Pixel pixel, PrimitiveId primitive,
                                             const RunOptions& options) {
  if (!pixel.within(draw.layout.size)) return std::nullopt;
  const raster::DrawPlan plan(draw, raster::Varyings::All);
  const auto lone = raster::LonePrimitive::shade(plan, primitive, options);
  if (!lone) return std::nullopt;
  raster::Pieces pieces;
  raster::Setup(plan, raster::quadAround(pixel), true).place(lone->primitive, lone->shaded, pieces);
  std::optional<raster::Quad> quad;
  for (const raster::Piece& piece : pieces.list) {
    if (!quad) quad = raster::quadAt(plan, piece, pixel);
  }
  if (!quad) return std::nullopt;

  const int lane = laneOf(pixel);
  const raster::CornerWeights weights = raster::weigh(*quad);
  FragmentInfo info{.primitive = *describePrimitive(draw, primitive, options),
                    .weights = raster::weightsAt(plan, weights.smooth, lane),
                    .linearWeights = raster::weightsAt(plan, weights.linear, lane),
                    .depth = quad->depths[lane]};
  info.inputs.slots.resize(draw.fragment.executable.program().inputSlots);
  raster::Interpolator(plan, raster::slotsOf(info.inputs.slots)).feed(std::array{&std::as_const(*quad)}, lone->shaded);
  for (int other = 0; other < kQuadLanes; ++other) info.inputs.helpers[other] = (quad->covered >> other & 1) == 0;
  return info;
}

std::vector<FragmentRecord> pixelHistory(const Draw& draw, Pixel pixel, const PixelState& before,
                                         const RunOptions& options) {
  if (!pixel.within(draw.layout.size)) return {};
  const raster::DrawPlan plan(draw, raster::Varyings::ThoseRead);
  raster::HistoryRecorder recorder(plan, pixel, before, options);
  raster::replayPrimitives(plan, options, [&](const auto& primitive, const raster::ShadedInstances& shaded) {
    recorder.add(primitive, shaded.vertices);
  });
  return recorder.take();
}

}  // namespace fragstep
