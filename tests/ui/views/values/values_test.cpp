#include <bit>

#include "tests/support/catch.h"
#include "ui/model/followed_variable.h"
#include "ui/views/values/value_format.h"
#include "ui/views/values/value_rows.h"

namespace fragstep {
namespace {

TEST_CASE("a value is rounded only when it does not fit, and then says so", "[values-view]") {
  const NamedValue value = colourValue({0.99999994F, 0.12345678F, 0.5F, 2});
  CHECK(fitValue(value, Radix::Decimal, 40) == "(0.99999994, 0.12345678, 0.5, 2)");
  CHECK(fitValue(value, Radix::Decimal, 20) == "≈(1, 0.1235, 0.5, 2)");
  CHECK(fitValue(value, Radix::Decimal, 16) == "≈(1,0.123,0.5,2)");
  CHECK(fitValue(colourValue({1, 2, 3, 4}), Radix::Decimal, 9) == "(1,2,3,4)");
  CHECK(fitValue(colourValue({1, 2, 3, 4}), Radix::Decimal, 3) == "(1, 2, 3, 4)");
  CHECK(grouped(1234567) == "1,234,567");
}

TEST_CASE("a choice of digits rounds floats, and leaves integers whole", "[values-view]") {
  CHECK(withDigits(colourValue({0.12345678F, 98765, -0.5F, 2}), 3).text() == "(0.123, 98800, -0.5, 2)");
  CHECK(withDigits(colourValue({0.12345678F, 0, 0, 0}), 0).text() == "(0.12345678, 0, 0, 0)");
  CHECK(withDigits({.type = ir::Type::scalar(ir::Scalar::Int), .words = {123456}}, 2).text() == "123456");
}

TEST_CASE("a matrix opens as a grid of its rows", "[values-view]") {
  NamedValue matrix{.name = "m", .type = ir::Type::matrix(3, 2)};
  for (const float element : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F, 6.0F})
    matrix.words.push_back(std::bit_cast<ir::Word>(element));
  ValueTree tree;
  std::vector<ValueRow> rows;
  tree.addValue(rows, "m", matrix, 0);
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].value.text() == "(1, 3, 5)");
  CHECK(rows[2].value.text() == "(2, 4, 6)");
  tree.toggle("m");
  rows.clear();
  tree.addValue(rows, "m", matrix, 0);
  CHECK(rows.size() == 1);
}

TEST_CASE("a long array opens in pieces", "[values-view]") {
  NamedValue array{.name = "a", .type = ir::Type::array(ir::Type::scalar(ir::Scalar::Int), 600)};
  for (ir::Word element = 0; element < 600; ++element) array.words.push_back(element);
  ValueTree tree;
  const auto rowsAfterOpening = [&](const std::string& key) {
    tree.toggle(key);
    std::vector<ValueRow> rows;
    tree.addValue(rows, "a", array, 0);
    return rows;
  };
  const std::vector<ValueRow> pieces = rowsAfterOpening("a");
  REQUIRE(pieces.size() == 4);
  CHECK(pieces[3].value.name == "512 to 599");
  const std::vector<ValueRow> rows = rowsAfterOpening(pieces[3].key);
  REQUIRE(rows.size() == 4 + 88);
  CHECK(rows.back().value.text() == "599");
}

TEST_CASE("a followed variable is found again after an edit, unless its type changed", "[values-view]") {
  const ir::Type number = ir::Type::scalar(ir::Scalar::Float);
  Trace trace;
  trace.functions = {{.name = "f"}, {.name = "g"}};
  trace.variables = {{.name = "x", .type = number, .function = 0}, {.name = "x", .type = number, .function = 1}};
  const FollowedVariable followed(trace, {1, 0, number}, "x");
  trace.variables.insert(trace.variables.begin(), {.name = "added", .type = number, .function = 1});
  CHECK(followed.partIn(trace) == VariablePart{2, 0, number});
  trace.variables[2].type = ir::Type::scalar(ir::Scalar::Int);
  CHECK_FALSE(followed.partIn(trace));
}

}  // namespace
}  // namespace fragstep
