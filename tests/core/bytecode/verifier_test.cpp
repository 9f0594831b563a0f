#include "core/bytecode/verifier.h"

#include <string>
#include <utility>

#include "core/bytecode/listing.h"
#include "tests/support/catch.h"

namespace fragstep::bytecode {
namespace {

constexpr Instruction kPushScalar{.op = Op::Push, .operand = 0};
constexpr Instruction kDropScalar{.op = Op::Shuffle, .operand = 0};
constexpr Instruction kOpenScope{.op = Op::TraceScope, .operand = 1};
constexpr Instruction kCloseScope{.op = Op::TraceScope, .operand = -1};

// A program that calls one function, `main`, with this body, which starts at op 4.
Program programAround(const std::vector<Instruction>& body) {
  const ir::Type vec4 = ir::Type::vector(ir::Scalar::Float, 4);
  const ir::Type light = ir::Type::structure("Light", {{"on", ir::Type::scalar(ir::Scalar::Bool)}, {"tint", vec4}});
  ir::Module module{.functions = {{.name = "main", .declaration = "void main()"}}};
  module.sources.add({.name = "a.frag", .text = "  if (true)\n    discard;\n"});
  Program program{.module = std::make_shared<const ir::Module>(std::move(module)),
                  .variables = {{.name = "lights", .type = ir::Type::array(light, 3)}},
                  .outputs = {{.name = "colour", .type = vec4, .firstPc = 1, .lastPc = 2}},
                  .code = {{.op = Op::Call}, {.op = Op::Push, .operand = 1}, {.op = Op::Output}, {.op = Op::Epilogue}},
                  .functionStarts = {4},
                  .constants = {{ir::Type::scalar(ir::Scalar::Bool), {ir::kTrue}}, {vec4, {0, 0, 0, 0}}},
                  .shuffles = {{.pops = 1}, {.pops = 1, .picks = {1}}}};
  program.code.insert(program.code.end(), body.begin(), body.end());
  program.code.push_back({.op = Op::EndFunction});
  return program;
}

std::string problemInBody(const std::vector<Instruction>& body) {
  const std::vector<std::string> problems = verify(programAround(body));
  return problems.empty() ? "" : problems.front();
}

}  // namespace

TEST_CASE("the verifier wants a static stack depth", "[verifier]") {
  CHECK(problemInBody({kPushScalar, {Op::If}, kPushScalar, {Op::Else}, kPushScalar, {Op::EndIf}, kDropScalar}).empty());
  CHECK(problemInBody({kDropScalar}) == "4 shuffle: it pops more than the stack holds");
  CHECK(problemInBody({kPushScalar}) == "5 end_function: the stack is not empty");
  CHECK_THAT(problemInBody({kPushScalar, {Op::If}, kPushScalar, {Op::EndIf}}),
             ContainsSubstring("depends on the path"));
  CHECK_THAT(problemInBody({{Op::Loop}, kPushScalar, {Op::EndLoop}}), ContainsSubstring("depends on the path"));
}

TEST_CASE("the verifier wants masks to nest", "[verifier]") {
  const Instruction breakTwo{.op = Op::Break, .operand = 1};
  CHECK(problemInBody({{Op::Loop}, {Op::Block}, breakTwo, {Op::EndBlock}, {Op::EndLoop}}).empty());
  CHECK_THAT(problemInBody({{Op::Loop}, breakTwo, {Op::EndLoop}}), ContainsSubstring("more loops than are open"));
  CHECK_THAT(problemInBody({{Op::Loop}, {Op::EndBlock}}), ContainsSubstring("innermost mask"));
  CHECK_THAT(problemInBody({{Op::Else}}), ContainsSubstring("has no if"));
  CHECK_THAT(problemInBody({{Op::Block}}), ContainsSubstring("still open"));
  CHECK_THAT(problemInBody({{Op::EndFunction}}), ContainsSubstring("not the start of a function"));
}

TEST_CASE("the verifier wants a trace to balance on every path", "[verifier]") {
  CHECK(
      problemInBody({kOpenScope, kPushScalar, {Op::If}, kCloseScope, {Op::Return}, {Op::EndIf}, kCloseScope}).empty());
  CHECK(problemInBody({kOpenScope, {Op::Discard}, kCloseScope}).empty());
  CHECK_THAT(problemInBody({kOpenScope, {Op::Return}, kCloseScope}), ContainsSubstring("leaves trace scopes open"));
  CHECK_THAT(problemInBody({{Op::Block}, kOpenScope, {Op::Break}, kCloseScope, {Op::EndBlock}}),
             ContainsSubstring("leaves trace scopes open"));
  CHECK_THAT(problemInBody({kOpenScope}), ContainsSubstring("do not balance"));
  CHECK_THAT(problemInBody({kCloseScope}), ContainsSubstring("not open"));
  CHECK_THAT(problemInBody({{Op::TraceEnter}}), ContainsSubstring("no trace_exit"));
}

TEST_CASE("the verifier wants operands in range", "[verifier]") {
  CHECK_THAT(problemInBody({{.op = Op::Push, .operand = 2}}), ContainsSubstring("out of range"));
  CHECK_THAT(problemInBody({{.op = Op::Call, .operand = -1}}), ContainsSubstring("out of range"));
  CHECK_THAT(problemInBody({kPushScalar, {.op = Op::Shuffle, .operand = 1}}), ContainsSubstring("out of range"));

  Program program = programAround({kPushScalar, {Op::Load}, kDropScalar});
  program.addresses = {{.offset = 1, .components = {3}, .dynamicStep = 5, .dynamicReach = 10}};
  CHECK(verify(program).empty());
  program.addresses[0].offset = 2;
  CHECK(verify(program).size() == 1);
}

TEST_CASE("a listing names an address as the source would", "[listing]") {
  Program program = programAround({{Op::Load}});
  const auto named = [&](Address address) {
    program.addresses = {std::move(address)};
    return describeInstruction(program, 4);  // The body follows the four ops of the start.
  };
  CHECK(named({.offset = 5, .components = {0}}) == "load lights[1].on");
  CHECK(named({.offset = 10, .components = {0, 1, 2, 3, 4}}) == "load lights[2]");
  CHECK(named({.offset = 1, .components = {2, 0}, .dynamicStep = 5, .dynamicReach = 10}) == "load lights[?].tint.zx");
  CHECK(named({.offset = 6, .components = {0}, .dynamicStep = 1, .dynamicReach = 3}) == "load lights[1].tint[?]");
}

TEST_CASE("a listing shows each source line beside its first op", "[listing]") {
  const Span head{0, 6, 10};
  const Program program = programAround({{.op = Op::Push, .span = head},
                                         {.op = Op::If, .span = head},
                                         {.op = Op::Discard, .span = {0, 16, 24}},
                                         {Op::EndIf}});
  CHECK(listing(program) == R"(start:
    0  call main
    1  push vec4(0.0, 0.0, 0.0, 0.0)
    2  output colour
    3  epilogue

void main():
    4  push true                                         ; a.frag:1: if (true)
    5  if
    6    discard                                         ; 2: discard;
    7  end_if
    8  end_function
)");
}

}  // namespace fragstep::bytecode
