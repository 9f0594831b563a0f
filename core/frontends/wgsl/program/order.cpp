#include "core/frontends/wgsl/program/order.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

namespace fragstep::wgsl {
namespace {

// Lists the names in a declaration that none of its own parameters or locals hides.
class FreeNames {
 public:
  explicit FreeNames(const Declaration& declaration) {
    visit(declaration);
    if (declaration.body == nullptr) return;
    for (const Declaration* parameter : declaration.members) locals_.add(parameter->name.text, {});
    visit(declaration.body);
  }

  std::vector<WrittenName> take() && { return std::move(names_); }

 private:
  struct Local {
    std::size_t depth = 0;
  };

  void visit(const Expr* expr) {
    if (expr == nullptr) return;
    if (expr->kind == Expr::Kind::Name && locals_.find(expr->token.text) == nullptr) names_.push_back(expr->token);
    visit(expr->operands);
  }

  void visit(const std::vector<const Expr*>& exprs) {
    for (const Expr* expr : exprs) visit(expr);
  }

  void visit(const Attributes& attributes) {
    for (const Attribute& attribute : attributes) {
      if (takesExpressions(attribute)) visit(attribute.arguments);
    }
  }

  void visit(const Declaration& declaration) {
    visit(declaration.attributes);
    visit(declaration.templateList);
    visit(declaration.type);
    visit(declaration.value);
    visit(declaration.resultAttributes);
    for (const Declaration* member : declaration.members) visit(*member);
  }

  void visit(const Stmt* stmt) {
    if (stmt == nullptr) return;
    if (stmt->declaration != nullptr) {
      visit(*stmt->declaration);
      return locals_.add(stmt->declaration->name.text, {});
    }
    const ScopesOf<Local>::Inner scope(locals_);
    visit(stmt->initialiser);
    visit(stmt->target);
    visit(stmt->value);
    visit(stmt->selectors);
    // A `continuing` block is inside the scope of its loop's body.
    const bool isLoop = stmt->kind == Stmt::Kind::Loop;
    for (const Stmt* inner : (isLoop ? stmt->body : stmt)->statements) visit(inner);
    if (!isLoop) visit(stmt->body);
    visit(stmt->other);
  }

  ScopesOf<Local> locals_;
  std::vector<WrittenName> names_;
};

// Depth first, with a stack of its own, since a chain of declarations may be as long as the file.
class Sorter {
 public:
  Sorter(Context& context, std::span<const Declaration* const> globals) : context_(context) {
    for (const Declaration* global : globals) byName_.emplace(global->name.text, global);
  }

  void add(const Declaration& root) {
    if (!states_.contains(&root)) open(root);
    while (!path_.empty()) {
      Visit& visit = path_.back();
      if (visit.next == visit.names.size()) {
        states_[visit.declaration] = kDone;
        sorted_.push_back(visit.declaration);
        path_.pop_back();
      } else {
        follow(visit.names[visit.next++]);
      }
    }
  }

  std::vector<const Declaration*> take() && { return std::move(sorted_); }

 private:
  struct Visit {
    const Declaration* declaration = nullptr;
    std::vector<WrittenName> names;
    std::size_t next = 0;
  };
  static constexpr std::size_t kDone = ~std::size_t{0};

  void open(const Declaration& declaration) {
    states_[&declaration] = path_.size();
    path_.push_back({&declaration, FreeNames(declaration).take()});
  }

  void follow(WrittenName name) {
    const auto named = byName_.find(name.text);
    if (named == byName_.end()) return;
    const auto state = states_.find(named->second);
    if (state == states_.end()) return open(*named->second);
    if (state->second == kDone || !context_.excusedNames.insert(name.text).second) return;
    constexpr std::size_t kMostNamed = 16;
    std::string route;
    for (const Visit& step :
         std::span(path_).subspan(state->second).first(std::min(path_.size() - state->second, kMostNamed))) {
      route += fmt::format("{} -> ", step.declaration->name.text);
    }
    const bool recurses = named->second->kind == Declaration::Kind::Function;
    context_.error(name.span, "{}: {}{}{}",
                   recurses ? "recursion is not allowed" : "a declaration cannot depend on itself", route,
                   path_.size() - state->second > kMostNamed ? "... -> " : "", name.text);
  }

  Context& context_;
  std::unordered_map<std::string_view, const Declaration*> byName_;
  std::unordered_map<const Declaration*, std::size_t> states_;  // The place in `path_`, or kDone.
  std::vector<Visit> path_;
  std::vector<const Declaration*> sorted_;
};

}  // namespace

std::vector<const Declaration*> inDependencyOrder(Context& context, std::span<const Declaration* const> globals) {
  Sorter sorter(context, globals);
  for (const bool functions : {false, true}) {
    for (const Declaration* global : globals) {
      if ((global->kind == Declaration::Kind::Function) == functions) sorter.add(*global);
    }
  }
  return std::move(sorter).take();
}

}  // namespace fragstep::wgsl
