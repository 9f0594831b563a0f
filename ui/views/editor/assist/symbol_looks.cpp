#include "ui/views/editor/assist/symbol_looks.h"

#include <fmt/format.h>

#include "ui/toolkit/theme/theme.h"

namespace fragstep {

Icon iconOf(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::Parameter: return Icon::Parameter;
    case SymbolKind::Constant: return Icon::Constant;
    case SymbolKind::Uniform: return Icon::Sliders;
    case SymbolKind::Input: return Icon::Right;
    case SymbolKind::Output: return Icon::Left;
    case SymbolKind::Field: return Icon::Field;
    case SymbolKind::Function: return Icon::Function;
    case SymbolKind::Type: return Icon::Struct;
    case SymbolKind::Macro: return Icon::Macro;
    case SymbolKind::Keyword: return Icon::Keyword;
    case SymbolKind::File: return Icon::File;
    default: return Icon::Variable;
  }
}

ImU32 colourOf(SymbolKind kind) {
  const SyntaxPalette& syntax = palette().syntax;
  switch (kind) {
    case SymbolKind::Function: return syntax.function;
    case SymbolKind::Type: return syntax.type;
    case SymbolKind::Macro: return syntax.preprocessor;
    case SymbolKind::Keyword: return syntax.keyword;
    case SymbolKind::Constant: return syntax.number;
    case SymbolKind::Uniform: return syntax.builtin;
    default: return palette().accent;
  }
}

std::string summaryOf(const SymbolInfo& info) {
  if (info.declarations.size() < 2) return info.declarations.empty() ? "" : info.declarations.front();
  return fmt::format("{}  +{}", info.declarations.front(), info.declarations.size() - 1);
}

}  // namespace fragstep
