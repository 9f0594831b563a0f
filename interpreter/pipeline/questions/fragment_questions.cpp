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
  if (!coversAnyOf(Box::of(pixel), plan, piece)) return std::nullopt;
  const Coverage centres(piece, plan.corners);
  const PieceSampler sampler(plan, piece, centres);
  const Box box =
      isScissored(plan.draw, pixel) ? quadAround(pixel) : quadAround(pixel).scissored(plan.draw.state.scissor);
  std::optional<Quad> quad;
  withCoverage(plan, piece, centres, [&](const auto& covered) {
    forEachQuadRow(covered, box, [&](const auto& row) {
      row.forEachQuad([&](Pixel corner, unsigned samples) { sampler.sample(corner, samples, quad.emplace()); });
    });
  });
  return quad;
}

// Orders the fates that the samples of one fragment can have.
std::ptrdiff_t progressOf(Fate fate) {
  constexpr std::array kOrder{Fate::Alpha, Fate::Stencil, Fate::Depth, Fate::Discarded, Fate::Written};
  return std::ranges::find(kOrder, fate) - kOrder.begin();
}

// Targets of one pixel.
Targets targetsHolding(TargetLayout layout, const PixelState& state) {
  layout.size = {1, 1};
  Targets targets = makeTargets(layout);
  for (std::size_t location = 0; location < targets.colours.size(); ++location) {
    if (targets.colours[location]) putColour(state, location, *targets.colours[location]);
  }
  putDepthAndStencil(state, targets);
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
    const SampleMask covered = samplesOfLane(quad.live, lane_);
    const Four depths = plan_.draw.layout.samples > 1 ? quad.depthsAt(std::countr_zero(covered)) : quad.depths();
    FragmentRecord& record = records_.emplace_back(FragmentRecord{.primitive = piece.primitive.id,
                                                                  .frontFacing = piece.frontFacing,
                                                                  .depth = fragments_.tests.rounded(depths)[lane_],
                                                                  .before = targets_.at({})});
    if (setup_.culls(piece.frontFacing)) {
      record.fate = Fate::Culled;
    } else if (isScissored(plan_.draw, pixel_)) {
      record.fate = Fate::Scissor;
    } else {
      shade(std::array{&quad}, covered, record, shaded);
    }
    record.after = targets_.at({});
  }

  void shade(QuadBatch batch, SampleMask covered, FragmentRecord& record, const ShadedVertices& shaded) {
    shader_.shade(batch, shaded);
    const LaneMachine& machine = shader_.machine();
    if (!machine.discarded().has(lane_)) {
      record.depth = shader_.testedDepths(batch, 0, std::countr_zero(covered))[lane_];
      for (std::size_t location = 0; location < std::max<std::size_t>(targets_.colours.size(), 1); ++location) {
        std::optional<Colour>& colour = record.colours.emplace_back();
        const std::uint32_t output = colourOutputAt(plan_.draw.fragment.executable, location);
        if (output == ir::kNone) continue;
        colour.emplace();
        for (std::uint32_t c = 0; c < 4; ++c) (*colour)[c] = std::bit_cast<float>(machine.output(output, c)[lane_]);
      }
    }
    test(batch, covered, record);
    if (record.written == 0) return;
    LaneMask lanes;
    lanes.add(lane_);
    LaneSamples samples{};
    samples[lane_] = record.written;
    shader_.write(lanes, {}, samples);
  }

  void test(QuadBatch batch, SampleMask covered, FragmentRecord& record) const {
    record.fate = Fate::Alpha;
    for (int sample = 0; sample < kPixelSamples; ++sample) {
      if (!hasSample(covered, sample)) continue;
      const Fate fate =
          shader_.test(lane_, 0, sample, shader_.testedDepths(batch, 0, sample)[lane_], record.frontFacing);
      if (fate == Fate::Written)
        record.written |= plan_.draw.layout.samples > 1 ? static_cast<SampleMask>(1 << sample) : kAllSamples;
      if (progressOf(fate) > progressOf(record.fate)) record.fate = fate;
    }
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
  constexpr auto kNames =
      std::to_array<std::string_view>({"written", "depth", "stencil", "scissor", "discarded", "culled", "alpha"});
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
                    .isExtrapolated = plan.corners == 3 &&
                                      raster::Coverage(*quad->piece, 3).rowOf(pixel.x, pixel.x + 1, pixel.y)[0] == 0,
                    .depth = quad->depthsForShader(draw.state.depth)[lane]};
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
