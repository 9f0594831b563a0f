#include "interpreter/scene/embedded/html_scripts.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/support/typed_text.h"
#include "interpreter/scene/compile/code_sketch.h"

namespace fragstep::embedded {
namespace {

// Reads a tag's attributes from `at`, and gives the offset past its '>'.
std::size_t readAttributes(std::string_view html, std::size_t at, ScriptBlock& block) {
  const auto upTo = [&](std::string_view stops, std::size_t from) {
    return std::min(html.find_first_of(stops, from), html.size());
  };
  const auto pastBlanks = [&](std::size_t from) {
    return std::min(html.find_first_not_of(kBlankCharacters, from), html.size());
  };
  for (at = pastBlanks(at); at < html.size() && html[at] != '>'; at = pastBlanks(at)) {
    const std::size_t nameEnd = upTo(" \t\n=>", at + 1);
    const std::string name = lowerCase(html.substr(at, nameEnd - at));
    at = pastBlanks(nameEnd);
    if (!html.substr(at).starts_with('=')) continue;
    at = pastBlanks(at + 1);
    const bool quoted = at < html.size() && (html[at] == '"' || html[at] == '\'');
    const std::size_t begin = at + (quoted ? 1 : 0);
    const std::size_t end = upTo(quoted ? html.substr(at, 1) : " \t\n>", begin);
    if (name == "id") block.id = html.substr(begin, end - begin);
    if (name == "type") block.type = html.substr(begin, end - begin);
    at = end + (quoted ? 1 : 0);
  }
  return std::min(at + 1, html.size());
}

}  // namespace

std::vector<ScriptBlock> scriptsOf(std::string_view html) {
  const std::string lower = lowerCase(html);
  std::vector<ScriptBlock> blocks;
  for (std::size_t at = lower.find('<'); at != std::string::npos; at = lower.find('<', at)) {
    const std::string_view rest = std::string_view(lower).substr(at);
    if (rest.starts_with("<!--")) {
      at = lower.find("-->", at);
    } else if (rest.starts_with("<script") && rest.find_first_of(" \t\n>") == 7) {
      ScriptBlock& block = blocks.emplace_back();
      block.body.begin = readAttributes(html, at + 7, block);
      block.body.end = at = std::min(lower.find("</script", block.body.begin), html.size());
    } else {
      ++at;
    }
  }
  return blocks;
}

bool holdsJavaScript(const ScriptBlock& block, std::string_view html) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"", "module", "text/javascript", "application/javascript", "text/ecmascript",
                                       "text/babel", "text/jsx", "text/typescript"});
  if (std::ranges::count(kTypes, lowerCase(trimmed(block.type))) > 0) return true;
  // A worker's code, or an example that the page runs later, has a type that keeps the browser from running it.
  const CodeSketch sketch(html.substr(block.body.begin, block.body.end - block.body.begin));
  return sketch.hasForeignQuotes && sketch.hasAny({"const", "let", "var", "function"});
}

}  // namespace fragstep::embedded
