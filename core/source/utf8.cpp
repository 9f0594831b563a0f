#include "core/source/utf8.h"

#include <algorithm>
#include <array>
#include <span>

namespace fragstep {
namespace {

struct CodeRange {
  char32_t first;
  char32_t last;
};

// clang-format off
constexpr auto kBlankRanges = std::to_array<CodeRange>({
    {0x85, 0x85}, {0xA0, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029}, {0x202F, 0x202F},
    {0x205F, 0x205F}, {0x3000, 0x3000}});
constexpr auto kInvisibleRanges = std::to_array<CodeRange>({
    {0xAD, 0xAD}, {0x180E, 0x180E}, {0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x2069}, {0xFEFF, 0xFEFF}});
constexpr auto kCombiningRanges = std::to_array<CodeRange>({
    {0x300, 0x36F}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F},
    {0xFE20, 0xFE2F}});
constexpr auto kWideRanges = std::to_array<CodeRange>({
    {0x1100, 0x115F}, {0x2E80, 0x303E}, {0x3041, 0xA4CF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF}, {0xFE30, 0xFE6F},
    {0xFF01, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}});
// clang-format on

bool inRanges(char32_t code, std::span<const CodeRange> ranges) {
  return std::ranges::any_of(ranges, [code](CodeRange range) { return range.first <= code && code <= range.last; });
}

}  // namespace

Character characterAt(std::string_view text, std::size_t offset) {
  constexpr Character kInvalid{0xFFFD, 1, false};
  constexpr std::array<char32_t, 5> kSmallestOfLength{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[offset]);
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC0 || lead >= 0xF8) return kInvalid;

  const std::size_t bytes = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (bytes > text.size() - offset) return kInvalid;
  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(offset + 1, bytes - 1)) {
    if (!continuesCharacter(byte)) return kInvalid;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  if (code < kSmallestOfLength[bytes] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return kInvalid;
  return {code, bytes};
}

bool isUnicodeSpace(char32_t code) { return inRanges(code, kBlankRanges) || inRanges(code, kInvisibleRanges); }

int cellsOf(char32_t code) {
  if (inRanges(code, kInvisibleRanges) || inRanges(code, kCombiningRanges)) return 0;
  return inRanges(code, kWideRanges) ? 2 : 1;
}

}  // namespace fragstep
