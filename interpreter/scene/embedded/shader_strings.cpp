#include "interpreter/scene/embedded/shader_strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <tuple>
#include <utility>

#include "core/support/error.h"
#include "core/support/typed_text.h"
#include "interpreter/scene/compile/code_sketch.h"
#include "interpreter/scene/embedded/builder_run.h"
#include "interpreter/scene/embedded/embedded_limits.h"
#include "interpreter/scene/embedded/string_evaluator.h"

namespace fragstep {
namespace embedded {
namespace {

struct FoundString {
  ShaderString shader;
  CodeSketch sketch;
  TextRange expression;
  std::size_t brace = 0;  // Of its last '{', in the file: what tells that another string holds this one.
  std::size_t scope = 0;

  bool isWrittenAround(std::size_t offset) const { return expression.begin <= offset && offset < expression.end; }
};

// The offsets of the unknown values in `code`, without those in comments.
std::vector<std::size_t> unknownOffsets(std::string_view code) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = pastComments(code, 0); at < code.size(); at = pastComments(code, at + 1)) {
    if (code[at] == kUnknownMark) offsets.push_back(at);
  }
  return offsets;
}

SourcePart::Flaw flawOf(const StringEvaluator::Unknown& unknown) {
  const std::string message = unknown.isAppend
                                  ? "only the running program knows what it adds to the shader here"
                                  : fmt::format("only the running program knows the value of '{}'", unknown.name);
  return {unknown.where, {.kind = ProblemKind::UnknownFill, .message = message, .parts = {unknown.name}}};
}

bool isBuiltFrom(const FoundString& whole, const FoundString& piece) {
  if (!whole.shader.hasEntry() || !whole.shader.part.offsetInCode(piece.brace)) return false;
  const bool isOriginal = piece.isWrittenAround(piece.brace);
  if (isOriginal != whole.isWrittenAround(piece.brace)) return isOriginal;
  return whole.shader.part.code().size() > piece.shader.part.code().size();
}

// As updateVS, VERT_SRC and x-shader/x-vertex do, but not invert or vertexColour.
bool namesVertexShader(std::string_view name) {
  std::string words = " ";
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto isLower = [&](std::size_t index) { return name[index] >= 'a' && name[index] <= 'z'; };
    const bool isUpper = name[at] >= 'A' && name[at] <= 'Z';
    if (!isLower(at) && (!isUpper || (at > 0 && isLower(at - 1)))) words += ' ';
    if (isUpper || isLower(at)) words += name[at];
  }
  words = lowerCase(words) + ' ';
  const auto hasAny = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return words.find(part) != std::string::npos; });
  };
  return hasAny({" vs ", " vsh", " vert ", " vertex"}) && !hasAny({" fs ", " ps ", " frag", " pixel", " colo"});
}

// A vertex shader for transform feedback sets no position, so only its name tells its stage.
void takeName(FoundString& one, std::string_view name, std::string_view type = {}) {
  one.shader.name = name;
  const bool isUntold = one.shader.isFragment && !one.shader.isVertex && !one.sketch.writesPixel() &&
                        one.sketch.functions.contains("main") && !one.sketch.hasAny({"@fragment", "float4", "half4"});
  if (isUntold && (namesVertexShader(name) || namesVertexShader(type))) {
    one.shader.isVertex = true;
    one.shader.isFragment = false;
  }
}

// "sky" for skyFragmentShader and for SKY_VS.
std::string stemOfShaderName(std::string_view name) {
  std::string stem = lowerCase(name.substr(0, name.find('#')));
  for (const std::string_view word :
       {"fragment", "vertex", "pixel", "frag", "vert", "shader", "source", "src", "fs", "vs", "ps", "_", "-"}) {
    for (std::size_t at = stem.find(word); at != std::string::npos; at = stem.find(word, at))
      stem.erase(at, word.size());
  }
  return stem;
}

class ShaderSearch {
 public:
  ShaderSearch(std::string_view text, ProgramLanguage language, const Fills& fills)
      : program_(text, language), evaluator_(program_, fills), builder_(evaluator_) {}

  std::vector<ShaderString> run() {
    for (const ScriptBlock& block : program_.blocks) {
      if (block.type.find("json") == std::string_view::npos && addRange(block.body))
        takeName(found_.back(), block.id.empty() ? "script" : block.id, block.type);
    }
    if (program_.isIn(ProgramLanguage::Cpp)) addBareShaders();
    for (std::size_t at = 0; at < program_.size();) at = searchFrom(at);
    std::ranges::sort(found_, {}, [](const FoundString& one) { return one.expression.begin; });
    markIngredients();
    nameAndPlace();
    findUses();
    for (FoundString& one : found_) one.shader.vertex = one.shader.isFragment ? vertexFor(one) : std::nullopt;
    std::vector<ShaderString> shaders;
    shaders.reserve(found_.size());
    for (FoundString& one : found_) shaders.push_back(std::move(one.shader));
    return shaders;
  }

 private:
  bool continuesExpression(std::size_t at) const {
    const ProgramToken& before = program_[at - 1];
    if (before.is("<<")) return !program_[at - 3].isAny({";", "{", "}"});
    if (before.isString()) return program_[at].isString() && !program_[at].startsLine;
    return before.isAny({"+", "..", "+=", "define"});
  }

  // Gives the token at which the search goes on.
  std::size_t searchFrom(std::size_t first) {
    if (!evaluator_.mayStartString(first) || continuesExpression(first)) return first + 1;
    std::size_t end = first;
    ProgramValue value = evaluator_.expression(end);
    if (value.isList() && program_[first].is("{")) value = textValue(evaluator_.asText(value), {});
    if (!value.isText()) return first + 1;
    if (const auto history = evaluator_.names().historyFrom(first); history && !history->appends.empty()) {
      if (ProgramValue built = evaluator_.valueOf(*history); built.isText()) value = std::move(built);
    }
    if (add(value.text, {program_[first].begin, program_[std::max(end, first + 1) - 1].end})) {
      const bool isUnfinished = !found_.back().sketch.balanced && evaluator_.names().lastAdditionTo(first);
      if ((isUnfinished || !found_.back().shader.part.flaws.empty()) && !followBuilder({first, end}))
        return std::max(end, first + 1);
      FoundString& one = found_.back();
      const auto [name, isOwn] = nameBefore(first);
      one.shader.name = name;
      if (isOwn) takeName(one, name);
      one.scope = evaluator_.names().scopeAt(first);
      // Half a function, as in replace('void main() {', ...), patches a shader that is elsewhere.
      one.shader.isIngredient = !one.sketch.balanced && program_[first - 1].is(",") && program_[first - 3].is("(") &&
                                program_[first - 4].is("replace");
      return std::max(end, first + 1);
    }
    // A list of strings may be a list of whole shaders.
    return program_[first].isString() ? std::max(end, first + 1) : first + 1;
  }

  // Replaces the last string by what the statements around it build, if that leaves less to ask for. Removes it, and
  // gives false, if it is only a step towards a string that was found before.
  bool followBuilder(Tokens expression) {
    std::optional<BuiltString> built = builder_.stringAt(expression);
    if (!built) return true;
    FoundString plain = std::move(found_.back());
    found_.pop_back();
    const ProgramValue& value = built->value;
    const auto isSame = [&](const FoundString& other) { return other.shader.part.code() == value.text.code(); };
    if (value.isText() && std::ranges::any_of(found_, isSame)) return false;
    if (value.isText() && add(value.text, plain.expression)) {
      found_.back().shader.arguments = std::move(built->arguments);
      if (!plain.sketch.balanced || found_.back().shader.part.flaws.size() < plain.shader.part.flaws.size())
        return true;
      found_.pop_back();
    } else if (built->isCause) {
      plain.shader.part.flaws = {flawOf({value.where, value.spelling})};
    }
    found_.push_back(std::move(plain));
    return true;
  }

  bool addRange(TextRange range) {
    SourcePart part;
    part.copy(program_.text, range.begin, range.end);
    return add(part, range);
  }

  // A tutorial's .cpp file may list whole shaders outside any string, each from its #version to the next.
  void addBareShaders() {
    std::vector<std::size_t> starts;
    bool followsCode = false;
    for (std::size_t at = 0; at < program_.size(); at = program_.after(at)) {
      if (program_[at].startsLine && program_[at].is("#") && program_[at + 1].is("version"))
        starts.push_back(program_[at].begin);
      followsCode = followsCode || (starts.empty() && program_[at].is(";"));
    }
    if (starts.size() == 1 && !followsCode) return;
    starts.push_back(program_.text.size());
    for (std::size_t index = 0; index + 1 < starts.size(); ++index) {
      if (addRange({starts[index], starts[index + 1]}))
        found_.back().shader.name = found_.back().shader.isVertex ? "vertex" : "fragment";
    }
  }

  bool add(const SourcePart& built, TextRange expression) {
    // A page or a message may quote a whole shader.
    if (built.code().find('{') == std::string::npos || trimmed(built.code()).starts_with('<')) return false;
    SourcePart part = evaluator_.withPlaceholdersFilled(built);
    const std::string& code = part.code();
    const std::size_t brace = code.rfind('{');
    if (brace == std::string::npos) return false;
    const std::size_t braceInFile = part.rangeInFile(brace, brace + 1).begin;
    const auto isSame = [&](const FoundString& other) {
      return other.brace == braceInFile && other.shader.part.code() == code;
    };
    if (std::ranges::any_of(found_, isSame)) return false;
    CodeSketch sketch(code);
    // A string may also quote a program, with that program's shaders.
    if (!sketch.isShaderCode() || (sketch.hasForeignQuotes && std::ranges::count(code, '`') > 1)) return false;
    if (found_.size() == limits::kEmbeddedShaders)
      throw InputError("",
                       fmt::format("the program holds more shaders than the limit of {}", limits::kEmbeddedShaders));
    for (const std::size_t at : unknownOffsets(code)) {
      const StringEvaluator::Unknown* unknown = evaluator_.unknownAt(part.rangeInFile(at, at + 1).begin);
      if (unknown == nullptr || part.flaws.size() == limits::kErrors) continue;
      part.flaws.push_back(flawOf(*unknown));
    }
    ShaderString shader{.part = std::move(part),
                        .isFragment = sketch.hasFragmentEntry(),
                        .isVertex = sketch.hasVertexEntry(),
                        .isOtherStage = sketch.hasOtherStage()};
    found_.push_back({std::move(shader), std::move(sketch), expression, braceInFile});
    return true;
  }

  struct NearbyName {
    std::string_view name;
    bool isOwn = true;  // Not that of the function around the string.
  };

  // The variable or the property that the statement sets, or else the function that the statement is in.
  NearbyName nameBefore(std::size_t first) const {
    constexpr std::size_t kFarthest = 2000;
    const auto isPlain = [](const ProgramToken& token) {
      return (token.isWord() || token.isString()) && !token.text.empty() && token.text.size() < 64 &&
             token.text.find_first_of(" ,\n#\\") == std::string_view::npos;
    };
    if (program_[first - 1].is("default")) return {"default"};
    if (program_[first - 2].is("define")) return {program_[first - 1].text};
    bool inStatement = true;
    bool inItem = true;  // Not yet past a comma, before which names belong to other arguments.
    for (std::size_t at = first, steps = 0; at-- > 0 && steps < kFarthest; ++steps) {
      const ProgramToken& token = program_[at];
      if (token.closes() && token.partner < at) at = token.partner;
      if (token.isAny({";", "}", "return"})) inStatement = false;
      if (token.is(",") || token.opens()) inItem = token.opens();
      const bool isKey = token.is(":") && program_[at - 2].isAny({"{", ","});
      if (inStatement && inItem && (token.is("=") || isKey)) {
        std::size_t name = program_[at - 1].is("]") ? program_[at - 1].partner - 1 : at - 1;
        if (program_[name - 1].is(":") && program_[name - 3].isAny({"const", "let", "var"})) name -= 2;
        if (isPlain(program_[name])) return {program_[name].text};
      }
      if (token.isAny({"function", "def"}) && program_[at + 1].isWord()) return {program_[at + 1].text, false};
      if (token.startsLine && token.isWord() && !program_[at - 1].opens() && !program_[at - 1].isAny({"=", ","}))
        inStatement = false;
    }
    return {"shader"};
  }

  void markIngredients() {
    for (FoundString& one : found_) {
      for (const FoundString& other : found_) {
        const bool isNoWorse = other.shader.part.flaws.size() <= one.shader.part.flaws.size() || !one.sketch.balanced;
        if (&other != &one && isNoWorse && isBuiltFrom(other, one)) one.shader.isIngredient = true;
      }
    }
    std::erase_if(found_, [](const FoundString& one) { return one.shader.isIngredient && !one.sketch.balanced; });
  }

  void nameAndPlace() {
    std::vector<std::size_t> lineEnds;
    for (std::size_t at = program_.text.find('\n'); at != std::string_view::npos; at = program_.text.find('\n', at + 1))
      lineEnds.push_back(at);
    const auto lineAt = [&](std::size_t offset) {
      return static_cast<int>(std::ranges::lower_bound(lineEnds, offset) - lineEnds.begin()) + 1;
    };
    std::map<std::string, int> uses;
    for (FoundString& one : found_) {
      ShaderString& shader = one.shader;
      if (const int count = ++uses[shader.name]; count > 1) shader.name += fmt::format("#{}", count);
      const std::size_t size = shader.part.code().size();
      shader.line = lineAt(one.expression.begin);
      shader.lastLine = std::max(shader.line, lineAt(shader.part.rangeInFile(size, size).end));
      const auto skipped = evaluator_.skippedMethods().find(shader.part.rangeInFile(0, 1).begin);
      if (skipped != evaluator_.skippedMethods().end()) shader.skippedMethod = program_[skipped->second].text;
    }
  }

  // Names that stand close together, as in createProgram(vs, fs), but not where they are defined.
  void findUses() {
    constexpr std::size_t kNear = 10;
    std::set<std::string_view> names;
    for (const FoundString& one : found_) names.insert(one.shader.name);
    std::size_t previous = program_.size();
    for (std::size_t at = 0; at < program_.size(); ++at) {
      if (program_[at].is(";")) previous = program_.size();
      if (!names.contains(program_[at].text) || program_[at + 1].isAny({"=", ":"})) continue;
      const bool isPair = previous < at && at - previous < kNear;
      if (isPair) usedTogether_.insert(std::minmax(program_[previous].text, program_[at].text));
      previous = isPair ? program_.size() : at;
    }
  }

  std::optional<std::size_t> vertexFor(const FoundString& fragment) const {
    // A GLSL string that holds both stages needs macros which only its program knows.
    if (fragment.shader.isVertex && fragment.sketch.has("gl_Position")) return std::nullopt;
    if (fragment.shader.isVertex) return static_cast<std::size_t>(&fragment - found_.data());
    const bool isHosted =
        !fragment.sketch.functions.contains("main") && fragment.sketch.has("vec4") && !fragment.sketch.has("fn");
    std::optional<std::size_t> best;
    std::tuple<bool, bool, bool, bool, bool, std::ptrdiff_t> bestScore;
    for (std::size_t index = 0; index < found_.size() && !isHosted; ++index) {
      const FoundString& vertex = found_[index];
      const auto agree = [&](std::string_view word) { return vertex.sketch.has(word) == fragment.sketch.has(word); };
      const auto isGiven = [&](const std::string& input) { return vertex.sketch.has(input); };
      if (!vertex.shader.isVertex || vertex.shader.isFragment || !vertex.sketch.balanced || !agree("fn") ||
          !agree("#version") || !std::ranges::all_of(fragment.sketch.inputs, isGiven)) {
        continue;
      }
      const std::string_view own = fragment.shader.name;
      const std::string_view other = vertex.shader.name;
      const auto distance =
          static_cast<std::ptrdiff_t>(fragment.expression.begin) - static_cast<std::ptrdiff_t>(vertex.expression.begin);
      const std::tuple score(!vertex.shader.isIngredient, vertex.scope == fragment.scope,
                             usedTogether_.contains(std::minmax(own, other)),
                             stemOfShaderName(own) == stemOfShaderName(other), distance > 0, -std::abs(distance));
      if (best && score <= bestScore) continue;
      best = index;
      bestScore = score;
    }
    return best;
  }

  ProgramText program_;
  StringEvaluator evaluator_;
  BuilderRun builder_;
  std::vector<FoundString> found_;
  std::set<std::pair<std::string_view, std::string_view>> usedTogether_;
};

}  // namespace
}  // namespace embedded

std::vector<ShaderString> findShaderStrings(std::string_view text, ProgramLanguage language,
                                            const std::map<std::string, std::string>& fills) {
  if (!CodeSketch::mayHoldShaderCode(text)) return {};
  return embedded::ShaderSearch(text, language, fills).run();
}

}  // namespace fragstep
