#include "interpreter/pipeline/stages/vertex_stage.h"

#include <fmt/format.h>

#include <optional>
#include <vector>

#include "interpreter/pipeline/draw_limits.h"
#include "interpreter/pipeline/draw_questions.h"

namespace fragstep::raster {
namespace {

constexpr std::uint32_t kRowsOfInstances = 32'768;  // Instances are shaded together up to so many rows.
constexpr std::uint32_t kVerticesOfTask = 8 * kLanes;

Outcode outcodeOf(const ClipPosition& position, const Viewport& viewport) {
  const Four all = loadFour(position.data());
  const float w = position[3];
  const FourInts isClipped = viewport.highSides() == 1.0F;
  const FourInts low = (all < viewport.lowSides() * w) & isClipped & FourInts{1, 2, 4, 0};
  const FourInts high = (all > w) & isClipped & FourInts{8, 16, 32, 0};
  const FourInts notFinite = all * 0.0F != 0.0F;
  const FourInts bits = low | high | (notFinite & static_cast<int>(kNotFinite));
  return static_cast<Outcode>(bits[0] | bits[1] | bits[2] | bits[3]) | (w < kLeastW ? kBehind : 0);
}

}  // namespace

ShadedVertices::ShadedVertices(const DrawPlan& plan, std::size_t rows) : columns_(plan.row.size()) {
  const std::uint64_t bytesOfRow =
      sizeof(ClipPosition) + sizeof(ScreenVertex) + sizeof(Outcode) + columns_ * sizeof(ir::Word);
  if (rows * bytesOfRow > limits::kVertexBytes) {
    throw InputError("", fmt::format("the outputs of {} vertices are over the limit of {} MiB", rows,
                                     limits::kVertexBytes / limits::kMebibyte));
  }
  positions_ = std::make_unique_for_overwrite<ClipPosition[]>(rows);
  onScreen_ = std::make_unique_for_overwrite<ScreenVertex[]>(rows);
  outcodes_ = std::make_unique_for_overwrite<Outcode[]>(rows);
  words_ = std::make_unique_for_overwrite<ir::Word[]>(rows * columns_);
}

VertexShader::VertexShader(const DrawPlan& plan, const RunOptions& options, TileObserver* observer)
    : plan_(plan),
      observer_(observer),
      machine_(plan.vertexProgram, plan.draw.vertex.bindings, options, observer),
      fetch_(plan.draw.vertex.executable.program(), plan.draw.geometry, machine_.inputs()) {}

void VertexShader::run(std::span<const VertexId> vertices) {
  const int count = static_cast<int>(vertices.size());
  const int lanes = (count + kQuadLanes - 1) / kQuadLanes * kQuadLanes;
  std::fill(std::ranges::copy(vertices, vertices_.begin()).out, vertices_.begin() + lanes, vertices.back());
  fetch_.fetch(std::span(vertices_).first(static_cast<std::size_t>(lanes)));
  const Tile tile{.inPicture = LaneMask::below(count), .vertices = vertices_.data()};
  if (observer_ != nullptr) observer_->beginTile(tile);
  machine_.run(LaneMask::below(lanes), LaneMask::below(lanes).without(tile.inPicture));
  if (observer_ != nullptr) observer_->endTile({});
}

void VertexShader::store(std::span<const std::uint32_t> rows, ShadedVertices& shaded) const {
  const std::size_t columns = shaded.columns_;
  for (std::size_t column = 0; column < columns; ++column) {
    const LaneValues values = machine_.output(plan_.row[column].output, plan_.row[column].slot);
    const std::size_t step = values.uniform ? 0 : 1;
    ir::Word* const words = shaded.words_.get() + column;
    for (std::size_t lane = 0; lane < rows.size(); ++lane) words[rows[lane] * columns] = values.words[lane * step];
  }
  std::array<Colour, kLanes> positions;
  machine_.readColours(plan_.positionOutput, positions);
  for (std::size_t lane = 0; lane < rows.size(); ++lane) {
    const std::uint32_t row = rows[lane];
    Outcode outcode = outcodeOf(positions[lane], plan_.viewport);
    for (std::uint32_t index = 0; index < plan_.clipDistances + plan_.cullDistances; ++index) {
      const float distance = shaded.number(row, plan_.distanceColumn + index);
      if (!(distance >= 0)) outcode |= 1U << (kFirstDistanceBit + index);
    }
    shaded.positions_[row] = positions[lane];
    shaded.onScreen_[row] = plan_.viewport.project(positions[lane]);
    shaded.outcodes_[row] = outcode;
  }
}

void shadeVertices(const DrawPlan& plan, Crew& crew, const std::function<TileObserver*()>& makeObserver,
                   const std::function<void(const ShadedInstances&)>& use) {
  const Geometry& geometry = plan.draw.geometry;
  const std::vector<std::uint32_t> named = verticesOf(geometry);
  if (named.empty()) return;
  const auto each = static_cast<std::uint32_t>(named.size());
  const std::uint32_t rowsOfInstance = named.back() - named.front() + 1;
  const std::uint32_t together = std::min(geometry.instances, std::max(1U, kRowsOfInstances / rowsOfInstance));
  ShadedVertices shaded(plan, std::size_t{together} * rowsOfInstance);
  std::vector<TileObserver*> observers;
  for (int worker = 0; worker < crew.size(); ++worker) observers.push_back(makeObserver ? makeObserver() : nullptr);
  std::vector<std::unique_ptr<VertexShader>> shaders(observers.size());

  for (std::uint32_t first = 0; first < geometry.instances; first += together) {
    const std::uint32_t instances = std::min(together, geometry.instances - first);
    const std::uint32_t total = instances * each;
    crew.forEach(static_cast<int>((total + kVerticesOfTask - 1) / kVerticesOfTask), [&](int worker, int task) {
      std::unique_ptr<VertexShader>& shader = shaders[worker];
      if (!shader) shader = std::make_unique<VertexShader>(plan, crew.optionsOf(worker), observers[worker]);
      const std::uint32_t begin = static_cast<std::uint32_t>(task) * kVerticesOfTask;
      std::uint32_t instance = begin / each;
      std::uint32_t index = begin % each;
      std::array<VertexId, kLanes> vertices;
      std::array<std::uint32_t, kLanes> rows;
      for (std::uint32_t left = std::min(kVerticesOfTask, total - begin); left > 0;) {
        const std::uint32_t count = std::min<std::uint32_t>(left, kLanes);
        for (std::uint32_t lane = 0; lane < count; ++lane) {
          vertices[lane] = {named[index], first + instance};
          rows[lane] = instance * rowsOfInstance + named[index] - named.front();
          if (++index < each) continue;
          index = 0;
          ++instance;
        }
        shader->run(std::span(vertices).first(count));
        shader->store(std::span(rows).first(count), shaded);
        left -= count;
      }
    });
    use({plan, shaded, first, instances, named.front(), rowsOfInstance});
  }
}

}  // namespace fragstep::raster
