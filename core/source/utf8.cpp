#include "core/source/utf8.h"

#include <utf8proc.h>

#include <array>

namespace fragstep {
namespace {

constexpr char32_t kNextLine = 0x85;
constexpr char32_t kSoftHyphen = 0xAD;

}  // namespace

Character characterAt(std::string_view text, std::size_t offset) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset),
                                                  static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
  if (bytes <= 0) return {kReplacementCharacter, 1, false};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

bool isUnicodeSpace(char32_t code) {
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(code))) {
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
    case UTF8PROC_CATEGORY_CF: return code != ' ';
    default: return code == kNextLine;
  }
}

int cellsOf(char32_t code) {
  if (code <= kSoftHyphen) return code == kSoftHyphen ? 0 : 1;  // Control characters are shown by a stand-in.
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
}

}  // namespace fragstep
