#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/module.h"
#include "tests/generator/random_program.h"

namespace fragstep::testing {

// The standard fixes an engine's numbers but not a distribution's.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937 engine_;
};

struct RandomVariable {
  std::string name;
  ir::Type type;
  bool writable = true;
  ir::Direction direction = ir::Direction::In;
};

struct RandomFunction {
  std::string name;
  ir::Type result;
  std::vector<RandomVariable> parameters;
  std::size_t work = 0;  // The most statements that a call runs.
};

// Writes expressions over what is in scope. In an Exact program they have no side effects unless a method says so,
// and their floats lie from -16 to 16; a variable, which `+=` can grow, is wrapped into that range when it is read.
class ExpressionWriter {
 public:
  ExpressionWriter(Dice& dice, Semantics semantics);

  const std::vector<ir::Type>& structs() const { return structs_; }
  ir::Type anyNumericType();
  ir::Type anyType();

  std::string literal(const ir::Type& type);
  std::string value(const ir::Type& type, int depth);
  // Part of a variable in scope. An index of a `writable` one may count `ticks` up, which nothing else reads.
  std::optional<std::string> place(const ir::Type& type, int depth, bool writable);
  // Has side effects. Gives nothing if it would do too much work, or an out parameter finds no variable.
  std::optional<std::string> call(const RandomFunction& function, int depth);

  // Replaces, from left to right: $T with a value of `type` and $S with a scalar of its kind; $f, $i, $u and $b with
  // a float, int, uint or bool vector of its size; $F, $I, $U and $B with such a scalar; $V with a vec3, $M with a
  // square matrix of its size, $A with a value of any type and $a with another of the same; $N with its name.
  std::string fill(std::string_view pattern, const ir::Type& type, int depth);

  // The state of the function being written.
  std::vector<RandomVariable> variables;
  std::vector<RandomFunction> functions;
  std::size_t trips = 1;  // How often the current statement can run in one call.
  std::size_t work = 0;
  bool mayTick = false;

 private:
  std::string read(const ir::Type& type, int depth);
  std::string construct(const ir::Type& type, int depth);
  std::optional<std::string> sideEffect(const ir::Type& type, int depth);
  std::string descend(std::string text, ir::Type from, const ir::Type& wanted, int depth, bool writable);
  std::string index(std::uint32_t length, int depth, bool writable);

  Dice& dice_;
  bool wild_;
  std::vector<ir::Type> structs_;
};

}  // namespace fragstep::testing
