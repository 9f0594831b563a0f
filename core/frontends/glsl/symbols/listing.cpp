#include "core/frontends/glsl/symbols/listing.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/glsl/builtins/variables.h"
#include "core/frontends/glsl/program/names.h"
#include "core/frontends/glsl/symbols/built_in_help.h"
#include "core/support/text.h"

namespace fragstep::check {

namespace {

std::string typedName(const Dialect& dialect, ir::Type type, bool relaxed, std::string_view name) {
  std::string sizes;
  for (; type.isArray(); type = type.element()) sizes += type.length() > 0 ? fmt::format("[{}]", type.length()) : "[]";
  const std::string element = dialect.nameOf(type);
  std::string_view rest = element;
  const bool isHalf = relaxed && dialect.rules.precisionIsInType && type.isNumeric() && dropPrefix(rest, "float");
  return fmt::format("{}{} {}{}", isHalf ? "half" : "", rest, name, sizes);
}

std::string_view qualifierOf(const ir::Variable& variable) {
  switch (variable.storage) {
    case ir::Storage::Uniform: return "uniform ";
    case ir::Storage::Input: return "in ";
    case ir::Storage::Output: return "out ";
    case ir::Storage::Parameter:
      if (variable.direction == ir::Direction::In) return "";
      return variable.direction == ir::Direction::Out ? "out " : "inout ";
    default: return variable.readOnly ? "const " : "";
  }
}

SymbolInfo describeVariable(const Dialect& dialect, std::string_view name, const ir::Variable& variable) {
  return {symbolKindOf(variable),
          std::string(name),
          {std::string(qualifierOf(variable)) + typedName(dialect, variable.type, variable.relaxed, name)},
          std::string(helpOfBuiltInVariable(name))};
}

SymbolInfo describeStruct(const Dialect& dialect, std::string_view name, const ir::Type& type) {
  if (!type.isStruct()) return {SymbolKind::Type, std::string(name), {fmt::format("struct {}", name)}};
  std::vector<std::string> fields;
  for (const ir::Field& field : type.fields())
    fields.push_back(typedName(dialect, field.type, field.relaxed, field.name));
  return {SymbolKind::Type, std::string(name), {fmt::format("struct {}({})", name, fmt::join(fields, ", "))}};
}

std::vector<std::string> candidateTypeNames(const Dialect& dialect) {
  std::vector<std::string> names{"void", "shader", "colorFilter", "blender", "samplerExternalOES"};
  for (const char* base : {"float", "half", "int", "short", "uint", "bool", "vec", "ivec", "uvec", "bvec", "mat"}) {
    names.emplace_back(base);
    for (const char* size : {"2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"}) {
      names.push_back(fmt::format("{}{}", base, size));
    }
  }
  for (const char* scalar : {"", "i", "u"}) {
    for (const char* shape : {"2D", "Cube", "3D", "1D"}) {
      for (const char* ending : {"", "Array", "Shadow", "ArrayShadow"}) {
        names.push_back(fmt::format("{}sampler{}{}", scalar, shape, ending));
      }
    }
  }
  std::erase_if(names, [&](const std::string& name) {
    const std::optional<BuiltInType> found = dialect.findType(name);
    return !found || !dialect.offers(found->since);
  });
  return names;
}

SymbolInfo describeBuiltInType(const Dialect& dialect, const std::string& name) {
  SymbolInfo info{SymbolKind::Type, name};
  const ir::Type type = dialect.findType(name)->type;
  if (!type.isNumeric()) return info;
  const auto addForm = [&](const ir::Type& part, std::span<const std::string_view> names) {
    std::vector<std::string> parameters;
    for (const std::string_view one : names) parameters.push_back(typedName(dialect, part, false, one));
    info.declarations.push_back(fmt::format("{}({})", name, fmt::join(parameters, ", ")));
  };
  constexpr std::array<std::string_view, 4> kComponents{"x", "y", "z", "w"};
  constexpr std::array<std::string_view, 4> kColumns{"column0", "column1", "column2", "column3"};
  if (type.isScalar()) {
    info.declarations.push_back(name + "(value)");
    info.help = "Converts a number; a float loses its fraction on the way to an integer.";
  } else if (type.isVector()) {
    addForm(type.element(), std::span(kComponents).first(type.length()));
    info.help = "A vector from scalars and vectors in a row; a single scalar fills every component.";
  } else {
    addForm(type.element(), std::span(kColumns).first(type.length()));
    info.help = "A matrix, column by column, from vectors or scalars; a single scalar fills the diagonal.";
  }
  return info;
}

void addKeywords(const Context& context, std::vector<SymbolInfo>& names) {
  const Dialect& dialect = context.dialect;
  const auto add = [&](bool exists, std::initializer_list<const char*> words) {
    for (const char* word : words) {
      if (exists) names.push_back({SymbolKind::Keyword, word});
    }
  };
  const bool isVertex = dialect.forVertex;
  for (const char* word : {"true", "false"}) names.push_back({SymbolKind::Constant, word});
  add(true, {"break", "const", "continue", "else", "for", "if", "in", "inout", "out", "return", "struct", "uniform"});
  add(true, {"highp", "mediump", "lowp"});
  add(dialect.has(Feature::WhileLoops), {"while", "do"});
  add(dialect.has(Feature::Switch), {"switch", "case", "default"});
  add(dialect.has(Feature::Discard) && !isVertex, {"discard"});
  if (dialect.rules.processors) {
    return add(true, {"varying", "global", "instance", "shader_type", "render_mode", "stencil_mode", "group_uniforms"});
  }
  add(dialect.has(Feature::PrecisionStatements), {"precision", "invariant"});
  add(dialect.has(Feature::InOutGlobals) || dialect.rules.onlyColourLayout, {"layout"});
  add(dialect.offers(kLegacyGlsl), {"varying"});
  add(dialect.offers(kLegacyGlsl) && isVertex, {"attribute"});
}

}  // namespace

SymbolInfo describeSymbol(const Context& context, std::string_view name, const Symbol& symbol) {
  switch (symbol.kind) {
    case Symbol::Kind::Variable: {
      SymbolInfo info = describeVariable(context.dialect, name, context.module.variables[symbol.id]);
      if (!symbol.help.empty()) info.help = symbol.help;
      return info;
    }
    case Symbol::Kind::Type: return describeStruct(context.dialect, name, symbol.type);
    case Symbol::Kind::Child:
      return describeVariable(context.dialect, name, {.type = symbol.type, .storage = ir::Storage::Uniform});
    default: return {SymbolKind::Variable, std::string(name), {std::string(name)}};
  }
}

SymbolInfo describeField(const Dialect& dialect, const ir::Field& field) {
  return {SymbolKind::Field, field.name, {typedName(dialect, field.type, field.relaxed, field.name)}};
}

std::optional<SymbolInfo> describeBuiltInVariable(const Context& context, std::string_view name) {
  if (const Symbol* symbol = context.scopes.find(name)) return describeSymbol(context, name, *symbol);
  // Using a built-in declares it, which must not happen in the shader's own module.
  ir::Module module{.stage = context.module.stage};
  Diagnostics diagnostics;
  Context scratch({module, diagnostics, context.request}, context.dialect);
  const std::optional<Value> value = useBuiltInVariable(scratch, {name, {}});
  if (!value || value->failed()) return std::nullopt;
  const bool isVariable = value->expr.kind == ir::Expr::Kind::Variable;
  return describeVariable(
      context.dialect, name,
      isVariable ? module.variables[value->expr.id] : ir::Variable{.type = value->type(), .readOnly = true});
}

std::vector<SymbolInfo> listDeclared(const Context& context) {
  std::vector<std::pair<std::size_t, SymbolInfo>> found;
  for (const std::string_view name : context.scopes.names()) {
    const Symbol& symbol = *context.scopes.find(name);
    if (symbol.kind == Symbol::Kind::Block || name.find_first_of(".[") != std::string_view::npos) continue;
    found.emplace_back(symbol.depth, describeSymbol(context, name, symbol));
  }
  for (const auto& [name, overloads] : context.functions) {
    SymbolInfo info{SymbolKind::Function, name};
    for (const Overload& overload : overloads)
      info.declarations.push_back(context.module.functions[overload.id].declaration);
    found.emplace_back(0, std::move(info));
  }
  return innermostFirst(std::move(found));
}

std::vector<SymbolInfo> listBuiltIns(const Context& context) {
  std::vector<SymbolInfo> names;
  for (const std::string& name : candidateTypeNames(context.dialect))
    names.push_back(describeBuiltInType(context.dialect, name));
  addKeywords(context, names);
  for (const std::string& name : listedBuiltInFunctions(context.dialect)) {
    if (std::optional<SymbolInfo> info = describeBuiltInFunction(context.dialect, name))
      names.push_back(std::move(*info));
  }
  // These qualifiers come late, as `smoothstep` is wanted far more often than `smooth`.
  for (const char* word : {"flat", "smooth", "centroid"}) {
    if (context.dialect.has(Feature::InOutGlobals)) names.push_back({SymbolKind::Keyword, word});
  }
  for (const std::string_view name : builtInVariableNames(context.dialect)) {
    if (std::optional<SymbolInfo> info = describeBuiltInVariable(context, name)) names.push_back(std::move(*info));
  }
  return names;
}

std::vector<SymbolInfo> listMembers(const Dialect& dialect, const ir::Type& type) {
  std::vector<SymbolInfo> members;
  if (type.isStruct()) {
    for (const ir::Field& field : type.fields()) members.push_back(describeField(dialect, field));
  } else if (isChild(type)) {
    members.push_back(*describeBuiltInFunction(dialect, "eval"));
  } else if (type.isVector() || (type.isScalar() && dialect.has(Feature::ScalarSwizzles))) {
    for (const std::string_view swizzle : usualSwizzles(type.slots(), {.sets = 3})) {
      const ir::Type result = ir::Type::vector(type.shape().scalar, static_cast<int>(swizzle.size()));
      members.push_back(describeField(dialect, {std::string(swizzle), result}));
    }
  }
  const bool hasLength = type.isArray() ? dialect.has(Feature::ArrayValues)
                                        : (type.isVector() || type.isMatrix()) && dialect.has(Feature::VectorLength);
  if (hasLength) {
    members.push_back(
        {SymbolKind::Function, "length", {"int length()"}, "The number of elements, components or columns."});
  }
  return members;
}

}  // namespace fragstep::check
