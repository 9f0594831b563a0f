#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/analysis/why/texel_writer.h"
#include "interpreter/debugger/selection.h"
#include "interpreter/debugger/session/session.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// Leads from a value to the invocation that wrote it, and back along the same way: from a texture read to the pass,
// frame and pixel that wrote the texel, and from a varying to a vertex.
class WriterTrail {
 public:
  struct Destination {
    SceneView view;
    Selection selection;
    std::function<void(DebugSession&)> arrive;
  };
  // What the trail needs of the Debugger.
  struct Guide {
    std::function<Selection()> selection;
    std::function<std::vector<Invocation>()> corners;  // Of the current fragment.
    std::function<void(const Destination&)> goTo;
  };

  explicit WriterTrail(Guide guide) : guide_(std::move(guide)) {}

  // The session whose values are asked about, and the player that it was traced with. Both may be null.
  void setSession(const DebugSession* session, std::shared_ptr<const Player> player);

  // For a filtered sample, the writer of the nearest texel. Nothing for a sample of a picture.
  std::optional<TexelWriter> writerOf(const TextureSample& sample) const;
  bool enter(const TextureSample& sample);  // False if the sample has no writer.

  bool isVarying(
      const VariablePart& part) const;  // Whether a vertex feeds this part of the stepped fragment's variable.
  // Steps a corner of the current fragment's primitive: from its first statement, or from the statement that last
  // writes what feeds `varying`, a part of the fragment shader's variable. False if there is no such corner.
  bool enterCorner(std::size_t corner, const std::optional<VariablePart>& varying = std::nullopt);

  bool canLeave() const { return !readers_.empty(); }
  std::string wayBack() const { return canLeave() ? readers_.back().name : ""; }  // Such as "pixel 3,4".
  void leave();  // Back to the place that was left last.
  void clear() { readers_.clear(); }
  void dropCorner();  // The corner that was entered last has been left by another way.

 private:
  struct Reader {
    Destination place;
    std::string name;
    bool leftForCorner = false;
  };

  void remember(Position position, bool leftForCorner);

  Guide guide_;
  const DebugSession* session_ = nullptr;
  std::shared_ptr<const Player> player_;
  std::vector<Reader> readers_;
};

}  // namespace fragstep
