#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "ui/model/cached.h"
#include "ui/model/workbench.h"

namespace fragstep {

// A line above the picture that offers what the shader lacks: first a mesh, and then stand-ins for its unset inputs.
class DrawHint {
 public:
  // Draws at the cursor. False if there is nothing to offer.
  bool draw(Workbench& bench);
  void reset() { dismissed_.clear(); }  // Call when another shader opens.

 private:
  enum class Kind : std::uint8_t { None, VertexShader, StandIns };
  struct Offer {
    Kind kind = Kind::None;
    std::optional<std::string> vertexShader;
    std::string unset;  // The names.
  };

  static Offer offerFor(const Workbench& bench);

  Cached<std::shared_ptr<const Player>, Offer> offer_;
  std::set<Kind> dismissed_;
};

}  // namespace fragstep
