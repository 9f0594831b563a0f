#include "core/ir/validator.h"

#include <string>

#include "core/ir/build.h"
#include "core/ir/constant.h"
#include "core/ir/printer.h"
#include "core/support/limits.h"
#include "tests/support/catch.h"

namespace fragstep::ir {
namespace {

// A sound module with an empty main, to which each test adds one thing.
struct SmallModule {
  SmallModule() {
    gain = addVariable(module, {.name = "gain", .type = real, .storage = Storage::Uniform, .knownValue = {0}});
    point = addVariable(module, {.name = "point", .type = Type::vector(Scalar::Float, 2), .function = 0});
    target = addVariable(
        module,
        {.name = "target", .type = real, .storage = Storage::Parameter, .function = 1, .direction = Direction::Out});
    module.functions = {{.name = "main"}, {.name = "set", .parameters = {target}}};
    module.entry = 0;
  }

  Expr use(VariableId id) const { return makeVariable(module, id); }
  static Expr call(FunctionId id, std::vector<Expr> arguments = {}) {
    return {.kind = Expr::Kind::Call, .id = id, .operands = std::move(arguments)};
  }
  static Stmt evaluation(Expr expr) { return makeStmt(Stmt::Kind::Evaluate, {}, std::move(expr)); }

  std::string problemWith(Block body) {
    module.functions[0].body = std::move(body);
    const std::vector<std::string> problems = validate(module);
    return problems.empty() ? "" : problems.front();
  }
  std::string problemWith(Expr expr) { return problemWith(Block{evaluation(std::move(expr))}); }

  Type real = Type::scalar(Scalar::Float);
  Module module;
  VariableId gain = 0;
  VariableId point = 0;
  VariableId target = 0;
};

}  // namespace

TEST_CASE_METHOD(SmallModule, "the validator wants types to agree", "[validator]") {
  CHECK(problemWith(makeIntrinsic(Intrinsic::Add, real, {use(gain), makeFloat(1)})).empty());
  CHECK(problemWith(makeIntrinsic(Intrinsic::Add, real, {use(gain), makeInt(1)})) ==
        "there is no intrinsic +(float, int) -> float");
  CHECK(problemWith(makeAssign(use(point), makeFloat(1))) == "an assigned value is 'float', not 'vec2'");
  CHECK_THAT(problemWith(makeIndex(use(point), makeFloat(1))), ContainsSubstring("index is not an int"));
  CHECK_THAT(problemWith(makeSwizzle(use(point), {2})), ContainsSubstring("reaches past"));
  CHECK_THAT(problemWith(makeExpr(Expr::Kind::Construct, use(point).type, {makeFloat(1), makeInt(1)})),
             ContainsSubstring("do not fill"));
  CHECK_THAT(problemWith(makeConstant(Type::scalar(Scalar::Bool), {1})), ContainsSubstring("neither 0 nor all ones"));
  CHECK_THAT(problemWith(makeExpr(Expr::Kind::Assign, real, {})), ContainsSubstring("number of operands"));
  CHECK_THAT(problemWith(Block{makeStmt(Stmt::Kind::If, {}, makeInt(1))}), ContainsSubstring("not a bool"));
  CHECK(problemWith(Block{makeStmt(Stmt::Kind::Return, {}, makeInt(1))}) == "a returned value is 'int', not 'void'");
}

TEST_CASE_METHOD(SmallModule, "the validator wants stores and out arguments to have l-values", "[validator]") {
  CHECK(problemWith(call(1, {makeIndex(makeSwizzle(use(point), {1, 0}), makeInt(0))})).empty());
  CHECK_THAT(problemWith(call(1, {makeFloat(1)})), ContainsSubstring("not an l-value"));
  CHECK_THAT(problemWith(call(1, {use(gain)})), ContainsSubstring("read-only"));
  CHECK_THAT(problemWith(call(1)), ContainsSubstring("number of arguments"));
  CHECK_THAT(problemWith(makeAssign(makeSwizzle(use(point), {0, 0}), use(point))), ContainsSubstring("repeats"));
  CHECK_THAT(problemWith(use(target)), ContainsSubstring("another function"));
  module.variables[target].readOnly = true;
  CHECK_THAT(problemWith(Block{}), ContainsSubstring("not a writable parameter"));
}

TEST_CASE_METHOD(SmallModule, "the validator keeps jumps last and inside their constructs", "[validator]") {
  using enum Stmt::Kind;
  const Stmt arm{.kind = Case, .body = {makeStmt(Continue)}, .labels = {1}};
  const Stmt choice = makeStmt(Switch, {}, makeInt(1), {arm});
  CHECK(problemWith(Block{{.kind = Loop, .body = {choice}, .other = {makeStmt(Break)}}}).empty());
  CHECK_THAT(problemWith(Block{choice}), ContainsSubstring("continue stands outside"));
  CHECK_THAT(problemWith(Block{{.kind = Loop, .other = {makeStmt(Continue)}}}),
             ContainsSubstring("continue stands outside"));
  CHECK_THAT(problemWith(Block{makeStmt(Break)}), ContainsSubstring("break stands outside"));
  CHECK_THAT(problemWith(Block{makeStmt(Discard), makeStmt(Step)}), ContainsSubstring("follows a jump"));
  CHECK_THAT(problemWith(Block{{.kind = Loop, .body = {makeStmt(Switch, {}, makeInt(1), {arm, arm})}}}),
             ContainsSubstring("label is repeated"));
}

TEST_CASE_METHOD(SmallModule, "the validator refuses recursion and calls past the depth limit", "[validator]") {
  CHECK(problemWith(call(0)) == "calling 'main' leads to recursion");
  for (FunctionId id = 2; id <= limits::kCallDepth; ++id) {
    module.functions.push_back({.name = "link", .body = {evaluation(call(id + 1))}});
  }
  module.functions.push_back({.name = "last"});
  CHECK(problemWith(call(3)).empty());
  CHECK_THAT(problemWith(call(2)), ContainsSubstring("call depth"));
}

TEST_CASE_METHOD(SmallModule, "constants are evaluated, but uniforms and effects are not", "[constant]") {
  const Type pair = Type::vector(Scalar::Int, 2);
  const VariableId known = addVariable(module, {.type = pair, .readOnly = true, .knownValue = {3, 4}});
  const auto valueOf = [&](const Expr& expr) { return evaluateConstant(expr, module).value_or(std::vector<Word>{}); };
  const Expr scaled = makeIntrinsic(Intrinsic::Multiply, pair, {makeSwizzle(use(known), {1, 0}), makeInt(10)});
  CHECK(valueOf(scaled) == std::vector<Word>{40, 30});
  CHECK(valueOf(makeIndex(scaled, makeInt(7))) == std::vector<Word>{30});
  CHECK(valueOf(makeIndex(scaled, makeInt(-1))) == std::vector<Word>{40});
  CHECK(valueOf(makeExpr(Expr::Kind::Conditional, pair, {makeBool(false), scaled, use(known)})) ==
        std::vector<Word>{3, 4});
  const Type record = Type::structure("Record", {{"first", pair}, {"second", pair}});
  CHECK(valueOf(makeField(makeExpr(Expr::Kind::Construct, record, {use(known), scaled}), 1)) ==
        std::vector<Word>{40, 30});
  CHECK(valueOf(use(gain)).empty());
  CHECK(valueOf(use(point)).empty());
  CHECK(valueOf(makeAssign(use(known), scaled)).empty());
}

TEST_CASE_METHOD(SmallModule, "the printer shows a module's structure", "[printer]") {
  const Expr low = makeIntrinsic(Intrinsic::Less, Type::scalar(Scalar::Bool), {use(gain), makeFloat(0.5f)});
  module.functions[0].body = {makeDeclare(point, makeConstant(use(point).type, {0, 0xBF800000})),
                              {.kind = Stmt::Kind::If,
                               .value = low,
                               .body = {evaluation(call(1, {makeSwizzle(use(point), {1})}))},
                               .other = {makeStmt(Stmt::Kind::Discard)}}};
  CHECK(print(module) == R"(uniform float gain = 0.0
entry void main()
  local vec2 point = vec2(0.0, -1.0)
  if Less:bool(gain, 0.5)
    do set(point.{1})
  else
    discard
function void set(out float target)
)");
}

}  // namespace fragstep::ir
