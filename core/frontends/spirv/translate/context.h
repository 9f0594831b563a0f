#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/frontends/common/compile_request.h"
#include "core/frontends/spirv/debug/debug_info.h"
#include "core/frontends/spirv/translate/operations.h"

namespace fragstep::spirv {

// What a pointer points at. An access chain adds to the one l-value, whose indices never change afterwards.
struct Pointer {
  ir::Expr place;
  Id root = 0;  // The variable or parameter at the start of the access chain.
  // A block without an instance name has a variable for each member, and then `place` has only its type.
  const std::vector<ir::VariableId>* members = nullptr;
};

// The module-wide part of a translation. Types, constants and variables are made when they are first used, so those of
// other entry points may be ones that cannot be run. A `user` is the instruction to blame for a bad id.
class Context {
 public:
  Context(const Layout& source, const ImportOptions& options, CompileResult& result);

  ir::Type type(Id id, const Instruction& user);
  ir::Type valueType(Id id, const Instruction& user);  // Not void.
  bool isPointerType(Id id) const;
  ir::Type pointee(Id pointerType, const Instruction& user);
  bool isSubpassImage(Id value) const;
  std::string spell(const ir::Type& type) const;  // As the source's language does.

  ir::Expr constant(Id id, const Instruction& user);
  const Pointer& global(Id id, const Instruction& user);
  void declareInterface();  // Uniforms, inputs and outputs, whether they are used or not.
  void declareLostVariables();
  void describeInterface();  // Once the functions are translated: the inputs, and a vertex shader's outputs.

  ir::VariableId addVariable(ir::Variable variable, const Instruction& user);
  void spend(std::size_t scalars, const Instruction& user);  // Counts towards the limit of operations.
  bool isRelaxed(Id id) const { return layout.decoration(id, spv::Decoration::RelaxedPrecision).has_value(); }
  std::string nameOf(Id id) const;  // The OpName; in a listing, never empty.

  // The function that shows as a DebugFunction's frame, with no body if every call was inlined.
  ir::FunctionId frameOf(Id debugFunction);

  const Layout& layout;
  ir::Module& module;
  Diagnostics& diagnostics;
  const EntryPoint entry;
  DebugInfo debug;
  std::unordered_map<Id, ir::FunctionId> functions;  // By OpFunction and by DebugFunction.
  std::unordered_set<Id> shownLocals;                // The DebugLocalVariables that have a value somewhere.
  bool followsValues = false;                        // Some variable is known only from DebugValue.
  Span line;                                         // Being translated.

 private:
  struct KnownType {
    ir::Type type;
    int depth = 1;
  };
  // Guards against definitions that refer to themselves or nest without end.
  class Descent {
   public:
    Descent(Context& context, const Instruction& definition);
    ~Descent() { --context_.depth_; }
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;

   private:
    Context& context_;
  };

  KnownType makeType(const Instruction& definition);
  ir::Type imageType(const Instruction& definition);
  std::uint32_t arrayLength(const Instruction& definition, const ir::Type& element);
  void findSizingConstants();
  ir::Expr makeConstant(const Instruction& definition);
  ir::Expr specialisable(const Instruction& definition, ir::Expr value);
  Pointer makeGlobal(const Instruction& definition);
  ir::Variable describeGlobal(const Instruction& definition);
  bool isAnonymousBlock(const Instruction& definition, const ir::Variable& variable) const;
  std::optional<ir::Expr> builtInValue(Word builtIn, const ir::Type& type);
  ir::Expr depthAndW();
  std::optional<ir::Input::Role> roleOfBuiltIn(Word builtIn, const ir::Type& type) const;  // If the pipeline gives it.
  void collectOutputs();
  void collectVertexOutputs(const std::unordered_set<ir::VariableId>& mentioned);

  std::unordered_map<Id, KnownType> types_;
  std::unordered_map<Id, ir::Expr> constants_;
  std::unordered_set<Id> sizingConstants_;
  std::unordered_map<Id, Pointer> globals_;
  std::map<Id, std::vector<ir::VariableId>> blockMembers_;
  std::unordered_map<Id, Id> globalDeclarations_;  // An OpVariable's DebugGlobalVariable.
  ir::VariableId depthAndW_ = ir::kNone;
  std::size_t slots_ = 0;
  std::size_t spent_ = 0;
  int depth_ = 0;
};

}  // namespace fragstep::spirv
