#include "core/frontends/common/macro_notes.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace fragstep {
namespace {

std::vector<Span> spansOfErrors(const Diagnostics& diagnostics) {
  std::vector<Span> spans;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::Error) spans.push_back(diagnostic.span);
  }
  return spans;
}

bool anyTouchesExpansion(std::span<const Span> errors, std::span<const Token> tokens) {
  return !errors.empty() && std::ranges::any_of(tokens, [&](const Token& token) {
    return token.trail != kNoTrail && std::ranges::any_of(errors, [&](Span error) {
             return error.file == token.span.file && error.begin <= token.span.end && token.span.begin <= error.end;
           });
  });
}

// The tokens of visible files, moved to a made-up file where each token is a single character. Line ends are kept,
// because the parser recovers from errors by them.
struct SeparatedTokens {
  SeparatedTokens(std::span<const Token> original, const SourceSet& sources)
      : tokens(original.begin(), original.end()), file(static_cast<FileId>(sources.size())) {
    Location previous;
    for (Token& token : tokens) {
      const Location here = sources.locate(token.span);
      if (here.file != previous.file || here.line != previous.line) text += '\n';
      previous = here;
      const auto offset = static_cast<std::uint32_t>(text.size());
      offsets.push_back(offset);
      text += 'x';
      if (token.span.valid() && !sources.file(token.span.file).hidden) token.span = {file, offset, offset + 1};
    }
  }

  // An empty span lies between two tokens, and covers both.
  std::span<const Token> covered(Span span, std::span<const Token> original) const {
    if (span.file != file) return {};
    auto first = std::ranges::lower_bound(offsets, span.begin) - offsets.begin();
    auto end = std::ranges::lower_bound(offsets, span.end) - offsets.begin();
    if (first == end && first > 0 && end < std::ssize(offsets)) {
      --first;
      ++end;
    }
    return {original.begin() + first, original.begin() + end};
  }

  std::vector<Token> tokens;
  FileId file;
  std::string text;
  std::vector<std::uint32_t> offsets;
};

}  // namespace

void addMacroNotes(const Preprocessed& text, const SourceSet& sources, const TokenChecker& check,
                   Diagnostics& diagnostics) {
  const std::vector<Span> errors = spansOfErrors(diagnostics);
  if (!anyTouchesExpansion(errors, text.tokens)) return;
  const SeparatedTokens separated(text.tokens, sources);
  SourceSet extended = sources;
  extended.add({.name = "tokens", .text = separated.text});
  const std::vector<Span> exact = spansOfErrors(check(separated.tokens, std::move(extended)));
  if (exact.size() != errors.size()) return;

  Diagnostics noted;
  auto span = exact.begin();
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    noted.add(diagnostic.span, diagnostic);
    if (diagnostic.severity == Severity::Error)
      text.trails.addNotes(separated.covered(*span++, text.tokens), sources, noted);
  }
  diagnostics = std::move(noted);
}

}  // namespace fragstep
