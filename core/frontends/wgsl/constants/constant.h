#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/frontends/wgsl/types/type.h"

namespace fragstep::wgsl {

// One scalar of a constant. Its Component says which member holds it; a bool is an integer, 0 or 1.
struct Number {
  double real = 0;
  std::int64_t integer = 0;
};

// The slots of a constant. Copies and parts share them, so naming a large table costs nothing.
class Constant {
 public:
  Constant() = default;
  explicit Constant(std::vector<Number> numbers)
      : all_(std::make_shared<const std::vector<Number>>(std::move(numbers))), numbers_(*all_) {}

  std::span<const Number> numbers() const { return numbers_; }
  const Number& spread(std::size_t slot) const { return numbers_[numbers_.size() == 1 ? 0 : slot]; }
  Constant part(std::size_t first, std::size_t count) const {
    Constant narrowed = *this;
    narrowed.numbers_ = numbers_.subspan(first, count);
    return narrowed;
  }

 private:
  std::shared_ptr<const std::vector<Number>> all_;
  std::span<const Number> numbers_;
};

// Numbers, or why a constant expression has none.
struct Folded {
  std::vector<Number> numbers;
  std::string problem;
};

ir::Word wordOf(Number number, Component component);  // Of a concrete component.
Number numberOf(ir::Word word, Component component);
std::string spell(Number number, Component component);

// As a constructor converts them, which includes every automatic conversion.
Folded convertNumbers(std::span<const Number> numbers, const Type& from, const Type& to);

struct Literal {
  Component component = Component::AbstractInt;
  Number number;
  std::string problem;  // Follows the quoted literal in a message.
};
Literal readNumberLiteral(std::string_view text);

}  // namespace fragstep::wgsl
