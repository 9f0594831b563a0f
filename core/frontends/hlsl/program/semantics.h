#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/frontends/common/checking/entry_interface.h"

namespace fragstep::hlsl {

// Such as TEXCOORD2.
struct Semantic {
  std::string name;  // In lower case, without the index.
  int index = 0;

  static Semantic read(std::string_view written);
  std::string text() const;  // In capitals, with the index.
};

// What the pipeline does with a semantic.
struct SemanticUse {
  enum class Kind : std::uint8_t {
    Value,       // `meaning`.
    Target,      // A colour.
    FaceSign,    // VFACE: 1 or -1.
    PixelIndex,  // VPOS, which in Direct3D 9 has no half added.
    Zero,        // An input that is always 0 here, such as the index of the only sample.
    One,
    Ignored,  // An output that changes no picture here.
    Invalid,  // Not for this stage or direction.
    Refused,
  };

  Kind kind = Kind::Value;
  StageValue::Meaning meaning = StageValue::Meaning::User;
};

// A vertex's POSITION is its position only if it has no SV_Position.
SemanticUse useOfSemantic(const Semantic& semantic, ir::Stage stage, bool isOutput, bool hasSystemPosition);

}  // namespace fragstep::hlsl
