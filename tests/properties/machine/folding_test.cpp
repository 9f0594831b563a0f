#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "core/intrinsics/signature.h"
#include "core/ir/build.h"
#include "core/ir/constant.h"
#include "core/ir/printer.h"
#include "interpreter/engine/machine/lane_machine.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

namespace fragstep::testing {
namespace {

using ir::Scalar;
using ir::Type;

// The intrinsic's well-formed signatures over a few types of each kind.
std::vector<Signature> signaturesToFold(Intrinsic intrinsic) {
  const Type number = Type::scalar(Scalar::Float);
  const Type integer = Type::scalar(Scalar::Int);
  const std::array types{number,
                         Type::vector(Scalar::Float, 2),
                         Type::vector(Scalar::Float, 3),
                         Type::vector(Scalar::Float, 4),
                         integer,
                         Type::scalar(Scalar::Uint),
                         Type::scalar(Scalar::Bool),
                         Type::vector(Scalar::Bool, 2),
                         Type::matrix(2, 2)};
  std::vector<Signature> signatures;
  for (const Type& type : types) {
    std::vector<Type> results(types.begin(), types.end());
    results.push_back(Type::structure("Pair", {{"first", type}, {"second", type}}));
    results.push_back(Type::structure("Pair", {{"first", type}, {"second", integer}}));
    const std::vector<std::vector<Type>> operandLists{{type},
                                                      {type, type},
                                                      {type, integer},
                                                      {type, type, type},
                                                      {type, type, number},
                                                      {type, type, Type::scalar(Scalar::Bool)},
                                                      {type, integer, integer},
                                                      {type, type, integer, integer}};
    for (const std::vector<Type>& operands : operandLists) {
      for (const Type& result : results) {
        Signature signature{intrinsic, operands, result};
        if (isWellFormed(signature)) signatures.push_back(std::move(signature));
      }
    }
  }
  return signatures;
}

ir::Word wordToFold(Scalar scalar, std::mt19937& random) {
  constexpr std::array<ir::Word, 12> kFloatEdges{0,          0x80000000, 1,          0x7F800000,
                                                 0xFF800000, 0x7FC00000, 0x3F800000, 0x40000000,
                                                 0x40400000, 0x40800000, 0xBF800000, 0x477FF000};
  const auto bits = static_cast<ir::Word>(random());
  if (scalar == Scalar::Bool) return (bits & 1) * ir::kTrue;
  const auto kind = random() % 4;
  if (kind == 0) return bits;
  if (scalar != Scalar::Float) return bits % 40 - 4;
  if (kind == 1) return kFloatEdges[bits % kFloatEdges.size()];
  return std::bit_cast<ir::Word>(static_cast<float>(static_cast<std::int32_t>(bits)) *
                                 (kind == 2 ? 0x1p-31f : 0x1p-27f));
}

ir::Expr callOnRandomConstants(const Signature& signature, std::mt19937& random) {
  std::vector<ir::Expr> operands;
  for (const Type& type : signature.operands) {
    std::vector<ir::Word> words;
    for (const Scalar scalar : ir::scalarsOf(type)) words.push_back(wordToFold(scalar, random));
    operands.push_back(ir::makeConstant(type, std::move(words)));
  }
  return ir::makeIntrinsic(signature.intrinsic, signature.result, std::move(operands));
}

// The first output whose folded value is not what the engine gives, or nothing. NaNs count as equal.
std::string firstWronglyFolded(const std::shared_ptr<const bytecode::Program>& program, Optimisations optimisations) {
  const Executable executable(program, {.optimisations = optimisations});
  const BoundProgram bound(executable);
  const Bindings bindings;
  const RunOptions options;
  LaneMachine machine(bound, bindings, options, nullptr);
  machine.run(LaneMask::all(), {});
  for (std::uint32_t index = 0; index < program->outputs.size(); ++index) {
    const ir::Expr& expr = program->module->outputs[index].value;
    const std::vector<ir::Word> folded = ir::evaluateConstant(expr, *program->module).value();
    const std::vector<Scalar> scalars = ir::scalarsOf(expr.type);
    for (std::uint32_t slot = 0; slot < folded.size(); ++slot) {
      const ir::Word ran = machine.output(index, slot)[5];
      const bool bothNan = scalars[slot] == Scalar::Float && std::isnan(std::bit_cast<float>(ran)) &&
                           std::isnan(std::bit_cast<float>(folded[slot]));
      if (ran != folded[slot] && !bothNan) return ir::print(expr, *program->module);
    }
  }
  return {};
}

}  // namespace

TEST_CASE("every built-in folds to the bits that it gives when it runs", "[folding]") {
  constexpr std::size_t kCallsOfEach = 120;
  for (std::size_t code = 0; code < kIntrinsics.size(); ++code) {
    CAPTURE(kIntrinsics[code].name);
    const std::vector<Signature> signatures = signaturesToFold(static_cast<Intrinsic>(code));
    REQUIRE_FALSE(signatures.empty());
    std::mt19937 random(static_cast<std::uint32_t>(code));
    ir::Module module{.stage = ir::Stage::Vertex};
    for (std::size_t call = 0; call < kCallsOfEach; ++call) {
      module.outputs.push_back(
          {"", callOnRandomConstants(signatures[call % signatures.size()], random), ir::Output::Role::Varying});
    }
    const auto program = bytecode::generate(std::make_shared<const ir::Module>(std::move(module)));
    for (const Optimisations& optimisations : {Optimisations::none(), Optimisations{}}) {
      const std::string wrong = firstWronglyFolded(program, optimisations);
      INFO(wrong);
      CHECK(wrong.empty());
    }
  }
}

TEST_CASE("a uniform's initialiser has the bits of the same call at run time", "[folding]") {
  for (int tenths = 1; tenths < 10; ++tenths) {
    const auto program = programOf(
        withPreamble(fmt::format("uniform vec4 folded = vec4(tan(0.{0}), exp(0.{0}), pow(0.{0}, 3.0), atanh(0.{0})); "
                                 "void main() {{ color = folded; }}",
                                 tenths)));
    const Colour ran =
        colourOf(fmt::format("void main() {{ float k = 0.{} + floor(gl_FragCoord.x); "
                             "color = vec4(tan(k), exp(k), pow(k, 3.0), atanh(k)); }}",
                             tenths));
    const auto& variables = program->module->variables;
    const auto words = std::bit_cast<std::array<ir::Word, 4>>(ran);
    CHECK(std::ranges::find(variables, "folded", &ir::Variable::name)->knownValue ==
          std::vector(words.begin(), words.end()));
  }
}

}  // namespace fragstep::testing
