#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/frontends/hlsl/context/built_in_types.h"
#include "core/frontends/hlsl/parser/parser.h"

namespace fragstep::hlsl::syntax {
namespace {

struct ModifierRow {
  std::string_view word;
  std::uint16_t bits;
  bool reserved;  // Otherwise the word may also name a variable.
};

constexpr ModifierRow modifierRow(std::string_view word, Modifier modifier, bool reserved = true) {
  return {word, Modifiers::bitOf(modifier), reserved};
}

constexpr std::array kModifierRows{
    modifierRow("const", Modifier::Const),
    modifierRow("static", Modifier::Static),
    modifierRow("uniform", Modifier::Uniform),
    modifierRow("extern", Modifier::Uniform),
    modifierRow("in", Modifier::In),
    modifierRow("out", Modifier::Out),
    ModifierRow{"inout", Modifiers::bitOf(Modifier::In) | Modifiers::bitOf(Modifier::Out), true},
    modifierRow("row_major", Modifier::RowMajor),
    modifierRow("column_major", Modifier::ColumnMajor),
    modifierRow("unsigned", Modifier::Unsigned),
    modifierRow("nointerpolation", Modifier::NoInterpolation),
    modifierRow("noperspective", Modifier::NoPerspective),
    modifierRow("groupshared", Modifier::GroupShared),
    modifierRow("inline", Modifier::Hint),
    modifierRow("export", Modifier::Hint),
    modifierRow("volatile", Modifier::Hint),
    modifierRow("globallycoherent", Modifier::Hint),
    modifierRow("snorm", Modifier::Hint),
    modifierRow("unorm", Modifier::Hint),
    modifierRow("precise", Modifier::Hint, false),
    modifierRow("shared", Modifier::Hint, false),
    modifierRow("linear", Modifier::Hint, false),
    modifierRow("centroid", Modifier::Hint, false),
    modifierRow("sample", Modifier::Hint, false),
    modifierRow("point", Modifier::OtherStage, false),
    modifierRow("line", Modifier::OtherStage, false),
    modifierRow("triangle", Modifier::OtherStage, false),
    modifierRow("lineadj", Modifier::OtherStage, false),
    modifierRow("triangleadj", Modifier::OtherStage, false),
    modifierRow("vertices", Modifier::OtherStage, false),
    modifierRow("indices", Modifier::OtherStage, false),
    modifierRow("primitives", Modifier::OtherStage, false),
    modifierRow("payload", Modifier::OtherStage, false),
};

// Looking ahead is bounded, so that parsing stays linear.
constexpr std::size_t kLongestPath = 64;

}  // namespace

bool Parser::isType(std::string_view name) const {
  const KnownName* known = names_.find(name);
  return known != nullptr ? known->isType : findBuiltInType(name).has_value();
}

bool Parser::isTemplate(std::string_view name) const {
  if (const KnownName* known = names_.find(name)) return known->isTemplate;
  const std::optional<BuiltInType> builtIn = findBuiltInType(name);
  return builtIn && builtIn->takesArguments();
}

std::optional<Modifiers> Parser::peekModifier(std::size_t ahead) const {
  if (!atWord(ahead)) return std::nullopt;
  const auto row = std::ranges::find(kModifierRows, peek(ahead).text, &ModifierRow::word);
  if (row == kModifierRows.end()) return std::nullopt;
  const bool beforeType = atWord(ahead + 1) && (atWord(ahead + 2) || at("<", ahead + 2) || atScopeOperator(ahead + 2));
  return row->reserved || beforeType ? std::optional(Modifiers{row->bits}) : std::nullopt;
}

Parser::PathAhead Parser::peekPath(std::size_t ahead) const {
  const std::size_t limit = ahead + kLongestPath;
  if (atScopeOperator(ahead)) ahead += 2;
  while (atWord(ahead) && atScopeOperator(ahead + 1) && ahead < limit) ahead += 3;
  if (!atWord(ahead)) return {};
  const std::string_view name = peek(ahead++).text;
  if (at("<", ahead) && isTemplate(name)) {
    int open = 0;
    do {
      open +=
          static_cast<int>(at("<", ahead)) - static_cast<int>(at(">", ahead)) - 2 * static_cast<int>(at(">>", ahead));
      ++ahead;
    } while (open > 0 && ahead < limit);
  }
  return {ahead, isType(name)};
}

bool Parser::atTypeAhead(std::size_t ahead) const {
  if (at("struct", ahead) || peekModifier(ahead)) return true;
  const PathAhead path = peekPath(ahead);
  return path.isType && !at("(", path.end);
}

void Parser::readPath(Path& path, std::string_view what) {
  path.fromRoot = atScopeOperator();
  if (path.fromRoot) position_ += 2;
  path.name = expectName(what);
  while (atScopeOperator()) {
    position_ += 2;
    path.spaces.push_back(path.name);
    path.name = expectName("a name");
  }
  if (at("<") && isTemplate(path.name.text)) readTemplateArguments(path);
}

void Parser::readTemplateArguments(Path& path) {
  const Level level = nest();
  take();
  for (bool more = !at(">"); more; more = !halfOfShiftTaken_ && accept(","))
    path.arguments.push_back(templateArgument());
  closeAngle();
}

TemplateArgument Parser::templateArgument() {
  if (atTypeAhead(0)) return {.type = typeWithSizes()};
  return {.value = templateValue()};
}

void Parser::closeAngle() {
  if (!at(">>")) return expect(">");
  halfOfShiftTaken_ = !halfOfShiftTaken_;
  if (!halfOfShiftTaken_) take();
}

void Parser::readType(TypeSpecifier& type) {
  type.span = peek().span;
  const auto readModifiers = [&] {
    for (auto found = peekModifier(); found; found = peekModifier()) {
      type.modifiers.bits |= found->bits;
      take();
    }
  };
  readModifiers();
  if (at("interface") && atWord(1)) refuse("interfaces are");
  if (at("struct") || at("class")) {
    readStruct(type);
  } else if (accept("enum")) {
    readEnum(type);
  } else if (type.modifiers.has(Modifier::Unsigned) && !isType(peek().text)) {
    type.path.name = {"int", previous().span};
  } else {
    accept("typename");
    readPath(type.path, "a type");
  }
  if (at("const") || at("row_major") || at("column_major")) readModifiers();
  type.span = since(type.span);
}

const TypeSpecifier* Parser::typeWithSizes() {
  TypeSpecifier& type = tree_.typeNodes.emplace_back();
  readType(type);
  type.sizes = arraySizes();
  return &type;
}

void Parser::readStruct(TypeSpecifier& type) {
  const Level level = nest();
  take();
  attributes();
  type.kind = TypeSpecifier::Kind::NamedStruct;
  if (!at("{")) readPath(type.path, "the struct's name");
  if (!at("{") && !at(":")) return;
  type.kind = TypeSpecifier::Kind::Struct;
  if (!isTemplate(type.path.name.text)) names_.add(type.path.name.text, {.isType = true});
  if (accept(":")) type.base = typeWithSizes();
  expect("{");
  readDeclarations(type.members, Site::Member, true);
}

void Parser::readEnum(TypeSpecifier& type) {
  const Level level = nest();
  type.scoped = accept("class") || accept("struct");
  if (!at("{") && !at(":")) readPath(type.path, "the enum's name");
  if (accept(":")) type.base = typeWithSizes();
  if (!accept("{")) return;
  type.kind = TypeSpecifier::Kind::Enum;
  names_.add(type.path.name.text, {.isType = true});
  for (bool more = true; more && !at("}"); more = accept(",")) {
    Enumerator& enumerator = type.enumerators.emplace_back(Enumerator{expectName("a name")});
    if (accept("=")) enumerator.value = assignment();
  }
  expect("}");
}

ArraySizes Parser::arraySizes() {
  ArraySizes sizes;
  while (accept("[")) {
    const Level level = nest();
    sizes.push_back(at("]") ? nullptr : expression());
    expect("]");
  }
  return sizes;
}

}  // namespace fragstep::hlsl::syntax
