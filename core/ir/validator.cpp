#include "core/ir/validator.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "core/intrinsics/signature.h"
#include "core/support/limits.h"

namespace fragstep::ir {
namespace {

bool isIntegerScalar(const Type& type) {
  return type == Type::scalar(Scalar::Int) || type == Type::scalar(Scalar::Uint);
}
bool isBoolScalar(const Type& type) { return type == Type::scalar(Scalar::Bool); }

bool isCompleteType(const Type& type) {
  if (type.isArray()) return type.length() > 0 && isCompleteType(type.element());
  return !type.isError() && !type.isVoid();
}

bool isJumpKind(Stmt::Kind kind) {
  using enum Stmt::Kind;
  return kind == Break || kind == Continue || kind == Return || kind == Discard;
}

std::optional<std::size_t> fixedOperandCount(Expr::Kind kind) {
  using enum Expr::Kind;
  if (kind == Constant || kind == Variable || kind == PixelCentre || kind == IsHelper) return 0;
  if (kind == Field || kind == Swizzle) return 1;
  if (kind == Index || kind == Assign || kind == Update) return 2;
  if (kind == Conditional) return 3;
  return std::nullopt;
}

std::vector<Scalar> operandScalars(const Expr& expr) {
  std::vector<Scalar> scalars;
  for (const Expr& operand : expr.operands) {
    const std::vector<Scalar> own = scalarsOf(operand.type);
    scalars.insert(scalars.end(), own.begin(), own.end());
  }
  return scalars;
}

class ModuleValidator {
 public:
  explicit ModuleValidator(const Module& module) : module_(module), callees_(module.functions.size() + 1) {}

  std::vector<std::string> run() {
    for (const Variable& variable : module_.variables) checkVariable(variable);
    checkBlock(module_.initialisers, {});
    for (const Input& input : module_.inputs) checkInput(input);
    for (const Output& output : module_.outputs) checkOutput(output);
    checkEntry();
    for (function_ = 0; function_ < module_.functions.size(); ++function_) checkFunction(module_.functions[function_]);
    checkCallGraph();
    return std::move(problems_);
  }

 private:
  // The jumps that may stand in a block.
  struct Jumps {
    bool mayBreak = false;
    bool mayContinue = false;
  };

  bool require(bool holds, Span span, std::string_view problem) {
    if (holds) return true;
    const std::string place = module_.sources.describe(span);
    problems_.push_back(place.empty() ? std::string(problem) : fmt::format("{}: {}", place, problem));
    return false;
  }

  void requireType(const Type& found, const Type& needed, Span span, std::string_view what) {
    if (found != needed) require(false, span, fmt::format("{} is '{}', not '{}'", what, found.name(), needed.name()));
  }

  void checkInput(const Input& input) {
    const Variable* variable = variableInReach(input.variable, {});
    if (variable == nullptr) return;
    require(variable->storage == Storage::Input, variable->span, "an input's variable is not an Input");
    requireType(input.type, variable->type, variable->span, "an input");
  }

  void checkOutput(const Output& output) {
    const Expr& value = output.value;
    checkExpr(value);
    using enum Output::Role;
    for (const Port& port : output.ports) {
      require(port.offset + port.type.slots() <= value.type.slots(), port.span, "a port lies outside its output");
    }
    if (output.role == Varying) return;
    if (output.role == Colour || output.role == IntegerColour || output.role == Depth) {
      require(module_.stage == Stage::Fragment, value.span, "a colour or depth leaves a stage that has no fragments");
    }
    const Type number = Type::scalar(Scalar::Float);
    if (output.role == Depth || output.role == PointSize) {
      require(value.type == number, value.span,
              output.role == Depth ? "the depth is not a float" : "the point size is not a float");
    } else if (output.role == ClipDistances || output.role == CullDistances) {
      require(value.type.isArray() && value.type.element() == number, value.span, "distances are not floats");
    } else {
      const Scalar scalar = output.role == IntegerColour ? value.type.shape().scalar : Scalar::Float;
      require(value.type == Type::vector(scalar, 4), value.span, "an output is not a vec4");
    }
  }

  void checkVariable(const Variable& variable) {
    const auto demand = [&](bool holds, std::string_view problem) {
      if (!holds) require(false, variable.span, fmt::format("variable '{}' {}", variable.name, problem));
    };
    const bool inFunction = belongsToAFunction(variable.storage);
    demand(isCompleteType(variable.type), "has an incomplete type");
    demand(variable.type.slots() <= limits::kTypeSlots, "is past the limit of slots in a type");
    demand(variable.knownValue.empty() || variable.knownValue.size() == variable.type.slots(),
           "has a known value of the wrong size");
    // Initialisers and watch expressions have temporaries outside any function.
    demand(variable.function == kNone ? !inFunction || variable.storage == Storage::Local
                                      : inFunction && variable.function < module_.functions.size(),
           "has a function that does not suit its storage");
    demand(variable.direction == Direction::In || (variable.storage == Storage::Parameter && !variable.readOnly),
           "is out or inout, but is not a writable parameter");
  }

  bool isOwn(VariableId id, Storage storage) const {
    return id < module_.variables.size() && module_.variables[id].storage == storage &&
           module_.variables[id].function == function_;
  }

  void checkEntry() {
    if (module_.entry == kNone || !require(module_.entry < module_.functions.size(), {}, "the entry does not exist"))
      return;
    const Function& entry = module_.functions[module_.entry];
    require(entry.parameters.empty(), entry.span, "the entry has parameters");
    callees_.back().insert(module_.entry);
  }

  void checkFunction(const Function& function) {
    for (const VariableId id : function.parameters) {
      require(isOwn(id, Storage::Parameter), function.span, "a parameter does not belong to its function");
    }
    if (function.returnType.isVoid()) {
      require(function.result == kNone, function.span, "a void function has a result variable");
    } else if (require(isOwn(function.result, Storage::Result), function.span,
                       "a function lacks its result variable")) {
      requireType(module_.variables[function.result].type, function.returnType, function.span, "the result variable");
    }
    checkBlock(function.body, {});
  }

  // Repeatedly removes the functions whose callees have all been removed. The functions that remain reach a recursion.
  void checkCallGraph() {
    std::vector<std::vector<std::size_t>> callers(callees_.size());
    std::vector<std::size_t> waiting(callees_.size());
    std::vector<std::size_t> done;
    for (std::size_t caller = 0; caller < callees_.size(); ++caller) {
      for (const FunctionId callee : callees_[caller]) callers[callee].push_back(caller);
      waiting[caller] = callees_[caller].size();
      if (waiting[caller] == 0) done.push_back(caller);
    }
    std::vector<int> depth(callees_.size());
    for (std::size_t next = 0; next < done.size(); ++next) {
      const std::size_t callee = done[next];
      for (const std::size_t caller : callers[callee]) {
        depth[caller] = std::max(depth[caller], depth[callee] + 1);
        if (--waiting[caller] == 0) done.push_back(caller);
      }
    }
    for (std::size_t id = 0; id < module_.functions.size(); ++id) {
      const Function& function = module_.functions[id];
      if (waiting[id] > 0) require(false, function.span, fmt::format("calling '{}' leads to recursion", function.name));
    }
    require(depth.back() <= limits::kCallDepth, {}, "calls nest past the limit of call depth");
  }

  void checkBlock(const Block& block, Jumps jumps) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      require(i == 0 || !isJumpKind(block[i - 1].kind), block[i].span, "a statement follows a jump");
      checkStmt(block[i], jumps);
    }
  }

  void checkStmt(const Stmt& stmt, Jumps jumps) {
    using enum Stmt::Kind;
    const Stmt::Kind kind = stmt.kind;
    const bool needsValue = kind == Evaluate || kind == If || kind == Switch;
    const bool takesValue = needsValue || kind == Declare || kind == Loop || kind == Return;
    if (!require(stmt.value ? takesValue : !needsValue, stmt.span, "a statement lacks its value or has a stray one"))
      return;
    require((stmt.other.empty() || kind == If || kind == Loop) &&
                (stmt.body.empty() || kind == If || kind == Loop || kind == Scope || kind == Switch || kind == Case),
            stmt.span, "a statement has a stray block");
    if (stmt.value) checkExpr(*stmt.value);
    if (stmt.value && (kind == If || kind == Loop)) {
      require(isBoolScalar(stmt.value->type), stmt.value->span, "a condition is not a bool");
    }
    switch (kind) {
      case Step: require(function_ != kNone, stmt.span, "the initialisers have a step"); break;
      case Declare: checkDeclare(stmt); break;
      case Scope:
      case If:
        checkBlock(stmt.body, jumps);
        checkBlock(stmt.other, jumps);
        break;
      case Loop:
        checkBlock(stmt.body, {.mayBreak = true, .mayContinue = true});
        checkBlock(stmt.other, {.mayBreak = true});
        break;
      case Switch: checkSwitch(stmt, {.mayBreak = true, .mayContinue = jumps.mayContinue}); break;
      case Case: require(false, stmt.span, "a case stands outside a switch"); break;
      case Break: require(jumps.mayBreak, stmt.span, "a break stands outside a loop or switch"); break;
      case Continue: require(jumps.mayContinue, stmt.span, "a continue stands outside a loop's body"); break;
      case Return:
        if (!require(function_ != kNone, stmt.span, "a return stands outside a function")) break;
        requireType(stmt.value ? stmt.value->type : Type(), module_.functions[function_].returnType, stmt.span,
                    "a returned value");
        break;
      case Inlined:
        require(stmt.id == kNone || stmt.id < module_.inlinedCalls.size(), stmt.span, "an inlined call does not exist");
        break;
      case Evaluate:
      case Discard:
      case Demote: break;
    }
  }

  void checkDeclare(const Stmt& stmt) {
    const Variable* variable = variableInReach(stmt.id, stmt.span);
    if (variable == nullptr) return;
    require(variable->storage != Storage::Uniform, stmt.span, "a uniform is declared by a statement");
    if (stmt.value) requireType(stmt.value->type, variable->type, stmt.span, "an initialiser");
  }

  void checkSwitch(const Stmt& stmt, Jumps jumps) {
    require(isIntegerScalar(stmt.value->type), stmt.span, "a switch is not on an int or uint");
    require(std::ranges::count(stmt.body, true, &Stmt::isDefault) <= 1, stmt.span, "a switch has two defaults");
    std::set<Word> labels;
    for (const Stmt& arm : stmt.body) {
      require(arm.kind == Stmt::Kind::Case, arm.span, "a switch holds something other than a case");
      for (const Word label : arm.labels) require(labels.insert(label).second, arm.span, "a case label is repeated");
      checkBlock(arm.body, jumps);
    }
  }

  const Variable* variableInReach(VariableId id, Span span) {
    if (!require(id < module_.variables.size(), span, "a variable does not exist")) return nullptr;
    const Variable& variable = module_.variables[id];
    require(variable.function == kNone || variable.function == function_, span,
            "a variable belongs to another function");
    return &variable;
  }

  void checkExpr(const Expr& expr) {
    const std::size_t problemsBefore = problems_.size();
    for (const Expr& operand : expr.operands) checkExpr(operand);
    require(expr.type.isVoid() || isCompleteType(expr.type), expr.span, "an expression has an incomplete type");
    require(expr.type.slots() <= limits::kTypeSlots, expr.span, "an expression is past the limit of slots in a type");
    require(fixedOperandCount(expr.kind).value_or(expr.operands.size()) == expr.operands.size(), expr.span,
            "an expression has the wrong number of operands");
    if (problems_.size() > problemsBefore) return;
    if (const std::optional<Type> type = checkedType(expr)) requireType(expr.type, *type, expr.span, "an expression");
  }

  // Checks the rules of the expression's kind, and gives its type where the operands decide it.
  std::optional<Type> checkedType(const Expr& expr) {
    const std::vector<Expr>& operands = expr.operands;
    switch (expr.kind) {
      case Expr::Kind::Constant: checkConstant(expr); break;
      case Expr::Kind::Variable:
        if (const Variable* variable = variableInReach(expr.id, expr.span)) return variable->type;
        break;
      case Expr::Kind::Field: {
        const Type& base = operands[0].type;
        if (!require(base.isStruct() && expr.id < base.fields().size(), expr.span, "a field does not exist")) break;
        return base.fields()[expr.id].type;
      }
      case Expr::Kind::Index: {
        const Type& base = operands[0].type;
        require(isIntegerScalar(operands[1].type), expr.span, "an index is not an int or uint");
        if (!require(base.isArray() || base.isMatrix() || base.isVector(), expr.span, "a value cannot be indexed"))
          break;
        return base.element();
      }
      case Expr::Kind::Swizzle: checkSwizzle(expr); break;
      case Expr::Kind::Construct:
        require(operandScalars(expr) == scalarsOf(expr.type), expr.span,
                "a constructor's operands do not fill its type");
        break;
      case Expr::Kind::Intrinsic: checkSignature(expr); break;
      case Expr::Kind::Texture: checkTexture(expr); break;
      case Expr::Kind::Assign:
        checkWritable(operands[0]);
        requireType(operands[1].type, operands[0].type, expr.span, "an assigned value");
        return operands[0].type;
      case Expr::Kind::Update:
        checkWritable(operands[0]);
        checkSignature(expr);
        return operands[0].type;
      case Expr::Kind::Call: return checkCall(expr);
      case Expr::Kind::Conditional:
        require(isBoolScalar(operands[0].type), expr.span, "a condition is not a bool");
        requireType(operands[2].type, operands[1].type, expr.span, "a conditional's second arm");
        return operands[1].type;
      case Expr::Kind::Sequence:
        if (!require(!operands.empty(), expr.span, "a sequence is empty")) break;
        return operands.back().type;
      case Expr::Kind::PixelCentre:
        require(module_.stage == Stage::Fragment, expr.span, "only a fragment has a pixel");
        return Type::vector(Scalar::Float, 2);
      case Expr::Kind::IsHelper: return Type::scalar(Scalar::Bool);
      case Expr::Kind::Report:
        require(expr.report != ReportKind::Assert || (!operands.empty() && isBoolScalar(operands[0].type)), expr.span,
                "an assertion has no bool");
        return Type();
    }
    return std::nullopt;
  }

  void checkConstant(const Expr& expr) {
    const std::vector<Scalar> scalars = scalarsOf(expr.type);
    if (!require(expr.words.size() == scalars.size(), expr.span, "a constant has the wrong number of words")) return;
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      require(scalars[i] != Scalar::Bool || expr.words[i] == 0 || expr.words[i] == kTrue, expr.span,
              "a bool is neither 0 nor all ones");
    }
  }

  void checkSwizzle(const Expr& expr) {
    const std::vector<Scalar> base = scalarsOf(expr.operands[0].type);
    std::vector<Scalar> picked;
    for (const Word slot : expr.words) {
      if (!require(slot < base.size(), expr.span, "a swizzle reaches past its operand")) return;
      picked.push_back(base[slot]);
    }
    require(picked == scalarsOf(expr.type), expr.span, "a swizzle does not fill its type");
  }

  void checkSignature(const Expr& expr) {
    Signature signature{.intrinsic = expr.intrinsic, .result = expr.type};
    for (const Expr& operand : expr.operands) signature.operands.push_back(operand.type);
    if (!isWellFormed(signature)) require(false, expr.span, "there is no intrinsic " + describe(signature));
  }

  void checkTexture(const Expr& expr) {
    require(!expr.operands.empty() && expr.operands[0].type.isOpaque(), expr.span, "a texture access has no handle");
    require(operandScalars(expr).size() == expr.texture.operandSlots(), expr.span,
            "a texture access has the wrong operands");
    require(expr.type.slots() == expr.texture.resultSlots(), expr.span, "a texture access has the wrong result");
  }

  void checkWritable(const Expr& target) {
    using Kind = Expr::Kind;
    if (target.kind == Kind::Swizzle) {
      require(std::set<Word>(target.words.begin(), target.words.end()).size() == target.words.size(), target.span,
              "a store's swizzle repeats a component");
    }
    if (target.kind == Kind::Swizzle || target.kind == Kind::Field || target.kind == Kind::Index) {
      checkWritable(target.operands[0]);
    } else if (require(target.kind == Kind::Variable, target.span, "a store's target is not an l-value")) {
      const Variable& variable = module_.variables[target.id];
      require(!variable.readOnly && variable.storage != Storage::Uniform, target.span, "a store's target is read-only");
    }
  }

  std::optional<Type> checkCall(const Expr& call) {
    if (!require(call.id < module_.functions.size(), call.span, "a called function does not exist"))
      return std::nullopt;
    callees_[function_ == kNone ? callees_.size() - 1 : function_].insert(call.id);
    const Function& callee = module_.functions[call.id];
    require(call.operands.size() == callee.parameters.size(), call.span, "a call has the wrong number of arguments");
    for (std::size_t i = 0; i < std::min(call.operands.size(), callee.parameters.size()); ++i) {
      if (callee.parameters[i] >= module_.variables.size()) continue;
      const Variable& parameter = module_.variables[callee.parameters[i]];
      const Expr& argument = call.operands[i];
      Type needed = parameter.type;
      if (parameter.direction != Direction::In) {
        checkWritable(argument);
        const Shape shape = needed.shape();
        if (needed.isNumeric()) needed = Type(Shape{argument.type.shape().scalar, shape.columns, shape.rows});
      }
      requireType(argument.type, needed, argument.span, "an argument");
    }
    return callee.returnType;
  }

  const Module& module_;
  FunctionId function_ = kNone;
  std::vector<std::set<FunctionId>> callees_;  // By caller; the last entry is for the initialisers.
  std::vector<std::string> problems_;
};

}  // namespace

std::vector<std::string> validate(const Module& module) { return ModuleValidator(module).run(); }

}  // namespace fragstep::ir
