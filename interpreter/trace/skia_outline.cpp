#include "interpreter/trace/skia_outline.h"

#include <algorithm>
#include <cctype>

namespace fragstep {
namespace {

// Words and punctuation characters, without comments or anything in square brackets.
std::vector<std::string_view> outlineTokens(std::string_view text) {
  const auto isWord = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
  const auto after = [&](std::string_view closer, std::size_t from) {
    return std::min(text.find(closer, from), text.size()) + closer.size();
  };
  std::vector<std::string_view> tokens;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
      at = after("\n", at);
    } else if (rest.starts_with("/*")) {
      at = after("*/", at + 2);
    } else if (rest[0] == '[') {
      at = after("]", at);
    } else {
      const auto length = std::max<std::size_t>(std::ranges::find_if_not(rest, isWord) - rest.begin(), 1);
      if (std::isspace(static_cast<unsigned char>(rest[0])) == 0) tokens.push_back(rest.substr(0, length));
      at += length;
    }
  }
  return tokens;
}

}  // namespace

SourceOutline outlineOf(std::string_view source) {
  SourceOutline outline;
  int depth = 0;
  bool isUniform = false;
  const char* start = nullptr;
  std::string_view previous;
  for (const std::string_view token : outlineTokens(source)) {
    if (start == nullptr) start = token.data();
    if (token == "{") ++depth;
    if (token == "}" && depth > 0 && --depth == 0) {
      outline.definitions.push_back({0, static_cast<std::uint32_t>(start - source.data()),
                                     static_cast<std::uint32_t>(token.data() + 1 - source.data())});
    }
    isUniform = isUniform || token == "uniform";
    if (depth == 0 && isUniform && (token == ";" || token == "," || token == "=")) outline.uniforms.emplace(previous);
    if (depth == 0 && (token == ";" || token == "}")) {
      start = nullptr;
      isUniform = false;
    }
    previous = token;
  }
  return outline;
}

DeclarationOutline outlineOfDeclaration(std::string_view declaration) {
  DeclarationOutline outline{.name = std::string(declaration)};
  ir::Direction direction = ir::Direction::In;
  std::string_view previous;
  for (const std::string_view token : outlineTokens(declaration)) {
    if (token == "(") outline.name = previous;
    if (token == "out") direction = previous == "in" ? ir::Direction::InOut : ir::Direction::Out;
    if (token == "inout") direction = ir::Direction::InOut;
    if (token == "," || token == ")") {
      outline.parameters.emplace(previous, direction);
      direction = ir::Direction::In;
    }
    previous = token;
  }
  return outline;
}

}  // namespace fragstep
