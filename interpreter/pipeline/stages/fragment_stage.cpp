#include "interpreter/pipeline/stages/fragment_stage.h"

#include <algorithm>
#include <bit>
#include <span>

namespace fragstep::raster {
namespace {

bool mayDiscard(const bytecode::Program& program) {
  return std::ranges::any_of(program.code, [](const bytecode::Instruction& instruction) {
    return instruction.op == bytecode::Op::Discard || instruction.op == bytecode::Op::Demote;
  });
}

std::uint32_t coverageOutputOf(const Draw& draw) {
  const std::vector<std::optional<ColourFormat>>& formats = draw.layout.colours;
  const bool holdsIntegers = !formats.empty() && formats[0] && formats[0]->isInteger();
  const bool applies = draw.state.alphaToCoverage && draw.layout.samples > 1 && !holdsIntegers;
  return applies ? colourOutputAt(draw.fragment.executable, 0) : ir::kNone;
}

// OpenGL leaves the rule to the driver. Here the five counts of samples get equal shares of alpha's range.
bool alphaCovers(float alpha, int sample) { return alpha >= static_cast<float>(sample + 1) / (kPixelSamples + 1); }

}  // namespace

FragmentPlan::FragmentPlan(const Draw& draw, const Targets& targets, bool observed)
    : program(draw.fragment.executable),
      tests(draw.state, targets),
      writers(ColourWriter::allOf(draw, targets)),
      testsDiscarded(program.executable.program().module->earlyFragmentTests),
      depthOutput(testsDiscarded ? ir::kNone : computedOutput(program.executable, ir::Output::Role::Depth)),
      coverageOutput(coverageOutputOf(draw)) {
  if (observed || tests.testsStencil() || depthOutput != ir::kNone || coverageOutput != ir::kNone) return;
  const bool discards = mayDiscard(program.executable.program());
  testsEarly = tests.testsDepth() && (testsDiscarded || !discards);
  overwrites = !discards && std::ranges::none_of(writers, &ColourWriter::blends);
}

FragmentShader::FragmentShader(const DrawPlan& plan, const FragmentPlan& fragments, const RunOptions& options,
                               TileObserver* observer)
    : plan_(plan),
      fragments_(fragments),
      observer_(observer),
      machine_(fragments.program, plan.draw.fragment.bindings, options, observer),
      interpolator_(plan, machine_.inputs()),
      queue_(fragments.overwrites) {}

void FragmentShader::draw(const Piece& piece, Box bin, const ShadedVertices& shaded) {
  const Coverage centres(piece, plan_.corners);
  const PieceSampler sampler(plan_, piece, centres);
  withCoverage(plan_, piece, centres, [&](const auto& covered) {
    forEachQuadRow(covered, bin, [&](const auto& row) {
      const int block = 2 * fragments_.quadSpacing;
      if (block > 2 && row.corner.y % block != 0) return;
      Quad* const first = queue_.end();
      Quad* next = first;
      row.forEachQuad([&](Pixel corner, unsigned samples) { sampler.sample(corner, samples, *next++); });
      if (block > 2) next = std::remove_if(first, next, [&](const Quad& quad) { return quad.corner.x % block != 0; });
      if (fragments_.testsEarly) fragments_.tests.testQuads({first, next});
      if (!queue_.extendTo(next)) flush(bin, shaded);
    });
  });
}

void FragmentShader::flush(Box bin, const ShadedVertices& shaded) {
  for (std::span<const Quad* const> left = queue_.take(bin); !left.empty();) {
    const QuadBatch batch = left.first(std::min<std::size_t>(left.size(), kBatchQuads));
    for (const ColourWriter& writer : fragments_.writers) {
      for (const Quad* quad : batch) writer.prefetch(quad->corner);
    }
    shade(batch, shaded);
    land(batch);
    left = left.subspan(batch.size());
  }
}

void FragmentShader::shade(QuadBatch batch, const ShadedVertices& shaded) {
  interpolator_.feed(batch, shaded);
  Tile tile{.quads = places_.data(),
            .writtenSamples = plan_.draw.layout.samples > 1 ? writtenSamples_.data() : nullptr};
  const int quads = static_cast<int>(batch.size());
  for (int quad = 0; quad < quads; ++quad) tile.inPicture.addQuad(quad, batch[quad]->covered);
  if (observer_ != nullptr) {
    for (int quad = 0; quad < quads; ++quad) places_[quad] = {batch[quad]->corner, batch[quad]->piece->primitive.id};
    observer_->beginTile(tile);
  }
  const LaneMask lanes = LaneMask::below(quads * kQuadLanes);
  machine_.run(lanes, lanes.without(tile.inPicture));
  if (observer_ != nullptr) observer_->endTile(machine_.discarded());
}

void FragmentShader::land(QuadBatch batch) {
  const Size size = plan_.draw.layout.size;
  const bool hasTests =
      fragments_.tests.testsDepth() || fragments_.tests.testsStencil() || fragments_.coverageOutput != ir::kNone;
  const bool testsNow = hasTests && !fragments_.testsEarly;
  const bool isMultisampled = plan_.draw.layout.samples > 1;
  LanePixels pixels;
  LaneMask written;
  for (int quad = 0; quad < std::ssize(batch); ++quad) {
    const FourInts indices =
        static_cast<std::int32_t>(size.indexOf(batch[quad]->corner)) + FourInts{0, 1, size.width, size.width + 1};
    storeFour(std::bit_cast<Four>(indices), &pixels[quad * kQuadLanes]);
    const QuadSamples passed = testsNow ? testQuad(batch, quad, pixels) : batch[quad]->live;
    written.addQuad(quad, isMultisampled ? lanesIn(passed) : passed);
    for (int lane = 0; isMultisampled && lane < kQuadLanes; ++lane)
      writtenSamples_[quad * kQuadLanes + lane] = samplesOfLane(passed, lane);
  }
  written = written.without(machine_.discarded());
  write(written, pixels, writtenSamples_);
  if (observer_ != nullptr) observer_->tileWritten(written);
}

void FragmentShader::write(LaneMask lanes, const LanePixels& pixels, const LaneSamples& samples) const {
  for (const ColourWriter& writer : fragments_.writers) {
    if (plan_.draw.layout.samples > 1) {
      writer.writeSamples(machine_, lanes, pixels, samples);
    } else {
      writer.write(machine_, lanes, pixels);
    }
  }
}

Four FragmentShader::testedDepths(QuadBatch batch, int quad, int sample) const {
  if (fragments_.depthOutput == ir::kNone)
    return fragments_.tests.rounded(plan_.draw.layout.samples > 1 ? batch[quad]->depthsAt(sample)
                                                                  : batch[quad]->depths());
  const LaneValues given = machine_.output(fragments_.depthOutput, 0);
  const Four depths =
      given.uniform ? fourOf(std::bit_cast<float>(given[0])) : loadFour(given.words + quad * kQuadLanes);
  return fragments_.tests.rounded(plan_.viewport.depthBounds().clamped(depths));
}

Fate FragmentShader::fateByShader(int lane, int sample) const {
  if (machine_.discarded().has(lane)) return Fate::Discarded;
  if (fragments_.coverageOutput == ir::kNone) return Fate::Written;
  const auto alpha = std::bit_cast<float>(machine_.output(fragments_.coverageOutput, 3)[lane]);
  return alphaCovers(alpha, sample) ? Fate::Written : Fate::Alpha;
}

Fate FragmentShader::test(int lane, std::size_t pixel, int sample, float depth, bool frontFacing) const {
  const Fate byShader = fateByShader(lane, sample);
  if (byShader != Fate::Written && !fragments_.testsDiscarded) return byShader;
  const Fate fate = fragments_.tests.test(pixel, sample, depth, frontFacing);
  return fate == Fate::Written ? byShader : fate;
}

QuadSamples FragmentShader::testQuad(QuadBatch batch, int quad, const LanePixels& pixels) const {
  unsigned passed = 0;
  for (int sample = 0; sample < plan_.draw.layout.samples; ++sample) {
    const Four depths = testedDepths(batch, quad, sample);
    for (unsigned left = batch[quad]->live >> sample * kQuadLanes & 0xfU; left != 0; left &= left - 1) {
      const int inQuad = std::countr_zero(left);
      const int lane = quad * kQuadLanes + inQuad;
      if (test(lane, pixels[lane], sample, depths[inQuad], batch[quad]->piece->frontFacing) == Fate::Written)
        passed |= 1U << (sample * kQuadLanes + inQuad);
    }
  }
  return static_cast<QuadSamples>(passed);
}

}  // namespace fragstep::raster
