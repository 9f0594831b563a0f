#include "interpreter/pipeline/stages/coverage.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>

namespace fragstep::raster {

Coverage::Coverage(const Piece& piece, std::uint32_t corners) : box_(piece.box) {
  const std::array<ScreenVertex, 3>& vertices = piece.vertices;
  if (corners == 3) {
    const std::int64_t area = doubleAreaOf(vertices[0], vertices[1], vertices[2]);
    const std::int64_t sign = area > 0 ? 1 : -1;
    sum_ = area * sign;
    const auto setEdge = [&](std::size_t opposite, const ScreenVertex& from, const ScreenVertex& to) {
      weights_[opposite] = measuredFrom(from, sign * (from.y - to.y), sign * (to.x - from.x));
      edges_[opposite] = withFillRule(weights_[opposite]);
    };
    setEdge(0, vertices[1], vertices[2]);
    setEdge(1, vertices[2], vertices[0]);
    setEdge(2, vertices[0], vertices[1]);
  } else if (corners == 2) {
    setUpLine(piece);
  } else {
    sum_ = 2 * piece.reach;
    weights_[1] = measuredFrom(vertices[0], 1, 0, piece.reach);
    weights_[2] = measuredFrom(vertices[0], 0, 1, piece.reach);
  }
}

// The box ends a line, and two edges give each column (or row, if it is steep) as many pixels as the line is wide.
void Coverage::setUpLine(const Piece& piece) {
  const ScreenVertex& from = piece.vertices[0];
  const std::int64_t dx = piece.vertices[1].x - from.x;
  const std::int64_t dy = piece.vertices[1].y - from.y;
  sum_ = dx * dx + dy * dy;
  weights_[0] = measuredFrom(from, -dx, -dy, sum_);
  weights_[1] = measuredFrom(from, dx, dy);
  const std::int64_t reach = piece.reach * std::max(std::abs(dx), std::abs(dy));
  edges_[0] = withFillRule(measuredFrom(from, -dy, dx, reach));
  edges_[1] = withFillRule(measuredFrom(from, dy, -dx, reach));
}

std::uint64_t Coverage::wideRowOf(int x0, int x1, int y) const { return rowWithin(edges_, x0, x1, y); }

SampleCoverage::SampleCoverage(const Piece& piece, std::uint32_t corners, const Coverage& centres)
    : box_(piece.box), own_(outlineOf(piece, corners, centres)), placeInFan_(piece.placeInFan) {
  if (piece.piecesOfFan == 1) return;
  for (const Piece& other : std::span(&piece - piece.placeInFan, piece.piecesOfFan))
    fan_.push_back(outlineOf(other, corners, Coverage(other, corners)));
}

// A multisampled line is a rectangle, and a point is a square.
SampleCoverage::Outline SampleCoverage::outlineOf(const Piece& piece, std::uint32_t corners, const Coverage& centres) {
  const auto& [first, second, third] = centres.weights();
  const ScreenVertex& from = piece.vertices[0];
  Outline outline{first, second, third, {}};
  if (corners == 2) {
    const std::int64_t dx = piece.vertices[1].x - from.x;
    const std::int64_t dy = piece.vertices[1].y - from.y;
    const std::int64_t reach = std::llround(piece.reach * std::sqrt(static_cast<double>(centres.sumOfWeights())));
    outline = {first, second, measuredFrom(from, -dy, dx, reach), measuredFrom(from, dy, -dx, reach)};
  } else if (corners == 1) {
    outline = {second, third, measuredFrom(from, -1, 0, piece.reach), measuredFrom(from, 0, -1, piece.reach)};
  }
  std::ranges::transform(outline, outline.begin(), withFillRule);
  return outline;
}

RowBits<kPixelSamples> SampleCoverage::samplesWithin(const Outline& outline, int x0, int x1, int y) {
  RowBits<kPixelSamples> row;
  for (std::size_t sample = 0; sample < row.size(); ++sample)
    row[sample] = rowWithin(outline, x0, x1, y, kSampleOffsets[sample]);
  return row;
}

// A shared pixel goes to the piece that has its centre, or else to the first that has one of its samples.
RowBits<kPixelSamples> SampleCoverage::rowOf(int x0, int x1, int y) const {
  if (fan_.empty()) return samplesWithin(own_, x0, x1, y);
  RowBits<kPixelSamples> all{};
  std::uint64_t centres = 0;
  std::uint64_t reachedFirst = 0;
  for (std::size_t place = 0; place < fan_.size(); ++place) {
    const RowBits<kPixelSamples> row = samplesWithin(fan_[place], x0, x1, y);
    if (place == placeInFan_) reachedFirst = pixelsOf(row) & ~pixelsOf(all);
    centres |= rowWithin(fan_[place], x0, x1, y);
    for (std::size_t sample = 0; sample < row.size(); ++sample) all[sample] |= row[sample];
  }
  const std::uint64_t taken = rowWithin(own_, x0, x1, y) | (reachedFirst & ~centres);
  for (std::uint64_t& ofSample : all) ofSample &= taken;
  return all;
}

}  // namespace fragstep::raster
