#include <fmt/format.h>

#include <optional>
#include <string>

#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/parser/parser.h"
#include "core/support/typed_text.h"

namespace fragstep::hlsl::syntax {

void Parser::readShader() {
  try {
    readDeclarations(tree_.globals, Site::Global, false);
  } catch (const GiveUp&) {
    tree_.damaged = true;
    tree_.globals.clear();
  }
}

void Parser::refuse(std::string_view what) {
  report(peek().span, fmt::format("{} not supported", what));
  throw SyntaxError{};
}

void Parser::readDeclarations(std::vector<const Declaration*>& list, Site site, bool inBraces) {
  const Span opening = previous().span;
  bool recovering = false;
  while (!(inBraces && accept("}"))) {
    if (atEnd()) {
      if (inBraces && !tree_.damaged) report(opening, "this '{' has no '}' to close it");
      return;
    }
    const std::size_t start = position_;
    try {
      if (accept(";")) continue;
      if (lowerCase(peek().text).starts_with("technique") && (at("{", 1) || at("{", 2) || at("<", 2))) {
        readTechnique();
        continue;
      }
      // After a stray '}' the rest of a function stands here, and one message is enough for it.
      if (recovering && !at("[") && !atDeclaration()) throw SyntaxError{};
      list.push_back(declaration(site));
      recovering = recovering && list.back()->body == nullptr;
    } catch (const SyntaxError&) {
      halfOfShiftTaken_ = false;
      skipStatement(start, !inBraces);
      recovering = true;
    }
  }
}

bool Parser::atDeclaration() const {
  if (at("struct") || at("class") || at("enum") || at("typedef") || at("template") || peekModifier()) return true;
  const PathAhead path = peekPath(0);
  return path.end > 0 && atWord(path.end) &&
         (path.isType || !forgiving_ || at(";", path.end + 1) || at("=", path.end + 1) ||
          at("(", path.end + 1) == names_.atGlobal());
}

bool Parser::atFunctionDefinition() const {
  if (!atWord() || !atWord(1) || !at("(", 2) || !isType(peek().text)) return false;
  return at(")", 3) ? !at(";", 4) : atWord(3) && atWord(4);
}

const Declaration* Parser::declaration(Site site) {
  Declaration& node = tree_.declarationNodes.emplace_back(Declaration{.firstToken = position_});
  node.attributes = attributes();
  node.span = peek().span;
  if (accept("using")) {
    readUsing(node);
  } else if (site != Site::Local && at("template")) {
    std::optional<Names::Inner> parameters(std::in_place, names_);
    readTemplateParameters(node);
    const bool isStruct = at("struct") || at("class");
    if (isStruct) names_.add(peek(1).text, {.isType = true, .isTemplate = true});
    readTyped(node, site);
    parameters.reset();
    if (!isStruct && node.kind != Declaration::Kind::Function) {
      report(node.span, "only a function or a struct can be a template");
      throw SyntaxError{};
    }
    const Name& name = node.kind == Declaration::Kind::Function ? node.declarators.front().name : node.type.path.name;
    names_.add(name.text, {.isType = isStruct, .isTemplate = true});
  } else if (site != Site::Global || !readGroup(node)) {
    if (accept("typedef")) node.kind = Declaration::Kind::Typedef;
    readTyped(node, site);
  }
  node.span = since(node.span);
  node.tokens = position_ - node.firstToken;
  return &node;
}

bool Parser::readGroup(Declaration& node) {
  if (!at("cbuffer") && !at("tbuffer") && !at("namespace")) return false;
  const Level level = nest();
  node.kind = take().text == "namespace" ? Declaration::Kind::Namespace : Declaration::Kind::Buffer;
  Declarator& group = node.declarators.emplace_back();
  if (atWord()) group.name = expectName("a name");
  readColons(group);
  if (at("<")) skipBracketed("<", ">");
  expect("{");
  readDeclarations(node.members, Site::Global, true);
  return true;
}

void Parser::readUsing(Declaration& node) {
  if (accept("namespace")) {
    node.kind = Declaration::Kind::UsingNamespace;
    readPath(node.type.path, "a namespace");
  } else {
    if (!at("=", 1)) refuse("'using' of a single name is");
    node.kind = Declaration::Kind::Typedef;
    Declarator& alias = node.declarators.emplace_back(Declarator{.name = expectName("a name")});
    take();
    readType(node.type);
    alias.sizes = arraySizes();
    assume(alias.name.text, true);
  }
  expectSemicolon();
}

void Parser::readTemplateParameters(Declaration& node) {
  take();
  expect("<");
  if (at(">")) refuse("specialisations of templates are");
  do {
    TemplateParameter parameter;
    if (!accept("typename") && !accept("class")) parameter.valueType = typeWithSizes();
    parameter.name = expectName("a name");
    if (accept("=")) parameter.fallback = templateArgument();
    names_.add(parameter.name.text, {.isType = parameter.valueType == nullptr});
    node.templateParameters.push_back(parameter);
  } while (!halfOfShiftTaken_ && accept(","));
  closeAngle();
}

void Parser::readTyped(Declaration& node, Site site) {
  if (at("operator")) refuse("overloaded operators are");
  readType(node.type);
  if (at("operator")) refuse("overloaded operators are");
  if (node.type.kind != TypeSpecifier::Kind::Named && (at(";") || atEnd())) return expectSemicolon();
  Name name = expectName("a name");
  for (; site == Site::Global && atScopeOperator(); name = expectName("a name")) {
    position_ += 2;
    node.owners.push_back(name);
  }
  node.declarators.push_back({.name = name});
  if (at("(") && site != Site::Local && node.kind != Declaration::Kind::Typedef) return readFunction(node);
  for (;;) {
    Declarator& declarator = node.declarators.back();
    if (site != Site::Member) names_.add(declarator.name.text, {.isType = node.kind == Declaration::Kind::Typedef});
    if (site == Site::Member && node.kind == Declaration::Kind::Typedef) assume(declarator.name.text, true);
    readDeclarator(declarator);
    if (!accept(",")) return expectSemicolon();
    node.declarators.push_back({.name = expectName("a name")});
  }
}

void Parser::readFunction(Declaration& node) {
  node.kind = Declaration::Kind::Function;
  const Names::Inner scope(names_);
  take();
  if (at("void") && at(")", 1)) take();
  for (bool more = !at(")"); more; more = accept(",")) {
    Declaration& parameter = tree_.declarationNodes.emplace_back(Declaration{.firstToken = position_});
    parameter.attributes = attributes();
    parameter.span = peek().span;
    readType(parameter.type);
    Declarator& declarator = parameter.declarators.emplace_back();
    declarator.name = atWord() ? expectName("a name") : Name{"", parameter.type.span};
    readDeclarator(declarator);
    assume(declarator.name.text, false);
    node.members.push_back(&parameter);
  }
  expect(")");
  accept("const");
  readColons(node.declarators.front());
  if (accept(";")) return;
  if (!at("{") && !forgivesGap()) fail("'{' or ';'");
  Stmt& block = tree_.statementNodes.emplace_back();
  block.span = peek().span;
  readBlock(block);
  block.head = block.span = since(block.span);
  node.body = &block;
}

void Parser::readDeclarator(Declarator& declarator) {
  declarator.sizes = arraySizes();
  readColons(declarator);
  if (at("<")) skipBracketed("<", ">");  // An effect's annotations.
  if (at("=") && at("sampler_state", 1)) position_ += 2;
  if (at("{")) {
    declarator.samplerState = skipStateBlock();
  } else if (accept("=")) {
    declarator.initialiser = initialiser();
  }
}

void Parser::readColons(Declarator& declarator) {
  while (accept(":")) {
    if (peek().kind == TokenKind::Number) refuse("bit fields are");
    const Name word = expectName("a semantic");
    if (word.text == "packoffset") {
      expect("(");
      declarator.packedRegister = expectName("a register such as 'c0'");
      if (accept(".")) declarator.packedComponent = expectName("a component");
      expect(")");
    } else if (at("(")) {
      skipBracketed("(", ")");  // `register(t0)`: inputs are bound by name.
    } else {
      declarator.semantic = word;
    }
  }
}

Attributes Parser::attributes() {
  Attributes list;
  while (accept("[")) {
    const bool doubled = accept("[");
    do {
      Path path;
      path.name = expectName("an attribute");
      for (; atScopeOperator(); path.name = expectName("an attribute")) position_ += 2;
      if (at("(") && at(")", 1) && !doubled) {
        take();
        fail("an argument");
      }
      list.push_back({path.name, at("(") ? arguments() : std::vector<const Expr*>()});
    } while (doubled && accept(","));
    expect("]");
    if (doubled) expect("]");
  }
  return list;
}

// Of a technique only the entry points matter: `compile ps_3_0 f()` or `CompileShader(ps_4_0, f())`.
void Parser::readTechnique() {
  while (!at("{") && !atEnd()) take();
  const std::size_t start = position_;
  skipBracketed("{", "}");
  for (std::size_t index = start; index + 2 < position_; ++index) {
    const std::string_view profile = tokens_[index].text;
    if (!profile.starts_with("ps_") && !profile.starts_with("vs_")) continue;
    const std::string_view before = tokens_[index - 1].text;
    if (before != "compile" && !(before == "(" && tokens_[index + 1].text == ",")) continue;
    tree_.techniqueEntries.push_back(
        {profile[0] == 'v' ? ir::Stage::Vertex : ir::Stage::Fragment, tokens_[index + (before == "(" ? 2 : 1)].text});
  }
}

Span Parser::skipStateBlock() {
  const std::size_t start = position_;
  skipBracketed("{", "}");
  for (const Token& token : tokens_.subspan(start, position_ - start)) {
    const std::string state = lowerCase(token.text);
    if (state.ends_with("filter") || state.starts_with("address")) return token.span;
  }
  return {};
}

void Parser::skipBracketed(std::string_view opening, std::string_view closing) {
  int open = 0;
  do {
    if (atEnd()) fail(fmt::format("'{}'", closing));
    const std::string_view text = take().text;
    open += static_cast<int>(text == opening) - static_cast<int>(text == closing);
    if (text == ">>" && closing == ">") open -= 2;
  } while (open > 0);
}

}  // namespace fragstep::hlsl::syntax
