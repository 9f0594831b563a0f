#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fragstep {

enum class TextEncoding : std::uint8_t { Utf8, Utf16LittleEndian, Utf16BigEndian, Windows1252 };
enum class LineEnd : std::uint8_t { Lf, CrLf, Cr };

// How a text file was saved, so that it can be saved in the same way again.
struct TextFormat {
  TextEncoding encoding = TextEncoding::Utf8;
  bool byteOrderMark = false;
  LineEnd lineEnd = LineEnd::Lf;  // The commonest, where a file mixes them.
  std::size_t trailingNuls = 0;

  bool operator==(const TextFormat&) const = default;
};

struct DecodedText {
  std::string text;  // Valid UTF-8 with '\n' line ends, without the byte order mark and trailing NULs.
  TextFormat format;
};

// Accepts any bytes: what is neither UTF-16 nor valid UTF-8 is Windows-1252.
DecodedText decodeText(std::string_view bytes);

// The inverse of decodeText. Gives nothing if `text` has a character that the encoding lacks.
std::optional<std::string> encodeText(std::string_view text, const TextFormat& format);

// Such as "UTF-8, LF" or "UTF-16 LE with BOM, CRLF".
std::string describe(const TextFormat& format);

}  // namespace fragstep
