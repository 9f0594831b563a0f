#include "ui/views/editor/trailer_fit.h"

#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "ui/views/values/value_format.h"

namespace fragstep {
namespace {

TEST_CASE("a value at a line's end gets briefer until it fits, and never loses half a number", "[panel]") {
  NamedValue value = colourValue({0.123456F, 0.999991F, 499.99118F, 2});
  value.name = "tint";
  const auto fitted = [&](int room, int reach) {
    const std::vector<LineTrailer> trailers = fitTrailers({trailerOf(value, true)}, room, reach);
    return trailers.empty() ? std::string() : trailers[0].text;
  };
  // Four cells go to the gap and the swatch.
  CHECK(fitted(39, 0) == "tint = (0.1235, 0.99999, 499.99, 2)");
  CHECK(fitted(38, 60) == "(0.123, 0.99999, 499.99, 2)");
  CHECK(fitted(-5, 31) == "(0.123, 0.99999, 499.99, 2)");
  CHECK(fitted(25, 0) == "(0.123, 0.99999, …");
  CHECK(fitted(8, 0).empty());
  CHECK(trailerOf(value, false).brief == "tint = (0.123, 0.99999, 499.99, 2)");
  value.name = "position";
  CHECK_FALSE(trailerOf(value, true).swatch);
}

}  // namespace
}  // namespace fragstep
