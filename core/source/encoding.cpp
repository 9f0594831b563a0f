#include "core/source/encoding.h"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "core/source/utf8.h"

namespace fragstep {
namespace {

struct EncodingInfo {
  std::string_view label;
  std::string_view mark;
};

// A Windows-1252 file gets UTF-8's byte order mark when an editor adds the mark without converting the rest.
constexpr std::array kEncodings{
    EncodingInfo{"UTF-8", "\xEF\xBB\xBF"},
    EncodingInfo{"UTF-16 LE", "\xFF\xFE"},
    EncodingInfo{"UTF-16 BE", "\xFE\xFF"},
    EncodingInfo{"Windows-1252", "\xEF\xBB\xBF"},
};
constexpr std::array<std::string_view, 3> kLineEndLabels{"LF", "CRLF", "CR"};
constexpr std::array<std::string_view, 3> kLineEndBytes{"\n", "\r\n", "\r"};

// Bytes 0x80 to 0x9F of Windows-1252, as Windows reads them. Every other byte is the character with its number.
constexpr std::size_t kFirstOf1252 = 0x80;
constexpr std::u16string_view kSpecialIn1252 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

const EncodingInfo& infoOf(TextEncoding encoding) { return kEncodings[static_cast<std::size_t>(encoding)]; }

char16_t characterOf1252(unsigned char byte) {
  const std::size_t index = byte - kFirstOf1252;
  return index < kSpecialIn1252.size() ? kSpecialIn1252[index] : byte;
}

// Source text starts with ASCII, so without a byte order mark UTF-16 shows by a zero byte in the first code unit.
TextEncoding detectEncoding(std::string_view bytes) {
  const auto isOnlyZero = [&](std::size_t at) { return bytes.size() >= 4 && bytes[at] == 0 && bytes[1 - at] != 0; };
  if (bytes.starts_with(infoOf(TextEncoding::Utf16LittleEndian).mark) || isOnlyZero(1))
    return TextEncoding::Utf16LittleEndian;
  if (bytes.starts_with(infoOf(TextEncoding::Utf16BigEndian).mark) || isOnlyZero(0))
    return TextEncoding::Utf16BigEndian;
  return utf8::is_valid(bytes.begin(), bytes.end()) ? TextEncoding::Utf8 : TextEncoding::Windows1252;
}

// Which byte of a UTF-16 code unit is the more significant.
std::size_t highByteOf(TextEncoding encoding) { return encoding == TextEncoding::Utf16BigEndian ? 0 : 1; }

std::string toUtf8(std::string_view bytes, TextEncoding encoding) {
  if (encoding == TextEncoding::Utf8) return std::string(bytes);
  std::u16string units;
  if (encoding == TextEncoding::Windows1252) {
    std::ranges::transform(bytes, std::back_inserter(units), characterOf1252);
  } else {
    const std::size_t high = highByteOf(encoding);
    for (; bytes.size() >= 2; bytes.remove_prefix(2)) {
      units += static_cast<char16_t>(static_cast<unsigned char>(bytes[high]) << 8 |
                                     static_cast<unsigned char>(bytes[1 - high]));
    }
    // Half a unit of NUL is a C string's terminator.
    if (!bytes.empty() && bytes.front() != 0) units += static_cast<char16_t>(kReplacementCharacter);
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::invalid_utf16&) {
    // A broken surrogate pair, most likely in a comment, should not keep a shader from opening.
    std::ranges::replace_if(
        units, [](char16_t unit) { return unit >= 0xD800 && unit < 0xE000; }, kReplacementCharacter);
    return utf8::utf16to8(units);
  }
}

std::optional<std::string> fromUtf8(const std::string& text, TextEncoding encoding) {
  if (encoding == TextEncoding::Utf8) return text;
  if (!utf8::is_valid(text)) return std::nullopt;
  std::string bytes;
  for (const char16_t unit : utf8::utf8to16(text)) {
    if (encoding == TextEncoding::Windows1252) {
      const std::size_t special = kSpecialIn1252.find(unit);
      bytes += static_cast<char>(special != std::u16string_view::npos ? kFirstOf1252 + special : unit);
      if (characterOf1252(bytes.back()) != unit) return std::nullopt;
    } else {
      bytes.append(2, static_cast<char>(unit));
      bytes[bytes.size() - 2 + highByteOf(encoding)] = static_cast<char>(unit >> 8);
    }
  }
  return bytes;
}

// Turns every line end into '\n', and returns the kind that was commonest.
LineEnd normaliseLineEnds(std::string& text) {
  if (text.find('\r') == std::string::npos) return LineEnd::Lf;
  std::array<std::size_t, 3> counts{};
  std::size_t length = 0;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    const char byte = text[offset];
    if (byte != '\r' && byte != '\n') {
      text[length++] = byte;
      continue;
    }
    LineEnd found = byte == '\n' ? LineEnd::Lf : LineEnd::Cr;
    if (found == LineEnd::Cr && text[offset + 1] == '\n') {
      found = LineEnd::CrLf;
      ++offset;
    }
    ++counts[static_cast<std::size_t>(found)];
    text[length++] = '\n';
  }
  text.resize(length);
  return static_cast<LineEnd>(std::ranges::max_element(counts) - counts.begin());
}

}  // namespace

DecodedText decodeText(std::string_view bytes) {
  TextFormat format{.encoding = detectEncoding(bytes)};
  const std::string_view mark = infoOf(format.encoding).mark;
  format.byteOrderMark = bytes.starts_with(mark);
  if (format.byteOrderMark) bytes.remove_prefix(mark.size());

  std::string text = toUtf8(bytes, format.encoding);
  format.trailingNuls = text.size() - (text.find_last_not_of('\0') + 1);
  text.resize(text.size() - format.trailingNuls);
  format.lineEnd = normaliseLineEnds(text);
  return {std::move(text), format};
}

std::optional<std::string> encodeText(std::string_view text, const TextFormat& format) {
  std::string saved;
  saved.reserve(text.size() + format.trailingNuls);
  for (const char byte : text) {
    if (byte == '\n') {
      saved += kLineEndBytes[static_cast<std::size_t>(format.lineEnd)];
    } else {
      saved += byte;
    }
  }
  saved.append(format.trailingNuls, '\0');
  std::optional<std::string> bytes = fromUtf8(saved, format.encoding);
  if (bytes && format.byteOrderMark) bytes->insert(0, infoOf(format.encoding).mark);
  return bytes;
}

std::string describe(const TextFormat& format) {
  return std::string(infoOf(format.encoding).label) + (format.byteOrderMark ? " with BOM, " : ", ") +
         std::string(kLineEndLabels[static_cast<std::size_t>(format.lineEnd)]);
}

}  // namespace fragstep
