#include "core/frontends/front_ends.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/frontends/glsl/front_end.h"
#include "core/frontends/hlsl/front_end.h"
#include "core/frontends/hlsl/recognition.h"
#include "core/frontends/spirv/compilers/compiler.h"
#include "core/frontends/spirv/compilers/external_compile.h"
#include "core/frontends/spirv/front_end.h"
#include "core/frontends/spirv/import.h"
#include "core/frontends/wgsl/front_end.h"
#include "core/ir/build.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

LanguageTraits slangTraits() {
  return {.language = Language::Slang, .title = "Slang", .extensions = {".slang"}, .vocabulary = &hlsl::vocabulary()};
}

int detectSlang(const TextSample& sample) {
  return sample.named == Language::Slang ? evidence::kOwnExtension : evidence::kNone;
}

// A row for each Language. Where two front ends detect a text with the same score, the later row wins.
auto makeFrontEnds() {
  // SPIR-V has no syntax of its own for watch expressions, and borrows GLSL's.
  const spirv::WatchSyntax watches{glsl::compileWatchOfImported, glsl::recordWatchOfImported, &glsl::vocabulary()};
  return std::to_array<std::unique_ptr<const FrontEnd>>({
      glsl::makeGlslFrontEnd(),
      glsl::makeSkslFrontEnd(),
      spirv::makeSpirvFrontEnd(watches),
      hlsl::makeFrontEnd(),
      spirv::makeOutsideFrontEnd(slangTraits(), detectSlang, watches),
      wgsl::makeFrontEnd(),
      glsl::makeGodotFrontEnd(),
  });
}

template <class Predicate>
std::optional<Language> firstLanguageWhere(const Predicate& fits) {
  for (const auto& frontEnd : frontEnds()) {
    if (fits(frontEnd->traits())) return frontEnd->traits().language;
  }
  return std::nullopt;
}

bool involvesMatrix(const ir::Expr& expr) {
  return expr.type.isMatrix() || std::ranges::any_of(expr.operands, involvesMatrix);
}

// Scripts and scenes from when HLSL went through SPIR-V wrote their expressions in GLSL. The two languages disagree on
// matrices, so with those only HLSL's own reading counts.
std::optional<ir::Expr> compileAsGlsl(ir::Module& module, std::string_view text,
                                      std::span<const ir::VariableId> visible) {
  // GLSL knows no members, namespaces or static locals, and would take a global of the same name.
  const auto mayHideAGlobal = [&](ir::VariableId id) {
    const std::string& name = module.variables[id].name;
    const std::size_t colon = name.rfind(':');
    return name == "this" ||
           (colon != std::string::npos && text.find(name.substr(colon + 1)) != std::string_view::npos);
  };
  if (std::ranges::any_of(visible, mayHideAGlobal)) return std::nullopt;
  Diagnostics ignored;
  std::optional<ir::Expr> expr = glsl::compileWatchOfImported(module, text, visible, ignored);
  return expr && !involvesMatrix(*expr) ? std::move(expr) : std::nullopt;
}

bool isListed(const std::vector<std::string_view>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
}

std::optional<CompileResult> reportFlaws(const CompileRequest& request) {
  const auto isFlawed = [](const SourceFile& file) { return file.part && !file.part->flaws.empty(); };
  if (std::ranges::none_of(request.files, isFlawed)) return std::nullopt;
  CompileResult result;
  result.module.stage = request.stage;
  for (const SourceFile& file : request.files) {
    const FileId id = result.module.sources.add(file);
    if (!isFlawed(file)) continue;
    for (const auto& [where, problem] : file.part->flaws) {
      result.diagnostics.add(
          where ? Span{id, static_cast<std::uint32_t>(where->begin), static_cast<std::uint32_t>(where->end)} : Span{},
          problem);
    }
  }
  return result;
}

}  // namespace

std::span<const std::unique_ptr<const FrontEnd>> frontEnds() {
  static const auto kFrontEnds = makeFrontEnds();
  static_assert(std::tuple_size_v<decltype(kFrontEnds)> == kLanguageNames.size());
  return kFrontEnds;
}

const FrontEnd& frontEndOf(Language language) {
  return **std::ranges::find(frontEnds(), language, [](const auto& frontEnd) { return frontEnd->traits().language; });
}

const LanguageTraits& traitsOf(Language language) { return frontEndOf(language).traits(); }

std::optional<Language> languageNamed(std::string_view lowerCaseName) {
  return firstLanguageWhere([&](const LanguageTraits& traits) {
    return nameOf(traits.language) == lowerCaseName || isListed(traits.aliases, lowerCaseName);
  });
}

std::optional<Language> languageOfExtension(std::string_view fileName) {
  const std::string extension = extensionOf(fileName);
  return firstLanguageWhere([&](const LanguageTraits& traits) { return isListed(traits.extensions, extension); });
}

std::optional<Language> languageOfHost(std::string_view hostName) {
  return firstLanguageWhere(
      [&](const LanguageTraits& traits) { return !traits.ownHost.empty() && traits.ownHost == hostName; });
}

std::optional<Language> languageOfSignature(std::string_view start) {
  return firstLanguageWhere(
      [&](const LanguageTraits& traits) { return isListed(traits.signatures, start.substr(0, kSignatureBytes)); });
}

Language detectLanguage(const SourceFile& file, const Survey& survey) {
  const TextSample sample{file.code(), survey, languageOfExtension(file.name)};
  Language best = kDefaultLanguage;
  int bestScore = evidence::kNone;
  for (const auto& frontEnd : frontEnds()) {
    const int score = frontEnd->detect(sample);
    if (score < bestScore) continue;
    best = frontEnd->traits().language;
    bestScore = score;
  }
  return best;
}

const Vocabulary& vocabularyOf(std::string_view fileName, Language language) {
  const std::string extension = extensionOf(fileName);
  const std::optional<Language> named = firstLanguageWhere(
      [&](const LanguageTraits& traits) { return isListed(traits.vocabulary->extensions, extension); });
  return *traitsOf(named.value_or(language)).vocabulary;
}

CompileResult compile(const CompileRequest& request) {
  // An editor's questions have answers even in code that has gaps.
  if (std::optional<CompileResult> flawed = request.preprocessor.recorder ? std::nullopt : reportFlaws(request))
    return std::move(*flawed);
  const FrontEnd& frontEnd = frontEndOf(request.language);
  const LanguageTraits& traits = frontEnd.traits();
  if (request.throughSpirv && traits.hasOutsideCompiler) return compileExternally(request.language, request);
  CompileResult result;
  if (std::ranges::count(traits.stages, request.stage) == 0) {
    result.diagnostics.error({}, "this stage is not supported in " + std::string(traits.title));
    return result;
  }
  result = frontEnd.compile(request);
  if (traits.notation != ir::Notation::Glsl) {
    result.module.language = traits.language;
    ir::setNotation(result.module, traits.notation);
  }
  return result;
}

std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                          std::span<const ir::VariableId> visible, Diagnostics& diagnostics) {
  const FrontEnd& frontEnd = frontEndOf(module.language);
  const ir::Notation notation = frontEnd.traits().notation;
  if (notation == ir::Notation::Glsl) return frontEnd.compileExpression(module, text, visible, diagnostics);
  Diagnostics own;
  std::optional<ir::Expr> expr = frontEnd.compileExpression(module, text, visible, own);
  if (!expr && notation == ir::Notation::Hlsl) expr = compileAsGlsl(module, text, visible);
  if (expr) ir::setNotation(*expr, notation);
  for (const Diagnostic& diagnostic : own.all()) {
    if (!expr) diagnostics.add(diagnostic.span, diagnostic);
  }
  return expr;
}

bool compilerSuits(Language language, const std::string& program) { return isCompilerFor(language, program); }

std::string controlFlowGraphOfBinary(std::string_view binary, std::string_view entry) {
  return spirv::graphOf(binary, entry);
}

}  // namespace fragstep
