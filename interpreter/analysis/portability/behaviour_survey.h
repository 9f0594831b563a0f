#pragma once

#include <cstdint>
#include <optional>

#include "interpreter/analysis/common/subject.h"
#include "interpreter/analysis/portability/changed_pixels.h"
#include "interpreter/scene/allowed_behaviours.h"

namespace fragstep {

// Turns off every allowed behaviour but `behaviour`, which may be null.
void chooseBehaviour(CompileOptions& options, const AllowedBehaviour* behaviour, std::uint32_t seed = 1);

// Draws a whole scene, with its earlier passes and frames, under one allowed behaviour at a time.
class BehaviourSurvey {
 public:
  struct Outcome {
    std::uint32_t seed = 1;  // Of two that are tried for other rounding, the one that changes more.
    Frame picture;
    ChangedPixels changes;
    std::optional<Pixel> worst;  // The pixel that changes most, thin edges apart.
  };

  // Draws the picture with no behaviour. `overlay` is what the player was compiled with.
  BehaviourSurvey(const Player& player, Overlay overlay, const AnalysisOptions& options);

  const Frame& usual() const { return usual_; }
  // Throws as a render does: under a behaviour a loop may be endless, and for 16 bits other code may be compiled.
  Outcome outcomeOf(const AllowedBehaviour& behaviour, const AnalysisOptions& options) const;

 private:
  Frame draw(const AllowedBehaviour* behaviour, std::uint32_t seed, const AnalysisOptions& options) const;

  Player player_;
  Overlay overlay_;
  Frame usual_;
};

}  // namespace fragstep
