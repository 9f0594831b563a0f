#include "interpreter/pipeline/stages/fragment_stage.h"

#include <algorithm>
#include <bit>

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
      depthOutput(testsDiscarded ? ir::kNone : computedOutput(program.executable, ir::Output::Role::Depth)),
      testsEarly(!observed && tests.testsDepth() && !tests.testsStencil() && depthOutput == ir::kNone &&
                 (testsDiscarded || !mayDiscard(program.executable.program()))) {}

FragmentShader::FragmentShader(const DrawPlan& plan, const FragmentPlan& fragments, const RunOptions& options,
                               TileObserver* observer)
    : plan_(plan),
      fragments_(fragments),
      observer_(observer),
      machine_(fragments.program, plan.draw.fragment.bindings, options, observer),
      interpolator_(plan, machine_.inputs()) {}

void FragmentShader::draw(const Piece& piece, Box area, const ShadedVertices& shaded) {
  const Coverage coverage(piece, plan_.corners);
  const PieceSampler sampler(plan_, piece, coverage);
  coverage.forEachQuad(area, [&](Pixel corner, unsigned covered) {
    const QuadSample sample = sampler.at(corner);
    const unsigned live = fragments_.testsEarly ? fragments_.tests.testQuad(corner, sample.depths, covered) : covered;
    if (live == 0) return;
    batch_.add(piece, sampler, corner, sample, covered, live);
    if (batch_.full()) flush(shaded);
  });
}

void FragmentShader::flush(const ShadedVertices& shaded) {
  if (batch_.size() == 0) return;
  shade(batch_, shaded);

  const Size size = plan_.draw.layout.size;
  LanePixels pixels;
  LaneMask written;
  for (int quad = 0; quad < batch_.size(); ++quad) {
    const FourInts indices =
        static_cast<std::int32_t>(size.indexOf(batch_.place(quad).corner)) + FourInts{0, 1, size.width, size.width + 1};
    storeFour(std::bit_cast<Four>(indices), &pixels[quad * kQuadLanes]);
    written.addQuad(quad, batch_.live(quad));
  }
  const bool testsNow = !fragments_.testsEarly && (fragments_.tests.testsDepth() || fragments_.tests.testsStencil());
  written = testsNow ? testBatch(pixels) : written.without(machine_.discarded());
  for (const ColourWriter& writer : fragments_.writers) writer.write(machine_, written, pixels);
  if (observer_ != nullptr) observer_->tileWritten(written);
  batch_.clear();
}

void FragmentShader::shade(const QuadBatch& batch, const ShadedVertices& shaded) {
  interpolator_.feed(batch, shaded);
  const Tile tile = batch.tile();
  const LaneMask lanes = LaneMask::below(batch.size() * kQuadLanes);
  if (observer_ != nullptr) observer_->beginTile(tile);
  machine_.run(lanes, lanes.without(tile.inPicture));
  if (observer_ != nullptr) observer_->endTile(machine_.discarded());
}

Four FragmentShader::testedDepths(const QuadBatch& batch, int quad) const {
  if (fragments_.depthOutput == ir::kNone) return fragments_.tests.rounded(batch.sample(quad).depths);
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

LaneMask FragmentShader::testBatch(const LanePixels& pixels) const {
  LaneMask written;
  for (const QuadBatch::Run& run : batch_.runs()) {
    for (int quad = run.begin; quad < run.end; ++quad) {
      const Four depths = testedDepths(batch_, quad);
      for (unsigned left = batch_.live(quad); left != 0; left &= left - 1) {
        const int inQuad = std::countr_zero(left);
        const int lane = quad * kQuadLanes + inQuad;
        if (test(lane, pixels[lane], depths[inQuad], run.piece->frontFacing) == Fate::Written) written.add(lane);
      }
    }
  }
  return written;
}

}  // namespace fragstep::raster
