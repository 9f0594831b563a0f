#include "core/frontends/wgsl/recognition.h"

#include <fmt/ranges.h>

#include <string>

#include "core/frontends/wgsl/builtins/functions.h"

namespace fragstep::wgsl {

int detect(const TextSample& sample) {
  if (sample.named == Language::Wgsl) return evidence::kOwnExtension;
  const bool hasEntry = sample.survey.mentions("fn") && (sample.text.find("@fragment") != std::string_view::npos ||
                                                         sample.text.find("@vertex") != std::string_view::npos);
  return hasEntry ? evidence::kOwnSyntax : evidence::kNone;
}

const Vocabulary& vocabulary() {
  static const std::string kBuiltIns = fmt::format("{}", fmt::join(builtInFunctionNames(), " "));
  static const Vocabulary kWords{
      .keywords =
          "alias const_assert continuing diagnostic enable fn function let loop override private read read_write "
          "requires storage uniform var workgroup",
      .types = "array atomic bool f16 f32 i32 u32 ptr sampler sampler_comparison",
      .sizedTypes = "vec mat",
      .scalarSuffixes = "fhiu",
      .typePrefixes = {"texture_"},
      .builtIns = kBuiltIns,
      .hasGlslBuiltIns = false,
      .nestedComments = true,
      .atAttributes = true,
      .extensions = {".wgsl"}};
  return kWords;
}

LanguageTraits languageTraits() {
  return {.language = Language::Wgsl,
          .title = "WGSL",
          .extensions = {".wgsl"},
          .vocabulary = &vocabulary(),
          .stages = {ir::Stage::Vertex, ir::Stage::Fragment},
          .notation = ir::Notation::Wgsl,
          .hasOutsideCompiler = true,
          .recordsSymbols = true};
}

}  // namespace fragstep::wgsl
