#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/frontends/common/checking/overloads.h"
#include "core/frontends/common/checking/scopes.h"
#include "core/frontends/common/preprocessor.h"
#include "core/frontends/hlsl/parser/tree.h"
#include "core/ir/module.h"

// What a shader declares outside functions. The module keeps it, so that a watch sees what the shader's text does.
namespace fragstep::hlsl {

using SpaceId = std::uint32_t;
using TemplateId = std::uint32_t;

// Something valid that cannot be run. It is an error only if the entry point reaches it, so a file may also hold
// shaders of other stages.
struct Refusal {
  Span span;
  std::string message;
};

enum class Packing : std::uint8_t { Unsaid, RowMajor, ColumnMajor };

struct Symbol {
  enum class Kind : std::uint8_t {
    Variable,  // `id`.
    Type,
    Constant,  // An enumerator or a template's argument: `id` holds its bits.
    Namespace,
    StructTemplate,  // `id`.
    Broken,          // The declaration had an error or a `refusal`.
  };

  Kind kind = Kind::Variable;
  std::uint32_t id = ir::kNone;
  ir::Type type;
  Span span;
  SpaceId space = ir::kNone;  // What `name::` looks into.
  bool isStructName = false;
  bool isConst = false;  // Of a typedef.
  Packing packing = Packing::Unsaid;
  bool leaksFromLoop = false;
  std::optional<Refusal> refusal;
  std::size_t depth = 0;
};

struct FunctionSet {
  std::vector<Overload> overloads;
  std::vector<TemplateId> templates;
};

// The file's scope, a namespace, a struct, an enum, or the arguments of a template's instance.
struct Space {
  std::string prefix;  // Such as "lights::".
  SpaceId parent = ir::kNone;
  std::vector<SpaceId> used;  // By `using namespace`; or a struct's base.
  ir::Type structure;         // Void unless this is a struct's.
  NameMap<Symbol> symbols;
  NameMap<Symbol> hiddenStructs;  // By variables of their names, as in `ConstantBuffer<Frame> Frame;`.
  NameMap<FunctionSet> functions;
};

// A type, or with `value` a number.
struct TemplateValue {
  ir::Type type;
  std::optional<ir::Word> value;
};

struct Template {
  const syntax::Declaration* node = nullptr;
  SpaceId space = 0;
  std::map<std::string, std::uint32_t> instances;  // A FunctionId, or for a struct a SpaceId.
};

struct FieldSource {
  const syntax::Declaration* declaration = nullptr;
  const syntax::Declarator* declarator = nullptr;
  Packing packing = Packing::Unsaid;
};

struct Record {
  ir::Type type;
  ir::Type base;  // Void if there is none. Its fields come first.
  SpaceId space = 0;
  int ancestors = 0;
  std::uint64_t weight = 1;  // See Context::weightOf.
  std::vector<FieldSource> fields;
  std::vector<TemplateValue> templateArguments;
};

struct ParameterFacts {
  ir::Type type;
  ir::Direction direction = ir::Direction::In;
  bool isConst = false;
  Packing packing = Packing::Unsaid;
  std::optional<ir::Expr> fallback;
};

struct FunctionFacts {
  const syntax::Declaration* node = nullptr;  // The definition, or else the first prototype.
  SpaceId space = 0;
  ir::Type object;  // Of a method, whose first parameter in the IR is `this`; else void.
  std::vector<ParameterFacts> parameters;
  Packing resultPacking = Packing::Unsaid;
  bool broken = false;  // The signature has an error or a refusal.
  bool isInstance = false;
  Span firstCall;  // Of an instance.
  int templateDepth = 0;
  std::optional<Refusal> refusal;
  std::vector<ir::FunctionId> callees;
  std::vector<ir::VariableId> statics;
};

// The text that the tree's names point into.
struct ParsedText {
  SourceSet sources;
  Preprocessed preprocessed;
  syntax::Tree tree;
  std::vector<std::pair<std::size_t, Packing>> packings;  // Each `#pragma pack_matrix`, with the token after it.
};

struct Declarations {
  std::shared_ptr<const ParsedText> text;
  bool rules2021 = false;
  std::deque<Space> spaces = std::deque<Space>(1);
  std::deque<FunctionFacts> functions;  // By FunctionId.
  std::deque<Template> templates;
  std::unordered_map<const void*, Record> records;  // By the address of the type's fields.
};

}  // namespace fragstep::hlsl
