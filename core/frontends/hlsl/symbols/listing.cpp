#include "core/frontends/hlsl/symbols/listing.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "core/frontends/common/checking/notes.h"
#include "core/frontends/common/checking/swizzles.h"
#include "core/frontends/common/symbol_recorder.h"
#include "core/frontends/hlsl/builtins/intrinsics.h"
#include "core/frontends/hlsl/builtins/objects.h"
#include "core/frontends/hlsl/context/built_in_types.h"

namespace fragstep::hlsl {
namespace {

std::string_view modifiersOf(const ir::Variable& variable) {
  if (variable.storage == ir::Storage::Uniform)
    return variable.type.holdsOpaque() || isBuffer(variable.type) ? "" : "uniform ";
  if (variable.storage == ir::Storage::Global) return variable.readOnly ? "static const " : "static ";
  if (variable.direction != ir::Direction::In) return variable.direction == ir::Direction::Out ? "out " : "inout ";
  return variable.readOnly ? "const " : "";
}

std::string declarationOfType(std::string_view name, const Symbol& symbol) {
  if (!symbol.isStructName)
    return symbol.space != ir::kNone && !symbol.type.isStruct() ? fmt::format("enum {}", name)
                                                                : "typedef " + typedName(symbol.type, name);
  constexpr std::size_t kMostFields = 12;
  std::string text = fmt::format("struct {} {{", name);
  const std::span<const ir::Field> fields = symbol.type.fields();
  for (const ir::Field& field : fields.first(std::min(fields.size(), kMostFields)))
    text += fmt::format(" {};", typedName(field.type, field.name));
  return text + (fields.size() > kMostFields ? " ... }" : " }");
}

SymbolInfo describeFunctions(const Context& context, std::string_view name, const FunctionSet& functions) {
  SymbolInfo info{SymbolKind::Function, std::string(name)};
  for (const Overload& overload : functions.overloads)
    info.declarations.push_back(context.module.functions[overload.id].declaration);
  for (const TemplateId id : functions.templates)
    info.declarations.push_back(describeTemplate(context, id).declarations.front());
  return info;
}

SymbolInfo describeBuiltInType(const std::string& name) {
  SymbolInfo info{SymbolKind::Type, name};
  const std::optional<BuiltInType> builtIn = findBuiltInType(name);
  if (!builtIn || builtIn->kind != BuiltInType::Kind::Plain || !builtIn->type.isNumeric()) return info;
  const Numeric numeric = Numeric::of(builtIn->type);
  const std::string part = nameOf((numeric.isMatrix() ? numeric.vector(numeric.columns) : numeric.single()).type());
  std::string parameters;
  for (int index = 0; index < (numeric.isMatrix() ? numeric.rows : numeric.columns); ++index) {
    parameters += fmt::format("{}{} {}", index > 0 ? ", " : "", part,
                              numeric.isMatrix() ? fmt::format("row{}", index) : std::string(1, "xyzw"[index]));
  }
  info.declarations.push_back(fmt::format("{}({})", name, parameters));
  info.help = numeric.count() == 1 ? "Converts a number."
                                   : fmt::format("Takes every component{}. The cast ({})x fills them all with x.",
                                                 numeric.isMatrix() ? ", row by row" : "", name);
  return info;
}

std::vector<SymbolInfo> listBuiltIns(const Context& context) {
  std::vector<SymbolInfo> names;
  for (const std::string& name : usualTypeNames()) names.push_back(describeBuiltInType(name));
  for (const char* word : {"true", "false"}) names.push_back({SymbolKind::Constant, word});
  for (const char* word : {"break",  "case",   "cbuffer", "const",  "continue", "default",   "do",   "else",
                           "enum",   "for",    "if",      "in",     "inout",    "namespace", "out",  "register",
                           "return", "static", "struct",  "switch", "typedef",  "uniform",   "while"}) {
    names.push_back({SymbolKind::Keyword, word});
  }
  if (context.module.stage == ir::Stage::Fragment) names.push_back({SymbolKind::Keyword, "discard"});
  for (const std::string_view name : intrinsicNames()) names.push_back(describeIntrinsic(name).value_or(SymbolInfo{}));
  for (const char* word : {"column_major", "nointerpolation", "noperspective", "packoffset", "precise", "row_major",
                           "template", "typename", "SV_Target", "SV_Position", "SV_Depth", "SV_VertexID",
                           "SV_InstanceID", "SV_IsFrontFace", "SV_PrimitiveID"}) {
    names.push_back({SymbolKind::Keyword, word});
  }
  return names;
}

void appendSwizzles(const Numeric& numeric, std::vector<SymbolInfo>& members) {
  if (!numeric.isMatrix()) {
    for (const std::string_view swizzle : usualSwizzles(static_cast<std::uint32_t>(numeric.columns))) {
      members.push_back(describeField(swizzle, numeric.singleOrVector(static_cast<int>(swizzle.size())).type()));
    }
    return;
  }
  for (const int base : {0, 1}) {
    for (int slot = 0; slot < numeric.count(); ++slot) {
      const std::string name =
          fmt::format("_{}{}{}", base == 0 ? "m" : "", slot / numeric.columns + base, slot % numeric.columns + base);
      members.push_back(describeField(name, numeric.single().type()));
    }
  }
}

}  // namespace

SymbolInfo describeSymbol(const Context& context, std::string_view name, const Symbol& symbol) {
  const auto info = [&](SymbolKind kind, std::string declaration) {
    return SymbolInfo{kind, std::string(name), {std::move(declaration)}};
  };
  switch (symbol.kind) {
    case Symbol::Kind::Variable: {
      const ir::Variable& variable = context.module.variables[symbol.id];
      return info(symbolKindOf(variable), std::string(modifiersOf(variable)) + typedName(variable.type, name));
    }
    case Symbol::Kind::Type: return info(SymbolKind::Type, declarationOfType(name, symbol));
    case Symbol::Kind::Constant:
      return info(SymbolKind::Constant,
                  fmt::format("{} = {}", typedName(symbol.type, name), static_cast<std::int32_t>(symbol.id)));
    case Symbol::Kind::Namespace: return info(SymbolKind::Constant, fmt::format("namespace {}", name));
    case Symbol::Kind::StructTemplate: return info(SymbolKind::Type, fmt::format("template struct {}", name));
    default: return info(SymbolKind::Variable, std::string(name));
  }
}

SymbolInfo describeField(std::string_view name, const ir::Type& type, std::string_view semantic) {
  return {SymbolKind::Field,
          std::string(name),
          {fmt::format("{}{}{}", typedName(type, name), semantic.empty() ? "" : " : ", semantic)}};
}

SymbolInfo describeTemplate(const Context& context, TemplateId id) {
  const syntax::Declaration& node = *context.declared.templates[id].node;
  const SourceSet& sources = context.module.sources;
  std::string parameters;
  for (const syntax::Declaration* parameter : node.members) {
    parameters += fmt::format("{}{} {}", parameters.empty() ? "" : ", ", sources.text(parameter->type.span),
                              parameter->declarators.front().name.text);
  }
  const std::string_view name = node.declarators.front().name.text;
  return {SymbolKind::Function,
          std::string(name),
          {fmt::format("{} {}({})", sources.text(node.type.span), name, parameters)}};
}

std::vector<SymbolInfo> listSpaces(const Context& context, std::span<const SpaceId> spaces) {
  std::vector<std::pair<std::size_t, SymbolInfo>> found;
  for (std::size_t index = 0; index < spaces.size(); ++index) {
    const Space& space = context.declared.spaces[spaces[index]];
    const std::size_t depth = spaces.size() - index;
    for (const auto& [name, symbol] : space.symbols) found.emplace_back(depth, describeSymbol(context, name, symbol));
    for (const auto& [name, functions] : space.functions)
      found.emplace_back(depth, describeFunctions(context, name, functions));
  }
  return innermostFirst(std::move(found));
}

std::vector<SymbolInfo> listDeclared(Context& context) {
  std::vector<std::pair<std::size_t, SymbolInfo>> found;
  for (const std::string_view name : context.here.locals.names()) {
    const Symbol& symbol = *context.here.locals.find(name);
    if (name.find(':') == std::string_view::npos)
      found.emplace_back(symbol.depth + 1, describeSymbol(context, name, symbol));
  }
  if (context.here.self != ir::kNone) {
    for (const ir::Field& field : context.module.variables[context.here.self].type.fields())
      found.emplace_back(0, describeField(field.name, field.type));
  }
  std::vector<SymbolInfo> names = innermostFirst(std::move(found));
  std::ranges::move(listSpaces(context, context.spacesToSearch(false, {})), std::back_inserter(names));
  return names;
}

std::vector<SymbolInfo> listMembers(const Context& context, const ir::Type& type) {
  std::vector<SymbolInfo> members = describeMethods(type);
  if (type.isNumeric()) appendSwizzles(Numeric::of(type), members);
  const Record* record = context.recordOf(type);
  if (record == nullptr) return members;
  for (const ir::Field& field : type.fields()) members.push_back(describeField(field.name, field.type));
  for (SymbolInfo& info : listSpaces(context, context.spacesWithin(record->space))) {
    if (info.kind == SymbolKind::Function) members.push_back(std::move(info));
  }
  return members;
}

void noteOpenCall(Context& context, const SymbolInfo& callee) {
  if (context.recorder == nullptr || !context.recorder->caret || context.recorder->caret->callee != callee.name) return;
  context.recorder->caret->builtInCallee = callee;
}

void noteOpenCall(Context& context, const syntax::Name& name, const FunctionSet& functions) {
  if (context.recorder != nullptr) noteOpenCall(context, describeFunctions(context, name.text, functions));
}

void noteEndOfText(Context& context) {
  notes::endOfText(
      context, [&] { return listDeclared(context); }, [&] { return listBuiltIns(context); },
      [&](const std::string& /*name*/) { return context.recorder->caret->builtInCallee; });
}

}  // namespace fragstep::hlsl
