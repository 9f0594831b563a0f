#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/frontends/common/front_end.h"

// SPIR-V, and the languages that an outside compiler turns into SPIR-V.
namespace fragstep::spirv {

// The language in which users write expressions about a module, lent by another front end.
struct WatchSyntax {
  std::optional<ir::Expr> (*compile)(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                                     Diagnostics& diagnostics);
  void (*record)(ir::Module& module, std::string_view text, std::span<const ir::VariableId> visible,
                 SymbolRecorder& recorder);
  const Vocabulary* vocabulary;
};

std::unique_ptr<const FrontEnd> makeSpirvFrontEnd(WatchSyntax watches);

using Detector = int (*)(const TextSample& sample);  // As FrontEnd::detect.
std::unique_ptr<const FrontEnd> makeOutsideFrontEnd(LanguageTraits traits, Detector detector, WatchSyntax watches);

}  // namespace fragstep::spirv
