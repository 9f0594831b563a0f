#include "core/source/source_part.h"

#include <algorithm>
#include <iterator>

namespace fragstep {

void SourcePart::add(std::string_view code, TextRange from, bool verbatim) {
  if (code.empty()) return;
  if (verbatim && !pieces_.empty() && pieces_.back().verbatim && pieces_.back().from.end == from.begin) {
    pieces_.back().from.end = from.end;
  } else {
    pieces_.push_back({code_.size(), from, verbatim});
  }
  code_ += code;
}

void SourcePart::copy(std::string_view fileText, std::size_t begin, std::size_t end) {
  add(fileText.substr(begin, end - begin), {begin, end}, true);
}

void SourcePart::substitute(std::string_view code, std::size_t begin, std::size_t end) {
  add(code, {begin, end}, false);
}

void SourcePart::append(const SourcePart& other) {
  for (std::size_t index = 0; index < other.pieces_.size(); ++index) {
    const Piece& piece = other.pieces_[index];
    const std::size_t end = index + 1 < other.pieces_.size() ? other.pieces_[index + 1].codeBegin : other.code_.size();
    add(std::string_view(other.code_).substr(piece.codeBegin, end - piece.codeBegin), piece.from, piece.verbatim);
  }
  flaws.insert(flaws.end(), other.flaws.begin(), other.flaws.end());
}

const SourcePart::Piece& SourcePart::pieceAt(std::size_t codeOffset) const {
  return *std::prev(std::ranges::upper_bound(pieces_, codeOffset, {}, &Piece::codeBegin));
}

TextRange SourcePart::rangeInFile(std::size_t codeBegin, std::size_t codeEnd) const {
  if (pieces_.empty()) return {};
  const auto endOf = [&](std::size_t end) {
    const Piece& piece = pieceAt(end - 1);
    return piece.verbatim ? piece.from.begin + (end - piece.codeBegin) : piece.from.end;
  };
  codeEnd = std::min(codeEnd, code_.size());
  if (codeBegin >= codeEnd) {
    const std::size_t point = codeEnd == 0 ? pieces_.front().from.begin : endOf(codeEnd);
    return {point, point};
  }
  const Piece& first = pieceAt(codeBegin);
  const std::size_t begin = first.from.begin + (first.verbatim ? codeBegin - first.codeBegin : 0);
  const std::size_t end = endOf(codeEnd);
  // The code may go on in a string that stands earlier in the file.
  return {begin, end > begin ? end : first.from.end};
}

std::optional<std::size_t> SourcePart::offsetInCode(std::size_t fileOffset) const {
  for (const Piece& piece : pieces_) {
    if (fileOffset == piece.from.begin) return piece.codeBegin;
    if (piece.verbatim && fileOffset > piece.from.begin && fileOffset <= piece.from.end)
      return piece.codeBegin + (fileOffset - piece.from.begin);
  }
  return std::nullopt;
}

SourcePart SourcePart::upTo(std::size_t codeEnd) const {
  SourcePart start;
  start.code_ = code_.substr(0, codeEnd);
  start.pieces_.assign(pieces_.begin(), std::ranges::lower_bound(pieces_, codeEnd, {}, &Piece::codeBegin));
  if (!start.pieces_.empty() && start.pieces_.back().verbatim) {
    Piece& last = start.pieces_.back();
    last.from.end = last.from.begin + (start.code_.size() - last.codeBegin);
  }
  return start;
}

}  // namespace fragstep
