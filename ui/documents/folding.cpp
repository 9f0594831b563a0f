#include "ui/documents/folding.h"

#include <algorithm>
#include <utility>

#include "core/source/line_diff.h"

namespace fragstep {

void Folding::update(const std::shared_ptr<const UnusedCode>& code, const Document& document) {
  if (!code && !code_) return;
  const bool edited = !code_ || textRevision_ != document.buffer().revision();
  if (edited) followEdit(document);
  if (std::exchange(code_, code) != code || edited) placeFolds();
  open(document.editor().caret().line);
}

void Folding::followEdit(const Document& document) {
  if (!openedLines_.empty()) {
    const LinePairs pairs(text_, document.text());
    for (int& line : openedLines_) line = pairs.newLine(line);
    std::erase(openedLines_, LinePairs::kAbsent);
  }
  text_ = document.text();
  textRevision_ = document.buffer().revision();
}

void Folding::placeFolds() {
  closed_.clear();
  if (!code_) {
    openedLines_.clear();
    return countRows();
  }
  const LinePairs pairs(code_->text, text_);
  for (UnusedLines fold : code_->stretches) {
    const int shift = pairs.newLine(fold.first) - fold.first;
    bool isWhole = true;
    for (int line = fold.first; line <= fold.last && isWhole; ++line)
      isWhole = pairs.newLine(line) == line + shift && pairs.unchanged(line + shift);
    fold.first += shift;
    fold.last += shift;
    const auto opened = std::ranges::lower_bound(openedLines_, fold.first);
    if (isWhole && (opened == openedLines_.end() || *opened > fold.last)) closed_.push_back(std::move(fold));
  }
  countRows();
}

void Folding::countRows() {
  ++revision_;
  rows_.clear();
  int hidden = 0;
  for (const UnusedLines& fold : closed_) {
    rows_.push_back(fold.first - hidden);
    hidden += fold.count() - 1;
  }
}

void Folding::open(int line) {
  const UnusedLines* fold = foldAt(line);
  if (fold == nullptr) return;
  for (int own = fold->first; own <= fold->last; ++own) openedLines_.push_back(own);
  std::ranges::sort(openedLines_);
  closed_.erase(closed_.begin() + (fold - closed_.data()));
  countRows();
}

const UnusedLines* Folding::foldAt(int line) const {
  const auto fold = std::ranges::lower_bound(closed_, line, {}, &UnusedLines::last);
  return fold != closed_.end() && fold->first <= line ? &*fold : nullptr;
}

int Folding::rowOf(int line) const {
  const auto before = std::ranges::upper_bound(closed_, line, {}, &UnusedLines::first) - closed_.begin() - 1;
  return before < 0 ? line : rows_[before] + std::max(line - closed_[before].last, 0);
}

int Folding::lineOf(int row) const {
  const auto before = std::ranges::lower_bound(rows_, row) - rows_.begin() - 1;
  return before < 0 ? row : closed_[before].last + row - rows_[before];
}

}  // namespace fragstep
