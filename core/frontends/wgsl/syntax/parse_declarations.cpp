#include <fmt/format.h>

#include <utility>

#include "core/frontends/wgsl/syntax/parser.h"
#include "core/frontends/wgsl/syntax/words.h"

namespace fragstep::wgsl {

WrittenName Parser::takeName() {
  const Token& token = take();
  return {token.text, token.span};
}

WrittenName Parser::identifier(std::string_view what) {
  if (isKeyword(peek().text) || at("_")) fail(what);
  if (isReserved(peek().text)) {
    report(peek().span, fmt::format("'{}' is a reserved word in WGSL", peek().text));
  } else if (peek().text.starts_with("__")) {
    report(peek().span, "a name cannot begin with two underscores");
  }
  return expectName(what);
}

Attributes Parser::attributes() {
  Attributes found;
  while (at("@")) {
    const Span start = take().span;
    if (!atWord()) fail("an attribute's name");
    Attribute attribute{.name = takeName(), .bracketed = at("(")};
    if (attribute.bracketed) attribute.arguments = arguments();
    attribute.span = since(start);
    found.push_back(std::move(attribute));
  }
  return found;
}

void Parser::refuseAttributes(const Attributes& found) {
  if (!found.empty()) report(found.front().span, fmt::format("'@{}' cannot be used here", found.front().name.text));
}

bool Parser::atDirective() const { return at("enable") || at("requires") || at("diagnostic"); }

void Parser::readDirective() {
  Attribute directive{.name = takeName()};
  if (directive.name.text == "diagnostic") {
    directive.arguments = arguments();
  } else {
    do {
      directive.arguments.push_back(templatedName("an extension's name"));
    } while (accept(",") && !at(";"));
  }
  directive.span = since(directive.name.span);
  expectSemicolon();
  tree_.directives.push_back(std::move(directive));
}

Declaration& Parser::beginDeclaration(Declaration::Kind kind, Attributes found) {
  const Span start = found.empty() ? peek().span : found.front().span;
  return tree_.declarations.emplace_back(Declaration{.kind = kind, .span = start, .attributes = std::move(found)});
}

const Declaration* Parser::variable(Attributes found) {
  using enum Declaration::Kind;
  Declaration& read = beginDeclaration(at("var")     ? Var
                                       : at("let")   ? Let
                                       : at("const") ? Const
                                                     : Override,
                                       std::move(found));
  take();
  if (read.kind == Var) read.templateList = templateList();
  read.name = identifier("a name");
  if (accept(":")) read.type = templatedName("a type");
  if (accept("=")) {
    read.value = expression();
  } else if (read.kind == Let || read.kind == Const) {
    expect("=");
  }
  read.span = since(read.span);
  return &read;
}

const Declaration* Parser::assertion() {
  Declaration& read = beginDeclaration(Declaration::Kind::Assertion);
  take();
  read.value = expression();
  read.span = since(read.span);
  return &read;
}

const Declaration* Parser::alias() {
  Declaration& read = beginDeclaration(Declaration::Kind::Alias);
  take();
  read.name = identifier("a name");
  expect("=");
  read.type = templatedName("a type");
  read.span = since(read.span);
  return &read;
}

void Parser::readMembers(Declaration& owner, Declaration::Kind kind, std::string_view closer) {
  while (!at(closer) && !atEnd()) {
    Declaration& member = beginDeclaration(kind, attributes());
    member.name = identifier(kind == Declaration::Kind::Member ? "a member's name" : "a parameter's name");
    expect(":");
    member.type = templatedName("a type");
    member.span = since(member.span);
    owner.members.push_back(&member);
    if (kind == Declaration::Kind::Member && at(";")) {
      report(take().span, "a struct's members are separated by ',', not by ';'");
    } else if (!accept(",")) {
      break;
    }
  }
  expect(closer);
}

const Declaration* Parser::structure() {
  Declaration& read = beginDeclaration(Declaration::Kind::Struct);
  take();
  read.name = identifier("the struct's name");
  expect("{");
  readMembers(read, Declaration::Kind::Member, "}");
  read.span = since(read.span);
  return &read;
}

const Declaration* Parser::function(Attributes found) {
  Declaration& read = beginDeclaration(Declaration::Kind::Function, std::move(found));
  take();
  read.name = identifier("the function's name");
  expect("(");
  readMembers(read, Declaration::Kind::Parameter, ")");
  if (accept("->")) {
    read.resultAttributes = attributes();
    read.type = templatedName("a type");
  }
  read.body = block();
  read.span = since(read.span);
  return &read;
}

void Parser::readGlobal() {
  if (atDirective()) {
    if (!tree_.globals.empty())
      report(peek().span, fmt::format("'{}' must come before every declaration", peek().text));
    readDirective();
    return;
  }
  Attributes found = attributes();
  if (at("fn")) {
    tree_.globals.push_back(function(std::move(found)));
  } else if (at("var") || at("override")) {
    tree_.globals.push_back(variable(std::move(found)));
    expectSemicolon();
  } else if (at("struct")) {
    refuseAttributes(found);
    tree_.globals.push_back(structure());
  } else if (at("const") || at("alias") || at("const_assert")) {
    refuseAttributes(found);
    tree_.globals.push_back(at("const") ? variable({}) : at("alias") ? alias() : assertion());
    expectSemicolon();
  } else if (at("let")) {
    report(peek().span, "'let' is for functions; use 'const' here");
    throw SyntaxError{};
  } else if (atEnd() && !found.empty() && forgivesGap()) {
    // The caret may be among these attributes.
    tree_.globals.push_back(&beginDeclaration(Declaration::Kind::Assertion, std::move(found)));
  } else {
    fail("a declaration");
  }
}

void Parser::readShader() {
  try {
    bool recovering = false;
    while (!atEnd()) {
      if (accept(";")) continue;
      const std::size_t start = position_;
      try {
        // A stray '}' puts the rest of a function at module scope, and a single message is enough for all that text.
        if (recovering && !isAmong(peek().text, "@ fn struct alias override")) throw SyntaxError{};
        recovering = false;
        readGlobal();
      } catch (const SyntaxError&) {
        recovering = position_ == start;
        skipStatement(start, true);
      }
    }
  } catch (const GiveUp&) {
    tree_.damaged = true;
    tree_.globals.clear();
  }
}

}  // namespace fragstep::wgsl
