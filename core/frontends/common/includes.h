#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "core/frontends/common/lexer.h"
#include "core/frontends/common/preprocessor.h"

namespace fragstep {

// Finds included files. A file that is included many times is added to the SourceSet only once.
class Includes {
 public:
  Includes(SourceSet& sources, const IncludeResolver& resolve);

  // The file that the operand of an `#include` names, or nothing where `#pragma once` skips that file.
  // Throws PreprocessorStop for a missing file, because every use of the file's names would be an error too.
  std::optional<FileId> open(const Lexeme& directive, const Lexemes& operand, std::size_t depth);
  void readOnlyOnce(FileId file) { once_.insert(file); }
  FileId lastNamed() const { return lastNamed_; }  // What the latest `open` found, even if the file was skipped.

 private:
  FileId find(const std::string& name, bool angled, FileId includer, Span span);

  SourceSet& sources_;
  FileId lastNamed_ = kNoFile;
  const IncludeResolver& resolve_;
  std::map<std::tuple<FileId, bool, std::string>, FileId> byRequest_;
  std::map<std::string, FileId> byPath_;
  std::set<FileId> once_;
  int count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace fragstep
