#include "interpreter/pipeline/stages/interpolation.h"

#include <bit>
#include <cstdint>

namespace fragstep::raster {
namespace {

void fillQuads(ir::Word* words, std::size_t quads, ir::Word word) {
  const Four all = std::bit_cast<Four>(FourInts{} + std::bit_cast<std::int32_t>(word));
  for (std::size_t quad = 0; quad < quads; ++quad) storeFour(all, words + quad * kQuadLanes);
}

}  // namespace

CornerWeights weigh(const Quad& quad) {
  const Piece* const piece = quad.piece;
  const auto& [a, b, c] = piece->vertices;
  const std::array linear{quad.weights[0] * quad.inverseSum, quad.weights[1] * quad.inverseSum,
                          quad.weights[2] * quad.inverseSum};
  std::array smooth = linear;
  Four inverseW = fourOf(a.inverseW);
  if (a.inverseW != b.inverseW || a.inverseW != c.inverseW) {
    smooth = {linear[0] * a.inverseW, linear[1] * b.inverseW, linear[2] * c.inverseW};
    inverseW = smooth[0] + smooth[1] + smooth[2];
    const Four w = 1.0F / inverseW;
    smooth = {smooth[0] * w, smooth[1] * w, smooth[2] * w};
  }
  if (piece->cut == nullptr) return {{smooth[1], smooth[2]}, {linear[1], linear[2]}, inverseW};

  const auto ofCorners = [](const std::array<Four, 3>& ofVertices, const std::array<std::array<float, 2>, 3>& cut) {
    return std::array{ofVertices[0] * cut[0][0] + ofVertices[1] * cut[1][0] + ofVertices[2] * cut[2][0],
                      ofVertices[0] * cut[0][1] + ofVertices[1] * cut[1][1] + ofVertices[2] * cut[2][1]};
  };
  return {ofCorners(smooth, piece->cut->smooth), ofCorners(linear, piece->cut->linear), inverseW};
}

Interpolator::Interpolator(const DrawPlan& plan, std::span<const InputSlot> inputs) : plan_(plan) {
  const bytecode::Program& program = plan.draw.fragment.executable.program();
  std::vector<ir::Word*> bySlot(program.inputSlots);
  for (const InputSlot input : inputs) bySlot[input.slot] = input.words;
  for (const std::uint32_t slot : plan.varyingSlots) varyings_.push_back(bySlot[slot]);

  const auto find = [&](ir::Input::Role role, std::uint32_t slot) {
    ir::Word* const words = wordsOfInput(program, inputs, role, slot);
    readsBuiltIns_ = readsBuiltIns_ || words != nullptr;
    return words;
  };
  for (std::uint32_t axis = 0; axis < 2; ++axis) {
    centre_[axis] = find(ir::Input::Role::PixelCentre, axis);
    depthAndW_[axis] = find(ir::Input::Role::DepthAndW, axis);
    if (plan.corners == 1) pointCoord_[axis] = find(ir::Input::Role::PointCoord, axis);
  }
  frontFacing_ = find(ir::Input::Role::FrontFacing, 0);
  primitiveId_ = find(ir::Input::Role::PrimitiveId, 0);
}

[[gnu::flatten]] void Interpolator::feed(QuadBatch batch, const ShadedVertices& shaded) const {
  // All weights come first, since a wide load that follows narrow stores closely must wait for them.
  BatchWeights weights;
  for (std::size_t quad = 0; quad < batch.size(); ++quad) {
    const CornerWeights ofQuad = weigh(*batch[quad]);
    const std::size_t lane = quad * kQuadLanes;
    storeFour(ofQuad.smooth[0], &weights.smooth.second[lane]);
    storeFour(ofQuad.smooth[1], &weights.smooth.third[lane]);
    storeFour(ofQuad.linear[0], &weights.linear.second[lane]);
    storeFour(ofQuad.linear[1], &weights.linear.third[lane]);
    weights.inverseW[quad] = ofQuad.inverseW;
  }
  for (std::size_t begin = 0, end = 0; begin < batch.size(); begin = end) {
    while (end < batch.size() && batch[end]->piece == batch[begin]->piece) ++end;
    feedRun(batch.subspan(begin, end - begin), begin * kQuadLanes, weights, shaded);
  }
}

void Interpolator::feedRun(QuadBatch run, std::size_t lane, const BatchWeights& weights,
                           const ShadedVertices& shaded) const {
  const Corners& rows = run.front()->piece->primitive.rows;
  const std::array corners{shaded.words(rows[0]), shaded.words(rows[1]), shaded.words(rows[2])};
  const auto interpolate = [&](std::uint32_t begin, std::uint32_t end, const LaneWeights& kind) {
    if (begin == end) return;
    interpolateLanes(kind, lane, lane + run.size() * kQuadLanes,
                     {&corners[0][begin], &corners[1][begin], &corners[2][begin]},
                     std::span(varyings_).subspan(begin, end - begin));
  };
  interpolate(0, plan_.smoothEnd, weights.smooth);
  interpolate(plan_.smoothEnd, plan_.linearEnd, weights.linear);
  for (std::size_t column = plan_.linearEnd; column < varyings_.size(); ++column) {
    fillQuads(varyings_[column] + lane, run.size(), corners[plan_.draw.geometry.firstProvokes ? 0 : 2][column]);
  }
  if (readsBuiltIns_) feedBuiltIns(run, lane, weights);
}

void Interpolator::feedBuiltIns(QuadBatch run, std::size_t lane, const BatchWeights& weights) const {
  const auto feedWith = [&](ir::Word* words, auto valuesOf) {
    if (words == nullptr) return;
    for (std::size_t quad = 0; quad < run.size(); ++quad) storeFour(valuesOf(quad), words + lane + quad * kQuadLanes);
  };
  feedWith(centre_[0], [&](std::size_t quad) { return float(run[quad]->corner.x) + Four{0.5F, 1.5F, 0.5F, 1.5F}; });
  feedWith(centre_[1], [&](std::size_t quad) { return float(run[quad]->corner.y) + Four{0.5F, 0.5F, 1.5F, 1.5F}; });
  feedWith(depthAndW_[0], [&](std::size_t quad) { return run[quad]->depthsForShader(plan_.draw.state.depth); });
  feedWith(depthAndW_[1], [&](std::size_t quad) { return weights.inverseW[lane / kQuadLanes + quad]; });
  feedWith(pointCoord_[0],
           [&](std::size_t quad) { return loadFour(&weights.linear.second[lane + quad * kQuadLanes]); });
  feedWith(pointCoord_[1], [&](std::size_t quad) {
    const Four down = loadFour(&weights.linear.third[lane + quad * kQuadLanes]);
    return plan_.viewport.rowsRunDown() ? down : 1.0F - down;
  });
  const Piece& piece = *run.front()->piece;
  if (frontFacing_ != nullptr) fillQuads(frontFacing_ + lane, run.size(), piece.frontFacing ? ir::kTrue : 0);
  if (primitiveId_ != nullptr) fillQuads(primitiveId_ + lane, run.size(), piece.primitive.id.index);
}

}  // namespace fragstep::raster
