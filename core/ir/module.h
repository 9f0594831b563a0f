#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/intrinsics/intrinsic.h"
#include "core/ir/texture_op.h"
#include "core/source/language.h"
#include "core/source/source_set.h"
#include "core/types/type.h"

// The typed, structured form in which all languages meet. A module is plain data, so an edit can work on a copy.
// Operands are evaluated left to right, every conversion is explicit, and nothing has been folded.
namespace fragstep::ir {

using VariableId = std::uint32_t;
using FunctionId = std::uint32_t;
inline constexpr std::uint32_t kNone = ~std::uint32_t{0};

enum class Storage : std::uint8_t { Uniform, Input, Output, Global, Parameter, Local, Result };
enum class Direction : std::uint8_t { In, Out, InOut };

constexpr bool belongsToAFunction(Storage storage) {
  return storage == Storage::Parameter || storage == Storage::Local || storage == Storage::Result;
}

struct Variable {
  std::string name;  // An interface block is a struct if it has an instance name, else a variable for each member.
  Type type;
  Storage storage = Storage::Local;
  Span span;                    // The name in the declaration.
  FunctionId function = kNone;  // Of a parameter, local or result.
  Direction direction = Direction::In;
  bool hidden = false;      // A temporary or part of a host's wrapper: never traced or shown.
  bool builtIn = false;     // Such as gl_FragCoord; the module's initialisers supply the value.
  bool readOnly = false;    // `const`.
  bool relaxed = false;     // mediump, lowp or half.
  bool colour = false;      // SkSL's layout(color).
  bool isOverride = false;  // WGSL's `override`: a uniform whose `location` is its @id, if it has one.
  int location = -1;
  // The value of a constant, or the initialiser of a uniform; else empty.
  std::vector<Word> knownValue;
  // Only from debug information: the text in which the name means this variable, and whether the
  // outside compiler dropped the variable's value.
  Span scope;
  bool optimisedAway = false;
};

enum class ReportKind : std::uint8_t { Print, Assert, Probe };

struct Expr {
  enum class Kind : std::uint8_t {
    Constant,     // `words`.
    Variable,     // `id`.
    Field,        // Field `id` of a struct.
    Index,        // Of an array, matrix or vector, by an int or uint.
    Swizzle,      // The slots that `words` lists, in any order and number, of an operand of any type.
    Construct,    // The slots of all operands in a row; they already have the right scalar types.
    Intrinsic,    // `intrinsic`.
    Texture,      // `texture`.
    Assign,       // Stores the second operand in the first, and gives the stored value.
    Update,       // Stores `intrinsic`(first, second) in the first; gives the old value if `givesOld`.
    Call,         // Function `id`. An out argument may differ from its parameter in scalar type.
    Conditional,  // Evaluates the second or the third operand; also stands for && and ||.
    Sequence,     // Evaluates all operands and gives the last.
    PixelCentre,  // A vec2, counted from the module's origin.
    IsHelper,     // A bool: the lane lies outside the picture, or was demoted.
    Report,       // Void. Shows its operands to an observer; `text` is a format or an assertion's message.
  };

  Kind kind = Kind::Constant;
  Intrinsic intrinsic = Intrinsic::Add;
  ReportKind report = ReportKind::Print;
  bool givesOld = false;
  bool relaxed = false;  // An operation done at mediump or below, or an l-value of such a precision.
  TextureOp texture;
  std::uint32_t id = 0;
  Type type;
  Span span;
  std::vector<Expr> operands;
  std::vector<Word> words;
  std::string text;
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  enum class Kind : std::uint8_t {
    Step,      // A place to stop: the statement at `span` is about to run. Nothing else gives a line event.
    Scope,     // `body`, between scope events. A function's body holds a Scope.
    Declare,   // Variable `id` begins, with `value` or else zero and unset.
    Evaluate,  // `value`, for its effects.
    If,        // `value`, `body`, `other`.
    Loop,      // While `value` (or for ever): `body`, then `other`. Continue jumps to `other`; both may Break.
    Switch,    // On `value`; `body` holds only Cases, which fall through.
    Case,      // `labels` and `isDefault` lead to `body`.
    Break,     // Leaves the innermost Loop or Switch.
    Continue,
    Return,   // With `value`, unless the function is void.
    Discard,  // Ends the invocation.
    Demote,   // Drops the pixel, but its lane runs on for its neighbours' derivatives.
    Inlined,  // What follows belongs to inlined call `id`, or with kNone to the function itself.
  };

  Kind kind = Kind::Step;
  bool isDefault = false;
  std::uint32_t id = 0;
  Span span;
  std::optional<Expr> value;
  Block body;
  Block other;
  std::vector<Word> labels;
};

struct Function {
  std::string name;
  std::string declaration;  // Such as "float f(inout vec2 v)", in the source's own type names.
  Type returnType;
  std::vector<VariableId> parameters;
  VariableId result = kNone;  // Named "[f].result"; kNone for a void function.
  Span span;                  // The whole definition.
  bool hidden = false;        // A host's wrapper, which gives no enter or exit event.
  Block body;
  std::vector<Expr> defaults;  // Of its last parameters, for a watch that calls it.
};

// A call that another compiler inlined; a trace still shows the call as a frame.
struct InlinedCall {
  FunctionId function = kNone;
  Span site;
  std::uint32_t parent = kNone;
};

enum class Stage : std::uint8_t { Vertex, Fragment };

enum class Interpolation : std::uint8_t { Smooth, NoPerspective, Flat };

// A part of a varying that is linked by itself: a member of an interface block, or else the whole variable.
struct Port {
  std::string name;  // What both stages call it: "uv", or "Block.uv" whatever the block's instance name.
  Type type;
  std::uint32_t offset = 0;  // In the slots of its input or output.
  int location = -1;
  int component = 0;
  Interpolation interpolation = Interpolation::Smooth;
  bool used = true;  // The shader's text reads this input, or writes this output.
  Span span;
};

// A value that the pipeline gives to each invocation. The Declare of `variable` reads it.
struct Input {
  enum class Role : std::uint8_t {
    Varying,
    PixelCentre,  // A vec2, which Expr::Kind::PixelCentre reads. Only bytecode::Program lists this input.
    // Only for a fragment that is Module::rasterised:
    DepthAndW,    // A vec2, the z and w of gl_FragCoord: the window depth, and 1 over the clip-space w.
    FrontFacing,  // A bool: 0 or kTrue.
    PointCoord,   // A vec2, which is (0, 0) at the point's upper left.
    PrimitiveId,  // An int or uint.
    // Only for a vertex:
    Attribute,
    VertexIndex,    // An int or uint.
    InstanceIndex,  // An int or uint.
  };

  Role role = Role::Varying;
  std::string name;
  Type type;
  VariableId variable = kNone;
  int location = -1;
  std::string semantic;     // In HLSL or Slang, if known; in capitals and with its index: "TEXCOORD0".
  std::vector<Port> ports;  // Of a varying.
};

// A value that each invocation leaves for the pipeline.
struct Output {
  enum class Role : std::uint8_t {
    Colour,         // A vec4 made from the output variable, filled up from (0, 0, 0, 1).
    Depth,          // A float.
    Varying,        // A value of any type, for an input of the next program.
    IntegerColour,  // An ivec4 or uvec4: the exact value of the Colour that has the same name.
    Position,       // A vec4 in OpenGL's clip space, whatever Module::clipSpace is. Every vertex shader has one.
    PointSize,      // A float.
    ClipDistances,  // An array of floats.
    CullDistances,  // An array of floats.
  };

  std::string name;
  Expr value;  // Evaluated after the entry point has returned, and only if the output is asked for.
  Role role = Role::Colour;
  int location = -1;         // Of a colour: its target.
  int blendSource = 0;       // Of a colour: 1 for the second source of dual-source blending.
  bool everyTarget = false;  // Of a colour: gl_FragColor goes to all targets.
  std::vector<Port> ports;   // What the next stage can read.
};

// What a vertex shader's position means.
enum class ClipSpace : std::uint8_t {
  OpenGl,    // y points up, and z runs from -w to w.
  Direct3d,  // y points up, and z runs from 0 to w. So in WebGPU too.
  Vulkan,    // y points down, and z runs from 0 to w.
};

enum class Origin : std::uint8_t { BottomLeft, TopLeft };

// A uniform block of GLSL, which a captured program fills from a buffer.
struct UniformBlock {
  // A member's layout qualifiers, in bytes.
  struct Member {
    bool byRows = false;  // Its matrices are `row_major`.
    std::optional<std::uint32_t> offset;
    std::uint32_t align = 0;
  };

  Type type;                          // A struct with the block's name and members.
  std::vector<VariableId> variables;  // The block's instance, which may be an array; or else each member.
  bool hasInstance = false;
  bool isStd140 = true;
  std::vector<Member> members;
};

struct Module {
  SourceSet sources;
  Language language = Language::Glsl;
  Version version;
  Stage stage = Stage::Fragment;
  Origin origin = Origin::BottomLeft;
  ClipSpace clipSpace = ClipSpace::OpenGl;
  // A fragment shader that follows a vertex shader. In any other, gl_FrontFacing and its like are constants.
  bool rasterised = false;
  bool earlyFragmentTests = false;
  bool clampsIndicesAsUnsigned = false;  // A negative index reads the last element, as in WebGPU, and not the first.

  std::vector<Variable> variables;
  std::vector<Function> functions;
  std::vector<InlinedCall> inlinedCalls;
  std::vector<UniformBlock> uniformBlocks;

  // Declares every variable outside functions but the uniforms, in order and without Steps.
  Block initialisers;
  FunctionId entry = kNone;     // Takes no parameters; kNone runs just the initialisers.
  std::vector<Input> inputs;    // See listInputs.
  std::vector<Output> outputs;  // Colours come first. The first colour makes the picture, which is zeros without one.

  // What a watch expression may name beside variables and functions.
  std::vector<Type> structs;
  std::vector<std::pair<std::string, Type>> aliases;
  std::vector<std::string> extensions;
  MacroTable macros;
  std::shared_ptr<const void> declarations;  // Whatever else the front end keeps for its own watches.
  std::vector<Span> unreachable;             // Source that was dropped because it follows a jump.
};

}  // namespace fragstep::ir
