#include "ui/gl/driver_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "core/frontends/common/preprocessor.h"
#include "core/frontends/front_ends.h"
#include "interpreter/scene/hosts/host.h"
#include "ui/gl/driver_interface.h"
#include "ui/gl/gl_runner.h"
#include "ui/gl/plain_globals.h"

namespace fragstep {
namespace {

constexpr std::string_view kDriverPrelude = R"(#define fragstep_shadow(s, p) vec4(vec3(texture(s, p)), 1.0)
#define fragstep_shadowProj(s, p) vec4(vec3(textureProj(s, p)), 1.0)
#define fragstep_shadowLod(s, p, l) vec4(vec3(textureLod(s, p, l)), 1.0)
#define fragstep_shadowProjLod(s, p, l) vec4(vec3(textureProjLod(s, p, l)), 1.0)
#define ftransform() (fragstep_gl_ModelViewProjectionMatrix * fragstep_gl_Vertex)
#define fragstep_fillers(T1, T2, T3, T4) T4 fragstep_filled(T1 v) { return T4(v, 0, 0, 1); } \
  T4 fragstep_filled(T2 v) { return T4(v, 0, 1); } T4 fragstep_filled(T3 v) { return T4(v, 1); } \
  T4 fragstep_filled(T4 v) { return v; }
fragstep_fillers(float, vec2, vec3, vec4)
fragstep_fillers(int, ivec2, ivec3, ivec4)
fragstep_fillers(uint, uvec2, uvec3, uvec4))";

bool mentions(std::span<const Token> tokens, std::string_view word) {
  return std::ranges::find(tokens, word, &Token::text) != tokens.end();
}

class DriverSourceWriter {
 public:
  DriverSourceWriter(const CompiledPass& pass, ir::Stage stage, const DriverNames& names)
      : pass_(pass), stage_(pass.stage(stage)), module_(*stage_.module), names_(names) {
    for (const ir::Variable& variable : module_.variables) {
      if (variable.storage == ir::Storage::Uniform || !variable.span.valid()) continue;
      declarations_.emplace(Place{variable.span.file, variable.span.begin, variable.name}, &variable);
    }
  }

  DriverSource write(bool ownOutput, int glslVersion) {
    std::vector<FileId> files;
    files.reserve(stage_.request.files.size());
    for (const SourceFile& file : stage_.request.files) files.push_back(sources_.add(file));
    Diagnostics diagnostics;
    const Preprocessed shader = preprocess(sources_, files, stage_.request.preprocessor, {}, diagnostics);
    if (diagnostics.hasErrors()) throw GlUnavailable("the shader's includes have changed since it was compiled");
    chooseInterface(shader.tokens, ownOutput);

    addLines(fmt::format("#version {} core", glslVersion));
    for (const std::string& extension : shader.extensions) addLines(fmt::format("#extension {} : enable", extension));
    addLines(kDriverPrelude);
    addLines(fmt::format("uniform vec2 {};", kSizeUniform));
    for (const std::string& declaration : interface_.declarations) addLines(declaration);
    declareReplacedBuiltIns(mentions(shader.tokens, "pixel_center_integer"));
    if (countsRowsDownwards(shader.tokens)) {
      for (const char* name : {"dFdy", "dFdyFine", "dFdyCoarse"})
        addLines(fmt::format("#define {0}(v) (-{0}(v))", name));
    }
    writeTokens(withPlainGlobals(shader.tokens, names_));
    writeMain();
    return std::move(source_);
  }

 private:
  using Place = std::tuple<FileId, std::uint32_t, std::string_view>;

  struct Varying {
    std::string value;
    bool standsAlone = true;  // The varying's value uses no name that the shader declares.
  };

  void addLines(std::string_view text) {
    source_.text += fmt::format("{}\n", text);
    source_.lines.resize(source_.lines.size() + 1 + static_cast<std::size_t>(std::ranges::count(text, '\n')));
  }

  void chooseInterface(std::span<const Token> tokens, bool ownOutput) {
    if (module_.stage == ir::Stage::Vertex) {
      interface_ = vertexInterfaceOf(pass_, names_);
      return;
    }
    source_.marksDiscards = ownOutput && (mentions(tokens, "discard") || mentions(tokens, "demote"));
    const auto picture = source_.marksDiscards ? FragmentOutputs::PictureWithDiscards : FragmentOutputs::Picture;
    interface_ = fragmentInterfaceOf(pass_, names_, ownOutput ? picture : FragmentOutputs::Targets);
  }

  // Row 0 of a Frame is y = 0 either way, but the layout leaves the window's own y, which dFdy follows, running up.
  bool countsRowsDownwards(std::span<const Token> tokens) const {
    const auto layout = std::ranges::find(tokens, "origin_upper_left", &Token::text);
    return layout != tokens.end() && !sources_.file(layout->span.file).hidden;
  }

  void declareReplacedBuiltIns(bool integerCentres) {
    addLines(fmt::format("#define {} (gl_FragCoord{})", names_.spellPath("gl_FragCoord"),
                         integerCentres ? " - vec4(0.5, 0.5, 0.0, 0.0)" : ""));
    for (const ir::Variable& variable : module_.variables) {
      if (!DriverNames::isReplaced(variable.name) || variable.name == "gl_FragCoord") continue;
      const std::string declaration = fmt::format("{} {}", variable.type.name(), names_.spellPath(variable.name));
      addLines(variable.storage == ir::Storage::Uniform ? fmt::format("uniform {};", declaration)
                                                        : fmt::format("{} = {};", declaration, firstValueOf(variable)));
    }
  }

  Varying varyingOf(const std::string& expression) {
    const FileId file = sources_.add({.name = "<input>", .text = expression, .hidden = true});
    Diagnostics ignored;  // The checker has already reported on this text.
    const Preprocessed text = preprocessExpression(sources_, file, {}, ignored);
    Varying varying;
    for (std::size_t at = 0; at + 1 < text.tokens.size(); ++at) {
      const std::string_view word = text.tokens[at].text;
      const bool member = at > 0 && text.tokens[at - 1].text == ".";
      if (word == "uv" && !member) {
        varying.value += fmt::format("(gl_FragCoord.xy / {})", kSizeUniform);
        continue;
      }
      if (!member && word != kSizeUniform && (names_.isVariable(word) || names_.isFunction(word)))
        varying.standsAlone = false;
      varying.value += names_.spell(word, text.tokens[at + 1].text == "(") + " ";
    }
    return varying;
  }

  // Where possible a varying is set before `main` starts, because other globals' initialisers may read it.
  std::string firstValueOf(const ir::Variable& variable) {
    const auto fed = interface_.inputs.find(variable.name);
    if (!ir::belongsToAFunction(variable.storage) && fed != interface_.inputs.end() && variable.type.isNumeric()) {
      return fmt::format("{}({})", variable.type.name(), fmt::join(fed->second, ", "));
    }
    const auto input = stage_.inputs.find(variable.name);
    if (variable.storage == ir::Storage::Input && input != stage_.inputs.end() && variable.type.isNumeric()) {
      const Varying varying = varyingOf(input->second);
      if (varying.standsAlone) return varying.value;
    }
    const bool legacyMatrix = variable.builtIn && variable.name.find("Matrix") != std::string::npos;
    return names_.constantOf(variable.type, legacyMatrix ? 1 : 0);
  }

  // The variable that this token declares, if any. All of a macro's tokens share a span, hence the other tests.
  const ir::Variable* declaredBy(std::span<const Token> tokens, std::size_t at) {
    const Token& token = tokens[at];
    if (token.kind != TokenKind::Word || at == 0) return nullptr;
    const Token& before = tokens[at - 1];
    const bool afterType = before.kind == TokenKind::Word && before.text != "return" && before.text != "else";
    if (!afterType && before.text != "," && before.text != "]" && before.text != "}") return nullptr;
    const auto found = declarations_.find({token.span.file, token.span.begin, token.text});
    if (found == declarations_.end()) return nullptr;
    const ir::Variable* variable = found->second;
    declarations_.erase(found);
    return variable;
  }

  void writeTokens(std::span<const Token> tokens) {
    std::string line;
    Span lineStart;
    std::string atBodyStart;                  // Clears the out parameters of the function that is about to begin.
    const ir::Variable* declaring = nullptr;  // The variable whose declarator is being copied.
    int brackets = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const std::string_view text = tokens[at].text;
      brackets += (text == "[" ? 1 : 0) - (text == "]" ? 1 : 0);
      if (declaring != nullptr && brackets == 0 && text != "]") {
        const std::string value = text == "," || text == ";" ? firstValueOf(*declaring) : "";
        if (!value.empty()) line += fmt::format("= {} ", value);
        declaring = nullptr;
      }
      const bool called = at + 1 < tokens.size() && tokens[at + 1].text == "(";
      const std::string spelling = tokens[at].kind == TokenKind::Word ? names_.spell(text, called) : std::string(text);
      if (const ir::Variable* variable = declaredBy(tokens, at)) {
        if (variable->storage != ir::Storage::Parameter) {
          declaring = variable;
        } else if (variable->direction == ir::Direction::Out && variable->type.isNumeric()) {
          atBodyStart += fmt::format("{} = {}; ", spelling, names_.constantOf(variable->type, 0));
        }
      }

      if (line.empty()) lineStart = tokens[at].span;
      line += spelling + " ";
      if (text == "{") line += atBodyStart;
      if (text != ";" && text != "{" && text != "}") continue;
      atBodyStart.clear();
      addLines(std::exchange(line, {}));
      source_.lines.back() = lineStart;
    }
  }

  void writeMain() {
    addLines("void main() {");
    for (const auto& [path, expression] : stage_.inputs) {
      addLines(fmt::format("{} = {};", names_.spellPath(path), varyingOf(expression).value));
    }
    for (const ir::Input& input : module_.inputs) {
      const ir::Variable& variable = module_.variables[input.variable];
      const auto fed = interface_.inputs.find(variable.name);
      if (fed == interface_.inputs.end() || variable.type.isNumeric()) continue;
      const auto scalars = names_.scalarsOf(variable.type, names_.spellPath(variable.name));
      for (std::size_t slot = 0; slot < scalars.size(); ++slot) {
        addLines(fmt::format("{} = {};", scalars[slot].path, fed->second[slot]));
      }
    }
    if (module_.entry != ir::kNone) addLines(names_.spell(stage_.request.entryOrMain(), true) + "();");
    for (const std::string& store : interface_.stores) addLines(store);
    addLines("}");
  }

  const CompiledPass& pass_;
  const CompiledStage& stage_;
  const ir::Module& module_;
  const DriverNames& names_;
  SourceSet sources_;  // Filled in the compile's order, so that spans agree with the module's.
  std::multimap<Place, const ir::Variable*> declarations_;
  DriverInterface interface_;
  DriverSource source_;
};

}  // namespace

DriverSource driverSourceOf(const CompiledPass& pass, ir::Stage stage, const DriverNames& names, bool ownOutput,
                            int glslVersion) {
  if (!pass.ok()) throw GlUnavailable("the shader has errors");
  const LanguageTraits& traits = traitsOf(pass.stage(stage).module->language);
  if (traits.machineLevel) {
    throw GlUnavailable(fmt::format("the OpenGL runner takes GLSL source, and this is a {} module", traits.title));
  }
  if (!traits.runsOnGlDriver) throw GlUnavailable(fmt::format("an OpenGL driver cannot run {}", traits.title));
  if (pass.stage(stage).request.files.empty())
    throw GlUnavailable("the OpenGL runner takes GLSL source, and this module has none");
  return DriverSourceWriter(pass, stage, names).write(ownOutput, glslVersion);
}

}  // namespace fragstep
