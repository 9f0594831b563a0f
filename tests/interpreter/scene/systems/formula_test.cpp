#include "interpreter/scene/systems/formula.h"

#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/refusal.h"

namespace fragstep {
namespace {

std::vector<double> valuesOfFormula(const std::string& formula) {
  return evaluateFormula(
      formula,
      {.valueOf = [](std::string_view name) { return name == "$n" ? std::optional(3.0) : std::nullopt; },
       .sizeOf = [](std::string_view name) { return name == "a b" ? std::optional(Size{6, 4}) : std::nullopt; },
       .runs = [](std::string_view name) { return name == "first"; }});
}

TEST_CASE("A formula has C's precedence, and a missing texture's size is false", "[scene][systems]") {
  CHECK(valuesOfFormula("1 + 2 * $n, 8 - 4 - 2, 7 % 4 == 3 && !0, -(1 + 1)") == std::vector<double>{7, 2, 1, -2});
  CHECK(valuesOfFormula("width('a b') / height('a b'), max(floor(2.5), 1), runs('first'), has('c')") ==
        std::vector<double>{1.5, 2, 1, 0});
  CHECK_FALSE(holdsTrue(valuesOfFormula("width('c') * 2").front()));
}

TEST_CASE("A bad formula says what is wrong with it", "[scene][systems]") {
  const auto refusal = [](const std::string& formula) { return refusalOf([&] { valuesOfFormula(formula); }); };
  CHECK_THAT(refusal("$m"), ContainsSubstring("'$m' is unknown"));
  CHECK_THAT(refusal("1 +"), ContainsSubstring("a value is missing"));
  CHECK_THAT(refusal("min(1)"), ContainsSubstring("takes two values"));
  CHECK_THAT(refusal("width('a"), ContainsSubstring("is missing"));
  CHECK_THAT(refusal(std::string(100'000, '(')), ContainsSubstring("limit of 64"));
}

}  // namespace
}  // namespace fragstep
