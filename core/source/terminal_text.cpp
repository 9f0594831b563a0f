#include "core/source/terminal_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "core/source/utf8.h"

namespace fragstep {

bool drivesTerminal(char32_t code) {
  if (code < 0x20) return code != '\t' && code != '\n';
  return (code >= 0x7F && code <= 0x9F) || (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::string terminalSafe(std::string_view text) {
  const auto isPlain = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n'; };
  std::string safe;
  safe.reserve(text.size());
  while (true) {
    const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, isPlain) - text.begin());
    safe += text.substr(0, plain);
    if (plain == text.size()) return safe;
    const Character character = characterAt(text, plain);
    if (!character.valid) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[plain]));
    } else if (drivesTerminal(character.code)) {
      safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(character.code));
    } else {
      safe += text.substr(plain, character.bytes);
    }
    text.remove_prefix(plain + character.bytes);
  }
}

}  // namespace fragstep
