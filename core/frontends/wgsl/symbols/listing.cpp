#include "core/frontends/wgsl/symbols/listing.h"

#include <fmt/ranges.h>

#include <string>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/wgsl/builtins/functions.h"
#include "core/frontends/wgsl/syntax/words.h"
#include "core/frontends/wgsl/types/resolve.h"

namespace fragstep::wgsl {
namespace {

std::string typedName(std::string_view name, const Type& type) {
  return type.isError() ? std::string(name) : fmt::format("{}: {}", name, type.name());
}

std::string declarationOfType(std::string_view name, const Type& type) {
  if (type.isError()) return std::string(name);
  if (!type.isStruct() || type.name() != name) return fmt::format("alias {} = {}", name, type.name());
  std::vector<std::string> members;
  for (const ir::Field& field : type.stored.fields()) members.push_back(typedName(field.name, {field.type}));
  return fmt::format("struct {}({})", name, fmt::join(members, ", "));
}

SymbolInfo describeBuiltInType(std::string_view name) {
  SymbolInfo info{SymbolKind::Type, std::string(name)};
  const std::optional<Generator> generator = findGenerator(name);
  std::optional<Type> type = findNumericType(name);
  if (generator && generator->rows > 0) type = numericType(Component::F32, generator->rows, generator->columns);
  if (!type) return info;
  if (type->isScalar()) {
    info.declarations.push_back(fmt::format("{}(value)", name));
    info.help = "Converts a scalar. A float that becomes an integer loses its fraction, and saturates.";
    return info;
  }
  std::vector<std::string> parameters;
  for (std::uint32_t i = 0; i < type->stored.length(); ++i) {
    const std::string part = type->isVector() ? std::string(1, "xyzw"[i]) : fmt::format("column{}", i);
    parameters.push_back(typedName(part, generator ? Type{} : type->element()));
  }
  info.declarations.push_back(fmt::format("{}({})", name, fmt::join(parameters, ", ")));
  info.help = type->isVector()
                  ? "Takes scalars and vectors in a row, or one scalar for every component, or nothing for zeros."
                  : "Takes its columns, or all its numbers column by column, or nothing for zeros.";
  return info;
}

std::vector<SymbolInfo> listBuiltIns() {
  std::vector<SymbolInfo> names;
  for (const std::string& name : builtInTypeNames()) names.push_back(describeBuiltInType(name));
  for (const std::string_view word : keywords()) {
    names.push_back(
        {word == "true" || word == "false" ? SymbolKind::Constant : SymbolKind::Keyword, std::string(word)});
  }
  for (const std::string_view name : builtInFunctionNames()) names.push_back(*describeBuiltInFunction(name));
  // Until its '>' is typed, `var<uni` does not look like a template list.
  for (const std::string_view word : splitWords("function private uniform storage read read_write")) {
    names.push_back({SymbolKind::Keyword, std::string(word)});
  }
  return names;
}

}  // namespace

SymbolInfo describeSymbol(std::string_view name, const Symbol& symbol) {
  SymbolInfo info{symbol.kind, std::string(name)};
  const Value& value = symbol.value;
  if (symbol.function != nullptr) {
    info.declarations.push_back(symbol.function->declaration);
  } else if (symbol.kind == SymbolKind::Type) {
    info.declarations.push_back(declarationOfType(name, value.type));
  } else {
    const bool showsValue = value.isConstant() && value.type.isScalar();
    info.declarations.push_back(
        fmt::format("{}{}{}{}", symbol.keyword, symbol.keyword.empty() ? "" : " ", typedName(name, value.type),
                    showsValue ? " = " + spell(value.constant.numbers()[0], value.type.component()) : ""));
  }
  return info;
}

SymbolInfo describeField(const ir::Field& field) {
  return {SymbolKind::Field, field.name, {typedName(field.name, {field.type})}};
}

std::optional<SymbolInfo> describeBuiltIn(std::string_view name) {
  if (!isBuiltInType(name)) return describeBuiltInFunction(name);
  SymbolInfo info = describeBuiltInType(name);
  return info.declarations.empty() ? std::nullopt : std::optional(std::move(info));
}

std::vector<SymbolInfo> listDeclared(const Context& context) {
  std::vector<std::pair<std::size_t, SymbolInfo>> found;
  for (const std::string_view name : context.scopes.names()) {
    const Symbol& symbol = *context.scopes.find(name);
    if (symbol.function == nullptr || !symbol.function->isEntryPoint)
      found.emplace_back(symbol.depth, describeSymbol(name, symbol));
  }
  return innermostFirst(std::move(found));
}

std::vector<SymbolInfo> listMembers(const Type& type) {
  std::vector<SymbolInfo> members;
  if (type.isStruct()) {
    for (const ir::Field& field : type.stored.fields()) members.push_back(describeField(field));
  } else if (type.isVector()) {
    for (const std::string_view swizzle : usualSwizzles(type.stored.slots())) {
      members.push_back(
          describeField({std::string(swizzle), type.stored.resized(1, static_cast<int>(swizzle.size()))}));
    }
  }
  return members;
}

void offerWordsAtCaret(Context& context, const WrittenName& name, const std::vector<std::string_view>& words) {
  if (!notes::caretAtName(context, name, [] { return std::vector<SymbolInfo>(); })) return;
  for (const std::string_view word : words)
    context.recorder->caret->builtIns.push_back({SymbolKind::Keyword, std::string(word)});
}

void noteEndOfText(Context& context) {
  notes::endOfText(context, [&] { return listDeclared(context); }, listBuiltIns, describeBuiltInFunction);
}

}  // namespace fragstep::wgsl
