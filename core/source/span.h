#pragma once

#include <cstdint>

namespace fragstep {

using FileId = std::uint32_t;
inline constexpr FileId kNoFile = ~FileId{0};

// Byte offsets into a file's decoded text; `end` is excluded.
struct Span {
  FileId file = kNoFile;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool valid() const { return file != kNoFile; }
  bool contains(Span inner) const { return file == inner.file && begin <= inner.begin && inner.end <= end; }
  bool operator==(const Span&) const = default;
};

// From the start of `first` to the end of `last`; just `first` unless `last` follows in the same file.
inline Span join(Span first, Span last) {
  if (first.file != last.file || last.end < first.end) return first;
  return {first.file, first.begin, last.end};
}

}  // namespace fragstep
