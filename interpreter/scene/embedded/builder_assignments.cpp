#include <algorithm>
#include <cmath>

#include "interpreter/scene/embedded/builder_run.h"

// The statements that change a builder's variables. Each function gives false for one that it cannot follow.
namespace fragstep::embedded {
namespace {

bool isKnownWhole(const ProgramValue& value) {
  return !value.isUnknown() && value.text.code().find(kUnknownMark) == std::string::npos &&
         std::ranges::all_of(value.items, isKnownWhole);
}

// C++ converts a number to its variable's type.
void convertNumber(ProgramValue& value, bool toWhole) {
  if (value.isNumber() && value.whole != toWhole)
    value = numberValue(toWhole ? std::trunc(value.number) : value.number, toWhole, value.where);
  for (ProgramValue& item : value.items) convertNumber(item, toWhole);
}

}  // namespace

bool BuilderRun::runPlain(Tokens statement) {
  const std::size_t first = statement.begin;
  if (first >= statement.end) return true;
  const std::size_t mark = findMark(program_, statement, {"=", "+=", "-=", "*=", "/=", "%=", "++", "--"});
  const ProgramToken& token = program_[mark];
  if (mark < statement.end && token.isAny({"++", "--"})) {
    return statement.end == first + 2 &&
           update(mark == first ? first + 1 : first, token.text.substr(1), numberValue(1, true, {}), statement);
  }
  if (mark < statement.end && !token.is("="))
    return mark == first + 1 && update(first, token.text.substr(0, 1), valueOf({mark + 1, statement.end}), statement);
  if (mark == statement.end && runCall(statement)) return true;
  if (program_.isIn(ProgramLanguage::JavaScript) || program_.isIn(ProgramLanguage::Cpp))
    return runDeclarations(statement);
  return mark < statement.end && runAssignments({first, mark}, {mark + 1, statement.end});
}

// `list.push(x)`, `table.insert(list, x)`, `text.append(x)` and `stream << x`.
bool BuilderRun::runCall(Tokens call) {
  const std::size_t first = call.begin;
  const auto local = locals_.find(program_[first].is("table") ? program_[first + 4].text : program_[first].text);
  if (local == locals_.end() || local->second.isUnknown()) return false;
  if (program_[first + 1].is("<<") && local->second.isText()) return assign({first, first + 1}, valueOf(call), {});
  if (!program_[first + 1].is(".") || !program_[first + 3].is("(") || program_.after(first + 3) != call.end)
    return false;
  const std::vector<Tokens> arguments = splitAt(program_, {first + 4, call.end - 1}, ",");
  const bool appends = program_[first].is("table")
                           ? program_[first + 2].is("insert") && arguments.size() == 2 && arguments[0].end == first + 5
                           : program_[first + 2].isAny({"push", "append", "push_back"}) && arguments.size() == 1;
  if (!appends) return false;
  ProgramValue added = valueOf(arguments.back());
  if (local->second.isText()) evaluator_.append(local->second, added);
  if (local->second.isList()) local->second.items.push_back(added.isList() ? ProgramValue{} : std::move(added));
  return true;
}

// Lua's and Python's `a, b = 1, 2`.
bool BuilderRun::runAssignments(Tokens targets, Tokens values) {
  const Tokens type{targets.begin, targets.begin + (program_[targets.begin].is("local") ? 1 : 0)};
  const std::vector<Tokens> names = splitAt(program_, {type.end, targets.end}, ",");
  std::vector<ProgramValue> given;
  for (const Tokens value : splitAt(program_, values, ",")) given.push_back(valueOf(value));
  if (given.size() != names.size()) given.assign(names.size(), {});
  bool followed = true;
  for (std::size_t index = 0; index < names.size(); ++index)
    followed = assign(names[index], std::move(given[index]), type) && followed;
  return followed;
}

// JavaScript's and C++'s `a = 1`, `let a = 1, b` and `std::string text`.
bool BuilderRun::runDeclarations(Tokens statement) {
  const bool cpp = program_.isIn(ProgramLanguage::Cpp);
  std::optional<Tokens> type;
  for (Tokens part : splitAt(program_, statement, ",")) {
    const std::size_t equals = findMark(program_, part, {"="});
    Tokens target{part.begin, findMark(program_, {part.begin, equals}, {":"})};
    if (!type) {
      const std::size_t name = findMark(program_, target, {"["}) - 1;
      type = {part.begin, cpp ? std::max(name, part.begin) : part.begin};
      while (!cpp && program_[type->end].isAny({"export", "let", "const", "var"})) ++type->end;
      target.begin = std::min(type->end, target.end);
    }
    const bool declares = type->end > type->begin;
    if (findMark(program_, *type, {".", "->", "&", "(", "<<"}) < type->end || (!declares && equals == part.end))
      return false;
    if (declares && program_[target.begin + 1].is("[")) target.end = target.begin + 1;
    ProgramValue value = equals < part.end ? valueOf({equals + 1, part.end}) : ProgramValue{};
    if (equals == part.end && program_[type->end - 1].isAny({"string", "stringstream", "ostringstream"}))
      value = textValue("", {});
    if (equals == part.end && cpp && findMark(program_, *type, {"vector"}) < type->end)
      value.kind = ProgramValue::Kind::List;
    if (!assign(target, std::move(value), *type)) return false;
  }
  return true;
}

// `type` is what stands before the name of a declaration, and else empty.
bool BuilderRun::assign(Tokens target, ProgramValue value, Tokens type) {
  const ProgramToken& name = program_[target.begin];
  if (target.begin >= target.end || !name.isWord()) return false;
  const auto local = locals_.find(name.text);
  if (program_[target.begin + 1].is("[") && program_.after(target.begin + 1) == target.end) {
    const ProgramValue index = valueOf({target.begin + 2, target.end - 1});
    if (local == locals_.end() || !local->second.isList() || !index.isNumber() || value.isList()) return false;
    std::vector<ProgramValue>& items = local->second.items;
    const double place = index.number - (program_.isIn(ProgramLanguage::Lua) ? 1 : 0);
    if (place < 0 || place > static_cast<double>(items.size()) || place != std::floor(place)) return false;
    items.resize(std::max(items.size(), static_cast<std::size_t>(place) + 1));
    items[static_cast<std::size_t>(place)] = std::move(value);
    return true;
  }
  if (target.end != target.begin + 1) return false;
  const bool declares = type.end > type.begin;
  if (program_.isIn(ProgramLanguage::Cpp)) {
    const auto has = [&](std::initializer_list<std::string_view> words) {
      return findMark(program_, type, words) < type.end;
    };
    if (declares ? has({"float", "double", "int", "unsigned", "size_t", "long"})
                 : local != locals_.end() && local->second.isNumber())
      convertNumber(value, declares ? !has({"float", "double"}) : local->second.whole);
  }
  if (declares || local == locals_.end()) {
    // What the user gives for a variable stands for its first value.
    ProgramValue given = evaluator_.unknown(target);
    if (!given.isUnknown()) value = std::move(given);
  }
  if (declares && !program_[type.end - 1].is("var")) {
    declare(target.begin, std::move(value));
  } else {
    locals_[name.text] = std::move(value);
  }
  return true;
}

bool BuilderRun::update(std::size_t name, std::string_view mark, const ProgramValue& operand, Tokens all) {
  const auto local = locals_.find(program_[name].text);
  if (local == locals_.end() || local->second.isList()) return false;
  if (mark == "+" && local->second.isText()) {
    evaluator_.append(local->second, operand);
    return true;
  }
  return assign({name, name + 1}, evaluator_.arithmetic(local->second, mark, operand, all), {});
}

ProgramValue BuilderRun::valueOf(Tokens expression) {
  ProgramValue value = evaluator_.whole(expression);
  // Whatever is not known may be a call, or a step such as `i++`. A second name for a list could change it unseen.
  const bool isAlias =
      value.isList() && expression.end == expression.begin + 1 && program_[expression.begin - 1].is("=");
  if (isAlias || !isKnownWhole(value)) skip(expression, value);
  return isAlias ? ProgramValue{} : value;
}

void BuilderRun::declare(std::size_t name, ProgramValue value) {
  const auto [local, isNew] = locals_.try_emplace(program_[name].text);
  // Python's blocks have no variables of their own.
  if (!program_.isIn(ProgramLanguage::Python))
    hidden_.emplace_back(local->first, isNew ? std::nullopt : std::optional(std::move(local->second)));
  local->second = std::move(value);
}

// Whether a number or a string may be changed where this token names it.
bool BuilderRun::mayChange(std::size_t name) const {
  constexpr std::size_t kLongestTargets = 32;  // Tokens in a list of names that are assigned together.
  const ProgramToken& before = program_[name - 1];
  if (before.isAny({".", "->"})) return false;
  if (before.isAny({"++", "--"})) return true;
  std::size_t next = name + 1;
  while (next < name + kLongestTargets && !program_[next].startsLine &&
         !program_[next].isAny({"in", "of", "do", "then"}) &&
         (program_[next].isWord() || program_[next].isAny({",", "]", "}", ")"})))
    ++next;
  const ProgramToken& mark = program_[next];
  const bool assigns = mark.kind == ProgramToken::Kind::Mark && mark.text.ends_with('=') &&
                       !mark.isAny({"==", "===", "!=", "!==", "~=", "<=", ">="});
  // A mark such as `**=` is two tokens.
  const bool assignsByTwo =
      program_[name + 2].isAny({"=", ">="}) && program_[name + 1].kind == ProgramToken::Kind::Mark;
  if (assigns || assignsByTwo || mark.isAny({"in", "of"}) || program_[name + 1].isAny({"++", "--"})) return true;
  if (!program_.isIn(ProgramLanguage::Cpp)) return false;
  // In C++ a call, a method or a reference may change any variable.
  const bool isArgument = before.isAny({"(", ","}) && program_[name + 1].isAny({")", ","}) &&
                          !program_[name - 2].isAny({"if", "while", "switch", "to_string", "float", "int"});
  const bool isBound = before.is("=") && program_[name - 3].is("&");
  return isArgument || isBound || before.isAny({"&", ">"}) || program_[name + 1].isAny({".", "<<", "["});
}

void BuilderRun::forgetShared() {
  evaluator_.spend(locals_.size());
  for (auto& [name, value] : locals_) {
    if (value.isUnknown()) continue;
    const auto [shared, isNew] = shared_.try_emplace({function_.begin, name});
    if (isNew) shared->second = names_.isWrittenOutside(name, function_);
    if (shared->second) value = {};
  }
}

}  // namespace fragstep::embedded
