#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/frontends/common/token.h"
#include "core/source/diagnostics.h"

namespace fragstep {

// For each token, the macro expansions that the token came through: a linked list, from the innermost outwards.
class MacroTrails {
 public:
  using ExpansionId = std::uint32_t;

  ExpansionId addExpansion(std::string_view macroName);
  // For a token that is written at `spelling` in the macro's body. `ofName` is the trail of the macro's name.
  TrailId throughBody(ExpansionId expansion, Span spelling, TrailId ofName);
  TrailId throughArgument(ExpansionId expansion, TrailId ofToken);

  // Follows an error at `tokens` with a note at the definition of each macro that holds them all, innermost first.
  // A macro that only passes the tokens on as an argument gets no note.
  void addNotes(std::span<const Token> tokens, const SourceSet& sources, Diagnostics& diagnostics) const;

 private:
  struct Link {
    ExpansionId expansion = 0;
    TrailId next = kNoTrail;
    bool inBody = false;
    Span spelling;
  };

  std::vector<const Link*> linksOf(const Token& token) const;

  std::vector<std::string_view> macroNames_;        // By expansion.
  std::vector<Link> links_ = std::vector<Link>(1);  // The first is unused, for kNoTrail.
};

}  // namespace fragstep
