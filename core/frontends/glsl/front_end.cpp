#include "core/frontends/glsl/front_end.h"

#include <string>
#include <utility>

#include "core/frontends/glsl/compile.h"
#include "core/frontends/glsl/context/dialect.h"
#include "core/frontends/glsl/godot/words.h"

namespace fragstep::glsl {
namespace {

class DialectFrontEnd : public FrontEnd {
 public:
  DialectFrontEnd(LanguageTraits traits, const DialectRules& rules) : FrontEnd(std::move(traits)), rules_(rules) {}

  CompileResult compile(const CompileRequest& request) const override {
    CompileResult result = compileShader(request, rules_);
    result.module.language = traits().language;
    return result;
  }

  std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                            std::span<const ir::VariableId> visible,
                                            Diagnostics& diagnostics) const override {
    return compileWatch(module, text, visible, rules_, diagnostics);
  }

  void recordExpression(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                        SymbolRecorder& recorder) const override {
    recordWatch(module, text, visible, rules_, recorder);
  }

  std::string typeName(const ir::Type& type) const override { return check::Dialect{.rules = rules_}.nameOf(type); }

 private:
  const DialectRules& rules_;
};

class GlslFrontEnd final : public DialectFrontEnd {
 public:
  GlslFrontEnd()
      : DialectFrontEnd({.language = Language::Glsl,
                         .title = "GLSL",
                         .extensions = {".frag", ".glsl", ".fs", ".fsh", ".vert", ".vs", ".vsh"},
                         .vocabulary = &vocabulary(),
                         .stages = {ir::Stage::Vertex, ir::Stage::Fragment},
                         .detectsHost = true,
                         .runsOnGlDriver = true,
                         .recordsSymbols = true},
                        kGlslRules) {}

  int detect(const TextSample& sample) const override {
    const Survey& survey = sample.survey;
    const Survey::Function* main = survey.function("main");
    const bool hasEntry = main != nullptr
                              ? main->returnType == "void" && survey.lacksAny({"gl_FragCoord", "gl_FragColor"})
                              : survey.function("mainImage") != nullptr;
    return hasEntry ? evidence::kEntryPoint : evidence::kDefault;
  }

  std::string describe(const ir::Module& module) const override {
    return module.version.number == 0 ? FrontEnd::describe(module) : check::versionName(module.version);
  }
};

const Vocabulary& skslVocabulary() {
  static const Vocabulary kWords{
      .keywords = "do highp in inline inout layout lowp mediump noinline out uniform",
      .types = "void shader colorFilter blender",
      .sizedTypes = "bool int uint short ushort float half vec ivec uvec bvec mat",
      .builtIns = "eval lessThan lessThanEqual greaterThan greaterThanEqual not matrixCompMult printf assert",
      .extensions = {".sksl", ".agsl"}};
  return kWords;
}

class SkslFrontEnd final : public DialectFrontEnd {
 public:
  SkslFrontEnd()
      : DialectFrontEnd({.language = Language::Sksl,
                         .title = "SkSL",
                         .aliases = {"agsl"},
                         .extensions = {".sksl", ".agsl", ".rts", ".rtcf", ".rtb"},
                         .vocabulary = &skslVocabulary(),
                         .ownHost = "skia",
                         .childEffects = true,
                         .recordsSymbols = true},
                        kSkslRules) {}

  int detect(const TextSample& sample) const override {
    const Survey::Function* main = sample.survey.function("main");
    if (main != nullptr && main->parameters > 0 &&
        (main->returnType == "half4" || main->returnType == "float4" || main->returnType == "vec4")) {
      return evidence::kEntryPoint;
    }
    if (sample.named == Language::Sksl) return evidence::kExtension;
    return !sample.named && sample.survey.lacks("half4") ? evidence::kTypicalWord : evidence::kNone;
  }
};

class GodotFrontEnd final : public DialectFrontEnd {
 public:
  GodotFrontEnd()
      : DialectFrontEnd({.language = Language::Godot,
                         .title = "Godot shader",
                         .aliases = {"godot"},
                         .extensions = {".gdshader", ".gdshaderinc"},
                         .vocabulary = &check::godot::vocabulary(),
                         .stages = {ir::Stage::Vertex, ir::Stage::Fragment},
                         .ownHost = "godot",
                         .declaresDraw = true,
                         .recordsSymbols = true},
                        kGodotRules) {}

  int detect(const TextSample& sample) const override {
    if (sample.named == Language::Godot) return evidence::kOwnExtension;
    return check::godot::declaresShaderType(sample.text) ? evidence::kOwnSyntax : evidence::kNone;
  }
};

}  // namespace

std::unique_ptr<const FrontEnd> makeGlslFrontEnd() { return std::make_unique<GlslFrontEnd>(); }
std::unique_ptr<const FrontEnd> makeSkslFrontEnd() { return std::make_unique<SkslFrontEnd>(); }
std::unique_ptr<const FrontEnd> makeGodotFrontEnd() { return std::make_unique<GodotFrontEnd>(); }

const Vocabulary& vocabulary() {
  static const Vocabulary kWords{
      .keywords =
          "attribute buffer centroid do flat highp in inout invariant layout lowp mediump noperspective out "
          "precise precision smooth uniform varying",
      .types = "void bool int uint float double",
      .sizedTypes = "vec ivec uvec bvec dvec mat dmat",
      .builtIns =
          "lessThan lessThanEqual greaterThan greaterThanEqual not matrixCompMult floatBitsToInt "
          "floatBitsToUint intBitsToFloat uintBitsToFloat dFdxFine dFdyFine fwidthFine iResolution iTime "
          "iTimeDelta iFrame iFrameRate iMouse iDate iChannel0 iChannel1 iChannel2 iChannel3 "
          "iChannelResolution iChannelTime printf assert"};
  return kWords;
}

std::optional<ir::Expr> compileWatchOfImported(ir::Module& module, std::string_view text,
                                               std::span<const ir::VariableId> visible, Diagnostics& diagnostics) {
  return compileWatch(module, text, visible, kImportedWatchRules, diagnostics);
}

void recordWatchOfImported(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                           SymbolRecorder& recorder) {
  recordWatch(module, text, visible, kImportedWatchRules, recorder);
}

}  // namespace fragstep::glsl
