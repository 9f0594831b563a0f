#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "interpreter/pipeline/crew.h"
#include "interpreter/pipeline/stages/draw_plan.h"
#include "interpreter/pipeline/stages/vertex_fetch.h"

namespace fragstep::raster {

// A bit for each way in which a vertex is outside the view volume.
using Outcode = std::uint32_t;
inline constexpr Outcode kBehind = 1U << 8;  // The lower bits stand for the volume's sides.
inline constexpr Outcode kNotFinite = 1U << 9;
inline constexpr int kFirstDistanceBit = 10;  // Then one for each clip and cull distance.

// What the vertex shader gave, by row. Rows that no vertex has are never touched.
class ShadedVertices {
 public:
  ShadedVertices(const DrawPlan& plan, std::size_t rows);  // Throws InputError past the limit.

  const ClipPosition& position(std::uint32_t row) const { return positions_[row]; }
  const ScreenVertex& onScreen(std::uint32_t row) const { return onScreen_[row]; }
  Outcode outcode(std::uint32_t row) const { return outcodes_[row]; }
  const ir::Word* words(std::uint32_t row) const { return words_.get() + row * columns_; }
  float number(std::uint32_t row, std::uint32_t column) const { return std::bit_cast<float>(words(row)[column]); }

 private:
  friend class VertexShader;

  std::size_t columns_;
  std::unique_ptr<ClipPosition[]> positions_;
  std::unique_ptr<ScreenVertex[]> onScreen_;
  std::unique_ptr<Outcode[]> outcodes_;
  std::unique_ptr<ir::Word[]> words_;
};

// Runs the vertex program. Each thread needs its own.
class VertexShader {
 public:
  VertexShader(const DrawPlan& plan, const RunOptions& options, TileObserver* observer);

  void run(std::span<const VertexId> vertices);  // One to kLanes of them.
  // Keeps the results of the last run, each lane's in its row.
  void store(std::span<const std::uint32_t> rows, ShadedVertices& shaded) const;
  const LaneMachine& machine() const { return machine_; }

 private:
  const DrawPlan& plan_;
  TileObserver* observer_;
  LaneMachine machine_;
  VertexFetch fetch_;
  std::array<VertexId, kLanes> vertices_;
};

struct PrimitiveRows {
  PrimitiveId id;
  Corners rows{};
};

// Successive instances whose vertices have all been shaded.
struct ShadedInstances {
  const DrawPlan& plan;
  const ShadedVertices& vertices;
  std::uint32_t firstInstance = 0;
  std::uint32_t instances = 0;
  std::uint32_t lowestVertex = 0;
  std::uint32_t rowsOfInstance = 0;

  std::uint32_t primitives() const { return instances * plan.assembly.primitives(); }
  std::uint32_t vertexIn(std::uint32_t row) const { return row % rowsOfInstance + lowestVertex; }

  // Calls `visit(PrimitiveRows)` for the primitives in [begin, end), which are counted through the instances.
  template <class Visit>
  void forEach(std::uint32_t begin, std::uint32_t end, Visit visit) const {
    const std::uint32_t each = plan.assembly.primitives();
    while (begin < end) {
      const std::uint32_t instance = begin / each;
      const std::uint32_t first = begin % each;
      const std::uint32_t count = std::min(end - begin, each - first);
      const std::uint32_t shift = instance * rowsOfInstance - lowestVertex;
      plan.assembly.forEach(first, first + count, [&](std::uint32_t index, const Corners& corners) {
        visit(PrimitiveRows{{index, firstInstance + instance},
                            {corners[0] + shift, corners[1] + shift, corners[2] + shift}});
      });
      begin += count;
    }
  }
};

// Shades all of a draw's vertices, as many instances at a time as make a good load, and hands each lot to `use`.
void shadeVertices(const DrawPlan& plan, Crew& crew, const std::function<TileObserver*()>& makeObserver,
                   const std::function<void(const ShadedInstances&)>& use);

}  // namespace fragstep::raster
