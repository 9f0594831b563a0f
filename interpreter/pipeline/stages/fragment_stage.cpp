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

}  // namespace

FragmentPlan::FragmentPlan(const Draw& draw, const Targets& targets, bool observed)
    : program(draw.fragment.executable),
      tests(draw.state, targets),
      writers(ColourWriter::allOf(draw, targets)),
      testsDiscarded(program.executable.program().module->earlyFragmentTests),
      depthOutput(testsDiscarded ? ir::kNone : computedOutput(program.executable, ir::Output::Role::Depth)) {
  if (observed || tests.testsStencil() || depthOutput != ir::kNone) return;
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
  const Coverage coverage(piece, plan_.corners);
  const PieceSampler sampler(plan_, piece, coverage);
  coverage.forEachQuad(bin, [&](Pixel corner, unsigned covered) {
    Quad& quad = queue_.add();
    sampler.sample(corner, covered, quad);
    if (fragments_.testsEarly) {
      quad.live = static_cast<std::uint16_t>(fragments_.tests.testQuad(corner, quad.depths, covered));
    }
    if (!queue_.makeRoom()) flush(bin, shaded);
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
  Tile tile{.quads = places_.data()};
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
  LanePixels pixels;
  LaneMask written;
  for (int quad = 0; quad < std::ssize(batch); ++quad) {
    const FourInts indices =
        static_cast<std::int32_t>(size.indexOf(batch[quad]->corner)) + FourInts{0, 1, size.width, size.width + 1};
    storeFour(std::bit_cast<Four>(indices), &pixels[quad * kQuadLanes]);
    written.addQuad(quad, batch[quad]->live);
  }
  const bool testsNow = !fragments_.testsEarly && (fragments_.tests.testsDepth() || fragments_.tests.testsStencil());
  written = testsNow ? testBatch(batch, pixels) : written.without(machine_.discarded());
  for (const ColourWriter& writer : fragments_.writers) writer.write(machine_, written, pixels);
  if (observer_ != nullptr) observer_->tileWritten(written);
}

Four FragmentShader::testedDepths(QuadBatch batch, int quad) const {
  if (fragments_.depthOutput == ir::kNone) return fragments_.tests.rounded(batch[quad]->depths);
  const LaneValues given = machine_.output(fragments_.depthOutput, 0);
  const Four depths =
      given.uniform ? fourOf(std::bit_cast<float>(given[0])) : loadFour(given.words + quad * kQuadLanes);
  return fragments_.tests.rounded(saturate(depths));
}

Fate FragmentShader::test(int lane, std::size_t pixel, float depth, bool frontFacing) const {
  const bool discarded = machine_.discarded().has(lane);
  if (discarded && !fragments_.testsDiscarded) return Fate::Discarded;
  const Fate fate = fragments_.tests.test(pixel, depth, frontFacing);
  return fate == Fate::Written && discarded ? Fate::Discarded : fate;
}

LaneMask FragmentShader::testBatch(QuadBatch batch, const LanePixels& pixels) const {
  LaneMask written;
  for (int quad = 0; quad < std::ssize(batch); ++quad) {
    const Four depths = testedDepths(batch, quad);
    for (unsigned left = batch[quad]->live; left != 0; left &= left - 1) {
      const int inQuad = std::countr_zero(left);
      const int lane = quad * kQuadLanes + inQuad;
      if (test(lane, pixels[lane], depths[inQuad], batch[quad]->piece->frontFacing) == Fate::Written) written.add(lane);
    }
  }
  return written;
}

}  // namespace fragstep::raster
