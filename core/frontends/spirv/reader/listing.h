#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/frontends/spirv/reader/layout.h"

namespace fragstep::spirv {

// A module as text, to step through where there is no source. Annotations are left out.
class Listing {
 public:
  explicit Listing(const Layout& layout);

  const std::string& text() const { return text_; }
  int lineOf(const Instruction& instruction) const { return lines_[layout_.indexOf(instruction)]; }  // 0 if left out.
  std::string format(const Instruction& instruction) const;

  // A unique identifier that a watch can use: the listing's "%12" is "_12", and its "%sum" is "sum".
  std::string variableName(Id id) const;

 private:
  void chooseNames();
  std::string spell(Id id) const;
  std::string spellLiteral(const Instruction& instruction, std::size_t index) const;

  const Layout& layout_;
  std::unordered_map<Id, std::string> names_;
  std::string text_;
  std::vector<int> lines_;
};

}  // namespace fragstep::spirv
