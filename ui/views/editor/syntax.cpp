#include "ui/views/editor/syntax.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_map>

#include "core/intrinsics/intrinsic.h"
#include "core/source/characters.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

constexpr std::string_view kSharedKeywords =
    "break case const continue default discard else false for if return struct switch true while";

struct DialectWords {
  std::string_view keywords;
  std::string_view types;
  std::string_view sizedTypes;  // Also with 2, 3x4 and so on after them.
  std::string_view builtins;
};

constexpr std::array kDialectWords{
    DialectWords{"attribute buffer centroid do flat highp in inout invariant layout lowp mediump noperspective out "
                 "precise precision smooth uniform varying",
                 "void bool int uint float double", "vec ivec uvec bvec dvec mat dmat",
                 "lessThan lessThanEqual greaterThan greaterThanEqual not matrixCompMult floatBitsToInt "
                 "floatBitsToUint intBitsToFloat uintBitsToFloat dFdxFine dFdyFine fwidthFine iResolution iTime "
                 "iTimeDelta iFrame iFrameRate iMouse iDate iChannel0 iChannel1 iChannel2 iChannel3 "
                 "iChannelResolution iChannelTime printf assert"},
    DialectWords{"do highp in inline inout layout lowp mediump noinline out uniform", "void shader colorFilter blender",
                 "bool int uint short ushort float half vec ivec uvec bvec mat",
                 "eval lessThan lessThanEqual greaterThan greaterThanEqual not matrixCompMult printf assert"},
    DialectWords{"cbuffer column_major do enum extension import in inline inout interface let linear namespace "
                 "nointerpolation out packoffset precise register row_major static typedef uniform var",
                 "void vector matrix ConstantBuffer ParameterBlock StructuredBuffer",
                 "bool int uint float half double min16float",
                 "asfloat asint asuint atan2 clip ddx ddy frac lerp mad mul rcp rsqrt sincos Load Sample SampleLevel"},
    DialectWords{"alias const_assert continuing diagnostic enable fn let loop override private requires storage "
                 "uniform var",
                 "array bool f16 f32 i32 u32 ptr", "vec mat", "atan2 dpdx dpdy faceForward inverseSqrt select"},
};

using WordStyles = std::unordered_map<std::string, SyntaxStyle>;

void addWords(WordStyles& styles, std::string_view words, SyntaxStyle style, std::string_view suffix = {}) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    styles[std::string(word).append(suffix)] = style;
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
}

WordStyles makeWordStyles(SyntaxDialect dialect) {
  const DialectWords& words = kDialectWords[static_cast<std::size_t>(dialect)];
  WordStyles styles;
  for (const IntrinsicInfo& intrinsic : kIntrinsics) addWords(styles, intrinsic.spelling, SyntaxStyle::Builtin);
  addWords(styles, words.builtins, SyntaxStyle::Builtin);
  addWords(styles, kSharedKeywords, SyntaxStyle::Keyword);
  addWords(styles, words.keywords, SyntaxStyle::Keyword);
  addWords(styles, words.types, SyntaxStyle::Type);
  for (const std::string size : {"", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"}) {
    addWords(styles, words.sizedTypes, SyntaxStyle::Type, size);
    if (dialect != SyntaxDialect::Wgsl) continue;
    for (const char scalar : {'f', 'h', 'i', 'u'}) addWords(styles, words.sizedTypes, SyntaxStyle::Type, size + scalar);
  }
  styles.erase("vec");
  styles.erase("mat");
  return styles;
}

SyntaxStyle styleOfWord(std::string_view word, bool called, SyntaxDialect dialect) {
  static const std::array kStyles{makeWordStyles(SyntaxDialect::Glsl), makeWordStyles(SyntaxDialect::Sksl),
                                  makeWordStyles(SyntaxDialect::Hlsl), makeWordStyles(SyntaxDialect::Wgsl)};
  const WordStyles& styles = kStyles[static_cast<std::size_t>(dialect)];
  if (const auto known = styles.find(std::string(word)); known != styles.end()) {
    // `step` and `distance` make good names for variables too; a host's uniforms are `iTime` and the like.
    const bool uniform = word.size() > 1 && word[0] == 'i' && word[1] >= 'A' && word[1] <= 'Z';
    if (known->second != SyntaxStyle::Builtin || called || uniform) return known->second;
  }
  const auto startsWithAny = [&](std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
  };
  if (startsWithAny({"gl_", "sk_", "SV_"}) || (called && startsWithAny({"texture", "texel"}))) {
    return SyntaxStyle::Builtin;
  }
  if (startsWithAny({"sampler1D", "sampler2D", "sampler3D", "samplerCube", "isampler", "usampler", "Texture2D",
                     "Texture3D", "TextureCube", "SamplerState", "Sampler2D"}) ||
      (dialect == SyntaxDialect::Wgsl && startsWithAny({"texture_", "sampler"}))) {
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

// The comment or string at `at`, or an empty run. `depth` counts open block comments, which nest only in WGSL.
StyledRun quotedRun(std::string_view line, int at, int& depth, SyntaxDialect dialect) {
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
    const bool opens = pairAt(end, '/', '*') && (depth == 0 || dialect == SyntaxDialect::Wgsl);
    const bool closes = pairAt(end, '*', '/');
    depth += opens ? 1 : closes ? -1 : 0;
    end += opens || closes ? 2 : 1;
  }
  return {at, end, SyntaxStyle::Comment};
}

StyledRun codeRun(std::string_view line, int at, SyntaxDialect dialect) {
  const auto afterBlanks = [&](int from) { return from + indentLength(line.substr(from)); };
  if (digitAt(line, at) || (line[at] == '.' && digitAt(line, at + 1))) {
    return {at, endOfNumber(line, at), SyntaxStyle::Number};
  }
  if (isWordByte(line[at])) {
    const int end = endOfWord(line, at);
    return {at, end, styleOfWord(line.substr(at, end - at), line.substr(afterBlanks(end)).starts_with('('), dialect)};
  }
  if ((line[at] == '#' && at == indentLength(line)) || (line[at] == '@' && dialect == SyntaxDialect::Wgsl)) {
    return {at, endOfWord(line, afterBlanks(at + 1)), SyntaxStyle::Preprocessor};
  }
  return {at, afterBlanks(at + 1), SyntaxStyle::Punctuation};
}

int commentDepthAfter(std::string_view line, int depth, SyntaxDialect dialect) {
  if (line.find('*') == std::string_view::npos) return depth;
  for (int at = 0; at < byteLength(line);) at = std::max(at + 1, quotedRun(line, at, depth, dialect).end);
  return depth;
}

}  // namespace

SyntaxDialect dialectOfFile(std::string_view name, SyntaxDialect otherwise) {
  const std::string extension = extensionOf(name);
  if (extension == ".hlsl" || extension == ".hlsli" || extension == ".slang") return SyntaxDialect::Hlsl;
  if (extension == ".sksl" || extension == ".agsl") return SyntaxDialect::Sksl;
  return extension == ".wgsl" ? SyntaxDialect::Wgsl : otherwise;
}

std::vector<StyledRun> Highlighter::runs(const TextBuffer& buffer, int line, SyntaxDialect dialect, int bytes) {
  if (commentDepths_.empty() || revision_ != buffer.revision() || dialect_ != dialect) commentDepths_ = {0};
  revision_ = buffer.revision();
  dialect_ = dialect;
  for (int known = static_cast<int>(commentDepths_.size()) - 1; known < line; ++known) {
    commentDepths_.push_back(commentDepthAfter(buffer.line(known), commentDepths_.back(), dialect));
  }
  const std::string_view text = buffer.line(line);
  int depth = commentDepths_[line];
  std::vector<StyledRun> found;
  for (int at = 0; at < std::min(bytes, byteLength(text)); at = found.back().end) {
    const StyledRun quoted = quotedRun(text, at, depth, dialect);
    found.push_back(quoted.end > at ? quoted : codeRun(text, at, dialect));
  }
  return found;
}

}  // namespace fragstep
