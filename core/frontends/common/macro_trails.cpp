#include "core/frontends/common/macro_trails.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/support/limits.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostMacroNotes = 8;
constexpr std::size_t kMostTokensSearched = 256;
constexpr std::size_t kLongestTrail = std::size_t{4} * limits::kMacroDepth;

}  // namespace

MacroTrails::ExpansionId MacroTrails::addExpansion(std::string_view macroName) {
  macroNames_.push_back(macroName);
  return static_cast<ExpansionId>(macroNames_.size() - 1);
}

TrailId MacroTrails::throughBody(ExpansionId expansion, Span spelling, TrailId ofName) {
  links_.push_back({expansion, ofName, true, spelling});
  return static_cast<TrailId>(links_.size() - 1);
}

TrailId MacroTrails::throughArgument(ExpansionId expansion, TrailId ofToken) {
  const Link& last = links_.back();
  const bool shared = links_.size() > 1 && !last.inBody && last.expansion == expansion && last.next == ofToken;
  if (!shared) links_.push_back({expansion, ofToken, false, {}});
  return static_cast<TrailId>(links_.size() - 1);
}

std::vector<const MacroTrails::Link*> MacroTrails::linksOf(const Token& token) const {
  std::vector<const Link*> links;
  for (TrailId id = token.trail; id != kNoTrail && links.size() < kLongestTrail; id = links_[id].next) {
    links.push_back(&links_[id]);
  }
  return links;
}

void MacroTrails::addNotes(std::span<const Token> tokens, const SourceSet& sources, Diagnostics& diagnostics) const {
  if (tokens.empty()) return;
  const auto expansionsOf = [this](const Token& token) {
    std::set<ExpansionId> expansions;
    for (const Link* link : linksOf(token)) expansions.insert(link->expansion);
    return expansions;
  };
  const std::set<ExpansionId> ofFirst = expansionsOf(tokens.front());
  const std::set<ExpansionId> ofLast = expansionsOf(tokens.back());

  // An inner expansion begins after an outer expansion, and so has the higher id.
  std::map<ExpansionId, Span, std::greater<>> spellings;
  for (const Token& token : tokens.first(std::min(tokens.size(), kMostTokensSearched))) {
    for (const Link* link : linksOf(token)) {
      const bool holdsAll = ofFirst.contains(link->expansion) && ofLast.contains(link->expansion);
      // Where a hidden file uses the macro, the error is at the definition already.
      if (link->inBody && holdsAll && link->spelling != token.span) spellings.emplace(link->expansion, link->spelling);
    }
  }
  // Naming the line also keeps apart the notes of two uses of a macro, as repeated messages are shown only once.
  const int line = sources.place(tokens.front().span).reported().line;
  std::size_t count = 0;
  for (const auto& [expansion, spelling] : spellings) {
    if (++count >= kMostMacroNotes && count < spellings.size()) continue;
    if (spelling.valid() && !sources.file(spelling.file).hidden) {
      diagnostics.note(
          spelling, fmt::format("in macro '{}', defined here and expanded on line {}", macroNames_[expansion], line));
    } else {
      diagnostics.note({}, fmt::format("in macro '{}', which is defined outside the source", macroNames_[expansion]));
    }
  }
}

}  // namespace fragstep
