#include "core/source/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "core/source/utf8.h"
#include "core/support/error.h"

namespace fragstep {
namespace {

struct EncodingInfo {
  std::string_view label;
  const char* iconvName;
  std::string_view mark;
  std::size_t unitBytes;
};

// A Windows-1252 file gets UTF-8's mark when an editor adds one without converting the rest.
constexpr std::array kEncodings{
    EncodingInfo{"UTF-8", "UTF-8", "\xEF\xBB\xBF", 1},
    EncodingInfo{"UTF-16 LE", "UTF-16LE", "\xFF\xFE", 2},
    EncodingInfo{"UTF-16 BE", "UTF-16BE", "\xFE\xFF", 2},
    EncodingInfo{"Windows-1252", "WINDOWS-1252", "\xEF\xBB\xBF", 1},
};
constexpr std::array<std::string_view, 3> kLineEndLabels{"LF", "CRLF", "CR"};
constexpr std::array<std::string_view, 3> kLineEndBytes{"\n", "\r\n", "\r"};

// Windows reads these bytes as the control characters with the same numbers; iconv refuses them.
constexpr std::string_view kUnassignedIn1252 = "\x81\x8D\x8F\x90\x9D";

const EncodingInfo& infoOf(Encoding encoding) { return kEncodings[static_cast<std::size_t>(encoding)]; }

class Converter {
 public:
  Converter(Encoding from, Encoding to) : handle_(iconv_open(infoOf(to).iconvName, infoOf(from).iconvName)) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      throw InputError("", "this system cannot convert text from " + std::string(infoOf(from).label) + " to " +
                               std::string(infoOf(to).label));
    }
  }
  ~Converter() { iconv_close(handle_); }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  // Moves text from `input` to `output` up to the end or the first sequence that cannot be converted.
  void convert(std::string_view& input, std::string& output) {
    std::array<char, 4096> buffer;
    while (!input.empty()) {
      char* in = const_cast<char*>(input.data());
      std::size_t inLeft = input.size();
      char* out = buffer.data();
      std::size_t outLeft = buffer.size();
      const bool stuck = iconv(handle_, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1) && errno != E2BIG;
      output.append(buffer.data(), out);
      input.remove_prefix(input.size() - inLeft);
      if (stuck) return;
    }
  }

 private:
  iconv_t handle_;
};

bool isValidUtf8(std::string_view bytes) {
  for (std::size_t offset = 0; offset < bytes.size();) {
    const Character character = characterAt(bytes, offset);
    if (!character.valid) return false;
    offset += character.bytes;
  }
  return true;
}

// Source text is mostly ASCII, so in UTF-16 many of its units are a zero byte beside another.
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

std::string toUtf8(std::string_view bytes, Encoding encoding) {
  if (encoding == Encoding::Utf8) return std::string(bytes);
  Converter converter(encoding, Encoding::Utf8);
  std::string text;
  for (converter.convert(bytes, text); !bytes.empty(); converter.convert(bytes, text)) {
    if (encoding == Encoding::Windows1252) {
      text += {'\xC2', bytes.front()};
    } else if (bytes != std::string_view("\0", 1)) {  // Half a unit of NUL is a C string's terminator.
      text += "\xEF\xBF\xBD";
    }
    bytes.remove_prefix(std::min(bytes.size(), infoOf(encoding).unitBytes));
  }
  return text;
}

std::optional<std::string> fromUtf8(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::Utf8) return std::string(text);
  Converter converter(Encoding::Utf8, encoding);
  std::string bytes;
  for (converter.convert(text, bytes); !text.empty(); converter.convert(text, bytes)) {
    const bool unassigned = encoding == Encoding::Windows1252 && text.size() >= 2 && text[0] == '\xC2' &&
                            kUnassignedIn1252.find(text[1]) != std::string_view::npos;
    if (!unassigned) return std::nullopt;
    bytes += text[1];
    text.remove_prefix(2);
  }
  return bytes;
}

// Returns the commonest of the line ends that it found.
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
