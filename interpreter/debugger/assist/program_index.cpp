#include "interpreter/debugger/assist/program_index.h"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/frontends/symbol_queries.h"
#include "interpreter/debugger/assist/host_symbols.h"

namespace fragstep {
namespace {

std::pair<FileId, std::uint32_t> startOfUse(const SymbolUse& use) { return {use.span.file, use.span.begin}; }

std::optional<TextSpot> spotOf(const SourceSet& sources, Span span) {
  if (!span.valid() || sources.file(span.file).hidden) return std::nullopt;
  const int line = sources.locate(span).line;
  const Span whole = sources.lineSpan(span.file, line);
  return TextSpot{sources.file(span.file).name, line, static_cast<int>(span.begin - whole.begin),
                  static_cast<int>(std::min(span.end, whole.end) - whole.begin)};
}

bool isVarying(SymbolKind kind) { return kind == SymbolKind::Input || kind == SymbolKind::Output; }

}  // namespace

ProgramIndex::ProgramIndex(const EditedProgram& program) {
  for (ShaderUnit& unit : program.units()) {
    SymbolIndex symbols = indexShader(std::move(unit.request));
    if (symbols.sources.size() == 0) continue;
    std::ranges::sort(symbols.uses, {}, startOfUse);
    units_.push_back({unit.pass, unit.host, std::move(symbols), unit.module});
  }
  findInactiveLines();
  findUnusedLines();
}

void ProgramIndex::findUnusedLines() {
  std::map<std::string, std::pair<const std::string*, std::vector<const ir::Module*>>> files;
  for (const Unit& unit : units_) {
    for (FileId id = 0; id < unit.symbols.sources.size(); ++id) {
      const SourceFile& file = unit.symbols.sources.file(id);
      // The rest of a program that holds its shaders as strings is no shader code.
      if (file.hidden || file.part) continue;
      auto& [text, modules] = files[file.name];
      text = &file.text;
      if (unit.module && std::ranges::count(modules, unit.module.get()) == 0) modules.push_back(unit.module.get());
    }
  }
  for (const auto& file : files) {
    const auto& [text, modules] = file.second;
    unused_[file.first] = std::make_shared<const UnusedCode>(
        findUnusedCode(file.first, *text, modules, [&](int line) { return isInactive(file.first, line + 1); }));
  }
}

std::shared_ptr<const UnusedCode> ProgramIndex::unusedCodeOf(const std::string& file) const {
  const auto found = unused_.find(file);
  return found != unused_.end() ? found->second : nullptr;
}

void ProgramIndex::findInactiveLines() {
  std::map<std::tuple<std::string, int, int>, bool> everTaken;
  for (const Unit& unit : units_) {
    const SourceSet& sources = unit.symbols.sources;
    for (const auto& [span, taken] : unit.symbols.branches) {
      const int end = sources.locate({span.file, span.end, span.end}).line;
      everTaken[{sources.file(span.file).name, sources.locate(span).line, end}] |= taken;
    }
  }
  for (const auto& [branch, taken] : everTaken) {
    if (taken) continue;
    const auto& [file, first, end] = branch;
    std::vector<bool>& lines = inactive_[file];
    lines.resize(std::max(lines.size(), static_cast<std::size_t>(end)));
    std::fill(lines.begin() + first, lines.begin() + end, true);
  }
}

bool ProgramIndex::isInactive(const std::string& file, int line) const {
  const auto lines = inactive_.find(file);
  return lines != inactive_.end() && line >= 0 && line < std::ssize(lines->second) && lines->second[line];
}

// A name in shared code or in a macro's body may mean something else at each reading. The picture's pass comes first.
std::vector<ProgramIndex::Meaning> ProgramIndex::meaningsAt(const TextSpot& spot) const {
  std::vector<Meaning> meanings;
  for (const Unit& unit : std::views::reverse(units_)) {
    const SymbolIndex& symbols = unit.symbols;
    for (FileId file = 0; file < symbols.sources.size(); ++file) {
      const Span line = symbols.sources.lineSpan(file, spot.line);
      if (symbols.sources.file(file).name != spot.file || !line.valid()) continue;
      const std::uint32_t offset = line.begin + static_cast<std::uint32_t>(spot.begin);
      auto use = std::ranges::lower_bound(symbols.uses, std::pair(file, line.begin), {}, startOfUse);
      for (; use != symbols.uses.end() && startOfUse(*use) <= std::pair(file, offset); ++use) {
        const Definition* definition = &symbols.definitions[use->definition];
        if (offset > use->span.end || std::ranges::count(meanings, definition, &Meaning::definition) > 0) continue;
        meanings.push_back({&unit, definition});
      }
    }
  }
  return meanings;
}

FoundSymbol ProgramIndex::describe(Meaning meaning) {
  FoundSymbol found{*meaning.definition, spotOf(meaning.unit->symbols.sources, meaning.definition->span)};
  if (found.info.kind == SymbolKind::Uniform && found.info.help.empty()) {
    found.info.help = helpOfHostUniform(*meaning.unit->host, found.info.name);
  }
  return found;
}

std::optional<FoundSymbol> ProgramIndex::symbolAt(const TextSpot& spot) const {
  const std::vector<Meaning> meanings = meaningsAt(spot);
  return meanings.empty() ? std::nullopt : std::optional(describe(meanings.front()));
}

bool ProgramIndex::isSame(Meaning one, Meaning other) {
  const Definition& first = *one.definition;
  const Definition& second = *other.definition;
  if (one.unit == other.unit && &first == &second) return true;
  if (first.name != second.name) return false;
  const auto spot = spotOf(one.unit->symbols.sources, first.span);
  if (one.unit == other.unit) return spot && first.span == second.span;
  if (isVarying(first.kind) && isVarying(second.kind) && one.unit->pass == other.unit->pass) return true;
  if (first.kind != second.kind) return false;
  return first.kind == SymbolKind::Uniform || spot == spotOf(other.unit->symbols.sources, second.span);
}

std::vector<TextSpot> ProgramIndex::usesAt(const TextSpot& spot) const {
  const std::vector<Meaning> meanings = meaningsAt(spot);
  std::vector<TextSpot> spots;
  for (const Unit& unit : units_) {
    std::vector<bool> wanted;
    for (const Definition& definition : unit.symbols.definitions) {
      wanted.push_back(
          std::ranges::any_of(meanings, [&](Meaning meaning) { return isSame(meaning, {&unit, &definition}); }));
    }
    for (const SymbolUse& use : unit.symbols.uses) {
      if (!wanted[use.definition]) continue;
      if (std::optional<TextSpot> place = spotOf(unit.symbols.sources, use.span)) spots.push_back(std::move(*place));
    }
  }
  std::ranges::sort(spots);
  spots.erase(std::ranges::unique(spots).begin(), spots.end());
  return spots;
}

std::vector<FoundSymbol> ProgramIndex::outline(const std::string& file) const {
  std::vector<FoundSymbol> symbols;
  for (const Unit& unit : units_) {
    for (const Definition& definition : unit.symbols.definitions) {
      if (!definition.global || !definition.span.valid()) continue;
      const SourceFile& source = unit.symbols.sources.file(definition.span.file);
      if (source.name == file && !source.hidden) symbols.push_back(describe({&unit, &definition}));
    }
  }
  std::ranges::sort(symbols, {}, &FoundSymbol::definition);
  symbols.erase(std::ranges::unique(symbols, {}, &FoundSymbol::definition).begin(), symbols.end());
  return symbols;
}

}  // namespace fragstep
