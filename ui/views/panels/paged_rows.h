#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "interpreter/debugger/background/tasks.h"

// For lists with millions of rows.
namespace fragstep {

// The part of a list that its table holds. A float cannot scroll through millions of rows one at a time.
class RowRange {
 public:
  static constexpr std::size_t kMostRows = 100'000;

  // Call before the table. The range moves to `current` whenever that changes.
  void follow(std::size_t total, std::optional<std::size_t> current);
  void drawPicker();       // Draws nothing for a list that fits; otherwise the line continues.
  void scrollToCurrent();  // Call inside the table, before its header.

  std::size_t first() const { return first_; }
  std::size_t count() const;

 private:
  std::size_t total_ = 0;
  std::size_t first_ = 0;
  std::optional<std::size_t> current_;
  bool scrolls_ = false;
};

// Rows that are made in the background, a page at a time, as they come into sight.
template <class Key, class Row>
class RowPages {
 public:
  static constexpr std::size_t kPage = 256;

  // Null while the row is being made. start(first) gives a task for up to kPage rows.
  template <class Start>
  const Row* get(const Key& key, const RowRange& range, std::size_t row, Start start) {
    // The visible rows span at most two pages. ImGui also asks for the table's first row, to measure it.
    const std::size_t page = row / kPage;
    const std::vector<Row>* rows =
        pages_[page == range.first() / kPage ? 2 : page % 2].get({key, page}, [&] { return start(page * kPage); });
    return rows != nullptr && row % kPage < rows->size() ? &(*rows)[row % kPage] : nullptr;
  }

 private:
  std::array<Awaited<std::pair<Key, std::size_t>, std::vector<Row>>, 3> pages_;
};

}  // namespace fragstep
