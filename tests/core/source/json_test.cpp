#include "core/source/json.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <vector>

#include "core/source/json_node.h"
#include "core/source/json_scanner.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

std::string streamedFloat(float value) {
  std::string text;
  appendJsonFloat(text, value);
  return text;
}

TEST_CASE("floats print short, and special ones as strings", "[json]") {
  const auto [value, text] = GENERATE(table<float, std::string>({
      {0.1F, "0.1"},
      {-0.0F, "-0.0"},
      {3.0F, "3.0"},
      {std::numeric_limits<float>::quiet_NaN(), "\"nan\""},
      {std::numeric_limits<float>::infinity(), "\"inf\""},
      {-std::numeric_limits<float>::infinity(), "\"-inf\""},
  }));
  CHECK(compactJson(floatToJson(value)) == text);
  CHECK(streamedFloat(value) == text);
}

TEST_CASE("floats survive a round trip", "[json]") {
  std::mt19937 random(1);
  int changed = 0;
  for (int turn = 0; turn < 2000; ++turn) {
    // The first one's shortest digits round the wrong way when they are read as a double.
    const auto bits = turn == 0 ? std::uint32_t{0x15ae43fd} : static_cast<std::uint32_t>(random());
    const auto value = std::bit_cast<float>(bits);
    if (std::isnan(value)) continue;
    for (const std::string& text : {compactJson(floatToJson(value)), streamedFloat(value)}) {
      if (std::bit_cast<std::uint32_t>(*floatFromJson(parseJson(text, "a"))) != bits) ++changed;
    }
  }
  CHECK(changed == 0);
}

TEST_CASE("bad JSON is refused at its line and column", "[json]") {
  CHECK_THAT(refusalOf([] { parseJson("{\n  \"é\": ]\n}", "a.json"); }),
             ContainsSubstring("a.json:2:8: error: bad JSON"));
  CHECK_THAT(refusalOf([] { parseJson("[1, 2", "a.json"); }),
             ContainsSubstring("a.json:1:6: error: bad JSON: unexpected end"));
  CHECK_THAT(refusalOf([] { parseJson("[1e999]", "a.json"); }), ContainsSubstring("overflow"));
  CHECK(refusalOf([] { parseJson(std::string(200'000, '['), "a.json"); }) ==
        "a.json:1:257: error: JSON values are nested past the limit of 256 levels");
  CHECK(parseJson(std::string(256, '[') + std::string(256, ']'), "a.json").is_array());
}

TEST_CASE("a value of the wrong kind is refused at its place", "[json]") {
  const JsonNode root = JsonNode::parse(
      "{ // [a, \"comment\n \"a/b\": \"x,\\\"]\",\n \"list\": [1, /* , */\n  2.5], \"colour\": 1}", "a.json");
  CHECK(refusalOf([&] { root.at("list").items()[1].integer(0, 9); }) ==
        "a.json:4:3: error: 'list' must be a whole number from 0 to 9, but is 2.5");
  CHECK(refusalOf([&] { root.at("size"); }) == "a.json:1:1: error: 'size' is missing");
  CHECK(refusalOf([&] { root.allowKeys({"a/b", "list", "color"}); }) ==
        "a.json:4:9: error: unknown key 'colour'; did you mean 'color'?");
  CHECK(root.at("a/b").pointer() == "/a~1b");
  CHECK(root.at("list").items()[1].pointer() == "/list/1");
}

TEST_CASE("a number may be in quotes, if the quotes hold nothing else", "[json]") {
  const auto items = JsonNode::parse(R"(["2", "-1.5e1", "1,5", "2px", "", "[2]", "2.5"])", "a.json").items();
  CHECK(items[0].integer(0, 3) == 2);
  CHECK(items[1].number() == -15);
  for (const int bad : {2, 3, 4, 5}) CHECK_THAT(refusalOf([&] { items[bad].number(); }), ContainsSubstring("a number"));
  CHECK_THAT(refusalOf([&] { items[6].integer(0, 3); }), ContainsSubstring("a whole number"));
}

TEST_CASE("quotes and spaces that came with pasted text are named", "[json]") {
  for (const char* text : {"{\u201Ca\u201D: 1}", "{'a': 1}"}) {
    CHECK_THAT(refusalOf([&] { parseJson(text, "a.json"); }), ContainsSubstring("use straight double quotes"));
  }
  CHECK_THAT(refusalOf([] { parseJson("[\u00A01]", "a.json"); }), ContainsSubstring("invisible U+00A0"));
}

TEST_CASE("each kind of token is found at its first byte", "[json]") {
  // A `|` stands before each item, and is taken out.
  const std::string marked = R"([|"a\"\\",/*"*/|-1.5e3,|7 ,|null,|"",|{"k": [1]}, // "
    |true,|[[]],|0])";
  std::string text;
  std::vector<std::size_t> offsets;
  for (const char byte : marked) byte == '|' ? offsets.push_back(text.size()) : text.push_back(byte);
  for (std::size_t item = 0; item < offsets.size(); ++item) CHECK(findJsonValue(text, {&item, 1}) == offsets[item]);
  CHECK(findJsonValue(" 7", {}) == 1);
}

TEST_CASE("the start of a file tells JSON from a shader, and gives its keys", "[json]") {
  CHECK(looksLikeJson("/* a */ {"));
  CHECK(looksLikeJson("[\n{\"a"));
  for (const char* shader : {"", "// {\nvoid main() {}", "[[vk::binding(0)]] Texture2D t;", "[shader(\"pixel\")]"}) {
    CHECK_FALSE(looksLikeJson(shader));
  }
  CHECK(findJsonKeys(R"({"a": {"inner": 1}, "b": ["x"], "c": "cut sh)") ==
        std::vector<std::string_view>{"a", "b", "c"});
}

TEST_CASE("printed JSON keeps the order of keys, and replaces bytes that are not UTF-8", "[json]") {
  CHECK(prettyJson(parseJson(R"({"b": 1, "a": {}})", "a")) == "{\n  \"b\": 1,\n  \"a\": {}\n}\n");
  std::string text;
  appendJsonString(text, "a\"\n\xff");
  CHECK(text == "\"a\\\"\\n\xef\xbf\xbd\"");
}

}  // namespace
}  // namespace fragstep
