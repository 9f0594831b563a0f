#include "core/frontends/spirv/debug/debug_info.h"

#include <algorithm>

#include "core/support/limits.h"

namespace fragstep::spirv {
namespace {

constexpr Word kSlangLanguage = 11;

bool isHlslLanguage(Word language) {
  return language == static_cast<Word>(spv::SourceLanguage::HLSL) || language == kSlangLanguage;
}

std::optional<ir::Type> basicDebugType(Word encoding) {
  switch (encoding) {
    case NonSemanticShaderDebugInfo100Boolean: return ir::Type::scalar(ir::Scalar::Bool);
    case NonSemanticShaderDebugInfo100Float: return ir::Type::scalar(ir::Scalar::Float);
    case NonSemanticShaderDebugInfo100Signed: return ir::Type::scalar(ir::Scalar::Int);
    case NonSemanticShaderDebugInfo100Unsigned: return ir::Type::scalar(ir::Scalar::Uint);
    default: return std::nullopt;
  }
}

}  // namespace

Span cover(Span first, Span second) {
  if (!first.valid()) return second;
  if (first.file != second.file) return first;
  return {first.file, std::min(first.begin, second.begin), std::max(first.end, second.end)};
}

bool isWrappedEntryName(std::string_view name) { return name.starts_with('@') || name.starts_with("src."); }

std::string sourceFunctionName(std::string_view name) {
  if (isWrappedEntryName(name)) name.remove_prefix(name.starts_with('@') ? 1 : 4);
  return std::string(name.substr(0, name.find('(')));
}

DebugInfo::DebugInfo(const Layout& layout, const ImportOptions& options, SourceSet& sources)
    : layout_(layout), sources_(sources), files_(layout, options.findSource, sources) {
  for (const Instruction& instruction : layout.globals()) {
    const DebugInstruction debug(layout, &instruction);
    if (instruction.op == Op::OpSource) hlslLike_ |= isHlslLanguage(instruction.at(0));
    if (debug.op == DebugOp::CompilationUnit) hlslLike_ |= isHlslLanguage(debug.number(3));
  }
  readPositions();
  const auto code = std::span(positions_).subspan(layout.globals().size());
  if (std::ranges::none_of(code, &Position::ownLine)) useListing(options.name);
}

// naga gives line 1, column 1 to code that has no place in the source. No WGSL or GLSL statement can start there.
bool DebugInfo::isUnknownLine(const Instruction& instruction) const {
  return instruction.op == Op::OpLine && !hlslLike_ && instruction.at(1) == 1 && instruction.at(2) == 1;
}

void DebugInfo::readPositions() {
  positions_.reserve(layout_.instructions().size());
  Position position;
  Id scope = 0;
  std::pair<Id, Span> widened;
  for (const Instruction& instruction : layout_.instructions()) {
    const DebugInstruction debug(layout_, &instruction);
    if (instruction.op == Op::OpNoLine || debug.op == DebugOp::NoLine || isUnknownLine(instruction)) {
      position.ownLine = false;
    } else if (instruction.op == Op::OpLine || debug.op == DebugOp::Line) {
      const Span line = debug.op == DebugOp::Line ? files_.line(debug[0], debug.number(1))
                                                  : files_.line(instruction.at(0), instruction.at(1));
      position.ownLine = line.valid();
      if (line.valid()) position.line = line;
    } else if (debug.op == DebugOp::Scope) {
      scope = debug[0];
      enterScope(debug, position);
    } else if (debug.op == DebugOp::NoScope) {
      position.scoped = false;
    } else if (position.scoped && position.ownLine && isSourceCode(instruction, position) &&
               widened != std::pair(scope, position.line)) {
      widened = {scope, position.line};
      widenScope(this->instruction(scope), position.line);
    }
    positions_.push_back(position);
    if (instruction.isTerminator()) position.ownLine = position.scoped = false;
    if (instruction.op == Op::OpFunction) position.ownLine = false;
    if (instruction.op == Op::OpFunctionEnd) position = {};
  }
}

// An assignment may have left nothing but its DebugValue. An argument's DebugValue carries the caller's line.
bool DebugInfo::isSourceCode(const Instruction& instruction, const Position& position) const {
  if (!layout_.isAnnotation(instruction)) return true;
  const DebugInstruction debug(layout_, &instruction);
  const bool isParameter = debug.follow(0)[7] != 0;
  if (debug.op == DebugOp::Declare) return !isParameter;
  if (debug.op != DebugOp::Value || !debug.follow(2).arguments.empty()) return false;
  return position.call != ir::kNone ? position.line != calls_[position.call].line : !isParameter;
}

void DebugInfo::enterScope(const DebugInstruction& scope, Position& position) {
  position.function = functionOf(scope.follow(0));
  const std::uint32_t call = callOf(position.function, scope.follow(1), 0);
  if (call != position.call) position.ownLine = false;
  position.call = call;
  position.scoped = true;
}

void DebugInfo::useListing(const std::string& name) {
  const Listing& listing = listing_.emplace(layout_);
  sources_ = {};
  calls_.clear();
  const FileId file = sources_.add({.name = name, .text = listing.text()});
  for (const Instruction& instruction : layout_.instructions()) {
    const Span line = withoutIndent(sources_, sources_.lineSpan(file, listing.lineOf(instruction)));
    positions_[layout_.indexOf(instruction)] = {.line = line, .ownLine = line.valid()};
  }
}

DebugInstruction DebugInfo::parentOf(const DebugInstruction& scope) const {
  if (scope.op == DebugOp::LexicalBlock) return scope.follow(3);
  return scope.op == DebugOp::LexicalBlockDiscriminator ? scope.follow(2) : instruction(0);
}

Id DebugInfo::functionOf(DebugInstruction scope) const {
  for (int depth = 0; scope.id != 0 && depth < limits::kNesting; ++depth, scope = parentOf(scope)) {
    if (scope.op == DebugOp::Function) return scope.id;
  }
  return 0;
}

void DebugInfo::widenScope(DebugInstruction scope, Span line) {
  for (int depth = 0; scope.id != 0 && depth < limits::kNesting; ++depth, scope = parentOf(scope)) {
    Span& extent = extents_[{scope.id, line.file}];
    if (extent.contains(line)) return;
    extent = cover(extent, line);
  }
}

std::uint32_t DebugInfo::callOf(Id function, const DebugInstruction& site, int depth) {
  if (function == 0 || site.op != DebugOp::InlinedAt || depth >= limits::kCallDepth) return ir::kNone;
  if (const auto known = callAt_.find({function, site.id}); known != callAt_.end()) return known->second;
  const DebugInstruction scope = site.follow(1);
  const Id caller = functionOf(scope);
  const std::string callerName = instruction(caller).name();
  // An entry point that was inlined into its wrapper stands for the wrapper.
  const bool inWrapper = caller == 0 || callerName == "wrapper" || callerName == "__dxc_setup";
  if (isWrappedEntryName(instruction(function).name()) || (inWrapper && site[2] == 0))
    return callAt_[{function, site.id}] = ir::kNone;
  const std::uint32_t parent = callOf(caller, site.follow(2), depth + 1);
  calls_.push_back({function, files_.line(scope[scope.op == DebugOp::Function ? 2 : 0], site.number(0)), parent});
  return callAt_[{function, site.id}] = static_cast<std::uint32_t>(calls_.size() - 1);
}

SourceVariable DebugInfo::variable(const DebugInstruction& declaration) {
  SourceVariable variable{.name = declaration.name(),
                          .line = files_.line(declaration[2], declaration.number(3)),
                          .function = functionOf(declaration.follow(5)),
                          .parameter = declaration.op == DebugOp::LocalVariable && declaration[7] != 0};
  const auto extent = extents_.find({declaration[5], variable.line.file});
  if (variable.parameter || variable.function == 0 || extent == extents_.end()) return variable;
  variable.scope = {variable.line.file, variable.line.begin, std::max(extent->second.end, variable.line.end)};
  return variable;
}

Span DebugInfo::functionExtent(Id function) {
  const DebugInstruction debug = instruction(function);
  const Span head = files_.line(debug[2], debug.number(3));
  const auto lines = extents_.lower_bound({function, head.valid() ? head.file : 0});
  return lines != extents_.end() && lines->first.first == function ? cover(head, lines->second) : head;
}

std::optional<ir::Type> DebugInfo::type(Id id, int depth) {
  if (const auto known = types_.find(id); known != types_.end()) return known->second;
  types_[id] = std::nullopt;  // Ends the recursion for a type that holds itself.
  const std::optional<ir::Type> made = depth < limits::kNesting ? makeType(instruction(id), depth + 1) : std::nullopt;
  const bool usable = made && made->slots() > 0 && made->slots() <= limits::kTypeSlots;
  return types_[id] = usable ? made : std::nullopt;
}

std::optional<ir::Type> DebugInfo::makeType(const DebugInstruction& type, int depth) {
  if (type.op == DebugOp::TypeBasic) return basicDebugType(type.number(2));
  if (type.op == DebugOp::Typedef) return this->type(type[1], depth);
  if (type.op == DebugOp::TypeComposite) {
    constexpr std::size_t kFirstMember = 9;
    std::vector<ir::Field> fields;
    for (std::size_t index = kFirstMember; index < type.arguments.size(); ++index) {
      const DebugInstruction member = type.follow(index);
      if (member.op != DebugOp::TypeMember) continue;
      const std::optional<ir::Type> part = this->type(member[1], depth);
      if (!part) return std::nullopt;
      fields.push_back({member.name(), *part});
    }
    return ir::Type::structure(type.name(), std::move(fields));
  }
  std::optional<ir::Type> base = this->type(type[0], depth);
  if (!base || type.op == DebugOp::TypePointer || type.op == DebugOp::TypeQualifier) return base;
  const int count = static_cast<int>(std::min<Word>(type.number(1), 5));
  const bool small = count >= 2 && count <= 4;
  if (type.op == DebugOp::TypeVector && small && base->isScalar()) return ir::Type::vector(base->shape().scalar, count);
  if (type.op == DebugOp::TypeMatrix && small && base->isVector()) return ir::Type::matrix(count, base->shape().rows);
  constexpr std::size_t kMostDimensions = 8;
  if (type.op != DebugOp::TypeArray || type.arguments.size() > kMostDimensions) return std::nullopt;
  for (std::size_t index = type.arguments.size(); index-- > 1;) base = ir::Type::array(*base, type.number(index));
  return base;
}

}  // namespace fragstep::spirv
