#pragma once

#include <string>
#include <string_view>

#include "core/source/encoding.h"
#include "core/support/error.h"

namespace fragstep {

// Where a text is kept on disk.
struct TextHome {
  std::string path;     // Empty if the text is kept nowhere.
  std::string pointer;  // A JSON pointer, if the text is a string in a Shadertoy or scene file.

  bool operator==(const TextHome&) const = default;
};

// The text has a character that its file's encoding lacks. Nothing was written.
class UnencodableText : public InputError {
  using InputError::InputError;
};

// Throws InputError.
DecodedText readStoredText(const TextHome& home);

// Atomic. Lines that did not change keep their own line ends, and the rest of a JSON file keeps its bytes.
// Throws InputError.
void writeStoredText(const TextHome& home, std::string_view text, const TextFormat& format);

}  // namespace fragstep
