#include "core/frontends/hlsl/expressions/overload_choice.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/frontends/hlsl/expressions/conversions.h"
#include "core/frontends/hlsl/program/templates.h"

namespace fragstep::hlsl {
namespace {

// From the mildest to the worst. Any number of one kind costs less than one of the next.
enum class Change : std::uint8_t { Template, Spread, Widen, Sign, Narrow, Family, Truncate };

class Cost {
 public:
  void add(Change change) {
    int& count = counts_.at(static_cast<std::size_t>(change));
    count = std::min(count + 1, (1 << kBits) - 1);
  }

  int total() const {
    int sum = 0;
    for (std::size_t rank = 0; rank < counts_.size(); ++rank) sum |= counts_[rank] << (rank * kBits);
    return sum;
  }

 private:
  static constexpr int kBits = 4;
  std::array<int, 7> counts_{};
};

void addNumericCost(Cost& cost, const Numeric& from, const Numeric& to, bool literal) {
  if (from.count() != to.count()) cost.add(from.count() < to.count() ? Change::Spread : Change::Truncate);
  if (from.scalar != to.scalar && !(from.isInteger() && to.isInteger())) {
    cost.add(Change::Family);
  } else if (from.scalar != to.scalar && !literal) {
    cost.add(Change::Sign);
  }
  if (from.width != to.width) cost.add(bitsOf(to.width) < bitsOf(from.width) ? Change::Narrow : Change::Widen);
}

std::optional<Cost> costOfCall(Context& context, const FunctionFacts& function, std::span<const Value> arguments) {
  const std::vector<ParameterFacts>& parameters = function.parameters;
  if (function.broken || arguments.size() > parameters.size()) return std::nullopt;
  if (arguments.size() < parameters.size() && !parameters[arguments.size()].fallback) return std::nullopt;
  Cost cost;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const ir::Type& given = arguments[index].type();
    const ir::Type& taken = parameters[index].type;
    if (identical(given, taken)) {
      continue;
    }
    if (!given.isNumeric() && given.slots() == taken.slots() &&
        !context.expand(given.slots(), arguments[index].span())) {
      return std::nullopt;
    }
    const ir::Direction direction = parameters[index].direction;
    if (direction != ir::Direction::Out && !convertsImplicitly(context, given, taken)) return std::nullopt;
    if (direction != ir::Direction::In) {
      const bool isBase = context.inherits(given, taken);
      if (!isBase && (given.slots() > taken.slots() || !convertsImplicitly(context, taken, given))) return std::nullopt;
    }
    if (!given.isNumeric()) {
      cost.add(given == taken ? Change::Widen : Change::Family);
    } else {
      addNumericCost(cost, Numeric::of(given), Numeric::of(taken), arguments[index].literal);
    }
  }
  if (function.isInstance) cost.add(Change::Template);
  return cost;
}

}  // namespace

ChosenFunction chooseFunction(Context& context, const FunctionSet& functions, const syntax::Path& callee,
                              std::span<const Value> arguments) {
  std::vector<ViableOverload> viable;
  const auto consider = [&](ir::FunctionId id) {
    const std::optional<Cost> cost =
        id == ir::kNone ? std::nullopt : costOfCall(context, context.declared.functions[id], arguments);
    if (cost) viable.push_back({id, {cost->total()}});
  };
  for (const Overload& overload : functions.overloads) {
    if (callee.arguments.empty()) consider(overload.id);
  }
  const auto given = functions.templates.empty() ? std::nullopt : resolveTemplateArguments(context, callee);
  for (const TemplateId id : functions.templates) {
    if (given) consider(instantiateFunction(context, id, *given, arguments, callee.name.span));
  }
  const OverloadChoice choice = chooseAmong(viable);
  return {choice.best != nullptr ? choice.best->id : ir::kNone, choice.ambiguous};
}

}  // namespace fragstep::hlsl
