#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include "interpreter/scene/play/bound_scene.h"

namespace fragstep {

// The results that one draw starts from.
struct EarlierResults {
  FrameResults last;  // Of the frame before.
  FrameResults current;

  const TargetContents* find(const std::optional<TargetOrigin>& origin) const;  // Null for a blank target.
};

// Runs the draws that a draw needs, and no others, and keeps their results. Safe to share between threads.
class FrameRunner {
 public:
  enum class Need : std::uint8_t { Textures, TexturesAndTargets };
  // A coarse runner runs only some quads of each large target, so it must not become another runner's `previous`.
  enum class Detail : std::uint8_t { Exact, Coarse };

  // Keeps those results of `previous` that are still valid. `scene` must outlive the runner.
  FrameRunner(const BoundScene& scene, const FrameRunner* previous, Detail detail = Detail::Exact);

  EarlierResults runUpTo(PassRun run, Need need, const PlayOptions& options) const;
  void keep(std::set<TargetVersion> targets, int frame, const PlayOptions& options) const;  // As checkpoints.

  Bindings bind(PassRun run, ir::Stage stage, const EarlierResults& earlier) const;
  Draw drawOf(PassRun run, const EarlierResults& earlier) const;
  // The draw's targets after its clear. They share nothing with `earlier`.
  Targets startOf(std::size_t pass, const EarlierResults& earlier, WhichTargets which = WhichTargets::All) const;
  void drawOn(const Targets& targets, PassRun run, const EarlierResults& earlier, const RunOptions& options,
              const RowHooks& rows = {}) const;
  PixelState pixelBefore(PassRun run, Pixel pixel, const PixelAfterDraws& known, const PlayOptions& options) const;
  Targets targetsAfter(PassRun run, const PlayOptions& options) const;

 private:
  struct Wanted {
    std::set<TargetVersion> textures;
    std::set<TargetVersion> targets;
  };

  void addNeedsOf(std::size_t pass, Need need, Wanted& wanted) const;
  FrameResults playUpTo(int frame, const PlayOptions& options) const;
  EarlierResults runWanted(int frame, Wanted wanted, const PlayOptions& options) const;
  void complete(int frame, Wanted wanted, EarlierResults& results, const PlayOptions& options) const;
  void runDraw(PassRun run, const Wanted& wanted, bool checkpoint, EarlierResults& results,
               const RunOptions& options) const;
  int quadSpacingOf(std::size_t pass) const;
  std::shared_ptr<const Texture> runAlone(PassRun run, const EarlierResults& earlier, const RunOptions& options) const;
  void coverTargets(const Targets& targets, PassRun run, const EarlierResults& earlier, const RunOptions& options,
                    const RowHooks& rows) const;
  Targets gather(std::size_t pass, const EarlierResults& earlier, WhichTargets which, bool mayTake) const;
  std::shared_ptr<const Texture> blank(std::size_t target) const;
  std::shared_ptr<const Texture> assembled(const RecordedTexture& texture, const EarlierResults& earlier) const;
  const RecordedTexture* recordedStartOf(std::size_t pass, std::size_t target) const;  // Null if it starts blank.
  TargetContents firstContents(std::size_t pass, std::size_t target) const;

  const BoundScene& scene_;
  Detail detail_;
  std::shared_ptr<FrameCache> cache_;
  std::unique_ptr<Checkpoints> checkpoints_;
  std::set<TargetVersion> beforeChanges_;  // What the changed draws start from, since they may well change again.
  mutable std::mutex blankMutex_;
  mutable TextureStore blanks_{nullptr};
  mutable std::mutex assemblyMutex_;
  mutable std::map<const RecordedTexture*, std::shared_ptr<const Texture>> assembled_;
};

}  // namespace fragstep
