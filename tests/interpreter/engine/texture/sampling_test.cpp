#include <algorithm>
#include <cmath>
#include <limits>

#include "interpreter/engine/machine/simd_target.h"
#include "tests/interpreter/engine/texture/texture_fixture.h"
#include "tests/support/catch.h"

namespace fragstep::test {
namespace {

using Kind = ir::TextureOp::Kind;
using Level = ir::TextureOp::Level;
using ir::Dimension;

template <class Result = float, class... Values>
std::vector<Result> accessOnce(const ir::TextureOp& op, const TextureBinding& binding, Values... values) {
  std::vector<Result> components;
  for (const LaneWords& result : accessLanes(op, binding, {inAllLanes(values)...})) {
    components.push_back(std::bit_cast<Result>(result[0]));
  }
  return components;
}

int wrapBySpecification(int index, int size, Wrap wrap) {
  if (wrap == Wrap::Clamp) return std::clamp(index, 0, size - 1);
  const int period = wrap == Wrap::Repeat ? size : 2 * size;
  const int within = (index % period + period) % period;
  return within < size ? within : period - 1 - within;
}

double alphaBySpecification(const TextureLevel& level, const TextureBinding& binding, std::array<double, 3> point,
                            std::array<int, 3> offset) {
  const std::array size{level.width, level.height, level.depth};
  const bool nearest = binding.filter == Filter::Nearest;
  double sum = 0;
  for (int corner = 0; corner < (nearest ? 1 : 8); ++corner) {
    double weight = 1;
    int index = 0;
    for (int axis = 2; axis >= 0; --axis) {
      const double u = point[axis] * size[axis] + offset[axis] - (nearest ? 0 : 0.5);
      const int step = corner >> axis & 1;
      if (!nearest) weight *= step == 1 ? u - std::floor(u) : 1 - (u - std::floor(u));
      index =
          index * size[axis] + wrapBySpecification(static_cast<int>(std::floor(u)) + step, size[axis], binding.wrap);
    }
    sum += weight * level.texels[index][3];
  }
  return sum;
}

// Every access that a front end can ask of a texture with this dimension.
std::vector<ir::TextureOp> everyAccess(Dimension dimension) {
  std::vector<ir::TextureOp> ops;
  for (int flags = 0; flags < 12; ++flags) {
    const ir::Opaque sampler{.dimension = dimension,
                             .result = flags / 4 == 2 ? ir::Scalar::Uint : ir::Scalar::Float,
                             .arrayed = flags % 2 == 1,
                             .shadow = flags / 4 == 1};
    const bool offset = flags / 2 % 2 == 1;
    if (dimension == Dimension::Three && (sampler.arrayed || sampler.shadow)) continue;
    if (dimension == Dimension::Cube && offset) continue;
    for (const Level level : {Level::Implicit, Level::Bias, Level::Explicit, Level::Gradient}) {
      ops.push_back({Kind::Sample, level, sampler, offset});
    }
    if (dimension != Dimension::Cube && !sampler.shadow) ops.push_back({Kind::Fetch, Level::Explicit, sampler, offset});
    if (dimension == Dimension::Two || dimension == Dimension::Cube)
      ops.push_back({Kind::Gather, Level::None, sampler, offset});
    if (!offset) ops.push_back({Kind::QueryLod, Level::Implicit, sampler});
  }
  return ops;
}

}  // namespace

TEST_CASE("filters, wrap modes, offsets and levels follow the specification's formulas", "[texture]") {
  const int axes = GENERATE(1, 2, 3);
  const Filter filter = GENERATE(Filter::Nearest, Filter::Linear, Filter::Mipmap);
  const Wrap wrap = GENERATE(Wrap::Repeat, Wrap::Clamp, Wrap::Mirror);
  const bool offset = GENERATE(false, true);
  CAPTURE(axes, filter, wrap, offset);
  const auto dimension = static_cast<Dimension>(axes - 1);
  const TextureBinding binding{numberedTexture(dimension, 11, axes > 1 ? 8 : 1, axes > 2 ? 5 : 1), filter, wrap};
  const ir::TextureOp op{Kind::Sample, Level::Explicit, {.dimension = dimension}, offset};

  std::minstd_rand random(3);
  std::vector<LaneWords> operands(op.operandSlots() - 1);
  for (int slot = 0; slot < std::ssize(operands); ++slot) {
    for (ir::Word& word : operands[slot]) {
      word = slot <= axes ? std::bit_cast<ir::Word>(static_cast<float>(random() % 2048) / 256 - 4)
                          : static_cast<ir::Word>(random() % 64 - 32);
    }
  }
  const LaneWords alphas = accessLanes(op, binding, operands)[3];
  double worst = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    std::array<double, 3> point{};
    std::array<int, 3> shift{};
    for (int axis = 0; axis < axes; ++axis) {
      point[axis] = operands[axis].number(lane);
      if (offset) shift[axis] = static_cast<int>(operands[axes + 1 + axis][lane]);
    }
    const double detail = filter == Filter::Mipmap ? std::clamp(operands[axes].number(lane), 0.0F, 3.0F) : 0;
    const auto alphaAt = [&](double level) {
      return alphaBySpecification(binding.texture->levels()[static_cast<std::size_t>(level)], binding, point, shift);
    };
    const double expected =
        std::lerp(alphaAt(std::floor(detail)), alphaAt(std::ceil(detail)), detail - std::floor(detail));
    worst = std::max(worst, std::abs(alphas.number(lane) - expected));
  }
  CHECK(worst < 1e-6);
}

TEST_CASE("the level of detail comes from the quad's active lanes", "[texture]") {
  const TextureBinding binding{numberedTexture(Dimension::Two, 16, 16, 1), Filter::Mipmap};
  std::vector<LaneWords> uv(2);
  const std::array<float, 4> u{0, 0.25F, 0, 0.5F};  // Four texels across the first row, and eight across the second.
  for (int lane = 0; lane < 4; ++lane) uv[0][lane] = std::bit_cast<ir::Word>(u[lane]);
  const auto detail = [&](std::uint64_t active) {
    return accessLanes({Kind::QueryLod}, binding, uv, LaneMask{{active, 0}})[0].number(3);
  };
  CHECK(detail(0b1111) == 2);
  CHECK(detail(0b1110) == 3);
  CHECK(detail(0b1001) == 0);

  // The left texel of level 2 is the mean of columns 0 to 3.
  CHECK(accessOnce({Kind::Sample, Level::Gradient}, binding, 0.125F, 0.125F, 0.0F, 0.0F, 0.0F, 0.25F)[3] ==
        binding.texture->levels()[2].texels[0][3]);
  uv = {inAllLanes(0.25F), inAllLanes(0.25F), inAllLanes(1.0F)};
  uv[0][1] = std::bit_cast<ir::Word>(0.5F);
  CHECK(accessLanes({Kind::Sample, Level::Bias}, binding, uv)[3].number(0) ==
        binding.texture->levels()[3].texels[0][3]);
}

TEST_CASE("a cube picks its face by the major axis and blends over edges and corners", "[texture]") {
  TextureBinding binding{numberedTexture(Dimension::Cube, 4, 4, 12), Filter::Nearest};
  ir::TextureOp op{Kind::Sample, Level::Explicit, {.dimension = Dimension::Cube}};
  const auto place = [&](float x, float y, float z) {
    const std::vector<float> texel = accessOnce(op, binding, x, y, z, 0.0F);
    return std::array{texel[0], texel[1], texel[2]};
  };
  using Place = std::array<float, 3>;
  CHECK(place(1, 0.8F, 0.3F) == Place{1, 0, 0});
  CHECK(place(-1, 0.8F, 0.3F) == Place{2, 0, 1});
  CHECK(place(0.8F, 1, 0.3F) == Place{3, 2, 2});
  CHECK(place(0.8F, -1, 0.3F) == Place{3, 1, 3});
  CHECK(place(0.8F, 0.3F, 1) == Place{3, 1, 4});
  CHECK(place(0.8F, 0.3F, -1) == Place{0, 1, 5});

  binding.filter = Filter::Linear;
  CHECK(place(1, 0, 1)[2] == (0 + 4) / 2.0F);
  CHECK(place(1, 1, 1)[2] == Approx((0 + 2 + 4) / 3.0));
  op.sampler.arrayed = true;
  CHECK(accessOnce(op, binding, 1.0F, 0.0F, 1.0F, 1.0F, 0.0F)[2] == (6 + 10) / 2.0F);
}

TEST_CASE("fetches clamp, layers round, and sizes follow the level", "[texture]") {
  const TextureBinding binding{numberedTexture(Dimension::Two, 8, 4, 3)};
  const ir::Opaque array{.arrayed = true};
  const auto fetched = accessOnce({Kind::Fetch, Level::Explicit, array, true}, binding, 2, 99, -5, 0, 3, 0);
  CHECK(std::array{fetched[0], fetched[1], fetched[2]} == std::array<float, 3>{5, 3, 0});
  CHECK(accessOnce({Kind::Fetch, Level::Explicit}, binding, 9, 9, 99)[0] == 3.5F);
  CHECK(accessOnce({Kind::Sample, Level::Implicit, array}, binding, 0.5F, 0.5F, 0.6F)[2] == 1);
  CHECK(accessOnce({Kind::Sample, Level::Implicit, array}, binding, 0.5F, 0.5F, 7.0F)[2] == 2);
  CHECK(accessOnce<int>({Kind::Size, Level::Explicit, array}, binding, 1) == std::vector{4, 2, 3});
  CHECK(accessOnce<int>({Kind::Levels, Level::None}, binding) == std::vector{4});
}

TEST_CASE("gathers, depth comparisons and integer samplers read single texels", "[texture]") {
  const TextureBinding binding{numberedTexture(Dimension::Two, 4, 4, 1)};
  CHECK(accessOnce({Kind::Gather, Level::None}, binding, 0.5F, 0.25F) == std::vector<float>{1, 2, 2, 1});
  CHECK(accessOnce({.kind = Kind::Gather, .level = Level::None, .component = 1}, binding, 0.5F, 0.25F) ==
        std::vector<float>{1, 1, 0, 0});
  CHECK(accessOnce({Kind::Gather, Level::None, {.shadow = true}}, binding, 0.5F, 0.25F, 2.0F) ==
        std::vector<float>{0, 1, 1, 0});
  CHECK(accessOnce({Kind::Sample, Level::Implicit, {.shadow = true}}, binding, 0.4375F, 0.5F, 1.5F) ==
        std::vector{0.25F});
  CHECK(accessOnce<int>({Kind::Sample, Level::Implicit, {.result = ir::Scalar::Int}}, binding, 0.7F, 0.8F)[0] == 2);

  const TextureBinding extremes{
      std::make_shared<Texture>(Dimension::Two, TextureLevel{1, 1, 1, {{-7.5F, 3e9F, 1e20F, NAN}}}, false)};
  constexpr int kMostInt = std::numeric_limits<int>::max();
  CHECK(accessOnce<int>({Kind::Fetch, Level::Explicit, {.result = ir::Scalar::Int}}, extremes, 0, 0, 0) ==
        std::vector{-7, kMostInt, kMostInt, 0});
  CHECK(accessOnce<ir::Word>({Kind::Fetch, Level::Explicit, {.result = ir::Scalar::Uint}}, extremes, 0, 0, 0) ==
        std::vector<ir::Word>{0, 3'000'000'000, ~0U, 0});
}

TEST_CASE("an unbound sampler, or one of another dimension, reads opaque black", "[texture]") {
  CHECK(accessOnce({}, {}, 0.5F, 0.5F) == std::vector<float>{0, 0, 0, 1});
  CHECK(accessOnce({}, {numberedTexture(Dimension::Three, 2, 2, 2)}, 0.5F, 0.5F) == std::vector<float>{0, 0, 0, 1});
  CHECK(accessOnce<int>({Kind::Size, Level::Explicit}, {}, 0) == std::vector{1, 1});
}

TEST_CASE("wild operands stay inside the texture and give the same bits on every target", "[texture]") {
  std::minstd_rand random(5);
  const std::array special{0.0F, -0.0F, 1.0F, -1.0F, -1e-9F, 2.0F, 1e7F, -3e38F, INFINITY, -INFINITY, NAN};
  std::vector<LaneWords> operands(16);
  for (LaneWords& operand : operands) {
    for (ir::Word& word : operand) {
      const std::array choices{std::bit_cast<ir::Word>(special[random() % special.size()]),
                               static_cast<ir::Word>(random() * 2), static_cast<ir::Word>(random() % 16 - 4),
                               std::bit_cast<ir::Word>(static_cast<float>(random() % 999) / 300 - 1)};
      word = choices[std::min<std::size_t>(random() % 8, 3)];
    }
  }
  for (const auto& texture :
       {numberedTexture(Dimension::One, 7, 1, 2), numberedTexture(Dimension::Two, 6, 5, 3),
        numberedTexture(Dimension::Three, 3, 4, 9), numberedTexture(Dimension::Cube, 40, 40, 12)}) {
    const auto everyResult = [&] {
      std::vector<LaneWords> all;
      for (const ir::TextureOp& op : everyAccess(texture->dimension())) {
        for (int mode = 0; mode < 9; ++mode) {
          const auto results =
              accessLanes(op, {texture, static_cast<Filter>(mode / 3), static_cast<Wrap>(mode % 3)}, operands);
          all.insert(all.end(), results.begin(), results.end());
          // Red counts columns, so anything else was read from outside.
          const bool colour = op.kind != Kind::QueryLod && op.sampler.result == ir::Scalar::Float;
          for (int lane = 0; colour && lane < kLanes; ++lane) {
            const float red = results[0].number(lane);
            if (std::isnan(red) || red < 0 || red > 40) FAIL("lane " << lane << ", mode " << mode);
          }
        }
      }
      return all;
    };
    const std::vector<LaneWords> expected = everyResult();
    for (const std::string& name : simdTargets()) {
      const ScopedSimdTarget target(name);
      CAPTURE(name, texture->dimension());
      CHECK((everyResult() == expected));
    }
  }
}

}  // namespace fragstep::test
