#include "core/source/source_set.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/source/utf8.h"

namespace fragstep {
namespace {

constexpr std::uint32_t kColumnBlockBytes = 128;

std::uint32_t countCharacters(std::string_view text) {
  return static_cast<std::uint32_t>(std::ranges::count_if(text, [](char byte) { return !continuesCharacter(byte); }));
}

}  // namespace

Span SourceFile::spanOf(FileId id, std::size_t codeBegin, std::size_t codeEnd) const {
  const TextRange range = part ? part->rangeInFile(codeBegin, codeEnd) : TextRange{codeBegin, codeEnd};
  return {id, static_cast<std::uint32_t>(range.begin), static_cast<std::uint32_t>(range.end)};
}

void SourceFile::setText(std::string edited) {
  text = std::move(edited);
  if (findPart) part = std::make_shared<const SourcePart>(findPart(text));
}

std::uint32_t SourceSet::Entry::charactersBefore(std::uint32_t offset) const {
  const std::uint32_t rest = offset % kColumnBlockBytes;
  return charactersBeforeBlock[offset / kColumnBlockBytes] +
         countCharacters(std::string_view(file.text).substr(offset - rest, rest));
}

FileId SourceSet::add(SourceFile file) {
  Entry& entry = entries_.emplace_back();
  entry.file = std::move(file);
  const std::string_view text = entry.file.text;
  entry.lineStarts.push_back(0);
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    entry.lineStarts.push_back(static_cast<std::uint32_t>(end + 1));
  }
  std::uint32_t characters = 0;
  for (std::size_t block = 0; block <= text.size(); block += kColumnBlockBytes) {
    entry.charactersBeforeBlock.push_back(characters);
    characters += countCharacters(text.substr(block, kColumnBlockBytes));
  }
  return static_cast<FileId>(entries_.size() - 1);
}

Location SourceSet::locate(Span span) const {
  if (span.file >= entries_.size()) return {};
  const Entry& entry = entries_[span.file];
  const std::uint32_t offset = std::min(span.begin, static_cast<std::uint32_t>(entry.file.text.size()));
  const auto next = std::ranges::upper_bound(entry.lineStarts, offset);
  return {.file = span.file,
          .line = static_cast<int>(next - entry.lineStarts.begin()),
          .column = static_cast<int>(entry.charactersBefore(offset) - entry.charactersBefore(*std::prev(next))) + 1};
}

std::string_view SourceSet::text(Span span) const {
  if (span.file >= entries_.size()) return {};
  const std::string_view whole = entries_[span.file].file.text;
  if (span.begin > whole.size() || span.end < span.begin) return {};
  return whole.substr(span.begin, span.end - span.begin);
}

int SourceSet::lineCount(FileId id) const { return static_cast<int>(entries_.at(id).lineStarts.size()); }

Span SourceSet::lineSpan(FileId id, int line) const {
  if (id >= entries_.size() || line < 1 || line > lineCount(id)) return {};
  const Entry& entry = entries_[id];
  const auto next = static_cast<std::size_t>(line);
  const auto size = static_cast<std::uint32_t>(entry.file.text.size());
  return {id, entry.lineStarts[next - 1], next < entry.lineStarts.size() ? entry.lineStarts[next] - 1 : size};
}

void SourceSet::renumber(FileId id, int physicalLine, int reportedLine, std::string name) {
  std::vector<Renumbering>& all = entries_.at(id).renumberings;
  const auto place = std::ranges::lower_bound(all, physicalLine, {}, &Renumbering::physicalLine);
  if (name.empty() && place != all.begin()) name = std::prev(place)->name;
  Renumbering renumbering{physicalLine, reportedLine, std::move(name)};
  if (place != all.end() && place->physicalLine == physicalLine) {
    *place = std::move(renumbering);
  } else {
    all.insert(place, std::move(renumbering));
  }
}

std::vector<int> SourceSet::linesReportedAs(FileId id, std::int64_t reportedLine) const {
  const std::vector<Renumbering>& all = renumberings(id);
  std::vector<int> lines;
  for (std::size_t next = 0; next <= all.size(); ++next) {
    const int first = next == 0 ? 1 : all[next - 1].physicalLine;
    const int last = next == all.size() ? lineCount(id) : all[next].physicalLine - 1;
    const std::int64_t offset = reportedLine - (next == 0 ? 1 : all[next - 1].reportedLine);
    if (offset >= 0 && offset <= last - first) lines.push_back(first + static_cast<int>(offset));
  }
  return lines;
}

Place SourceSet::placeOfLine(FileId id, int line) const {
  const Entry& entry = entries_.at(id);
  Place found{.file = entry.file.name, .line = line, .hidden = entry.file.hidden};
  const auto next = std::ranges::upper_bound(entry.renumberings, line, {}, &Renumbering::physicalLine);
  if (next != entry.renumberings.begin()) {
    const Renumbering& last = *std::prev(next);
    found.mapped = MappedLine{last.name.empty() ? found.file : last.name,
                              std::int64_t{last.reportedLine} + line - last.physicalLine};
  }
  return found;
}

Place SourceSet::place(Span span) const {
  const Location location = locate(span);
  if (location.file == kNoFile) return {};
  Place found = placeOfLine(location.file, location.line);
  found.column = location.column;
  return found;
}

}  // namespace fragstep
