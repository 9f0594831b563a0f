#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ui/documents/code_navigator.h"
#include "ui/toolkit/dialogs/line_field.h"

namespace fragstep {

// The list under the text: a file's outline, a name's uses, or what a search of all tabs finds.
class PlaceList {
 public:
  struct Events {
    std::optional<KeptSpot> shown;  // The row that was moved to.
    bool accepted = false;          // With Enter or a double click.
    bool clicked = false;
    bool closed = false;
  };

  PlaceList(Workspace& workspace, CodeNavigator& navigator) : workspace_(workspace), navigator_(navigator) {}

  // These open the list empty, so that it takes what is typed while the index is being made.
  void openOutline();
  void openSearch(const std::string& selected);
  void setOutline(std::vector<FoundSymbol> symbols, int caretLine);
  void openUses(const std::string& name, const std::vector<TextSpot>& uses, const TextSpot& caret);
  void close();

  bool isOpen() const { return mode_ != Mode::Closed; }
  bool closesOnAccept() const { return mode_ == Mode::Outline; }
  float height(float room) const;
  Events draw(ImVec2 size, bool focused);

 private:
  enum class Mode : std::uint8_t { Closed, Outline, Uses, Search };
  struct Row {
    KeptSpot place;
    std::string text;
    std::size_t begin = 0;  // Of the stretch of `text` that is marked.
    std::size_t end = 0;
    std::optional<SymbolKind> kind;
  };

  void reset(Mode mode);
  void addLine(const TextSpot& spot);
  void filterOutline();
  void search();
  std::string summary() const;
  void drawHeader(bool focused, Events& events);
  void drawRow(const Row& row, ImRect rect) const;
  void takeKeys(Events& events);

  Workspace& workspace_;
  CodeNavigator& navigator_;
  Mode mode_ = Mode::Closed;
  LineField field_;
  TextQuery query_;
  std::string lastSearch_;
  std::vector<std::uint64_t> searchedRevisions_;
  std::string subject_;  // The name whose uses are listed.
  std::vector<Row> outline_;
  std::vector<Row> rows_;
  std::size_t total_ = 0;  // With the rows past the limit.
  std::size_t chosen_ = 0;
  bool scrollsToChosen_ = false;
  bool waiting_ = false;     // For the outline.
  bool enterWaits_ = false;  // Enter was pressed meanwhile.
};

}  // namespace fragstep
