#include "interpreter/pipeline/draw.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>

#include "core/support/cancellation.h"
#include "interpreter/pipeline/stages/bins.h"
#include "interpreter/pipeline/stages/fragment_stage.h"

namespace fragstep {
namespace raster {
namespace {

// Primitives are drawn a round at a time, which bounds the memory of their pieces. Workers first set up the round's
// slices side by side, and then draw its bins side by side.
constexpr std::uint32_t kPrimitivesOfRound = 32 * BinnedPieces::kMostPrimitives;
// No row is final before the last round, so a draw whose rows are shown takes longer rounds.
constexpr std::uint32_t kPrimitivesOfShownRound = 8 * kPrimitivesOfRound;

class Rasteriser {
 public:
  Rasteriser(const DrawPlan& plan, const Targets& targets, Crew& crew, const DrawHooks& hooks)
      : plan_(plan),
        crew_(crew),
        hooks_(hooks),
        fragments_(plan.draw, targets, hooks.makeFragmentObserver != nullptr),
        setup_(plan, Box::of(plan.draw.layout.size).scissored(plan.draw.state.scissor), false),
        grid_(plan.draw.layout.size),
        shaders_(static_cast<std::size_t>(crew.size())) {
    for (int worker = 0; worker < crew.size(); ++worker) {
      observers_.push_back(hooks.makeFragmentObserver ? hooks.makeFragmentObserver() : nullptr);
    }
    fragments_.quadSpacing = hooks.quadSpacing;
  }

  void draw(const ShadedInstances& shaded) {
    const std::uint32_t round = hooks_.rows.done ? kPrimitivesOfShownRound : kPrimitivesOfRound;
    const bool endsDraw = shaded.firstInstance + shaded.instances == plan_.draw.geometry.instances;
    for (std::uint32_t begin = 0; begin < shaded.primitives(); begin += round) {
      const std::uint32_t end = std::min(begin + round, shaded.primitives());
      const std::span<const BinnedPieces> slices = setUp(shaded, begin, end);
      if (hooks_.rows.done && endsDraw && end == shaded.primitives()) {
        drawBinsByRows(slices, shaded.vertices);
      } else {
        drawBins(slices, shaded.vertices);
      }
      const std::uint64_t each = plan_.assembly.primitives();
      if (hooks_.progress) hooks_.progress(each * shaded.firstInstance + end, each * plan_.draw.geometry.instances);
    }
  }

 private:
  static bool touch(std::span<const BinnedPieces> slices, int bin) {
    return std::ranges::any_of(slices, [&](const BinnedPieces& slice) { return !slice.in(bin).empty(); });
  }

  std::span<const BinnedPieces> setUp(const ShadedInstances& shaded, std::uint32_t begin, std::uint32_t end) {
    constexpr std::uint32_t kSlice = BinnedPieces::kMostPrimitives;
    const std::size_t count = (end - begin + kSlice - 1) / kSlice;
    if (slices_.size() < count) slices_ = std::vector<BinnedPieces>(count);
    crew_.forEach(static_cast<int>(count), [&](int, int slice) {
      const std::uint32_t first = begin + static_cast<std::uint32_t>(slice) * kSlice;
      slices_[slice].fill(setup_, grid_, shaded, first, std::min(first + kSlice, end));
    });
    return std::span(slices_).first(count);
  }

  void drawBins(std::span<const BinnedPieces> slices, const ShadedVertices& shaded) {
    std::vector<int> bins;
    for (int bin = 0; bin < grid_.count(); ++bin) {
      if (touch(slices, bin)) bins.push_back(bin);
    }
    crew_.forEach(static_cast<int>(bins.size()),
                  [&](int worker, int index) { drawBin(worker, bins[index], slices, shaded); });
  }

  void drawBinsByRows(std::span<const BinnedPieces> slices, const ShadedVertices& shaded) {
    RowSchedule rows(hooks_.rows, plan_.draw.layout.size.height, grid_.binHeight(), grid_.across());
    crew_.forEach(rows.parts(), [&](int worker, int index) {
      const int band = rows.bandInPlace(index / grid_.across());
      const int bin = band * grid_.across() + index % grid_.across();
      if (touch(slices, bin)) drawBin(worker, bin, slices, shaded);
      rows.finishPartOf(band);
    });
  }

  void drawBin(int worker, int bin, std::span<const BinnedPieces> slices, const ShadedVertices& shaded) {
    const RunOptions& options = crew_.optionsOf(worker);
    std::unique_ptr<FragmentShader>& shader = shaders_[worker];
    if (!shader) shader = std::make_unique<FragmentShader>(plan_, fragments_, options, observers_[worker]);
    const auto drawPart = [&](Box part) {
      for (const BinnedPieces& slice : slices) {
        for (const std::uint16_t entry : slice.in(bin)) {
          throwIfCancelled(options.stop);  // Hidden pieces never reach the machine, which polls.
          shader->draw(slice[entry], part, shaded);
        }
      }
      shader->flush(part, shaded);
    };
    const Box box = grid_.boxOf(bin);
    if (!hooks_.runsTile) return drawPart(box);
    for (int y = box.y0; y < box.y1; y += kTileHeight) {
      for (int x = box.x0; x < box.x1; x += kTileWidth) {
        if (hooks_.runsTile({x, y})) drawPart(box & Box{x, y, x + kTileWidth, y + kTileHeight});
      }
    }
  }

  const DrawPlan& plan_;
  Crew& crew_;
  const DrawHooks& hooks_;
  FragmentPlan fragments_;
  Setup setup_;
  BinGrid grid_;
  std::vector<BinnedPieces> slices_;
  std::vector<TileObserver*> observers_;  // These two are by worker.
  std::vector<std::unique_ptr<FragmentShader>> shaders_;
};

}  // namespace
}  // namespace raster

std::vector<std::uint32_t> outputsOfDraw(const bytecode::Program& fragment) {
  std::vector<std::uint32_t> outputs(fragment.outputs.size());
  std::iota(outputs.begin(), outputs.end(), 0);
  return outputs;
}

void renderDraw(const Draw& draw, const Targets& targets, const RunOptions& options, const DrawHooks& hooks) {
  const raster::DrawPlan plan(draw, hooks.onlyVertices ? raster::Varyings::None : raster::Varyings::ThoseRead);
  Crew crew(options);
  std::optional<raster::Rasteriser> rasteriser;
  if (!hooks.onlyVertices) {
    TargetLayout layout = targets.layout();
    if (targets.colours.empty()) layout.colours = draw.layout.colours;
    if (layout.size == Size{}) {
      layout.size = draw.layout.size;
      layout.samples = draw.layout.samples;
    }
    if (layout != draw.layout) throw std::logic_error("a draw was given targets of another layout");
    rasteriser.emplace(plan, targets, crew, hooks);
  }
  raster::shadeVertices(plan, crew, hooks.makeVertexObserver, [&](const raster::ShadedInstances& shaded) {
    if (rasteriser) rasteriser->draw(shaded);
  });
}

}  // namespace fragstep
