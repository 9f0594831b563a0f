#include "interpreter/pipeline/stages/interpolation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "interpreter/pipeline/stages/formats.h"

namespace fragstep::raster {
namespace {

// The `r` of glPolygonOffset: a difference that is sure to survive in the depth target.
double resolvableDepth(const DrawPlan& plan, const Piece& piece) {
  const DepthFormat format = plan.draw.layout.depth.value_or(DepthFormat::Unorm24);
  if (format != DepthFormat::Float32) return 2.0 / largestDepthCode(format);
  const float deepest = std::max({piece.vertices[0].depth, piece.vertices[1].depth, piece.vertices[2].depth});
  return deepest > 0 ? std::ldexp(1.0, std::ilogb(deepest) - 23) : 0;
}

void fillRun(ir::Word* words, const QuadBatch::Run& run, ir::Word word) {
  const Four all = std::bit_cast<Four>(FourInts{} + std::bit_cast<std::int32_t>(word));
  for (int quad = run.begin; quad < run.end; ++quad) storeFour(all, words + quad * kQuadLanes);
}

}  // namespace

PieceSampler::PieceSampler(const DrawPlan& plan, const Piece& piece, const Coverage& coverage)
    : weights_(coverage.weights()),
      inverseSum_(1 / static_cast<float>(coverage.sumOfWeights())),
      depth_(piece.vertices[0].depth),
      depthPerWeight_{(piece.vertices[1].depth - depth_) * inverseSum_,
                      (piece.vertices[2].depth - depth_) * inverseSum_} {
  for (std::size_t vertex = 0; vertex < 3; ++vertex) {
    withinQuad_[vertex] = static_cast<float>(weights_[vertex].perX) * Four{0, 1, 0, 1} +
                          static_cast<float>(weights_[vertex].perY) * Four{0, 0, 1, 1};
  }
  const DepthState& state = plan.draw.state.depth;
  if (plan.corners != 3 || (state.offsetFactor == 0 && state.offsetUnits == 0)) return;
  const Four slopes = withinQuad_[1] * depthPerWeight_[0] + withinQuad_[2] * depthPerWeight_[1];
  const double steepest = std::max(std::abs(slopes[1]), std::abs(slopes[2]));
  depth_ += static_cast<float>(steepest * state.offsetFactor + resolvableDepth(plan, piece) * state.offsetUnits);
}

CornerWeights QuadBatch::Run::weigh(const QuadSample& sample) const {
  const auto& [a, b, c] = piece->vertices;
  const std::array linear{sample.weights[0] * inverseSum, sample.weights[1] * inverseSum,
                          sample.weights[2] * inverseSum};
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

Tile QuadBatch::tile() const {
  Tile tile{.quads = places_.data()};
  for (int quad = 0; quad < size_; ++quad) tile.inPicture.addQuad(quad, covered_[quad]);
  return tile;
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

void Interpolator::feed(const QuadBatch& batch, const ShadedVertices& shaded) const {
  std::array<CornerWeights, kBatchQuads> weights;
  for (const QuadBatch::Run run : batch.runs()) {
    for (int quad = run.begin; quad < run.end; ++quad) weights[quad] = run.weigh(batch.sample(quad));
    const Corners& rows = run.piece->primitive.rows;
    const std::array corners{shaded.words(rows[0]), shaded.words(rows[1]), shaded.words(rows[2])};
    // Differences from the first corner keep a value that all corners share exact.
    const auto interpolate = [&](std::uint32_t begin, std::uint32_t end, std::array<Four, 2> CornerWeights::* kind) {
      for (std::uint32_t column = begin; column < end; ++column) {
        const Four first = fourOf(std::bit_cast<float>(corners[0][column]));
        const Four toSecond = std::bit_cast<float>(corners[1][column]) - first;
        const Four toThird = std::bit_cast<float>(corners[2][column]) - first;
        ir::Word* const words = varyings_[column];
        for (int quad = run.begin; quad < run.end; ++quad) {
          const std::array<Four, 2>& weight = weights[quad].*kind;
          storeFour(first + (weight[0] * toSecond + weight[1] * toThird), words + quad * kQuadLanes);
        }
      }
    };
    interpolate(0, plan_.smoothEnd, &CornerWeights::smooth);
    interpolate(plan_.smoothEnd, plan_.linearEnd, &CornerWeights::linear);
    for (std::size_t column = plan_.linearEnd; column < varyings_.size(); ++column) {
      fillRun(varyings_[column], run, corners[2][column]);
    }
    if (readsBuiltIns_) feedBuiltIns(batch, run, weights.data());
  }
}

void Interpolator::feedBuiltIns(const QuadBatch& batch, const QuadBatch::Run& run, const CornerWeights* weights) const {
  const auto feedWith = [&](ir::Word* words, auto valuesOf) {
    if (words == nullptr) return;
    for (int quad = run.begin; quad < run.end; ++quad) storeFour(valuesOf(quad), words + quad * kQuadLanes);
  };
  feedWith(centre_[0], [&](int quad) { return float(batch.place(quad).corner.x) + Four{0.5F, 1.5F, 0.5F, 1.5F}; });
  feedWith(centre_[1], [&](int quad) { return float(batch.place(quad).corner.y) + Four{0.5F, 0.5F, 1.5F, 1.5F}; });
  feedWith(depthAndW_[0], [&](int quad) { return batch.sample(quad).depths; });
  feedWith(depthAndW_[1], [&](int quad) { return weights[quad].inverseW; });
  feedWith(pointCoord_[0], [&](int quad) { return weights[quad].linear[0]; });
  feedWith(pointCoord_[1], [&](int quad) {
    return plan_.viewport.rowsRunDown() ? weights[quad].linear[1] : 1.0F - weights[quad].linear[1];
  });
  if (frontFacing_ != nullptr) fillRun(frontFacing_, run, run.piece->frontFacing ? ir::kTrue : 0);
  if (primitiveId_ != nullptr) fillRun(primitiveId_, run, run.piece->primitive.id.index);
}

}  // namespace fragstep::raster
