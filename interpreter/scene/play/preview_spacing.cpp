#include "interpreter/scene/play/preview_spacing.h"

#include <algorithm>

namespace fragstep {

int quadSpacingOfPreview(const TargetPlan& plan, std::size_t pass, Size picture) {
  constexpr int kBlocksAcross = 100;
  constexpr int kLeastSpacing = 4;
  const Size size = plan.sizeOf(pass);
  // A small target that is not of the picture's size is quick to draw, and often holds a table of data.
  if (size != picture && std::min(size.width, size.height) < kBlocksAcross) return 1;
  // A coarse shadow map would stripe what it should light.
  const Attachments& attachments = plan.attachmentsOf(pass);
  if (attachments.all().front() == attachments.depth) return 1;
  return std::max(kLeastSpacing, size.width / (2 * kBlocksAcross));
}

}  // namespace fragstep
