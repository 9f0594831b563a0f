#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/ir/module.h"

namespace fragstep::check {

struct NameHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

template <class Mapped>
using NameMap = std::unordered_map<std::string, Mapped, NameHash, std::equal_to<>>;

struct Symbol {
  enum class Kind : std::uint8_t {
    Variable,   // `id`.
    Type,       // `type`.
    Child,      // An SkSL child of `type` whose `eval` is function `id`, or with kNone is unbound.
    Block,      // The name of an interface block, which nothing can refer to.
    Precision,  // The default, `relaxed` or not, for a type.
    Broken,     // The declaration had an error, so uses of the name are not reported.
  };

  Kind kind = Kind::Variable;
  std::uint32_t id = ir::kNone;
  ir::Type type;
  Span span;
  bool relaxed = false;
  std::size_t depth = 0;
};

// Nested scopes in which finding a name takes constant time.
class Scopes {
 public:
  // Opens a scope, and closes the scope when destroyed.
  class Inner {
   public:
    explicit Inner(Scopes& scopes) : scopes_(scopes) { scopes.starts_.push_back(scopes.added_.size()); }
    ~Inner();
    Inner(const Inner&) = delete;
    Inner& operator=(const Inner&) = delete;

   private:
    Scopes& scopes_;
  };

  bool atGlobal() const { return starts_.empty(); }
  void add(std::string_view name, Symbol symbol);        // Hides earlier symbols of that name.
  void addGlobal(std::string_view name, Symbol symbol);  // Only for a name that no symbol has yet.
  const Symbol* find(std::string_view name) const;
  const Symbol* findFirst(std::string_view name) const;  // The outermost symbol of that name.
  const Symbol* findInInnermost(std::string_view name) const;
  std::vector<std::string_view> names() const;

 private:
  NameMap<std::vector<Symbol>> symbols_;
  std::vector<std::vector<Symbol>*> added_;
  std::vector<std::size_t> starts_;
};

}  // namespace fragstep::check
