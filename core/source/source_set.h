#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/source_part.h"
#include "core/source/span.h"
#include "core/support/place.h"

namespace fragstep {

struct SourceFile {
  std::string name;     // Shown in messages and tabs: a path as typed, or a pass such as "Buffer A".
  std::string path;     // Empty for text that has no file of its own on disk.
  std::string text;     // UTF-8 with '\n' line ends.
  bool hidden = false;  // A host's prelude or wrapper, which adds no steps and is never shown.
  // Set where only a part of the text is code. Spans point into the whole text all the same.
  std::shared_ptr<const SourcePart> part{};
  PartFinder findPart{};

  const std::string& code() const { return part ? part->code() : text; }  // What is compiled.
  Span spanOf(FileId id, std::size_t codeBegin, std::size_t codeEnd) const;
  void setText(std::string edited);  // Cuts the part afresh.
};

// Lines and columns count from 1, as an editor shows them; `#line` does not move them. A column is a character.
struct Location {
  FileId file = kNoFile;
  int line = 0;
  int column = 0;
};

// A `#line` directive: `physicalLine` is called `reportedLine`, in the file `name` unless that is empty.
struct Renumbering {
  int physicalLine = 0;
  int reportedLine = 0;
  std::string name;
};

// The files of one compile. A file's text keeps its address while others are added.
class SourceSet {
 public:
  FileId add(SourceFile file);
  std::size_t size() const { return entries_.size(); }
  const SourceFile& file(FileId id) const { return entries_.at(id).file; }

  Location locate(Span span) const;  // All zero for an invalid span.
  std::string_view text(Span span) const;
  int lineCount(FileId id) const;
  Span lineSpan(FileId id, int line) const;  // Without the line end; invalid if there is no such line.

  // Records a `#line`: messages number `physicalLine` as `reportedLine`, in the file `name` unless that is empty.
  void renumber(FileId id, int physicalLine, int reportedLine, std::string name);
  const std::vector<Renumbering>& renumberings(FileId id) const { return entries_.at(id).renumberings; }
  // The physical lines that messages call `reportedLine`, under whatever file name.
  std::vector<int> linesReportedAs(FileId id, std::int64_t reportedLine) const;

  Place placeOfLine(FileId id, int line) const;  // Without a column.
  Place place(Span span) const;                  // Where the span begins; no place for an invalid span.
  std::string describe(Span span) const { return place(span).text(); }

 private:
  struct Entry {
    SourceFile file;
    std::vector<std::uint32_t> lineStarts;
    std::vector<Renumbering> renumberings;
    // The number of characters before each block of the text, so that finding a column is quick on a very long line.
    std::vector<std::uint32_t> charactersBeforeBlock;

    std::uint32_t charactersBefore(std::uint32_t offset) const;
  };
  std::deque<Entry> entries_;
};

}  // namespace fragstep
