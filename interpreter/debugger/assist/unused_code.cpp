#include "interpreter/debugger/assist/unused_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "core/source/line_diff.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "interpreter/trace/replay/expression_uses.h"

namespace fragstep {
namespace {

enum class LineUse : std::uint8_t {
  Blank,  // Also a comment. It joins the unused lines around it.
  Live,
  InUsedFunction,
  InUnusedFunction,
  Inactive,
};

bool isUnusedLine(LineUse use) { return use == LineUse::InUnusedFunction || use == LineUse::Inactive; }

bool holdsNoCode(std::string_view text) { return trimmed(text).empty() || trimmed(text).starts_with("//"); }

std::string_view directiveIn(std::string_view line) {
  line = trimmed(line);
  return dropPrefix(line, "#") ? trimmed(line) : "";
}

std::set<ir::FunctionId> functionsReachedIn(const ir::Module& module) {
  ir::Expr roots{.kind = ir::Expr::Kind::Sequence};
  if (module.entry != ir::kNone) roots.operands.push_back({.kind = ir::Expr::Kind::Call, .id = module.entry});
  for (const ir::Output& output : module.outputs) roots.operands.push_back(output.value);
  forEachStmtIn(module.initialisers, [&](const ir::Stmt& stmt) {
    if (stmt.value) roots.operands.push_back(*stmt.value);
  });
  return usesOf(roots, module).functions;
}

// The first and the last of the lines that hold nothing but `span`, from 0.
std::pair<int, int> linesFilledBy(const SourceSet& sources, Span span) {
  const int first = sources.locate(span).line;
  const int last = sources.locate({span.file, span.end - 1, span.end}).line;
  const Span before{span.file, sources.lineSpan(span.file, first).begin, span.begin};
  const Span after{span.file, span.end, std::max(span.end, sources.lineSpan(span.file, last).end)};
  return {trimmed(sources.text(before)).empty() ? first - 1 : first,
          holdsNoCode(sources.text(after)) ? last - 1 : last - 2};
}

class UnusedCodeFinder {
 public:
  explicit UnusedCodeFinder(std::string_view text) : text_(text), lines_(splitIntoLines(text)) {
    for (const std::string_view line : lines_) uses_.push_back(holdsNoCode(line) ? LineUse::Blank : LineUse::Live);
  }

  void markFunctions(const ir::Module& module, const std::string& name) {
    const std::set<ir::FunctionId> reached = functionsReachedIn(module);
    std::optional<LinePairs> pairs;
    for (ir::FunctionId id = 0; id < module.functions.size(); ++id) {
      const ir::Function& function = module.functions[id];
      if (!function.span.valid() || function.span.end == function.span.begin) continue;
      const SourceFile& file = module.sources.file(function.span.file);
      if (file.name != name) continue;
      if (!pairs) pairs.emplace(file.text, text_);
      const auto [first, last] = linesFilledBy(module.sources, function.span);
      for (int compiled = first; compiled <= last; ++compiled) {
        const int line = pairs->newLine(compiled);
        if (line == LinePairs::kAbsent || uses_[line] == LineUse::InUsedFunction) continue;
        uses_[line] = reached.contains(id) ? LineUse::InUsedFunction : LineUse::InUnusedFunction;
        if (compiled == first) functionAt_[line] = function.name;
      }
    }
  }

  void markInactive(const std::function<bool(int)>& isInactive) {
    for (int line = 0; line < std::ssize(lines_); ++line) {
      if (isInactive(line)) uses_[line] = LineUse::Inactive;
    }
  }

  // A conditional's directives go with its branches only if all of those do, so that what is left stays balanced.
  void markIdleConditionals() {
    struct Conditional {
      std::vector<int> directives;
      bool holdsLiveCode = false;
    };
    std::vector<Conditional> open(1);
    for (int line = 0; line < std::ssize(lines_); ++line) {
      const std::string_view directive = directiveIn(lines_[line]);
      if (directive.starts_with("if")) open.emplace_back();
      const bool ends = directive.starts_with("endif");
      if (open.size() == 1 || !(ends || directive.starts_with("if") || directive.starts_with("el"))) {
        open.back().holdsLiveCode |= !isUnusedLine(uses_[line]) && !holdsNoCode(lines_[line]);
        continue;
      }
      open.back().directives.push_back(line);
      if (!ends) continue;
      const Conditional closed = std::move(open.back());
      open.pop_back();
      open.back().holdsLiveCode |= closed.holdsLiveCode;
      for (const int own : closed.directives) {
        if (!closed.holdsLiveCode && !isUnusedLine(uses_[own])) uses_[own] = LineUse::Inactive;
      }
    }
  }

  std::vector<UnusedLines> stretches() const {
    std::vector<UnusedLines> found;
    bool joins = false;
    for (int line = 0; line < std::ssize(lines_); ++line) {
      if (!isUnusedLine(uses_[line])) {
        joins = joins && holdsNoCode(lines_[line]);
        continue;
      }
      if (!std::exchange(joins, true)) found.push_back({.first = line});
      found.back().last = line;
      found.back().hasInactive |= uses_[line] == LineUse::Inactive;
      const auto function = functionAt_.find(line);
      if (function != functionAt_.end() &&
          (found.back().functions.empty() || found.back().functions.back() != function->second))
        found.back().functions.push_back(function->second);
    }
    std::erase_if(found, [](const UnusedLines& lines) { return lines.count() == 1; });
    return found;
  }

 private:
  std::string_view text_;
  std::vector<std::string_view> lines_;
  std::vector<LineUse> uses_;
  std::map<int, std::string> functionAt_;
};

}  // namespace

std::string UnusedLines::summary() const {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> reasons;
  if (hasInactive) reasons.emplace_back("inactive #if");
  const std::size_t named = std::min(functions.size(), kMostNamed);
  if (named > 0 || !hasInactive) {
    reasons.push_back(
        fmt::format("unused {}{}", fmt::join(std::span(functions).first(named), ", "),
                    named < functions.size() ? fmt::format(" and {} more", functions.size() - named) : ""));
  }
  return fmt::format("{} lines: {}", count(), fmt::join(reasons, "; "));
}

UnusedCode findUnusedCode(const std::string& name, std::string text, std::span<const ir::Module* const> modules,
                          const std::function<bool(int)>& isInactive) {
  UnusedCode code{std::move(text)};
  UnusedCodeFinder finder(code.text);
  for (const ir::Module* module : modules) finder.markFunctions(*module, name);
  finder.markInactive(isInactive);
  finder.markIdleConditionals();
  code.stretches = finder.stretches();
  return code;
}

}  // namespace fragstep
