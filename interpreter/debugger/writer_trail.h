#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/analysis/why/texel_writer.h"
#include "interpreter/debugger/session/session.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// Leads from a texture read to the pass, frame and pixel that wrote the texel, and back along the same way.
class WriterTrail {
 public:
  struct Destination {
    std::string pass;
    int frame = 0;
    int face = 0;
    Pixel pixel;
    std::optional<Position> position;  // Nothing for the first statement.
  };

  explicit WriterTrail(std::function<void(const Destination&)> goTo) : goTo_(std::move(goTo)) {}

  // The session whose samples are asked about, and the player that it was traced with. Both may be null.
  void setSession(const DebugSession* session, std::shared_ptr<const Player> player);

  // For a filtered sample, the writer of the nearest texel. Nothing for a sample of a picture.
  std::optional<TexelWriter> writerOf(const TextureSample& sample) const;
  bool enter(const TextureSample& sample);  // False if the sample has no writer.
  bool canLeave() const { return !readers_.empty(); }
  void leave();  // Back to the sample that was entered last.
  void clear() { readers_.clear(); }

 private:
  std::function<void(const Destination&)> goTo_;
  const DebugSession* session_ = nullptr;
  std::shared_ptr<const Player> player_;
  std::vector<Destination> readers_;
};

}  // namespace fragstep
