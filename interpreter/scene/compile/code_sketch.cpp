#include "interpreter/scene/compile/code_sketch.h"

#include <algorithm>
#include <array>
#include <deque>

#include "core/frontends/common/lexer.h"
#include "core/support/typed_text.h"

namespace fragstep {
namespace {

bool hasPixelSemantic(const CodeSketch& sketch) {
  return sketch.hasAny({"):sv_target", "):sv_target0", "):color", "):color0", ":sv_target", ":sv_target0"});
}

constexpr auto kShaderWords = std::to_array<std::string_view>(
    {"vec2",        "vec3",         "vec4",      "ivec2",    "uvec4",    "vec2f",      "vec3f",
     "vec4f",       "float2",       "float3",    "float4",   "half4",    "mat4",       "gl_FragColor",
     "gl_Position", "gl_PointSize", "precision", "#version", "@compute", "numthreads", "shader_type"});

}  // namespace

CodeSketch::CodeSketch(std::string_view code) {
  std::deque<std::string> spellings;
  Lexer lexer(code, kNoFile, spellings);
  Lexeme last;
  Lexeme beforeLast;
  int braces = 0;
  int brackets = 0;
  int quotes = 0;
  std::string_view declared;  // A function whose body may follow.
  bool inInput = false;
  for (Lexeme lexeme = lexer.next(); !lexeme.isEnd(); lexeme = lexer.next()) {
    const bool isGlobal = braces == 0 && brackets == 0;
    if (lexeme.kind == TokenKind::Word) {
      if (!words.contains(lexeme.text)) words.emplace(lexeme.text);
      if (last.is("@") || last.is("#")) words.insert(std::string(last.text).append(lexeme.text));
      // HLSL's semantics ignore case.
      if (last.is(":")) words.insert((beforeLast.is(")") ? "):" : ":") + lowerCase(lexeme.text));
      inInput = inInput || (isGlobal && (lexeme.is("in") || lexeme.is("varying")));
    }
    if (lexeme.kind == TokenKind::String) strings.emplace(lexeme.text.substr(1, lexeme.text.size() - 2));
    if (inInput && isGlobal && last.kind == TokenKind::Word && (lexeme.is(";") || lexeme.is(",") || lexeme.is("[")))
      inputs.emplace(last.text);
    if (lexeme.is("(") && isGlobal && last.kind == TokenKind::Word && beforeLast.kind == TokenKind::Word)
      declared = last.text;
    if (lexeme.is("{") && !declared.empty()) functions.emplace(declared);
    if (lexeme.is(";") || lexeme.is("{")) {
      declared = {};
      inInput = false;
    }
    braces += lexeme.is("{") ? 1 : lexeme.is("}") ? -1 : 0;
    brackets += lexeme.is("(") ? 1 : lexeme.is(")") ? -1 : 0;
    if (lexeme.is("`") || lexeme.is("'") || lexeme.text == R"("")") ++quotes;
    beforeLast = last;
    last = lexeme;
  }
  balanced = braces == 0 && brackets == 0;
  hasForeignQuotes = quotes > 1;
}

bool CodeSketch::hasAny(std::initializer_list<std::string_view> wanted) const {
  return std::ranges::any_of(wanted, [this](std::string_view word) { return has(word); });
}

bool CodeSketch::mayHoldShaderCode(std::string_view text) {
  return std::ranges::any_of(kShaderWords,
                             [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool CodeSketch::isShaderCode() const {
  return !functions.empty() && std::ranges::any_of(kShaderWords, [this](std::string_view word) { return has(word); });
}

bool CodeSketch::writesPixel() const { return hasAny({"gl_FragColor", "gl_FragData", "gl_FragCoord", "discard"}); }

bool CodeSketch::hasOtherStage() const {
  return hasAny({"@compute", "local_size_x", "local_size_x_id", "gl_GlobalInvocationID", "numthreads", "EmitVertex",
                 "maxvertexcount", "gl_TessCoord", "gl_TessLevelOuter", "gl_InvocationID", "outputcontrolpoints",
                 ":sv_domainlocation", "gl_LaunchIDEXT", "rayPayloadInEXT", "callableDataInEXT", "hitAttributeEXT",
                 "SetMeshOutputsEXT", "gl_PrimitiveCountNV", "gl_TaskCountNV"});
}

bool CodeSketch::hasVertexEntry() const {
  if (has("@vertex")) return true;
  if (hasOtherStage() && !hasPixelSemantic(*this)) return false;
  if (hasAny({":position", ":position0", ":sv_vertexid", "):position"})) return true;
  if (hasAny({":sv_position", "):sv_position"})) return !hasPixelSemantic(*this);
  if (!functions.contains("main")) return functions.contains("position") && has("mat4");  // LÖVE's.
  return hasAny({"gl_Position", "attribute", "gl_VertexID", "gl_InstanceID", "gl_PointSize"});
}

bool CodeSketch::hasFragmentEntry() const {
  const auto defines = [this](std::string_view name) { return functions.contains(name); };
  if (has("@fragment") || hasPixelSemantic(*this) || defines("mainImage") || defines("effect") || defines("transition"))
    return true;
  if (has("shader_type") || (defines("position") && !defines("main"))) return true;
  return defines("main") && (writesPixel() || (!hasVertexEntry() && !hasOtherStage()));
}

}  // namespace fragstep
