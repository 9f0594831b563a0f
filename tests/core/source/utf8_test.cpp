#include "core/source/utf8.h"

#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("a byte that starts no character counts as one invalid character", "[utf8]") {
  CHECK(characterAt("a\xE2\x82\xAC", 1).code == 0x20AC);
  // A continuation, a cut sequence, an overlong '/', a surrogate, and U+110000.
  for (const char* bytes : {"\x82", "\xE2\x82", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    CHECK_FALSE(characterAt(bytes, 0).valid);
    CHECK(characterAt(bytes, 0).bytes == 1);
  }
}

TEST_CASE("characters are spaces, narrow or wide as Unicode says", "[utf8]") {
  for (const char32_t space : {0x85, 0xA0, 0xAD, 0x200B, 0x2028, 0x3000, 0xFEFF}) CHECK(isUnicodeSpace(space));
  for (const char32_t other : {0x20, 0x61, 0xE9, 0x4E2D}) CHECK_FALSE(isUnicodeSpace(other));
  for (const char32_t unseen : {0xAD, 0x301, 0x200B}) CHECK(cellsOf(unseen) == 0);
  for (const char32_t narrow : {0x9, 0x61, 0xE9, 0x3C0}) CHECK(cellsOf(narrow) == 1);
  for (const char32_t wide : {0x3000, 0x4E2D, 0x1F600}) CHECK(cellsOf(wide) == 2);
}

}  // namespace fragstep
