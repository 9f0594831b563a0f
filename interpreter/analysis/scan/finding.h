#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/intrinsics/expansion.h"
#include "core/source/diagnostics.h"
#include "interpreter/analysis/common/subject.h"

namespace fragstep {

struct CheckInfo {
  std::string_view name;
  std::string_view kind;  // The broader group that it is reported under.
  Severity severity;      // At its worst.
};

// By FaultKind.
inline constexpr auto kChecks = std::to_array<CheckInfo>({
    {"domain", "domain", Severity::Error},
    {"division-by-zero", "division-by-zero", Severity::Error},
    {"overflow", "overflow", Severity::Warning},
    {"uninitialized", "uninitialized", Severity::Warning},
    {"missing-return", "uninitialized", Severity::Error},
    {"out-of-range", "out-of-range", Severity::Error},
    {"bad-shift", "out-of-range", Severity::Warning},
    {"negative-remainder", "negative-remainder", Severity::Warning},
    {"conversion-overflow", "overflow", Severity::Warning},
    {"divergent-derivative", "divergent-derivative", Severity::Warning},
    {"mediump-overflow", "mediump-overflow", Severity::Error},
    {"reversed-edges", "domain", Severity::Note},
    {"assertion", "assertion", Severity::Error},
    {"unstable", "unstable", Severity::Warning},
    {"precision-loss", "precision-loss", Severity::Warning},
    {"derivative-seam", "derivative-seam", Severity::Warning},
    {"exact-varying", "exact-varying", Severity::Warning},
    {"not-premultiplied", "not-premultiplied", Severity::Warning},
    {"mediump-underflow", "mediump-underflow", Severity::Warning},
    {"mediump-int-overflow", "mediump-overflow", Severity::Warning},
    {"unwritten-output", "uninitialized", Severity::Warning},
    {"unset-uniform", "unset-uniform", Severity::Warning},
    {"nan-output", "nan-output", Severity::Error},
});
static_assert(kChecks.size() == static_cast<std::size_t>(FaultKind::NanOutput) + 1);

constexpr const CheckInfo& info(FaultKind check) { return kChecks[static_cast<std::size_t>(check)]; }

// The checks that a check's or a kind's name stands for. Throws an InputError that lists the names.
std::set<FaultKind> checksNamed(std::string_view name);

// Pixels of one frame, by the tiles that hold any.
class PixelSet {
 public:
  struct Part {
    Pixel corner;
    LaneMask lanes;
  };

  PixelSet() = default;
  explicit PixelSet(std::vector<Part> parts);  // Several may have the same corner.

  std::size_t count() const;
  bool contains(Pixel pixel) const;
  template <class Visit>
  void forEach(Visit visit) const {
    for (const Part& part : parts_) {
      const Tile tile{.corner = part.corner};
      part.lanes.forEach([&](int lane) { visit(tile.pixelOf(lane)); });
    }
  }

 private:
  std::vector<Part> parts_;  // Sorted by corner.
};

// Gathers the pixels of lanes.
class PixelSetBuilder {
 public:
  void add(const Tile& tile, LaneMask lanes);
  void add(Pixel pixel);
  void add(const PixelSetBuilder& other);
  PixelSet finish() const;

 private:
  std::vector<PixelSet::Part> parts_;
  std::map<std::pair<int, int>, LaneMask> ofQuads_;  // By corner. A mesh's quads return to a tile many times.
};

// One operation of the source that is at fault in one way.
struct Finding {
  FaultKind check = FaultKind::Domain;
  Severity severity = Severity::Note;
  PassRun run;
  Span span;  // In the sources of `first`'s stage; shown text wherever the stage has any.
  TextPlace place;
  std::string problem;
  std::string operands;  // At the first pixel, such as "sqrt(-1.5)"; may be empty.
  std::string cure;      // May be empty.

  std::size_t pixels = 0;    // Both are 0 for the other stage.
  std::size_t vertices = 0;  // Of all instances.
  Invocation first;          // The first among those where it is at its worst.
  Pixel firstPixel;          // That of `first`.
  bool onMesh = false;
  bool onlyHidden = false;  // No fragment that is at fault shows in the picture, so the finding is only a note.
  PixelSet where;
  std::vector<std::uint32_t> pcs;  // The ops behind it, sorted.
  // The unset uniforms whose zeros cause the fault; empty if the fault remains when those have other values.
  std::vector<std::string> unsetUniforms;
  std::optional<std::size_t> stepOfFirst;  // Where no single run can tell the step: that of `operands`.
  bool estimated = false;                  // `pixels` comes from a sample of the picture.

  std::string cause() const;    // Names `unsetUniforms` in words; empty if there are none.
  std::string extent() const;   // Such as "4 pixels" or "1 vertex".
  std::string example() const;  // Names `first`: "3,4", "3,4 of primitive 2" or "vertex 7".
  std::string message() const { return operands.empty() ? problem : problem + ": " + operands; }
};

}  // namespace fragstep
