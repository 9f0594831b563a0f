#include "core/frontends/glsl/context/scopes.h"

#include <utility>

namespace fragstep::check {

Scopes::Inner::~Inner() {
  for (; scopes_.added_.size() > scopes_.starts_.back(); scopes_.added_.pop_back()) scopes_.added_.back()->pop_back();
  scopes_.starts_.pop_back();
}

void Scopes::add(std::string_view name, Symbol symbol) {
  symbol.depth = starts_.size();
  std::vector<Symbol>& stack = symbols_[std::string(name)];
  stack.push_back(std::move(symbol));
  added_.push_back(&stack);
}

void Scopes::addGlobal(std::string_view name, Symbol symbol) {
  symbols_[std::string(name)].push_back(std::move(symbol));
}

const Symbol* Scopes::find(std::string_view name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.back();
}

const Symbol* Scopes::findFirst(std::string_view name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() || found->second.empty() ? nullptr : &found->second.front();
}

const Symbol* Scopes::findInInnermost(std::string_view name) const {
  const Symbol* symbol = find(name);
  return symbol != nullptr && symbol->depth == starts_.size() ? symbol : nullptr;
}

std::vector<std::string_view> Scopes::names() const {
  std::vector<std::string_view> names;
  for (const auto& [name, stack] : symbols_) {
    if (!stack.empty() && stack.back().kind != Symbol::Kind::Precision) names.emplace_back(name);
  }
  return names;
}

}  // namespace fragstep::check
