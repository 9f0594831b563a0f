#include "interpreter/debugger/assist/matching.h"

#include <algorithm>
#include <array>

#include "core/source/characters.h"
#include "core/support/typed_text.h"

namespace fragstep {

std::size_t startOfLastWord(std::string_view text) {
  std::size_t start = text.size();
  while (start > 0 && isWordByte(text[start - 1])) --start;
  return start;
}

std::vector<const SymbolInfo*> matchNames(const Suggestions& suggestions, std::string_view typed) {
  // Most names hold a letter or two, and a swizzle holds most others.
  const bool looksInside = typed.size() >= 3 && suggestions.site != Suggestions::Site::Member;
  const std::string lower = lowerCase(typed);
  std::array<std::vector<const SymbolInfo*>, 4> ranks;
  for (const SymbolInfo& info : suggestions.names) {
    const std::size_t at = lowerCase(info.name).find(lower);
    if (info.name.starts_with(typed)) {
      ranks[info.name == typed ? 0 : 1].push_back(&info);
    } else if (at == 0 || (looksInside && at != std::string::npos)) {
      ranks[at == 0 ? 2 : 3].push_back(&info);
    }
  }
  std::vector<const SymbolInfo*> matches;
  for (const auto& rank : ranks) matches.insert(matches.end(), rank.begin(), rank.end());
  return matches;
}

namespace {

// A type such as `array<f32, 4>`, or a default such as `float2(0, 0)`, has commas of its own.
std::size_t endOfParameter(std::string_view declaration, std::size_t begin, std::size_t close) {
  for (int depth = 0; begin < close && (depth > 0 || declaration[begin] != ','); ++begin) {
    depth += static_cast<int>(declaration[begin] == '<' || declaration[begin] == '(');
    depth -= static_cast<int>(declaration[begin] == '>' || declaration[begin] == ')');
  }
  return begin;
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> findParameter(std::string_view declaration, int number) {
  const std::size_t close = declaration.substr(0, declaration.find("->")).rfind(')');
  if (close == std::string_view::npos) return std::nullopt;
  for (std::size_t begin = declaration.find('(') + 1; begin < close; --number) {
    const std::size_t end = endOfParameter(declaration, begin, close);
    if (number == 0 || declaration.substr(begin, end - begin) == "...") return std::pair(begin, end);
    begin = end + 2;
  }
  return std::nullopt;
}

std::vector<std::string> fittingOverloads(const OpenCall& call) {
  std::vector<std::string> overloads = call.callee.declarations;
  std::erase_if(overloads,
                [&](const std::string& one) { return call.argument > 0 && !findParameter(one, call.argument); });
  return overloads.empty() ? call.callee.declarations : overloads;
}

}  // namespace fragstep
