#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/frontends/glsl/parser/parser.h"
#include "core/support/limits.h"

namespace fragstep::syntax {

namespace {

struct QualifierRow {
  Qualifier qualifier;
  std::string_view spelling;
  bool mayBeName;
};

#define X(name, spelling, mayBeName) QualifierRow{Qualifier::name, spelling, mayBeName},
constexpr std::array kQualifierRows{FRAGSTEP_QUALIFIERS(X)};
#undef X

// How far to look for the bracket that decides what a statement is, so that parsing takes linear time.
constexpr std::size_t kLookahead = 512;

}  // namespace

std::optional<Qualifier> Parser::peekQualifier() const {
  if (!atWord()) return std::nullopt;
  const auto row = std::ranges::find(kQualifierRows, peek().text, &QualifierRow::spelling);
  if (row == kQualifierRows.end()) return std::nullopt;
  if (!row->mayBeName) return row->qualifier;
  if (structNames_.contains(row->spelling)) return std::nullopt;
  if (atWord(1)) return row->qualifier;
  if ((row->qualifier != Qualifier::Layout && row->qualifier != Qualifier::Subroutine) || !at("(", 1)) {
    return std::nullopt;
  }
  std::size_t ahead = 2;
  for (int open = 1; open > 0 && ahead < kLookahead; ++ahead) open += at("(", ahead) - at(")", ahead);
  return atWord(ahead) ? std::optional(row->qualifier) : std::nullopt;
}

bool Parser::atDeclaration() const {
  if (!atWord()) return false;
  if (at("struct") || peekQualifier()) return true;
  std::size_t ahead = 1;
  while (at("[", ahead) && ahead < kLookahead) {
    int open = 0;
    do {
      open += at("[", ahead) - at("]", ahead);
    } while (++ahead < kLookahead && open > 0);
  }
  return ahead < kLookahead && atWord(ahead);
}

bool Parser::atFunctionDefinition() const {
  if (!atWord() || !atWord(1) || !at("(", 2) || at("else") || at("do")) return false;
  std::size_t ahead = 3;
  while (ahead < kLookahead && !at(")", ahead)) ++ahead;
  return at("{", ahead + 1);
}

Declaration& Parser::beginDeclaration() {
  Declaration& declaration = tree_.declarationNodes.emplace_back();
  declaration.span = peek().span;
  Qualifiers& qualifiers = declaration.qualifiers;
  while (const std::optional<Qualifier> qualifier = peekQualifier()) {
    const Token& word = take();
    if (*qualifier == Qualifier::Subroutine) {
      report(word.span, "subroutines are not supported");
      throw SyntaxError{};
    }
    if (*qualifier == Qualifier::Layout) readLayout(qualifiers);
    if (!qualifiers.has(*qualifier)) {
      qualifiers.words.push_back({*qualifier, word.span});
    } else if (*qualifier != Qualifier::Layout) {
      report(word.span, fmt::format("'{}' is written twice", word.text));
    }
  }
  return declaration;
}

void Parser::readLayout(Qualifiers& qualifiers) {
  expect("(");
  do {
    LayoutItem item{.name = expectName("a layout qualifier")};
    if (accept("=")) item.value = binary(1);
    qualifiers.layout.push_back(item);
  } while (accept(","));
  expect(")");
}

const Declaration* Parser::declaration() {
  const Span start = peek().span;
  const std::size_t first = position_;
  const bool isPrecision = at("precision") && atWord(1) && accept("precision");
  const Name scope = uniformScope();
  Declaration& declaration = beginDeclaration();
  declaration.scope = scope;
  const Qualifiers& qualifiers = declaration.qualifiers;
  const bool qualified = !qualifiers.words.empty();
  const bool onlyAdds = qualifiers.has(Qualifier::Invariant) || qualifiers.has(Qualifier::Precise);
  if (isPrecision) {
    declaration.kind = Declaration::Kind::Precision;
    readType(declaration.type);
  } else if (qualified && (at(";") || (onlyAdds && (at(";", 1) || at(",", 1))))) {
    declaration.kind = Declaration::Kind::Qualify;
    if (!at(";")) readDeclarators(declaration);
  } else if (qualified && at("{", 1) && !at("struct")) {
    declaration.kind = Declaration::Kind::Block;
    declaration.type.name = expectName("the block's name");
    declaration.type.span = declaration.type.name.span;
    readMembers(declaration.type);
    if (!at(";")) readDeclarators(declaration);
  } else {
    if (!atWord()) fail("a declaration");
    readType(declaration.type);
    // A struct whose ';' is missing runs into the next declaration.
    const bool runsOn = declaration.type.definesMembers && atWord() && atWord(1);
    if (atWord() && at("(", 1)) {
      readFunction(declaration);
    } else if (!at(";") && !runsOn) {
      readDeclarators(declaration);
    }
  }
  if (declaration.body == nullptr) expectSemicolon();
  declaration.span = since(start);
  declaration.tokens = tokens_.subspan(first, position_ - first);
  return &declaration;
}

void Parser::readType(TypeSpecifier& type) {
  const Span start = peek().span;
  if (accept("struct")) {
    type.name = at("{") ? Name{"", start} : expectName("the struct's name");
    structNames_.insert(type.name.text);
    readMembers(type);
  } else {
    type.name = expectName("a type");
  }
  type.sizes = arraySizes();
  type.span = since(start);
}

void Parser::readMembers(TypeSpecifier& type) {
  const Level level = nest();
  expect("{");
  type.definesMembers = true;
  while (!accept("}") && !(atEnd() && forgivesGap())) {
    Declaration& member = beginDeclaration();
    readType(member.type);
    readDeclarators(member);
    expectSemicolon();
    member.span = since(member.span);
    type.members.push_back(&member);
  }
}

void Parser::readDeclarators(Declaration& declaration) {
  do {
    Declarator declarator{.name = expectName("a name")};
    declarator.sizes = arraySizes();
    declarator.hints = hints();
    if (accept("=")) declarator.initialiser = initialiser();
    declaration.declarators.push_back(std::move(declarator));
  } while (accept(","));
}

void Parser::readFunction(Declaration& declaration) {
  declaration.kind = Declaration::Kind::Function;
  declaration.declarators.push_back({.name = expectName("the function's name")});
  expect("(");
  if (at("void") && at(")", 1)) take();
  if (!at(")")) {
    do {
      Declaration& parameter = beginDeclaration();
      readType(parameter.type);
      Declarator declarator{.name = atWord() ? expectName("a name") : Name{"", parameter.type.span}};
      declarator.sizes = arraySizes();
      parameter.declarators.push_back(std::move(declarator));
      parameter.span = since(parameter.span);
      declaration.parameters.push_back(&parameter);
    } while (continuesList());
  }
  expect(")");
  if (at("{")) declaration.body = statement();
}

ArraySizes Parser::arraySizes() {
  ArraySizes sizes;
  while (accept("[")) {
    if (std::ssize(sizes) == limits::kNesting) passLimit("arrays are nested", limits::kNesting);
    sizes.push_back(at("]") ? nullptr : assignment());
    expect("]");
  }
  return sizes;
}

}  // namespace fragstep::syntax
