#include "tests/generator/random_program.h"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "tests/generator/expressions.h"

namespace fragstep::testing {
namespace {

using ir::Scalar;
using ir::Type;

// Whatever makes a program defined shares a line with what needs it, so that deleting lines keeps it defined.
constexpr std::string_view kExactPreamble = R"(#version 450
#define WRAP(x) (mod(x + 16.0, 32.0) - 16.0)
#define BITS(x) uint(int(x))
)";

// No instruction set promises which payload a NaN gets.
constexpr std::string_view kWildPreamble = R"(#version 450
#define WRAP(x) (x)
#define BITS(x) (isnan(x) ? 1u : floatBitsToUint(x))
)";

constexpr std::string_view kCommonPreamble = R"(out vec4 colour;
uniform int zero = 0;
uint sum = 1u, ticks = 0u;
void note(uint x) { sum = sum * 31u + x; }
mat2 wrap(mat2 m) { return mat2(WRAP(m[0]), WRAP(m[1])); }
mat3 wrap(mat3 m) { return mat3(WRAP(m[0]), WRAP(m[1]), WRAP(m[2])); }
mat4 wrap(mat4 m) { return mat4(WRAP(m[0]), WRAP(m[1]), WRAP(m[2]), WRAP(m[3])); }
)";

constexpr std::string_view kWriteColour = "colour = vec4(sum & 0xFFFFu, sum >> 16, ticks, 1);";

class ProgramWriter {
 public:
  ProgramWriter(std::uint32_t seed, Semantics semantics)
      : dice_(seed), wild_(semantics == Semantics::Wild), writer_(dice_, semantics) {}

  std::string write() {
    text_ = std::string(wild_ ? kWildPreamble : kExactPreamble).append(kCommonPreamble);
    for (const Type& type : writer_.structs()) {
      std::string fields;
      for (const ir::Field& field : type.fields()) fields += fmt::format(" {} {};", field.type.name(), field.name);
      line(fmt::format("struct {} {{{} }};", type.name(), fields));
    }
    line("ivec2 pixel; vec3 position;");
    writer_.variables = {{"pixel", Type::vector(Scalar::Int, 2), false}, {"position", Type::vector(Scalar::Float, 3)}};
    for (const std::string_view qualifier : {"uniform ", "uniform ", "const ", "", "", ""}) {
      const Type type = qualifier.empty() ? writer_.anyType() : writer_.anyNumericType();
      const std::string value = writer_.literal(type);
      line(fmt::format("{}{} {} = {};", qualifier, type.name(), addVariable(type, qualifier.empty()), value));
    }
    for (std::size_t count = 1 + dice_.below(3); count > 0; --count) writeFunction();
    writeMain();
    return std::move(text_);
  }

 private:
  void line(std::string_view text) { text_.append(2 * nesting_, ' ').append(text).append("\n"); }
  std::string newName(char prefix) { return prefix + std::to_string(names_++); }
  std::string fill(std::string_view pattern, const Type& type = {}) { return writer_.fill(pattern, type, 2); }

  std::string addVariable(const Type& type, bool writable = true) {
    return writer_.variables.emplace_back(RandomVariable{newName('v'), type, writable}).name;
  }

  // Most differ between neighbouring pixels, so that lanes diverge.
  std::string condition() {
    constexpr auto kConditions = std::to_array<std::string_view>(
        {"$B", "$B", "((pixel.x + $I) & 1) == 0", "pixel.y + ($I & 3) < 5", "(sum & 4u) != 0u", "position.x < $F"});
    return fill(dice_.pick(kConditions));
  }

  void noteVariable(const RandomVariable& variable) {
    std::string notes;
    for (const ir::Leaf& leaf : ir::leavesOf(variable.type)) {
      const ir::Shape shape = leaf.type.shape();
      for (std::uint32_t slot = 0; slot < shape.slots(); ++slot) {
        if (variable.type.slots() > 4 && dice_.below(variable.type.slots()) >= 4) continue;
        std::string path = variable.name + leaf.path;
        if (leaf.type.isMatrix()) path += fmt::format("[{}]", slot / shape.rows);
        if (!leaf.type.isScalar()) path += fmt::format("[{}]", slot % shape.rows);
        notes += fmt::format(" note({}({}));", shape.scalar == Scalar::Float ? "BITS" : "uint", path);
      }
    }
    if (!notes.empty()) line(notes.substr(1));
  }

  // Statements one level in, after which their variables go into the checksum and out of scope.
  void writeBlock(std::size_t statements, bool mayEndInJump = false) {
    const std::size_t outer = writer_.variables.size();
    ++nesting_;
    for (; statements > 0; --statements) writeStatement();
    for (std::size_t i = outer; i < writer_.variables.size(); ++i) noteVariable(writer_.variables[i]);
    if (mayEndInJump && dice_.oneIn(3)) line(jump());
    --nesting_;
    writer_.variables.resize(outer);
  }

  std::string jump() {
    if (mayContinue_ && dice_.oneIn(3)) return "continue;";
    if (mayBreak_ && !dice_.oneIn(4)) return "break;";
    if (dice_.oneIn(5)) return fmt::format("if ((sum + uint(pixel.x)) % {}u == 0u) discard;", 3 + dice_.below(5));
    if (inMain_) return fmt::format("if (pixel.x % 4 == {}) {{ {} return; }}", dice_.below(4), kWriteColour);
    return result_.isVoid() ? "return;" : fill("return $T;", result_);
  }

  void writeDeclaration() {
    const Type type = writer_.anyType();
    const std::string value = wild_ && dice_.oneIn(6) ? "" : " = " + writer_.value(type, 3);
    line(fmt::format("{} {}{};", type.name(), addVariable(type), value));
  }

  void writeAssignment() {
    constexpr auto kFloatUpdates = std::to_array<std::string_view>({" += $T;", " -= $S;", "++;", " *= -1.0;"});
    constexpr auto kIntegerUpdates =
        std::to_array<std::string_view>({" += $T;", " *= $S;", " ^= $T;", "--;", " <<= $I & 3;"});
    const Type type = writer_.anyType();
    const std::optional<std::string> target = writer_.place(type, 1, true);
    if (!target) {
      writeDeclaration();
    } else if (!type.isNumeric() || type.shape().scalar == Scalar::Bool || dice_.oneIn(2)) {
      line(*target + " = " + writer_.value(type, 3) + ";");
    } else {
      const bool isFloat = type.shape().scalar == Scalar::Float;
      line(*target + fill(isFloat ? dice_.pick(kFloatUpdates) : dice_.pick(kIntegerUpdates), type));
    }
  }

  void writeCall(const RandomFunction& function) {
    std::optional<std::string> call;
    for (int attempt = 0; attempt < 4 && !call; ++attempt) call = writer_.call(function, 1);
    if (!call) return;
    const Type& type = function.result;
    if (type.isVoid()) {
      line(*call + ";");
    } else if (dice_.oneIn(4)) {
      const std::string guard = condition();
      line(fmt::format("note(uint(({}) {} {} == {}));", guard, dice_.oneIn(2) ? "&&" : "||", *call,
                       writer_.literal(type)));
    } else {
      std::string value = *call;
      if (dice_.oneIn(3)) value = condition() + " ? " + value + " : ";
      if (value != *call) value += fill("$T", type);
      line(fmt::format("{} {} = {};", type.name(), addVariable(type), value));
    }
  }

  void writeIf() {
    line("if (" + condition() + ") {");
    writeBlock(1 + dice_.below(2), true);
    if (dice_.oneIn(2)) {
      line(dice_.oneIn(3) ? "} else if (" + condition() + ") {" : "} else {");
      writeBlock(1 + dice_.below(2), true);
    }
    line("}");
  }

  void writeLoop() {
    constexpr auto kBounds = std::to_array<std::string_view>({"3", "zero + 2", "pixel.x % 4", "($I & 3)"});
    const std::string bound = fill(dice_.pick(kBounds));
    const bool couldBreak = std::exchange(mayBreak_, true);
    const bool couldContinue = std::exchange(mayContinue_, true);
    writer_.trips *= 4;
    const std::size_t form = dice_.below(4);
    const std::string counter = addVariable(Type::scalar(Scalar::Int), false);
    if (form == 0) {
      line(fmt::format("{{ int {0} = 0; while ({0}++ < {1}) {{", counter, bound));
    } else if (form == 1) {
      line(fmt::format("{{ int {} = 0; do {{", counter));
    } else {
      line(fmt::format("for (int {0} = 0; {0} < {1}; ++{0}) {{", counter, bound));
    }
    writeBlock(1 + dice_.below(3), dice_.oneIn(4));
    line(form == 0 ? "} }" : form == 1 ? fmt::format("}} while (++{} < {}); }}", counter, bound) : "}");
    writer_.variables.pop_back();
    writer_.trips /= 4;
    mayBreak_ = couldBreak;
    mayContinue_ = couldContinue;
  }

  void writeSwitch() {
    line(fill(dice_.oneIn(2) ? "switch (($I + pixel.x) & 3) {" : "switch ($I & 3) {"));
    const bool couldBreak = std::exchange(mayBreak_, true);
    const bool couldContinue = mayContinue_;
    // Mesa 22 takes a `continue` inside two switches back to the outer switch, and never gets out.
    if (++switches_ > 1 && !wild_) mayContinue_ = false;
    const std::size_t cases = 2 + dice_.below(2);
    const std::size_t first = dice_.below(4);
    const std::size_t defaultCase = dice_.below(cases + 1);
    for (std::size_t i = 0; i < cases; ++i) {
      line(i == defaultCase ? "default: {" : fmt::format("case {}: {{", (first + i) % 4));
      writeBlock(1, true);
      line(dice_.oneIn(2) ? "} break;" : "}");
    }
    mayBreak_ = couldBreak;
    mayContinue_ = couldContinue;
    --switches_;
    line("}");
  }

  void writeStatement() {
    writer_.work += writer_.trips;
    writer_.mayTick = true;
    switch (dice_.below(nesting_ > 3 ? 8 : 13)) {
      case 0: writeDeclaration(); break;
      case 1: noteVariable(dice_.pick(writer_.variables)); break;
      case 2:
      case 3:
        if (!writer_.functions.empty()) writeCall(dice_.pick(writer_.functions));
        break;
      case 8:
      case 9: writeIf(); break;
      case 10:
      case 11: writeLoop(); break;
      case 12: writeSwitch(); break;
      default: writeAssignment();
    }
  }

  void writeFunction() {
    constexpr auto kQualifiers = std::to_array<std::string_view>({"", "out ", "inout "});
    RandomFunction function{.name = newName('f'), .result = dice_.oneIn(4) ? Type() : writer_.anyType()};
    const std::size_t outer = writer_.variables.size();
    std::string parameters;
    std::string settings;
    for (std::size_t count = dice_.below(4); count > 0; --count) {
      const std::size_t direction = dice_.oneIn(2) ? 0 : 1 + dice_.below(2);
      // A caller is sure to have somewhere to put the type of a writable global, or a part of that.
      Type type = direction == 0 ? writer_.anyType() : writer_.variables[outer - 1 - dice_.below(3)].type;
      if (!type.isScalar() && !type.isStruct() && dice_.oneIn(2)) type = type.element();
      const std::string name = addVariable(type);
      function.parameters.push_back({name, type, true, static_cast<ir::Direction>(direction)});
      parameters += fmt::format("{}{}{} {}", parameters.empty() ? "" : ", ", kQualifiers[direction], type.name(), name);
      if (direction == 1 && (!wild_ || dice_.oneIn(2)))
        settings += fmt::format(" {} = {};", name, writer_.literal(type));
    }
    result_ = function.result;
    writer_.work = 0;
    line(fmt::format("{} {}({}) {{{}", result_.name(), function.name, parameters, settings));
    writeBlock(2 + dice_.below(3));
    line(result_.isVoid() ? "}" : fill("  return $T; }", result_));
    writer_.variables.resize(outer);
    function.work = writer_.work + 1;
    writer_.functions.push_back(std::move(function));
  }

  void writeMain() {
    constexpr auto kDerivatives = std::to_array<std::string_view>(
        {"dFdxFine($T * position.z)", "dFdyFine($T * position.z)", "fwidthFine($T + position.z)"});
    inMain_ = true;
    writer_.work = 0;
    line("void main() { pixel = ivec2(gl_FragCoord.xy); position = vec3(pixel, pixel.x * pixel.y % 7);");
    ++nesting_;
    // Only here is control flow sure to be uniform.
    const Type slope = Type::vector(Scalar::Float, 1 + static_cast<int>(dice_.below(3)));
    const std::string derivative = fill(dice_.pick(kDerivatives), slope);
    line(fmt::format("{} {} = {};", slope.name(), addVariable(slope), derivative));
    for (int i = 0; i < 2; ++i) writeDeclaration();
    for (std::size_t count = 3 + dice_.below(3); count > 0; --count) writeStatement();
    for (const RandomFunction& function : writer_.functions) {
      writeCall(function);
      writeStatement();
    }
    for (const RandomVariable& variable : writer_.variables) {
      if (variable.writable) noteVariable(variable);
    }
    line(std::string(kWriteColour) + " }");
  }

  Dice dice_;
  bool wild_;
  ExpressionWriter writer_;
  std::string text_;
  std::size_t nesting_ = 0;
  int names_ = 0;
  int switches_ = 0;
  Type result_;
  bool inMain_ = false;
  bool mayBreak_ = false;
  bool mayContinue_ = false;
};

}  // namespace

std::string randomProgram(std::uint32_t seed, Semantics semantics) { return ProgramWriter(seed, semantics).write(); }

}  // namespace fragstep::testing
