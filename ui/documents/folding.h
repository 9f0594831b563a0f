#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "interpreter/debugger/assist/unused_code.h"
#include "ui/documents/document.h"

namespace fragstep {

// Which lines of a document are folded away. A closed fold takes one row, that of its first line. All count from 0.
class Folding {
 public:
  // Call before each use. `code` may be of an older text; null folds nothing. The fold at the caret opens.
  void update(const std::shared_ptr<const UnusedCode>& code, const Document& document);
  void open(int line);  // Its lines then stay open, through edits too.

  const UnusedLines* foldAt(int line) const;  // Null unless the line is in a closed fold.
  int rowOf(int line) const;
  int lineOf(int row) const;
  std::uint64_t revision() const { return revision_; }

 private:
  void followEdit(const Document& document);
  void placeFolds();
  void countRows();

  std::shared_ptr<const UnusedCode> code_;
  std::string text_;
  std::uint64_t textRevision_ = 0;
  std::vector<int> openedLines_;  // In order.
  std::vector<UnusedLines> closed_;
  std::vector<int> rows_;  // Of each closed fold.
  std::uint64_t revision_ = 0;
};

}  // namespace fragstep
