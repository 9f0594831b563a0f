#include <algorithm>
#include <string>

#include "core/frontends/front_ends.h"
#include "core/frontends/glsl/builtins/function_table.h"
#include "core/frontends/glsl/symbols/built_in_help.h"
#include "core/frontends/symbol_queries.h"
#include "tests/support/catch.h"

namespace fragstep {

TEST_CASE("every built-in has a line of help, and a name for each parameter", "[symbols]") {
  const check::Dialect everything{.rules = glsl::kImportedWatchRules, .offersEveryVersion = true};
  for (const check::FunctionRow& row : check::functionRows()) {
    INFO(row.name);
    const std::optional<SymbolInfo> info = check::describeBuiltInFunction(everything, row.name);
    REQUIRE(info);
    CHECK(info->help.ends_with('.'));
    for (const std::string& declaration : info->declarations) {
      const auto commas = std::ranges::count(declaration, ',');
      // A space follows the result, each comma and each parameter's type.
      if (!declaration.ends_with("()")) CHECK(std::ranges::count(declaration, ' ') >= 2 + 2 * commas);
    }
  }
  for (const ir::Stage stage : traitsOf(Language::Glsl).stages) {
    const Suggestions found = suggestInShader({.stage = stage, .files = {{.name = "a"}}}, "a", "void main() { ");
    REQUIRE(found.names.size() > 200);
    for (const SymbolInfo& info : found.names) {
      INFO(info.name);
      const bool needsHelp = (info.kind == SymbolKind::Function && info.name != "main") || info.name.starts_with("gl_");
      if (needsHelp) CHECK((!info.help.empty() && !info.declarations.empty()));
    }
  }
}

TEST_CASE("text that is cut short or has a gap anywhere can be indexed and completed", "[symbols]") {
  const std::string text =
      "#define F(a, b) a[b]\nlayout(std140) uniform B { vec2 s[2]; } u;\nstruct S { float v; };\n"
      "float f(in S s, float k[2]);\nvoid main() { int n[] = {1, 2}; do { switch (n[0]) { case 1: break; } } "
      "while (bool(n.length())); for (int i = 0; i < 2; i++) if (i > 0) printf(\"%f\", i > 1 ? F(u.s, i).x : 1.); }";
  for (std::size_t cut = 0; cut < text.size(); ++cut) {
    const std::string gapped = text.substr(0, cut) + text.substr(std::min(cut + 3, text.size()));
    for (const std::string& damaged : {text.substr(0, cut), gapped}) {
      const SymbolIndex index = indexShader({.files = {{.name = "a", .text = damaged}}});
      const auto isRight = [&](const SymbolUse& use) {
        return index.sources.text(use.span) == index.definitions[use.definition].name;
      };
      INFO(damaged);
      CHECK(std::ranges::all_of(index.uses, isRight));
    }
    if (cut == 0 || text[cut - 1] != '(' || cut < text.find("main")) continue;
    INFO(text.substr(0, cut));
    const Suggestions found = suggestInShader({.files = {{.name = "a"}}}, "a", text.substr(0, cut));
    CHECK(std::ranges::count(found.names, "u", &SymbolInfo::name) == 1);
  }
}

}  // namespace fragstep
