#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/debugger/assist/edited_program.h"
#include "interpreter/debugger/assist/unused_code.h"

namespace fragstep {

// A stretch of one line. The line counts from 1, and `begin` and `end` are bytes from its start.
struct TextSpot {
  std::string file;
  int line = 0;
  int begin = 0;
  int end = 0;

  auto operator<=>(const TextSpot&) const = default;
};

struct FoundSymbol {
  SymbolInfo info;
  std::optional<TextSpot> definition;  // Nothing for a built-in, or for what the host declares.
};

// The names of every pass and stage, by their places in the files that they share.
class ProgramIndex {
 public:
  explicit ProgramIndex(const EditedProgram& program);

  bool empty() const { return units_.empty(); }  // The language's front end records no symbols.

  // These take the name that holds or ends at `spot.begin`.
  std::optional<FoundSymbol> symbolAt(const TextSpot& spot) const;
  // In order, with the declarations. A uniform is the same in every pass, and a varying in both stages.
  std::vector<TextSpot> usesAt(const TextSpot& spot) const;

  std::vector<FoundSymbol> outline(const std::string& file) const;  // What is declared outside functions, in order.
  bool isInactive(const std::string& file, int line) const;         // No pass or stage takes the line's `#if` branch.
  std::shared_ptr<const UnusedCode> unusedCodeOf(const std::string& file) const;  // Null for an unknown file.

 private:
  struct Unit {
    std::size_t pass = 0;
    const Host* host = nullptr;
    SymbolIndex symbols;  // With its uses in the order of the text.
    std::shared_ptr<const ir::Module> module;
  };
  struct Meaning {
    const Unit* unit = nullptr;
    const Definition* definition = nullptr;
  };

  std::vector<Meaning> meaningsAt(const TextSpot& spot) const;
  static FoundSymbol describe(Meaning meaning);
  static bool isSame(Meaning one, Meaning other);
  void findInactiveLines();
  void findUnusedLines();

  std::vector<Unit> units_;
  std::map<std::string, std::vector<bool>> inactive_;  // By file, then by line.
  std::map<std::string, std::shared_ptr<const UnusedCode>> unused_;
};

}  // namespace fragstep
