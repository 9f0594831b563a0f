#include "core/source/encoding.h"

#include <algorithm>
#include <array>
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
constexpr char32_t kFirstOf1252 = 0x80;
constexpr std::u32string_view kSpecialIn1252 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

// UTF-16 writes a character beyond 16 bits as two surrogates, which hold ten bits each.
constexpr char32_t kHighSurrogates = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
constexpr char32_t kSurrogateBits = 0x3FF;
constexpr char32_t kFirstPaired = 0x10000;

const EncodingInfo& infoOf(Encoding encoding) { return kEncodings[static_cast<std::size_t>(encoding)]; }

char32_t characterOf1252(unsigned char byte) {
  const char32_t index = byte - kFirstOf1252;
  return index < kSpecialIn1252.size() ? kSpecialIn1252[index] : byte;
}

bool isValidUtf8(std::string_view bytes) {
  for (std::size_t offset = 0; offset < bytes.size();) {
    const Character character = (bytes[offset] & 0x80) == 0 ? Character{} : characterAt(bytes, offset);
    if (!character.valid) return false;
    offset += character.bytes;
  }
  return true;
}

// Source text is mostly ASCII, so in UTF-16 many code units have exactly one zero byte.
std::optional<Encoding> guessUtf16(std::string_view bytes) {
  const std::size_t last = bytes.find_last_not_of('\0');
  if (last == std::string_view::npos) return std::nullopt;
  const std::size_t units = std::min({bytes.size() / 2, last / 2 + 1, std::size_t{4096}});
  std::size_t little = 0;
  std::size_t big = 0;
  for (std::size_t unit = 0; unit < units; ++unit) {
    const bool firstIsZero = bytes[2 * unit] == 0;
    const bool secondIsZero = bytes[2 * unit + 1] == 0;
    if (firstIsZero != secondIsZero) ++(secondIsZero ? little : big);
  }
  if (std::max(little, big) < 2 || 4 * std::max(little, big) <= units) return std::nullopt;
  return little >= big ? Encoding::Utf16LittleEndian : Encoding::Utf16BigEndian;
}

Encoding detectEncoding(std::string_view bytes) {
  for (const Encoding wide : {Encoding::Utf16LittleEndian, Encoding::Utf16BigEndian}) {
    if (bytes.starts_with(infoOf(wide).mark)) return wide;
  }
  if (!bytes.starts_with(infoOf(Encoding::Utf8).mark)) {
    if (const auto wide = guessUtf16(bytes)) return *wide;
  }
  return isValidUtf8(bytes) ? Encoding::Utf8 : Encoding::Windows1252;
}

std::string decodeUtf16(std::string_view bytes, bool bigEndian) {
  const auto unitAt = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[at + (bigEndian ? 0 : 1)]) << 8 |
           static_cast<unsigned char>(bytes[at + (bigEndian ? 1 : 0)]);
  };
  const auto isAmong = [](char32_t unit, char32_t surrogates) { return (unit & ~kSurrogateBits) == surrogates; };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unitAt(at);
    if (isAmong(code, kHighSurrogates) && isAmong(unitAt(at + 2), kLowSurrogates)) {
      at += 2;
      code = kFirstPaired + ((code & kSurrogateBits) << 10 | (unitAt(at) & kSurrogateBits));
    }
    appendCharacter(text,
                    isAmong(code, kHighSurrogates) || isAmong(code, kLowSurrogates) ? kReplacementCharacter : code);
  }
  // Half a unit of NUL is a C string's terminator.
  if (bytes.size() % 2 != 0 && bytes.back() != 0) appendCharacter(text, kReplacementCharacter);
  return text;
}

std::string toUtf8(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::Utf8) return std::string(bytes);
  if (encoding != Encoding::Windows1252) return decodeUtf16(bytes, encoding == Encoding::Utf16BigEndian);
  std::string text;
  for (const char byte : bytes) appendCharacter(text, characterOf1252(byte));
  return text;
}

void appendUtf16(std::string& bytes, char32_t code, bool bigEndian) {
  if (code >= kFirstPaired) {
    appendUtf16(bytes, kHighSurrogates + ((code - kFirstPaired) >> 10), bigEndian);
    code = kLowSurrogates + (code & kSurrogateBits);
  }
  bytes += {static_cast<char>(bigEndian ? code >> 8 : code), static_cast<char>(bigEndian ? code : code >> 8)};
}

std::optional<std::string> fromUtf8(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::Utf8) return std::string(text);
  std::string bytes;
  for (std::size_t offset = 0; offset < text.size();) {
    const Character character = characterAt(text, offset);
    if (!character.valid) return std::nullopt;
    offset += character.bytes;
    if (encoding == Encoding::Windows1252) {
      const std::size_t special = kSpecialIn1252.find(character.code);
      bytes += static_cast<char>(special != std::u32string_view::npos ? kFirstOf1252 + special : character.code);
      if (characterOf1252(bytes.back()) != character.code) return std::nullopt;
    } else {
      appendUtf16(bytes, character.code, encoding == Encoding::Utf16BigEndian);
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
