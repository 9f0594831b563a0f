#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace fragstep {

struct NameHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

template <class Mapped>
using NameMap = std::unordered_map<std::string, Mapped, NameHash, std::equal_to<>>;

// Nested scopes in which finding a name takes constant time. A Symbol has a `std::size_t depth`, which is set here,
// and may have an `isListed()` that keeps it out of `names`.
template <class Symbol>
class ScopesOf {
 public:
  // Opens a scope, and closes the scope when destroyed.
  class Inner {
   public:
    explicit Inner(ScopesOf& scopes) : scopes_(scopes) { scopes.starts_.push_back(scopes.added_.size()); }
    ~Inner() {
      for (; scopes_.added_.size() > scopes_.starts_.back(); scopes_.added_.pop_back())
        scopes_.added_.back()->pop_back();
      scopes_.starts_.pop_back();
    }
    Inner(const Inner&) = delete;
    Inner& operator=(const Inner&) = delete;

   private:
    ScopesOf& scopes_;
  };

  bool atGlobal() const { return starts_.empty(); }

  // Hides earlier symbols of that name.
  void add(std::string_view name, Symbol symbol) {
    symbol.depth = starts_.size();
    std::vector<Symbol>& stack = symbols_[std::string(name)];
    stack.push_back(std::move(symbol));
    added_.push_back(&stack);
  }

  // Only for a name that no symbol has yet.
  void addGlobal(std::string_view name, Symbol symbol) { symbols_[std::string(name)].push_back(std::move(symbol)); }

  const Symbol* find(std::string_view name) const {
    const auto found = symbols_.find(name);
    return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.back();
  }

  // The outermost symbol of that name.
  const Symbol* findFirst(std::string_view name) const {
    const auto found = symbols_.find(name);
    return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.front();
  }

  const Symbol* findInInnermost(std::string_view name) const {
    const Symbol* symbol = find(name);
    return symbol != nullptr && symbol->depth == starts_.size() ? symbol : nullptr;
  }

  std::vector<std::string_view> names() const {
    std::vector<std::string_view> names;
    for (const auto& [name, stack] : symbols_) {
      if (stack.empty()) continue;
      if constexpr (requires { stack.back().isListed(); }) {
        if (!stack.back().isListed()) continue;
      }
      names.emplace_back(name);
    }
    return names;
  }

 private:
  NameMap<std::vector<Symbol>> symbols_;
  std::vector<std::vector<Symbol>*> added_;
  std::vector<std::size_t> starts_;
};

}  // namespace fragstep
