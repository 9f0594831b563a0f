#include "core/frontends/front_ends.h"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/frontends/glsl/front_end.h"
#include "core/frontends/spirv/front_end.h"
#include "core/frontends/spirv/import.h"
#include "core/system/read_file.h"

namespace fragstep {
namespace {

// A row for each Language. Where two front ends detect a text with the same score, the later row wins.
auto makeFrontEnds() {
  // SPIR-V has no syntax of its own for watch expressions, and borrows GLSL's.
  const spirv::WatchSyntax watches{glsl::compileWatchOfImported, glsl::recordWatchOfImported, &glsl::vocabulary()};
  return std::to_array<std::unique_ptr<const FrontEnd>>({
      glsl::makeGlslFrontEnd(),
      glsl::makeSkslFrontEnd(),
      spirv::makeSpirvFrontEnd(watches),
      spirv::makeHlslFrontEnd(watches),
      spirv::makeSlangFrontEnd(watches),
      spirv::makeWgslFrontEnd(watches),
  });
}

template <class Predicate>
std::optional<Language> firstLanguageWhere(const Predicate& fits) {
  for (const auto& frontEnd : frontEnds()) {
    if (fits(frontEnd->traits())) return frontEnd->traits().language;
  }
  return std::nullopt;
}

bool isListed(const std::vector<std::string_view>& list, std::string_view item) {
  return std::ranges::find(list, item) != list.end();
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
  const TextSample sample{file.text, survey, languageOfExtension(file.name)};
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
  const FrontEnd& frontEnd = frontEndOf(request.language);
  if (std::ranges::count(frontEnd.traits().stages, request.stage) > 0) return frontEnd.compile(request);
  CompileResult refused;
  refused.diagnostics.error({}, "this stage is not supported in " + std::string(frontEnd.traits().title));
  return refused;
}

std::optional<ir::Expr> compileExpression(ir::Module& module, std::string_view text,
                                          std::span<const ir::VariableId> visible, Diagnostics& diagnostics) {
  return frontEndOf(module.language).compileExpression(module, text, visible, diagnostics);
}

std::string controlFlowGraphOfBinary(std::string_view binary, std::string_view entry) {
  return spirv::graphOf(binary, entry);
}

}  // namespace fragstep
