#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/frontends/spirv/debug/operands.h"
#include "core/frontends/spirv/debug/source_files.h"
#include "core/frontends/spirv/reader/listing.h"
#include "core/ir/module.h"

namespace fragstep::spirv {

// Where in the source an instruction is.
struct Position {
  Span line;                       // The last line named, even if named for other code.
  bool ownLine = false;            // `line` was named in this block and this inlined call.
  bool scoped = false;             // A scope was named in this block, so `call` is certain.
  Id function = 0;                 // A DebugFunction.
  std::uint32_t call = ir::kNone;  // Among DebugInfo::calls.
};

struct InlinedSite {
  Id function = 0;
  Span line;
  std::uint32_t parent = ir::kNone;
};

struct SourceVariable {
  std::string name;
  Span line;
  Span scope;
  Id function = 0;
  bool parameter = false;
};

// What a module says of its source. Where no line leads to source text, positions refer to a disassembly listing.
class DebugInfo {
 public:
  DebugInfo(const Layout& layout, const ImportOptions& options, SourceSet& sources);

  const Listing* listing() const { return listing_ ? &*listing_ : nullptr; }
  bool isHlslLike() const { return hlslLike_; }
  const Position& positionOf(const Instruction& instruction) const { return positions_[layout_.indexOf(instruction)]; }
  const std::vector<InlinedSite>& calls() const { return calls_; }

  bool isSourceCode(const Instruction& instruction, const Position& position) const;  // Worth a step.

  DebugInstruction instruction(Id id) const { return {layout_, layout_.find(id)}; }
  SourceVariable variable(const DebugInstruction& declaration);  // A local or a global.
  Span functionExtent(Id function);                              // Of a DebugFunction.
  std::optional<ir::Type> type(Id id, int depth = 0);            // Of a debug type.

 private:
  bool isUnknownLine(const Instruction& instruction) const;
  void readPositions();
  void useListing(const std::string& name);
  void enterScope(const DebugInstruction& scope, Position& position);
  DebugInstruction parentOf(const DebugInstruction& scope) const;
  Id functionOf(DebugInstruction scope) const;
  std::uint32_t callOf(Id function, const DebugInstruction& site, int depth);
  void widenScope(DebugInstruction scope, Span line);
  std::optional<ir::Type> makeType(const DebugInstruction& type, int depth);

  const Layout& layout_;
  SourceSet& sources_;
  SourceFiles files_;
  std::optional<Listing> listing_;
  bool hlslLike_ = false;
  std::vector<Position> positions_;
  std::vector<InlinedSite> calls_;
  std::map<std::pair<Id, Id>, std::uint32_t> callAt_;
  std::map<std::pair<Id, FileId>, Span> extents_;  // The lines that a scope has in a file.
  std::unordered_map<Id, std::optional<ir::Type>> types_;
};

// The smallest span that holds both; `first` where they are in different files.
Span cover(Span first, Span second);

// HLSL compilers rename the user's entry point, and call it from a wrapper that handles inputs and outputs.
bool isWrappedEntryName(std::string_view name);
// A function's name without a wrapper's prefix and without the signature that glslang appends.
std::string sourceFunctionName(std::string_view name);

}  // namespace fragstep::spirv
