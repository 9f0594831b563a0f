#include "core/source/encoding.h"

#include <random>
#include <string>

#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("each way of saving a text decodes alike and is saved back unchanged", "[encoding]") {
  using namespace std::string_literals;
  const auto [bytes, description] = GENERATE(table<std::string, std::string>({
      {"a\xE2\x82\xAC\nb\n"s, "UTF-8, LF"},
      {"\xEF\xBB\xBF"
       "a\xE2\x82\xAC\r\nb\r\n"s,
       "UTF-8 with BOM, CRLF"},
      {"a\xE2\x82\xAC\rb\r\0\0"s, "UTF-8, CR"},
      {"a\x80\r\nb\r\n"s, "Windows-1252, CRLF"},
      {"\xFF\xFE"
       "a\0\xAC\x20\n\0b\0\n\0"s,
       "UTF-16 LE with BOM, LF"},
      {"\xFE\xFF\0a\x20\xAC\0\n\0b\0\n"s, "UTF-16 BE with BOM, LF"},
      {"a\0\xAC\x20\r\0\n\0b\0\r\0\n\0\0\0"s, "UTF-16 LE, CRLF"},
      {"\0a\x20\xAC\0\n\0b\0\n"s, "UTF-16 BE, LF"},
  }));
  const DecodedText decoded = decodeText(bytes);
  CHECK(decoded.text == "a\xE2\x82\xAC\nb\n");
  CHECK(describe(decoded.format) == description);
  CHECK(encodeText(decoded.text, decoded.format) == bytes);
}

TEST_CASE("mixed line ends all become newlines, and the commonest is kept", "[encoding]") {
  const DecodedText decoded = decodeText("a\r\nb\nc\r\nd\r");
  CHECK(decoded.text == "a\nb\nc\nd\n");
  CHECK(decoded.format.lineEnd == LineEnd::CrLf);
}

TEST_CASE("UTF-16 keeps surrogate pairs and replaces half of one", "[encoding]") {
  CHECK(decodeText(std::string("\xFF\xFE\x3D\xD8\x00\xDE", 6)).text == "\xF0\x9F\x98\x80");
  CHECK(encodeText("\xF0\x9F\x98\x80", {.encoding = TextEncoding::Utf16BigEndian}) ==
        std::string("\xD8\x3D\xDE\x00", 4));
  CHECK(decodeText(std::string("\xFF\xFE\x3D\xD8z\0", 6)).text == "\xEF\xBF\xBDz");
  CHECK(decodeText(std::string("\xFF\xFEz\0y", 5)).text == "z\xEF\xBF\xBD");
}

TEST_CASE("an encoding refuses a character that it lacks", "[encoding]") {
  CHECK_FALSE(encodeText("\xCF\x80", {.encoding = TextEncoding::Windows1252}));
  CHECK_FALSE(encodeText("\xC2\x80", {.encoding = TextEncoding::Windows1252}));  // Byte 0x80 is the euro sign.
  CHECK(decodeText("\x81\x93\x9F\xA0").text == "\xC2\x81\u201C\u0178\u00A0");
}

TEST_CASE("any bytes without carriage returns or NULs survive a round trip", "[encoding]") {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string bytes = round % 2 == 0 ? "" : "//";
    while (bytes.size() < static_cast<std::size_t>(round)) bytes += static_cast<char>(14 + random() % 240);
    const DecodedText decoded = decodeText(bytes);
    REQUIRE(encodeText(decoded.text, decoded.format) == bytes);
  }
}

}  // namespace fragstep
