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

// Finds included files. However often one is included, it is one file of the SourceSet.
class Includes {
 public:
  Includes(SourceSet& sources, const IncludeResolver& resolve);

  // The file that the operand of an `#include` names, or nothing if it is not to be read again.
  // Throws PreprocessorStop if it cannot be had: all that it would have declared would be errors too.
  std::optional<FileId> open(const Lexeme& directive, const Lexemes& operand, std::size_t depth);
  void readOnlyOnce(FileId file) { once_.insert(file); }

 private:
  FileId find(const std::string& name, bool angled, FileId includer, Span span);

  SourceSet& sources_;
  const IncludeResolver& resolve_;
  std::map<std::tuple<FileId, bool, std::string>, FileId> byRequest_;
  std::map<std::string, FileId> byPath_;
  std::set<FileId> once_;
  int count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace fragstep
