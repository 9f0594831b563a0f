#include "tests/core/frontends/glsl/checking.h"
#include "tests/support/catch.h"

namespace fragstep::testing {
namespace {

// Each error as "error LINE", and each note as "MACRO LINE:COLUMN".
std::string errorsAndMacros(const CompileRequest& request) {
  const CompileResult result = compile(request);
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics.all()) {
    const Location at = result.module.sources.locate(diagnostic.span);
    const std::string& message = diagnostic.message;
    if (diagnostic.severity == Severity::Error) text += fmt::format("error {} ", at.line);
    if (diagnostic.severity != Severity::Note) continue;
    const std::size_t name = message.find('\'') + 1;
    text += fmt::format("{} {}:{} ", message.substr(name, message.rfind('\'') - name), at.line, at.column);
  }
  return text;
}

std::string errorsAndMacros(std::string_view text) { return errorsAndMacros(requestFor(text)); }

}  // namespace

TEST_CASE("an error inside nested macros has a note at each definition, innermost first", "[check]") {
  CHECK(errorsAndMacros("#define GOOD 1.0\n"
                        "#define BAD (2.0 * missing)\n"
                        "#define SUM GOOD + BAD\n"
                        "void main() { float x = SUM; }") == "error 4 BAD 2:20 SUM 3:20 ");
}

TEST_CASE("a macro is blamed for its own text, and not for its arguments or its neighbours", "[check]") {
  const std::string head = "#define SQUARE(a) a * a\n#define USE(b) SQUARE(b)\n#define ONE 1.0\n";
  const auto inMain = [&](const std::string& code) { return errorsAndMacros(head + "void main() { " + code + " }"); };
  CHECK(inMain("USE(true);") == "error 4 SQUARE 1:21 USE 2:16 ");
  CHECK(inMain("USE(missing);") == "error 4 ");
  CHECK(inMain("ONE + true;") == "error 4 ");
  CHECK(inMain("bool b = ONE;") == "error 4 ONE 3:13 ");
}

TEST_CASE("notes stay with their errors when the errors are sorted", "[check]") {
  CHECK(errorsAndMacros("#define UNKNOWN missing\n"
                        "#define BROKEN 1 + \\\n"
                        "  )\n"
                        "void f() { UNKNOWN; }\n"
                        "void main() { BROKEN; }") == "error 4 UNKNOWN 1:17 error 5 BROKEN 3:3 ");
}

TEST_CASE("the preprocessor's own errors inside macros have notes", "[check]") {
  CHECK(errorsAndMacros("#define TWO(a, b) a\n#define USE TWO(1)\nUSE") == "error 3 TWO 1:9 USE 2:13 ");
  CHECK(errorsAndMacros("#define JOIN(a) a ## +\nJOIN(x)") == "error 2 JOIN 1:22 ");
  CHECK(errorsAndMacros("#define HALF 0.5\n#if HALF\n#endif") == "error 2 HALF 1:14 ");
}

TEST_CASE("a macro from the options is named in a note without a place", "[check]") {
  CompileRequest request = requestFor("void main() { GAIN; }");
  request.preprocessor.defines = {{"GAIN", "missing"}};
  CHECK(errorsAndMacros(request) == "error 1 GAIN 0:0 ");
}

}  // namespace fragstep::testing
