#include "core/source/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/source/terminal_text.h"
#include "core/source/utf8.h"
#include "core/support/limits.h"

namespace fragstep {
namespace {

constexpr std::size_t kMostMessages = 1000;  // Warnings and notes can come from a macro used a million times.
constexpr std::size_t kLongestExcerpt = 160;
constexpr std::size_t kLongestMessage = 2000;

std::size_t startOfCharacter(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && continuesCharacter(text[offset])) --offset;
  return offset;
}

// Messages quote the user's tokens, which can be of any length.
std::string shortened(std::string message) {
  if (message.size() <= kLongestMessage) return message;
  return message.substr(0, startOfCharacter(message, kLongestMessage / 2)) + "..." +
         message.substr(startOfCharacter(message, message.size() - kLongestMessage / 2));
}

// The source line, then a row with a caret at `begin` and tildes up to `end`. That row repeats tabs, to stay aligned.
std::string excerpt(std::string_view line, std::size_t begin, std::size_t end) {
  std::size_t first = 0;
  std::size_t last = line.size();
  if (line.size() > kLongestExcerpt) {
    first = startOfCharacter(line, begin - std::min(begin, kLongestExcerpt / 2));
    last = startOfCharacter(line, std::min(line.size(), first + kLongestExcerpt));
  }
  std::string shown = first > 0 ? "..." : "";
  std::string indent(shown.size(), ' ');
  std::size_t marked = 0;
  for (std::size_t offset = first; offset < last;) {
    const Character character = characterAt(line, offset);
    const bool isSafe = character.valid && !drivesTerminal(character.code);
    shown += isSafe ? line.substr(offset, character.bytes) : "?";
    const auto cells = static_cast<std::size_t>(isSafe ? cellsOf(character.code) : 1);
    if (offset < begin) {
      indent.append(cells, character.code == '\t' ? '\t' : ' ');
    } else if (offset < end) {
      marked += cells;
    }
    offset += character.bytes;
  }
  if (last < line.size()) shown += "...";
  return shown + "\n" + indent + "^" + std::string(std::max<std::size_t>(marked, 1) - 1, '~') + "\n";
}

}  // namespace

Problem locate(const Diagnostic& diagnostic, const SourceSet& sources) {
  Problem problem = static_cast<const Problem&>(diagnostic);
  const Span span = diagnostic.span;
  if (span.file >= sources.size()) return problem;
  problem.place = sources.place(span);
  problem.length = static_cast<int>(span.end - span.begin);
  const Span line = sources.lineSpan(span.file, problem.place.line);
  const std::uint32_t begin = std::min(span.begin, line.end);
  problem.excerpt = excerpt(sources.text(line), begin - line.begin, std::max(begin, span.end) - line.begin);
  return problem;
}

void Diagnostics::add(Span span, Problem problem) {
  const bool isError = problem.severity == Severity::Error;
  if (full() || (!isError && all_.size() >= kMostMessages)) return;
  problem.message = shortened(std::move(problem.message));
  all_.emplace_back(span, std::move(problem));
  if (isError && ++errors_ == limits::kErrors) {
    all_.emplace_back(Severity::Note, Span{}, fmt::format("stopped at the limit of {} errors", limits::kErrors));
  }
}

void Diagnostics::error(Span span, std::string message) { add(span, {.message = std::move(message)}); }

void Diagnostics::warning(Span span, std::string message) {
  add(span, {.severity = Severity::Warning, .message = std::move(message)});
}

void Diagnostics::note(Span span, std::string message) {
  add(span, {.severity = Severity::Note, .message = std::move(message)});
}

bool Diagnostics::full() const { return errors_ >= limits::kErrors; }

std::string formatDiagnostic(const Diagnostic& diagnostic, const SourceSet& sources, Remedies remedies) {
  const Problem problem = locate(diagnostic, sources);
  return problemLine(problem, remedies) + "\n" + problem.excerpt;
}

}  // namespace fragstep
