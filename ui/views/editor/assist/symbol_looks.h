#pragma once

#include <string>

#include "core/frontends/common/symbols.h"
#include "ui/toolkit/widgets/icons.h"

namespace fragstep {

Icon iconOf(SymbolKind kind);
ImU32 colourOf(SymbolKind kind);

std::string summaryOf(const SymbolInfo& info);  // The first declaration, and how many more there are.

}  // namespace fragstep
