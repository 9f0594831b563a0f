#include "interpreter/trace/leaf_tracker.h"

#include <algorithm>

namespace fragstep {

std::vector<WrittenLeaf> LeafTracker::apply(const TraceEvent& write) {
  const ir::Variable& variable = trace_.variables[write.site->id];
  Tracked& tracked = variables_[write.site->id];
  if (tracked.words.empty()) tracked = {ir::leavesOf(variable.type), std::vector<ir::Word>(variable.type.slots())};

  std::vector<WrittenLeaf> written;
  const ir::Leaf* last = nullptr;
  write.forEachStore(lane_, [&](std::uint32_t slot, ir::Word word) {
    tracked.words[slot] = word;
    const ir::Leaf& leaf = *(std::ranges::upper_bound(tracked.leaves, slot, {}, &ir::Leaf::offset) - 1);
    if (&leaf == last) return;
    last = &leaf;
    written.push_back(
        {variable.name + leaf.path, leaf.type, std::span(tracked.words).subspan(leaf.offset, leaf.type.slots())});
    if (leaf.type.isOpaque() && leaf.type.opaque().role != ir::Opaque::Role::Sampler &&
        variable.storage == ir::Storage::Uniform) {
      textures_.emplace_back(word, written.back().name);
    }
  });
  return written;
}

std::string LeafTracker::textureName(ir::Word handle) const {
  for (const auto& [held, name] : textures_) {
    if (held == handle) return name;
  }
  return "texture " + std::to_string(handle);
}

}  // namespace fragstep
