#include "core/frontends/wgsl/types/resolve.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/frontends/wgsl/expressions/expressions.h"
#include "core/frontends/wgsl/symbols/listing.h"
#include "core/frontends/wgsl/syntax/words.h"
#include "core/frontends/wgsl/types/layout.h"
#include "core/support/limits.h"
#include "core/support/spelling.h"
#include "core/support/text.h"

namespace fragstep::wgsl {
namespace {

constexpr std::string_view kSpaces = "function private workgroup uniform storage immediate push_constant";
constexpr std::string_view kAccessModes = "read write read_write";
constexpr std::string_view kTexelFormats =
    "rgba8unorm rgba8snorm rgba8uint rgba8sint rgba16unorm rgba16snorm rgba16uint rgba16sint rgba16float rg8unorm "
    "rg8snorm rg8uint rg8sint rg16unorm rg16snorm rg16uint rg16sint rg16float r32uint r32sint r32float rg32uint "
    "rg32sint rg32float rgba32uint rgba32sint rgba32float bgra8unorm r8unorm r8snorm r8uint r8sint r16unorm r16snorm "
    "r16uint r16sint r16float rgb10a2unorm rgb10a2uint rg11b10ufloat rg11b10float r64uint";
constexpr std::string_view kTextures =
    "texture_1d texture_2d texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d "
    "texture_depth_2d texture_depth_2d_array texture_depth_cube texture_depth_cube_array texture_depth_multisampled_2d "
    "texture_external texture_storage_1d texture_storage_2d texture_storage_2d_array texture_storage_3d";

// Empty for a type that can be run. All but `atomic` are wgpu's.
std::string_view refusedFeatureOf(std::string_view name) {
  if (name == "atomic") return "atomics";
  if (isAmong(name, "i64 u64 f64")) return "64-bit numbers";
  if (name == "binding_array") return "binding arrays";
  return isAmong(name, "acceleration_structure ray_query RayDesc RayIntersection") ? "ray queries" : "";
}

bool isSize(char digit) { return digit >= '2' && digit <= '4'; }

bool hasArguments(Context& context, const Expr& node, std::size_t least, std::size_t most, std::string_view form) {
  if (node.operands.size() >= least && node.operands.size() <= most) return true;
  if (most == 0) {
    context.error(node.span, "'{}' takes no template arguments", node.token.text);
  } else {
    context.error(node.span, "this type is written as '{}<{}>'", node.token.text, form);
  }
  return false;
}

// Empty after an error. A declaration hides an enumerant of its name.
std::string_view resolveEnumerant(Context& context, const Expr& node, std::string_view words, std::string_view what) {
  const std::vector<std::string_view> known = splitWords(words);
  offerWordsAtCaret(context, node.token, known);
  const std::string_view name = node.kind == Expr::Kind::Name && node.operands.empty() ? node.token.text : "";
  if (isAmong(name, words) && context.scopes.find(name) == nullptr) return name;
  context.error(node.span, "this is not {}{}", what,
                isAmong(name, words) ? ", because a declaration hides the name" : suggestName(name, known));
  return {};
}

std::optional<Access> resolveAccess(Context& context, const Expr& node) {
  const std::string_view name = resolveEnumerant(context, node, kAccessModes, "an access mode");
  if (name.empty()) return std::nullopt;
  return name == "read" ? Access::Read : name == "write" ? Access::Write : Access::ReadWrite;
}

Type resolveVectorOrMatrix(Context& context, const Expr& node, Generator generator) {
  if (!hasArguments(context, node, 1, 1, "f32")) return {};
  const Type part = resolveType(context, *node.operands[0]);
  if (part.isError()) return {};
  if (part.isScalar() && (generator.columns == 1 || isFloat(part.component()))) {
    return numericType(part.component(), generator.rows, generator.columns);
  }
  context.error(node.operands[0]->span, "a {} cannot be made of '{}'", generator.columns > 1 ? "matrix" : "vector",
                part.name());
  return {};
}

Type resolveArray(Context& context, const Expr& node) {
  if (!hasArguments(context, node, 1, 2, "TYPE, COUNT")) return {};
  const Type element = resolveType(context, *node.operands[0]);
  // A length is needed even where `&&` or `||` skips the expression that it stands in.
  const int skipped = std::exchange(context.skipped, 0);
  const Value count = node.operands.size() > 1 ? checkValue(context, *node.operands[1]) : Value{};
  context.skipped = skipped;
  if (element.isError()) return {};
  if (!isConstructible(element)) {
    context.error(node.operands[0]->span, "an array cannot hold '{}'", element.name());
    return {};
  }
  Type array{ir::Type::array(element.stored, 0)};
  if (node.operands.size() == 1) return withinLimits(context, array, node.span);
  if (count.failed()) return {};
  if (!count.type.isIntegerScalar() || count.phase == Phase::Runtime) {
    context.error(count.span, "an array's length must be a constant integer");
    return {};
  }
  array.overrideSized = count.phase == Phase::Override;
  if (array.overrideSized) return array;
  if (count.integer() <= 0) {
    context.error(count.span, "an array's length must be at least 1, but this is {}", count.integer());
    return {};
  }
  const auto length = static_cast<std::uint32_t>(std::min<std::int64_t>(count.integer(), limits::kTypeSlots + 1));
  return withinLimits(context, {ir::Type::array(element.stored, length)}, node.span);
}

Type resolvePointer(Context& context, const Expr& node) {
  if (node.operands.size() == 1) offerWordsAtCaret(context, node.operands[0]->token, splitWords(kSpaces));
  if (!hasArguments(context, node, 2, 3, "function, TYPE")) return {};
  const auto memory = resolveMemory(context, *node.operands[0], node.operands.size() > 2 ? node.operands[2] : nullptr);
  Type type = resolveType(context, *node.operands[1]);
  if (!memory || type.isError() || !checkFitsSpace(context, type, memory->space, node.operands[1]->span)) return {};
  type.pointer = memory;
  return type;
}

Type resolveStorageTexture(Context& context, const Expr& node, ir::Opaque opaque) {
  if (!hasArguments(context, node, 2, 2, "rgba8unorm, read")) return {};
  const std::string_view format = resolveEnumerant(context, *node.operands[0], kTexelFormats, "a texel format");
  const std::optional<Access> access = resolveAccess(context, *node.operands[1]);
  if (format.empty() || !access) return {};
  if (access == Access::Write) return context.refuse(node.span, "writable storage textures are not supported").type;
  opaque.result = format.ends_with("uint")   ? ir::Scalar::Uint
                  : format.ends_with("sint") ? ir::Scalar::Int
                                             : ir::Scalar::Float;
  return {.stored = ir::Type(opaque).in(ir::Notation::Wgsl), .textureUse = Type::TextureUse::Storage};
}

Type resolveTexture(Context& context, const Expr& node) {
  const std::string_view name = node.token.text;
  const auto says = [&](std::string_view part) { return name.find(part) != std::string_view::npos; };
  using enum ir::Dimension;
  ir::Opaque opaque{.role = ir::Opaque::Role::Texture,
                    .dimension = says("1d")     ? One
                                 : says("3d")   ? Three
                                 : says("cube") ? Cube
                                                : Two,
                    .arrayed = says("array"),
                    .shadow = says("depth")};
  if (says("storage")) return resolveStorageTexture(context, node, opaque);
  const std::size_t count = opaque.shadow || says("external") ? 0 : 1;
  if (!hasArguments(context, node, count, count, "f32")) return {};
  if (count > 0) {
    const Type texel = resolveType(context, *node.operands[0]);
    if (texel.isError()) return {};
    if (!texel.isScalar() || texel.component() == Component::Bool || texel.component() == Component::F16) {
      context.error(node.operands[0]->span, "a texture holds 'f32', 'i32' or 'u32', not '{}'", texel.name());
      return {};
    }
    opaque.result = texel.stored.shape().scalar;
  }
  return {.stored = ir::Type(opaque).spelled({.multisampled = says("multisampled"), .notation = ir::Notation::Wgsl}),
          .textureUse = says("external") ? Type::TextureUse::External : Type::TextureUse::Sampled};
}

Type resolveBuiltInType(Context& context, const Expr& node) {
  const std::string_view name = node.token.text;
  if (const std::string_view feature = refusedFeatureOf(name); !feature.empty()) {
    return context.refuse(node.span, fmt::format("{} ('{}') are not supported", feature, name)).type;
  }
  if (const std::optional<Generator> generator = findGenerator(name)) {
    return generator->rows == 0 ? resolveArray(context, node) : resolveVectorOrMatrix(context, node, *generator);
  }
  if (name == "ptr") return resolvePointer(context, node);
  if (name.starts_with("texture")) return resolveTexture(context, node);
  if (!hasArguments(context, node, 0, 0, "")) return {};
  if (const std::optional<Type> type = findNumericType(name)) {
    return type->stored.isHalf() && !context.requireExtension("f16", node.span, name) ? Type{} : *type;
  }
  return {ir::Type(ir::Opaque{.role = ir::Opaque::Role::Sampler, .shadow = name != "sampler"}).in(ir::Notation::Wgsl)};
}

}  // namespace

std::optional<Generator> findGenerator(std::string_view name) {
  if (name == "array") return Generator{};
  if (name.size() == 4 && dropPrefix(name, "vec") && isSize(name[0])) return Generator{name[0] - '0'};
  const bool isMatrix =
      name.size() == 6 && dropPrefix(name, "mat") && isSize(name[0]) && name[1] == 'x' && isSize(name[2]);
  return isMatrix ? std::optional(Generator{name[2] - '0', name[0] - '0'}) : std::nullopt;
}

std::optional<Type> findNumericType(std::string_view name) {
  using enum Component;
  for (const Component component : {I32, U32, F32, F16, Bool}) {
    if (name == spell(component)) return numericType(component);
  }
  const std::optional<Generator> generator = findGenerator(name.substr(0, name.size() - 1));
  if (!generator || generator->rows == 0) return std::nullopt;
  const std::size_t letter = std::string_view("fhiu").find(name.back());
  if (letter >= (generator->columns > 1 ? 2U : 4U)) return std::nullopt;
  return numericType(std::array{F32, F16, I32, U32}.at(letter), generator->rows, generator->columns);
}

bool isBuiltInType(std::string_view name) {
  return findGenerator(name) || findNumericType(name) || isAmong(name, "ptr sampler sampler_comparison") ||
         isAmong(name, kTextures) || !refusedFeatureOf(name).empty();
}

const std::vector<std::string>& builtInTypeNames() {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names{"f32", "i32", "u32", "bool", "f16", "array", "ptr", "sampler", "sampler_comparison"};
    for (const std::string_view shape :
         splitWords("vec2 vec3 vec4 mat2x2 mat3x3 mat4x4 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3")) {
      for (const char* suffix : {"f", "", "i", "u", "h"}) {
        if (std::string name = std::string(shape) + suffix; isBuiltInType(name)) names.push_back(std::move(name));
      }
    }
    for (const std::string_view texture : splitWords(kTextures)) names.emplace_back(texture);
    return names;
  }();
  return kNames;
}

Type withinLimits(Context& context, Type type, Span span) {
  int depth = 0;
  ir::Type inner = type.stored;
  for (; inner.isArray(); inner = inner.element()) ++depth;
  if (depth + (inner.isStruct() ? context.factsOf(inner).depth : 0) > limits::kNesting) {
    context.error(span, "types are nested more than {} deep, which is the limit", limits::kNesting);
    return {};
  }
  if (type.stored.slots() <= limits::kTypeSlots) return type;
  return context
      .refuse(span, fmt::format("this type holds more than {} numbers, which is the limit", limits::kTypeSlots))
      .type;
}

std::optional<Memory> resolveMemory(Context& context, const Expr& space, const Expr* access) {
  const std::string_view name = resolveEnumerant(context, space, kSpaces, "an address space");
  if (name.empty()) return std::nullopt;
  Memory memory;
  while (memory.space != Space::Immediate && spell(memory.space) != name) {
    memory.space = static_cast<Space>(static_cast<int>(memory.space) + 1);
  }
  if (memory.space >= Space::Uniform) memory.access = Access::Read;
  if (access == nullptr) return memory;
  const std::optional<Access> mode = resolveAccess(context, *access);
  if (!mode) return std::nullopt;
  if (memory.space != Space::Storage) {
    context.error(access->span, "only the 'storage' address space takes an access mode");
  } else if (mode == Access::Write) {
    context.error(access->span, "a storage buffer is 'read' or 'read_write'");
  } else {
    return Memory{memory.space, *mode};
  }
  return std::nullopt;
}

Type resolveType(Context& context, const Expr& node) {
  if (node.kind != Expr::Kind::Name) {
    if (!checkExpression(context, node).failed())
      context.error(node.span, "a type is needed here, but this is a value");
    return {};
  }
  const Symbol* symbol = lookUp(context, node.token);
  if (symbol == nullptr && isBuiltInType(node.token.text)) return resolveBuiltInType(context, node);
  if (symbol == nullptr || symbol->kind != SymbolKind::Type) {
    reportMisusedName(context, node.token, "type");
    return {};
  }
  return hasArguments(context, node, 0, 0, "") ? symbol->value.type : Type{};
}

}  // namespace fragstep::wgsl
