#include <algorithm>
#include <string>

#include "interpreter/engine/lowering/lowered_program.h"
#include "tests/support/catch.h"
#include "tests/support/run_shader.h"

// That no optimisation changes a result is a property test; these show that each does its job.
namespace fragstep::testing {
namespace {

LoweredProgram lower(const std::string& text, bool Optimisations::* off = nullptr) {
  LoweringOptions options;
  if (off != nullptr) options.optimisations.*off = false;
  return Executable(programOf(withPreamble(text)), options).lowered();
}

long count(const LoweredProgram& program, Kernel kernel) {
  return std::ranges::count(program.ops, kernel, &SlotOp::kernel);
}

long countOnSlots(const LoweredProgram& program, Primitive primitive) {
  return std::ranges::count_if(program.ops, [&](const SlotOp& op) {
    return op.kernel == Kernel::Primitive && op.code == static_cast<std::uint8_t>(primitive) && !op.scalarResult;
  });
}

}  // namespace

TEST_CASE("what depends only on uniforms leaves the frame", "[lowering]") {
  const std::string text = "uniform float t; void main() { color = gl_FragCoord * exp(t); }";
  const auto exponentials = [](const LoweredProgram& program) {
    return std::ranges::count(program.ops, static_cast<std::uint8_t>(Primitive::Exp), &SlotOp::code);
  };
  CHECK(exponentials(lower(text)) == 0);
  CHECK(exponentials(lower(text, &Optimisations::hoisting)) == 1);
}

TEST_CASE("a repeated operation runs once", "[lowering]") {
  const std::string text = "void main() { color.x = exp(gl_FragCoord.x); color.y = exp(gl_FragCoord.x); }";
  CHECK(countOnSlots(lower(text), Primitive::Exp) == 1);
  CHECK(countOnSlots(lower(text, &Optimisations::commonValues), Primitive::Exp) == 2);
}

TEST_CASE("a loop counter stays a scalar though lanes leave at different turns", "[lowering]") {
  const std::string text =
      "void main() { for (int i = 0; i < 9; ++i) { if (color.x > gl_FragCoord.x) break; color.x += 1.0; } }";
  CHECK(countOnSlots(lower(text), Primitive::AddInt) == 0);
  CHECK(countOnSlots(lower(text, &Optimisations::uniformScalars), Primitive::AddInt) == 1);
}

TEST_CASE("short and constant branches vanish, and calls are inlined", "[lowering]") {
  const std::string shortBranch = "void main() { color.x = gl_FragCoord.x > 4.0 ? gl_FragCoord.y * 2.0 : 1.0; }";
  CHECK(count(lower(shortBranch), Kernel::Resume) == 0);
  CHECK(count(lower(shortBranch, &Optimisations::flattening), Kernel::Resume) > 0);
  const std::string constantBranch = "void main() { if (1 > 2) discard; }";
  CHECK(count(lower(constantBranch), Kernel::Discard) == 0);
  CHECK(count(lower(constantBranch, &Optimisations::folding), Kernel::Discard) == 1);
  CHECK(count(lower(constantBranch), Kernel::Call) == 0);
  CHECK(count(lower(constantBranch, &Optimisations::inlining), Kernel::Call) > 0);
}

TEST_CASE("a long chain of sums runs fused, in a few slots", "[lowering]") {
  std::string text = "void main() { float x = gl_FragCoord.x;";
  for (int i = 0; i < 100; ++i) text += "x = x * gl_FragCoord.y + 3.0;";
  text += "color.x = x; }";
  CHECK(count(lower(text), Kernel::Fused) > 0);
  CHECK(count(lower(text, &Optimisations::fusion), Kernel::Fused) == 0);
  CHECK(lower(text).memoryBytes < 10 * kSlotBytes);
  CHECK(lower(text, &Optimisations::slotReuse).memoryBytes > 40 * kSlotBytes);
}

TEST_CASE("an array's elements at constant indices stay out of memory", "[lowering]") {
  const std::string text =
      "void main() { float a[8]; a[int(gl_FragCoord.x)] = 1.0;"
      "  a[0] = max(a[0], a[1]); a[0] = min(a[0], a[2]); a[1] = a[0] * a[2]; color.x = a[1]; }";
  CHECK(count(lower(text), Kernel::LoadMemory) == 3);
  CHECK(count(lower(text), Kernel::StoreMemory) == 1);
  CHECK(count(lower(text, &Optimisations::forwarding), Kernel::StoreMemory) == 4);
}

TEST_CASE("a constant array is one table for all lanes", "[lowering]") {
  const LoweredProgram program =
      lower("void main() { float a[8] = float[](1, 2, 3, 4, 5, 6, 7, 8); color.x = a[int(gl_FragCoord.x)]; }");
  CHECK(count(program, Kernel::LoadTable) == 1);
  CHECK(count(program, Kernel::StoreMemory) == 0);
}

TEST_CASE("a constant array stays a table in a function that only reads it", "[lowering]") {
  const auto passing = [](const std::string& change) {
    return lower("float at(float a[6], int i) { " + change +
                 " return a[i]; } void main() { color.x = at(float[](1, 2, 3, 4, 5, 6), int(gl_FragCoord.x)); }");
  };
  CHECK(count(passing(""), Kernel::LoadTable) == 1);
  CHECK(count(passing("a[i] += 1.0;"), Kernel::LoadTable) == 0);
}

}  // namespace fragstep::testing
