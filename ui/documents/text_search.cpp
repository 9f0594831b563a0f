#include "ui/documents/text_search.h"

#include <algorithm>

#include "core/source/characters.h"

namespace fragstep {
namespace {

constexpr int kBracketSearchBytes = 50'000;

void foldCase(std::string& text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
}

bool splitsWord(std::string_view line, std::size_t column) {
  return column > 0 && column < line.size() && isWordByte(line[column - 1]) && isWordByte(line[column]);
}

}  // namespace

std::vector<TextPiece> findAll(const TextBuffer& buffer, const TextQuery& query) {
  std::vector<TextPiece> matches;
  if (query.text.empty()) return matches;
  std::string wanted = query.text;
  if (!query.matchCase) foldCase(wanted);
  std::string line;
  for (int index = 0; index < buffer.lineCount(); ++index) {
    line = buffer.line(index);
    if (!query.matchCase) foldCase(line);
    for (std::size_t at = line.find(wanted); at != std::string::npos;) {
      const std::size_t end = at + wanted.size();
      const bool fits = !query.wholeWord || (!splitsWord(line, at) && !splitsWord(line, end));
      if (fits) matches.push_back({{index, static_cast<int>(at)}, {index, static_cast<int>(end)}});
      at = line.find(wanted, fits ? end : at + 1);
    }
  }
  return matches;
}

TextPiece wordAt(const TextBuffer& buffer, TextPosition position) {
  const std::string_view line = buffer.line(position.line);
  TextPiece word{position, position};
  while (word.begin.column > 0 && isWordByte(line[word.begin.column - 1])) --word.begin.column;
  while (word.end.column < byteLength(line) && isWordByte(line[word.end.column])) ++word.end.column;
  return word;
}

std::optional<TextPosition> matchingBracket(const TextBuffer& buffer, TextPosition position) {
  constexpr std::string_view kPairs = "()[]{}";
  std::string_view line = buffer.line(position.line);
  if (position.column < 0 || position.column >= byteLength(line)) return std::nullopt;
  const std::size_t kind = kPairs.find(line[position.column]);
  if (kind == std::string_view::npos) return std::nullopt;
  const int direction = kind % 2 == 0 ? 1 : -1;
  int depth = 0;
  for (int visited = 0; visited < kBracketSearchBytes; ++visited) {
    if (position.column < 0 || position.column >= byteLength(line)) {
      position.line += direction;
      if (position.line < 0 || position.line >= buffer.lineCount()) break;
      line = buffer.line(position.line);
      position.column = direction > 0 ? 0 : byteLength(line) - 1;
      continue;
    }
    if (line[position.column] == kPairs[kind]) ++depth;
    if (line[position.column] == kPairs[kind ^ 1] && --depth == 0) return position;
    position.column += direction;
  }
  return std::nullopt;
}

}  // namespace fragstep
