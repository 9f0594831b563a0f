#include "core/source/terminal_text.h"

#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("characters that drive a terminal are spelt out, and all others stay", "[terminal]") {
  CHECK(terminalSafe("a\x1b[2J\r\a\x7f") == R"(a\u001b[2J\u000d\u0007\u007f)");
  CHECK(terminalSafe(std::string("a\0b", 3)) == R"(a\u0000b)");
  CHECK(terminalSafe("\xc2\x9b|\x9b|\xe2\x80") == R"(\u009b|\x9b|\xe2\x80)");
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  CHECK(terminalSafe("\xe2\x80\xae|\xe2\x80\xac|\xe2\x81\xa6|\xe2\x81\xa9") == "\\u202e|\\u202c|\\u2066|\\u2069");
  CHECK(terminalSafe("\tgrün 色 שלום\\\n") == "\tgrün 色 שלום\\\n");
}

}  // namespace fragstep
