#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>
#include <random>

#include "interpreter/engine/machine/simd_target.h"
#include "tests/core/intrinsics/math/apply_math.h"
#include "tests/support/catch.h"

namespace fragstep::test {
namespace {

using Limits = std::numeric_limits<float>;

struct Function {
  Primitive primitive;
  double (*exact)(double, double);
  double ulps;
};

const std::array kFunctions{
    Function{Primitive::Sin, [](double x, double) { return std::sin(x); }, 2},
    Function{Primitive::Cos, [](double x, double) { return std::cos(x); }, 2},
    Function{Primitive::Tan, [](double x, double) { return std::tan(x); }, 4},
    Function{Primitive::Asin, [](double x, double) { return std::asin(x); }, 2.5},
    Function{Primitive::Acos, [](double x, double) { return std::acos(x); }, 1.5},
    Function{Primitive::Atan, [](double x, double) { return std::atan(x); }, 3},
    Function{Primitive::Atan2, [](double y, double x) { return std::atan2(y, x); }, 3.5},
    Function{Primitive::Sinh, [](double x, double) { return std::sinh(x); }, 2},
    Function{Primitive::Cosh, [](double x, double) { return std::cosh(x); }, 2},
    Function{Primitive::Tanh, [](double x, double) { return std::tanh(x); }, 1.5},
    Function{Primitive::Asinh, [](double x, double) { return std::asinh(x); }, 3},
    Function{Primitive::Acosh, [](double x, double) { return std::acosh(x); }, 3},
    Function{Primitive::Atanh, [](double x, double) { return std::atanh(x); }, 3},
    Function{Primitive::Exp, [](double x, double) { return std::exp(x); }, 1.5},
    Function{Primitive::Exp2, [](double x, double) { return std::exp2(x); }, 1.5},
    Function{Primitive::Log, [](double x, double) { return std::log(x); }, 1.5},
    Function{Primitive::Log2, [](double x, double) { return std::log2(x); }, 2.5},
    Function{Primitive::Pow, [](double x, double y) { return std::pow(x, y); }, 2},
};

// Infinite unless NaN, infinity and the sign of zero all come out as they should.
double errorInUlps(float result, double exact) {
  constexpr double kWrong = std::numeric_limits<double>::infinity();
  constexpr double kOverflow = 0x1p128;
  if (std::isnan(exact) || std::isnan(result)) return std::isnan(exact) && std::isnan(result) ? 0 : kWrong;
  if (std::signbit(result) != std::signbit(exact)) return kWrong;
  if (exact == 0 || std::isinf(exact)) return result == exact ? 0 : kWrong;
  const double wanted = std::min(std::abs(exact), kOverflow);
  const double got = std::min<double>(std::abs(result), kOverflow);
  return std::abs(got - wanted) / std::ldexp(1.0, std::clamp(std::ilogb(wanted), -126, 127) - 23);
}

struct Operands {
  std::vector<float> first;
  std::vector<float> second;

  void add(float a, float b) {
    first.push_back(a);
    second.push_back(b);
  }
};

// Special values in all pairs, any bit patterns, everyday ranges, and the floats nearest to multiples of pi/2.
Operands mathOperands(int each = 4000) {
  Operands operands;
  std::vector<float> special;
  for (const float value : {0.0F,
                            Limits::denorm_min(),
                            1e-40F,
                            Limits::min(),
                            0.5F,
                            0.99999994F,
                            1.0F,
                            1.00000012F,
                            2.0F,
                            2.5F,
                            3.0F,
                            88.7F,
                            89.3F,
                            103.5F,
                            127.9F,
                            128.0F,
                            149.0F,
                            8388609.0F,
                            0x1p24F,
                            7.72917892e28F,
                            Limits::max(),
                            Limits::infinity(),
                            Limits::quiet_NaN()}) {
    special.insert(special.end(), {value, -value});
  }
  for (const float a : special) {
    for (const float b : special) operands.add(a, b);
  }
  std::mt19937 random(1);
  const auto anyFloat = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random())); };
  const auto within = [&](float limit) { return limit * (static_cast<float>(random()) * 0x1p-31F - 1); };
  for (int i = 0; i < each; ++i) operands.first.push_back(anyFloat());
  for (int i = 0; i < each; ++i) operands.second.push_back(anyFloat());
  for (const float limit : {1.0F, 2.0F, 10.0F, 150.0F, 1e5F, 1e8F}) {
    for (int i = 0; i < each; ++i) operands.first.push_back(i < each / 2 ? within(limit) : std::abs(within(limit)));
    for (int i = 0; i < each; ++i) operands.second.push_back(within(200 / limit));
  }
  const int stride = 1 + 100'000 / each;
  for (int i = 1; i < each; ++i) operands.add(static_cast<float>(i * stride * std::numbers::pi / 2), 1);
  return operands;
}

bool sameBits(const std::vector<float>& a, const std::vector<float>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(float)) == 0;
}

float once(Primitive primitive, float a, float b = 0) { return applyMath(primitive, {a}, {b})[0]; }

double checkWorstError(const Function& function, const Operands& operands) {
  const std::vector<float> results = applyMath(function.primitive, operands.first, operands.second);
  double worst = 0;
  std::size_t at = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const double error = errorInUlps(results[i], function.exact(operands.first[i], operands.second[i]));
    if (error > worst) at = i;
    worst = std::max(worst, error);
  }
  INFO(fmt::format("{}({}, {}) = {}", info(function.primitive).name, operands.first[at], operands.second[at],
                   results[at]));
  CHECK(worst <= function.ulps);
  return worst;
}

}  // namespace

TEST_CASE("maths functions keep to their error bounds and special values", "[math][libm]") {
  const Operands operands = mathOperands();
  for (const Function& function : kFunctions) checkWorstError(function, operands);
}

TEST_CASE("the table of errors in docs/conformance.md", "[.ulps]") {
  const Operands operands = mathOperands(500'000);
  for (const Function& function : kFunctions) {
    fmt::print("{:6} {:.2f}\n", info(function.primitive).name, checkWorstError(function, operands));
  }
}

TEST_CASE("maths results depend neither on the target nor on other lanes", "[math]") {
  const Operands operands = mathOperands();
  // A stride that shares no factor with the count gives every lane new neighbours.
  const auto shuffled = [](const std::vector<float>& values) {
    std::vector<float> result(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) result[i] = values[i * 7919 % values.size()];
    return result;
  };
  const Operands mixed{shuffled(operands.first), shuffled(operands.second)};
  for (auto index = static_cast<int>(Primitive::Sin); index <= static_cast<int>(Primitive::HalfToFloat); ++index) {
    const auto primitive = static_cast<Primitive>(index);
    const std::vector<float> expected = shuffled(applyMath(primitive, operands.first, operands.second));
    for (const std::string& name : simdTargets()) {
      const ScopedSimdTarget target(name);
      INFO(info(primitive).name << " on " << name);
      CHECK(sameBits(applyMath(primitive, mixed.first, mixed.second), expected));
    }
  }
}

TEST_CASE("powers and logarithms are exact where the result is a round number", "[math]") {
  for (int n = -149; n <= 127; ++n) {
    const float power = std::ldexp(1.0F, n);
    const auto exponent = static_cast<float>(n);
    CHECK(once(Primitive::Exp2, exponent) == power);
    CHECK(once(Primitive::Pow, 2, exponent) == power);
    CHECK(once(Primitive::Log2, power) == exponent);
  }
  for (int base = -40; base <= 40; ++base) {
    for (int n = 0; n <= 4; ++n) {
      CHECK(once(Primitive::Pow, static_cast<float>(base), static_cast<float>(n)) == std::pow(base, n));
    }
    CHECK(once(Primitive::Pow, static_cast<float>(base * base), 0.5F) == static_cast<float>(std::abs(base)));
  }
  std::vector<float> numbers = mathOperands().first;
  std::erase_if(numbers, [](float value) { return std::isnan(value); });
  CHECK(sameBits(applyMath(Primitive::Pow, numbers, std::vector<float>(numbers.size(), 1)), numbers));
}

TEST_CASE("the usual ways to spell pi and one are exact", "[math]") {
  constexpr float kPi = std::numbers::pi_v<float>;
  CHECK(4 * once(Primitive::Atan, 1) == kPi);
  CHECK(once(Primitive::Acos, -1) == kPi);
  CHECK(2 * once(Primitive::Acos, 0) == kPi);
  CHECK(2 * once(Primitive::Asin, 1) == kPi);
  CHECK(once(Primitive::Atan2, 0, -1) == kPi);
  CHECK(once(Primitive::Sin, kPi / 2) == 1);
  CHECK(once(Primitive::Cos, kPi) == -1);
  for (const Primitive primitive : {Primitive::Cos, Primitive::Cosh, Primitive::Exp}) CHECK(once(primitive, 0) == 1);
}

TEST_CASE("halves convert exactly, and floats round to the nearest even half", "[math]") {
  const auto carry = [](std::uint32_t bits) { return std::bit_cast<float>(bits); };
  const auto valueOf = [](std::uint32_t half) {
    const auto exponent = static_cast<int>(half >> 10);
    return std::ldexp(static_cast<float>((half & 0x3ff) + (exponent > 0 ? 0x400 : 0)), std::max(exponent, 1) - 25);
  };
  Operands widened;
  Operands narrowed;
  for (std::uint32_t half = 0; half < 0x7c00; ++half) {
    const float midpoint = (valueOf(half) + valueOf(half + 1)) / 2;
    widened.add(carry(0xabcd8000 | half), -valueOf(half));
    narrowed.add(-valueOf(half), carry(0x8000 | half));
    narrowed.add(std::nextafter(midpoint, 0.0F), carry(half));
    narrowed.add(midpoint, carry(half + half % 2));
    narrowed.add(std::nextafter(midpoint, 1e9F), carry(half + 1));
  }
  widened.add(carry(0x7c00), Limits::infinity());
  widened.add(carry(0x7c01), Limits::quiet_NaN());
  narrowed.add(1e30F, carry(0x7c00));
  narrowed.add(Limits::quiet_NaN(), carry(0x7e00));
  CHECK(sameBits(applyMath(Primitive::HalfToFloat, widened.first), widened.second));
  CHECK(sameBits(applyMath(Primitive::FloatToHalf, narrowed.first), narrowed.second));
}

}  // namespace fragstep::test
