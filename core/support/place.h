#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fragstep {

// What a `#line` directive calls a line.
struct MappedLine {
  std::string file;
  std::int64_t line = 0;

  bool operator==(const MappedLine&) const = default;
};

// A file, or a point in a file. Lines and columns are physical: they count from 1, as an editor shows them.
struct Place {
  std::string file;                  // Empty for no place.
  int line = 0;                      // 0 for the whole file.
  int column = 0;                    // In characters; 0 for the whole line.
  std::optional<MappedLine> mapped;  // Set where a `#line` directive applies.
  bool hidden = false;               // In a host's prelude or wrapper, which no editor shows.

  bool isEditable() const { return line > 0 && !hidden; }  // Whether an editor can go there.
  MappedLine reported() const { return mapped.value_or(MappedLine{file, line}); }
  std::string lineText() const;  // "file:line", following `#line`.
  std::string text() const;      // "file:line:column" as far as those are known, following `#line`.

  bool operator==(const Place&) const = default;
};

}  // namespace fragstep
