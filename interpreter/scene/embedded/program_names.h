#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "interpreter/scene/embedded/program_tokens.h"

namespace fragstep::embedded {

// A place where a program gives a name a value. All positions are indexes of tokens.
struct NameWrite {
  enum class Kind : std::uint8_t {
    Assigns,
    Appends,  // `+=`, `<<` on a stream, or a push onto a list.
    Obscures  // A parameter, a loop's variable, `++` and the like.
  };

  Kind kind = Kind::Assigns;
  std::size_t name = 0;
  std::size_t value = 0;  // Where the value's expression starts; 0 for a C++ string that starts empty.
  std::size_t scope = 0;
  bool declares = false;
  bool conditional = false;  // It follows `if (...)` or `else` without braces.
};

// What is known of a name's value at some place: an assignment, and all that is appended after it.
struct NameHistory {
  const NameWrite* assignment = nullptr;
  std::vector<const NameWrite*> appends;

  // An append in a loop or a branch may happen any number of times.
  bool isCertain(const NameWrite& append) const { return append.scope == assignment->scope && !append.conditional; }
};

struct ProgramMacro {
  std::optional<std::vector<std::string_view>> parameters;
  std::size_t begin = 0;  // Of the body.
  std::size_t end = 0;
};

// A function whose first statement returns a value.
struct ProgramFunction {
  std::size_t parameters = 0;  // Their opening bracket, or an arrow function's only parameter.
  std::size_t value = 0;
};

// The body of any function, or the whole file. All positions are indexes of tokens.
struct FunctionBody : Tokens {
  std::optional<std::size_t> name;
  std::optional<std::size_t> parameters;  // Their opening bracket, or an arrow function's only parameter.
};

// The variables and C macros of a program, as far as its tokens show them.
class ProgramNames {
 public:
  explicit ProgramNames(const ProgramText& program);

  // Nothing where the name is not set in the file, or may have several values at `use`.
  std::optional<NameHistory> historyAt(std::string_view name, std::size_t use) const;
  // The assignment whose value starts at this token, with the appends up to the name's next assignment.
  std::optional<NameHistory> historyFrom(std::size_t value) const;
  // The last of the writes that add to the assignment whose value starts at this token, as `a += b` and `a = a + b` do.
  std::optional<NameWrite> lastAdditionTo(std::size_t value) const;
  bool isWrittenAmong(std::string_view name, Tokens tokens) const;
  // Whether a call of some other function may change the variable that `function` knows by this name.
  bool isWrittenOutside(std::string_view name, const FunctionBody& function) const;
  FunctionBody functionAround(std::size_t token) const;
  std::size_t endOfScope(std::size_t token) const { return std::min(scopes_[scopeOf_[token]].end, program_.size()); }
  bool isWritten(std::string_view name) const { return writes_.contains(name); }
  bool isDefined(std::string_view name) const { return isWritten(name) || functions_.contains(name); }
  bool isMemberWritten(std::string_view object, std::string_view member) const {
    return writtenMembers_.contains({object, member});
  }
  const ProgramMacro* macro(std::string_view name, std::size_t use) const;
  std::size_t scopeAt(std::size_t token) const { return scopeOf_[token]; }  // 0 at the top level.

  // Each of these gives nothing unless the file has exactly one definition.
  std::optional<ProgramFunction> function(std::string_view name) const;
  // Where the value of `object.member` starts, whether that is assigned or is a constant of a class.
  std::optional<std::size_t> memberValue(std::string_view object, std::string_view member) const;
  // Where the value starts in `table['key'] = ...` or in `ShaderChunk.key = ...`.
  std::optional<std::size_t> keyedValue(std::string_view key) const;

 private:
  struct Scope {
    std::size_t parent = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    int depth = 0;
    bool isBlock = true;  // Not round or square brackets.
  };

  void findScopes();
  void findWrites();
  void noteDefinitionAt(std::size_t at);
  void noteFunctionAt(std::size_t name);
  std::optional<FunctionBody> asFunction(const Scope& scope) const;
  void readMacro(std::size_t name);
  void addParameters(std::size_t first, std::size_t last, std::size_t body);
  std::optional<NameWrite> writeAt(std::size_t name) const;
  bool holds(std::size_t scope, std::size_t token) const;
  std::optional<NameHistory> follow(const std::vector<NameWrite>& writes, std::size_t first, std::size_t use) const;

  const ProgramText& program_;
  std::vector<Scope> scopes_;
  std::vector<std::uint32_t> scopeOf_;                         // By token.
  std::map<std::string_view, std::vector<NameWrite>> writes_;  // Each in the file's order.
  std::map<std::pair<std::string_view, std::size_t>, std::vector<std::size_t>> settersInScope_;  // Indexes in writes_.
  std::map<std::size_t, std::pair<std::string_view, std::size_t>> byValue_;
  std::map<std::string_view, std::vector<ProgramMacro>> macros_;
  // These two give the operator of each write.
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> writtenMembers_;
  std::map<std::string_view, std::vector<std::size_t>> writtenKeys_;
  std::set<std::string_view> classes_{"self", "this", "cls"};
  std::map<std::string_view, std::vector<std::optional<ProgramFunction>>> functions_;
};

}  // namespace fragstep::embedded
