#include "core/ir/printer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <bit>
#include <string_view>

namespace fragstep::ir {
namespace {

template <class Enum, std::size_t Count>
std::string_view wordFor(Enum value, const std::array<std::string_view, Count>& words) {
  return words.at(static_cast<std::size_t>(value));
}

constexpr auto kStorageWords =
    std::to_array<std::string_view>({"uniform", "input", "output", "global", "parameter", "local", "result"});
constexpr auto kDirectionWords = std::to_array<std::string_view>({"", "out ", "inout "});
constexpr auto kReportWords = std::to_array<std::string_view>({"print", "assert", "probe"});
constexpr auto kAccessWords =
    std::to_array<std::string_view>({"sample", "fetch", "gather", "size", "levels", "query_lod"});
constexpr auto kLevelWords = std::to_array<std::string_view>({"", "", ".bias", ".lod", ".grad"});

std::string printScalar(Scalar scalar, Word word) {
  if (scalar == Scalar::Int) return std::to_string(static_cast<std::int32_t>(word));
  if (scalar == Scalar::Uint) return std::to_string(word) + "u";
  if (scalar == Scalar::Bool) return word != 0 ? "true" : "false";
  const std::string text = fmt::format("{}", std::bit_cast<float>(word));
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

// A hidden variable's name may be empty or shared with other variables.
std::string printVariable(VariableId id, const Module& module) {
  const Variable& variable = module.variables.at(id);
  return variable.hidden ? fmt::format("{}%{}", variable.name, id) : variable.name;
}

std::string printDeclaration(VariableId id, const Module& module) {
  const Variable& variable = module.variables.at(id);
  return fmt::format("{}{}{}{} {}", wordFor(variable.direction, kDirectionWords), variable.readOnly ? "const " : "",
                     variable.relaxed ? "mediump " : "", variable.type.name(), printVariable(id, module));
}

void printBlock(const Block& block, const Module& module, std::size_t depth, std::string& text);

std::string printHead(const Stmt& stmt, const Module& module) {
  const std::string value = stmt.value ? " " + print(*stmt.value, module) : "";
  switch (stmt.kind) {
    case Stmt::Kind::Step: return fmt::format("step {}", module.sources.locate(stmt.span).line);
    case Stmt::Kind::Scope: return "scope";
    case Stmt::Kind::Declare:
      return fmt::format("{} {}{}{}", wordFor(module.variables.at(stmt.id).storage, kStorageWords),
                         printDeclaration(stmt.id, module), stmt.value ? " =" : "", value);
    case Stmt::Kind::Evaluate: return "do" + value;
    case Stmt::Kind::If: return "if" + value;
    case Stmt::Kind::Loop: return "loop" + value;
    case Stmt::Kind::Switch: return "switch" + value;
    case Stmt::Kind::Case: {
      std::string head = "case";
      for (const Word label : stmt.labels) head += " " + printScalar(Scalar::Int, label);
      return stmt.isDefault ? head + " default" : head;
    }
    case Stmt::Kind::Break: return "break";
    case Stmt::Kind::Continue: return "continue";
    case Stmt::Kind::Return: return "return" + value;
    case Stmt::Kind::Discard: return "discard";
    case Stmt::Kind::Demote: return "demote";
    case Stmt::Kind::Inlined: break;
  }
  return stmt.id == kNone ? "inlined none" : fmt::format("inlined {}", stmt.id);
}

void printBlock(const Block& block, const Module& module, std::size_t depth, std::string& text) {
  const std::string indent(2 * depth, ' ');
  for (const Stmt& stmt : block) {
    text += indent + printHead(stmt, module) + "\n";
    printBlock(stmt.body, module, depth + 1, text);
    if (stmt.other.empty()) continue;
    text += indent + (stmt.kind == Stmt::Kind::If ? "else\n" : "continuing\n");
    printBlock(stmt.other, module, depth + 1, text);
  }
}

}  // namespace

std::string printConstant(const Type& type, std::span<const Word> words) {
  const std::vector<Scalar> scalars = scalarsOf(type);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < words.size() && i < scalars.size(); ++i)
    parts.push_back(printScalar(scalars[i], words[i]));
  if (type.isScalar() && parts.size() == 1) return parts[0];
  return fmt::format("{}({}{})", type.name(), fmt::join(parts, ", "), parts.size() < scalars.size() ? ", ..." : "");
}

std::string printTextureOp(const TextureOp& op) {
  return fmt::format("{}{}{}{} {}", wordFor(op.kind, kAccessWords),
                     op.kind == TextureOp::Kind::Gather ? fmt::format(".{}", "rgba"[op.component % 4]) : "",
                     wordFor(op.level, kLevelWords), op.offset ? ".offset" : "", Type(op.sampler).name());
}

std::string print(const Expr& expr, const Module& module) {
  std::vector<std::string> operands;
  operands.reserve(expr.operands.size());
  for (const Expr& operand : expr.operands) operands.push_back(print(operand, module));
  const auto applied = [&](std::string_view name) { return fmt::format("{}({})", name, fmt::join(operands, ", ")); };
  switch (expr.kind) {
    case Expr::Kind::Constant: return printConstant(expr.type, expr.words);
    case Expr::Kind::Variable: return printVariable(expr.id, module);
    case Expr::Kind::Field: return operands.at(0) + "." + expr.operands[0].type.fields().at(expr.id).name;
    case Expr::Kind::Index: return operands.at(0) + "[" + operands.at(1) + "]";
    case Expr::Kind::Swizzle: return fmt::format("{}.{{{}}}", operands.at(0), fmt::join(expr.words, ","));
    case Expr::Kind::Construct: return applied(expr.type.name());
    case Expr::Kind::Intrinsic:
      return applied(
          fmt::format("{}:{}{}", info(expr.intrinsic).name, expr.relaxed ? "mediump " : "", expr.type.name()));
    case Expr::Kind::Texture: return applied("<" + printTextureOp(expr.texture) + ">");
    case Expr::Kind::Assign: return "(" + operands.at(0) + " = " + operands.at(1) + ")";
    case Expr::Kind::Update:
      return fmt::format("({}{} {}= {})", expr.givesOld ? "old " : "", operands.at(0), info(expr.intrinsic).spelling,
                         operands.at(1));
    case Expr::Kind::Call: return applied(module.functions.at(expr.id).name);
    case Expr::Kind::Conditional: return "(" + operands.at(0) + " ? " + operands.at(1) + " : " + operands.at(2) + ")";
    case Expr::Kind::Sequence: return applied("");
    case Expr::Kind::PixelCentre: return "<pixel centre>";
    case Expr::Kind::IsHelper: return "<is helper>";
    case Expr::Kind::Report: break;
  }
  return applied(fmt::format("<{} \"{}\">", wordFor(expr.report, kReportWords), expr.text));
}

std::string print(const Module& module) {
  std::string text;
  for (VariableId id = 0; id < module.variables.size(); ++id) {
    const Variable& variable = module.variables[id];
    if (variable.storage != Storage::Uniform) continue;
    text += "uniform " + printDeclaration(id, module) +
            (variable.knownValue.empty() ? "" : " = " + printConstant(variable.type, variable.knownValue)) + "\n";
  }
  printBlock(module.initialisers, module, 0, text);
  for (FunctionId id = 0; id < module.functions.size(); ++id) {
    const Function& function = module.functions[id];
    std::vector<std::string> parameters;
    parameters.reserve(function.parameters.size());
    for (const VariableId parameter : function.parameters) parameters.push_back(printDeclaration(parameter, module));
    text += fmt::format("{} {} {}({})\n", id == module.entry ? "entry" : "function", function.returnType.name(),
                        function.name, fmt::join(parameters, ", "));
    printBlock(function.body, module, 1, text);
  }
  for (const Output& output : module.outputs) {
    text += fmt::format("{} {} = {}\n", output.role == Output::Role::Colour ? "colour" : "output", output.name,
                        print(output.value, module));
  }
  return text;
}

std::string_view qualifierOf(Interpolation interpolation) {
  if (interpolation == Interpolation::Flat) return "flat";
  return interpolation == Interpolation::Smooth ? "smooth" : "noperspective";
}

}  // namespace fragstep::ir
