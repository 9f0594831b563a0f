#include "ui/views/editor/syntax.h"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>

#include "core/frontends/front_ends.h"
#include "core/intrinsics/intrinsic.h"
#include "core/source/characters.h"

namespace fragstep {
namespace {

constexpr std::string_view kSharedKeywords =
    "break case const continue default discard else false for if return struct switch true while";

using WordStyles = std::unordered_map<std::string, SyntaxStyle>;

void addWords(WordStyles& styles, std::string_view words, SyntaxStyle style, std::string_view suffix = {}) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    styles[std::string(word).append(suffix)] = style;
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
}

WordStyles makeWordStyles(const Vocabulary& words) {
  WordStyles styles;
  for (const IntrinsicInfo& intrinsic : kIntrinsics) {
    if (words.hasGlslBuiltIns) addWords(styles, intrinsic.spelling, SyntaxStyle::Builtin);
  }
  addWords(styles, words.builtIns, SyntaxStyle::Builtin);
  addWords(styles, kSharedKeywords, SyntaxStyle::Keyword);
  addWords(styles, words.keywords, SyntaxStyle::Keyword);
  addWords(styles, words.types, SyntaxStyle::Type);
  for (const std::string size : {"", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"}) {
    addWords(styles, words.sizedTypes, SyntaxStyle::Type, size);
    for (const char scalar : words.scalarSuffixes) addWords(styles, words.sizedTypes, SyntaxStyle::Type, size + scalar);
  }
  styles.erase("vec");
  styles.erase("mat");
  return styles;
}

const WordStyles& stylesOf(const Vocabulary& vocabulary) {
  static const auto kStyles = [] {
    std::map<const Vocabulary*, WordStyles> styles;
    for (const auto& frontEnd : frontEnds()) {
      const Vocabulary* words = frontEnd->traits().vocabulary;
      if (!styles.contains(words)) styles.emplace(words, makeWordStyles(*words));
    }
    return styles;
  }();
  return kStyles.at(&vocabulary);
}

SyntaxStyle styleOfWord(std::string_view word, bool called, const Vocabulary& vocabulary) {
  const WordStyles& styles = stylesOf(vocabulary);
  if (const auto known = styles.find(std::string(word)); known != styles.end()) {
    // `step` and `distance` make good names for variables too; a host's variables are like `iTime` or `UV`.
    const bool uniform = word.size() > 1 && word[0] == 'i' && word[1] >= 'A' && word[1] <= 'Z';
    const bool capitals = std::ranges::none_of(word, [](char letter) { return letter >= 'a' && letter <= 'z'; });
    if (known->second != SyntaxStyle::Builtin || called || uniform || capitals) return known->second;
  }
  const auto startsWith = [&](std::string_view prefix) { return word.starts_with(prefix); };
  const auto startsWithAny = [&](std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, startsWith);
  };
  if (startsWithAny({"gl_", "sk_", "SV_"}) || (called && startsWithAny({"texture", "texel"}))) {
    return SyntaxStyle::Builtin;
  }
  if (startsWithAny({"sampler1D", "sampler2D", "sampler3D", "samplerCube", "isampler", "usampler", "Texture2D",
                     "Texture3D", "TextureCube", "SamplerState", "Sampler2D"}) ||
      std::ranges::any_of(vocabulary.typePrefixes, startsWith)) {
    return SyntaxStyle::Type;
  }
  return called ? SyntaxStyle::Function : SyntaxStyle::Plain;
}

bool digitAt(std::string_view line, int at) { return at < byteLength(line) && line[at] >= '0' && line[at] <= '9'; }

int endOfWord(std::string_view line, int at) {
  while (at < byteLength(line) && isWordByte(line[at])) ++at;
  return at;
}

int endOfNumber(std::string_view line, int at) {
  const bool hex = line.substr(at, 2) == "0x" || line.substr(at, 2) == "0X";
  for (++at; at < byteLength(line); ++at) {
    const bool sign = !hex && (line[at] == '-' || line[at] == '+') && (line[at - 1] == 'e' || line[at - 1] == 'E');
    if (!isWordByte(line[at]) && line[at] != '.' && !sign) break;
  }
  return at;
}

// The comment or string at `at`, or an empty run. `depth` counts open block comments.
StyledRun quotedRun(std::string_view line, int at, int& depth, const Vocabulary& vocabulary) {
  const int length = byteLength(line);
  const auto pairAt = [&](int where, char first, char second) {
    return line[where] == first && where + 1 < length && line[where + 1] == second;
  };
  if (depth == 0 && pairAt(at, '/', '/')) return {at, length, SyntaxStyle::Comment};
  int end = at;
  if (depth == 0 && line[at] == '"') {
    for (++end; end < length && line[end] != '"';) end += line[end] == '\\' ? 2 : 1;
    return {at, std::min(end + 1, length), SyntaxStyle::String};
  }
  while (end < length && (depth > 0 || (end == at && pairAt(at, '/', '*')))) {
    const bool opens = pairAt(end, '/', '*') && (depth == 0 || vocabulary.nestedComments);
    const bool closes = pairAt(end, '*', '/');
    depth += opens ? 1 : closes ? -1 : 0;
    end += opens || closes ? 2 : 1;
  }
  return {at, end, SyntaxStyle::Comment};
}

StyledRun codeRun(std::string_view line, int at, const Vocabulary& vocabulary) {
  const auto afterBlanks = [&](int from) { return from + indentLength(line.substr(from)); };
  if (digitAt(line, at) || (line[at] == '.' && digitAt(line, at + 1))) {
    return {at, endOfNumber(line, at), SyntaxStyle::Number};
  }
  if (isWordByte(line[at])) {
    const int end = endOfWord(line, at);
    return {at, end,
            styleOfWord(line.substr(at, end - at), line.substr(afterBlanks(end)).starts_with('('), vocabulary)};
  }
  if ((line[at] == '#' && at == indentLength(line)) || (line[at] == '@' && vocabulary.atAttributes)) {
    return {at, endOfWord(line, afterBlanks(at + 1)), SyntaxStyle::Preprocessor};
  }
  return {at, afterBlanks(at + 1), SyntaxStyle::Punctuation};
}

int commentDepthAfter(std::string_view line, int depth, const Vocabulary& vocabulary) {
  if (line.find('*') == std::string_view::npos) return depth;
  for (int at = 0; at < byteLength(line);) at = std::max(at + 1, quotedRun(line, at, depth, vocabulary).end);
  return depth;
}

}  // namespace

std::vector<StyledRun> Highlighter::runs(const TextBuffer& buffer, int line, const Vocabulary& vocabulary, int bytes) {
  if (commentDepths_.empty() || revision_ != buffer.revision() || vocabulary_ != &vocabulary) commentDepths_ = {0};
  revision_ = buffer.revision();
  vocabulary_ = &vocabulary;
  for (int known = static_cast<int>(commentDepths_.size()) - 1; known < line; ++known) {
    commentDepths_.push_back(commentDepthAfter(buffer.line(known), commentDepths_.back(), vocabulary));
  }
  const std::string_view text = buffer.line(line);
  int depth = commentDepths_[line];
  std::vector<StyledRun> found;
  for (int at = 0; at < std::min(bytes, byteLength(text)); at = found.back().end) {
    const StyledRun quoted = quotedRun(text, at, depth, vocabulary);
    found.push_back(quoted.end > at ? quoted : codeRun(text, at, vocabulary));
  }
  return found;
}

}  // namespace fragstep
