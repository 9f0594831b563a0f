#include "interpreter/scene/embedded/program_statements.h"

#include <algorithm>

#include "interpreter/scene/embedded/embedded_limits.h"

namespace fragstep::embedded {
namespace {

using StatementKind = ProgramStatement::Kind;

StatementKind kindOfStatement(const ProgramToken& keyword) {
  if (keyword.isAny({"if", "elif", "elseif"})) return StatementKind::If;
  if (keyword.is("for")) return StatementKind::For;
  return keyword.is("while") ? StatementKind::While : StatementKind::Plain;
}

class StatementReader {
 public:
  StatementReader(const ProgramText& program, const ProgramNames& names, std::size_t end)
      : program_(program), names_(names), end_(end) {}

  ProgramStatement read(std::size_t at, int depth) const {
    if (at >= end_ || depth > limits::kEmbeddedDepth) return {.all = {at, end_}, .head = {at, end_}};
    ProgramStatement statement = program_.isIn(ProgramLanguage::Lua)      ? ofLua(at)
                                 : program_.isIn(ProgramLanguage::Python) ? ofPython(at, depth)
                                                                          : withBraces(at, depth);
    statement.all = {at, std::clamp(statement.all.end, at + 1, end_)};
    return statement;
  }

 private:
  // Without semicolons, a statement ends with its line, unless an operator joins that to the next.
  bool continuesOnLine(std::size_t at) const {
    const ProgramToken& before = program_[at - 1];
    const bool afterOperator =
        before.kind == ProgramToken::Kind::Mark && !before.closes() && !before.isAny({"++", "--"});
    const bool atOperator = program_[at].kind == ProgramToken::Kind::Mark && !program_[at].isAny({"++", "--", "@"}) &&
                            !program_[at].opens();
    return afterOperator || atOperator || before.isAny({"and", "or"}) || program_[at].isAny({"and", "or"});
  }

  ProgramStatement plain(std::size_t first) const {
    const bool cpp = program_.isIn(ProgramLanguage::Cpp);
    if (cpp && program_[first].is("#")) {
      const Tokens directive{first, program_.endOfLine(first)};
      return {.all = directive, .head = directive};
    }
    std::size_t at = first;
    while (at < end_ && !program_[at].is(";")) {
      const bool opensLuaBlock =
          program_.isIn(ProgramLanguage::Lua) && program_[at].isAny({"function", "do", "repeat"});
      at = opensLuaBlock ? endOfLuaBlock(at + 1, false) + 1 : program_.after(at);
      if (program_[at].startsLine && (!cpp || program_[at - 1].is("}")) && !continuesOnLine(at)) break;
    }
    at = std::min(at, end_);
    return {.all = {first, program_[at].is(";") ? at + 1 : at}, .head = {first, at}};
  }

  std::size_t endOfLuaBlock(std::size_t at, bool endsAtElse) const {
    for (int depth = 0; at < end_; ++at) {
      if (program_[at].isAny({"function", "do", "if", "repeat"})) ++depth;
      if (program_[at].isAny({"end", "until"}) && depth-- == 0) break;
      if (endsAtElse && depth == 0 && program_[at].isAny({"else", "elseif"})) break;
    }
    return std::min(at, end_);
  }

  ProgramStatement ofLua(std::size_t at) const {
    ProgramStatement statement{.kind = kindOfStatement(program_[at])};
    if (statement.kind == StatementKind::Plain) return plain(at);
    statement.head = {at + 1, findMark(program_, {at + 1, end_}, {"then", "do"})};
    const std::size_t body = std::min(statement.head.end + 1, end_);
    statement.body = {body, endOfLuaBlock(body, true)};
    const std::size_t last = endOfLuaBlock(statement.body.end, false);
    if (program_[statement.body.end].is("else")) statement.otherwise = {statement.body.end + 1, last};
    if (program_[statement.body.end].is("elseif")) statement.otherwise = {statement.body.end, std::min(last + 1, end_)};
    statement.all.end = last + 1;
    return statement;
  }

  // The indented lines after a colon, or the rest of its line.
  Tokens suiteAfter(std::size_t colon) const {
    const std::size_t first = std::min(colon + 1, end_);
    std::size_t end = program_[first].startsLine ? names_.endOfScope(first) : first;
    while (end < end_ && !program_[end].startsLine) end = program_.after(end);
    return {first, std::clamp(end, first, end_)};
  }

  ProgramStatement ofPython(std::size_t at, int depth) const {
    ProgramStatement statement{.kind = kindOfStatement(program_[at])};
    if (statement.kind == StatementKind::Plain &&
        !program_[at].isAny({"def", "class", "with", "try", "except", "finally", "else", "async"}))
      return plain(at);
    statement.head = {at + 1, findMark(program_, {at + 1, end_}, {":"})};
    statement.body = suiteAfter(statement.head.end);
    statement.all.end = statement.body.end;
    const std::size_t next = statement.body.end;
    if (statement.kind == StatementKind::If && next < end_ && names_.scopeAt(next) == names_.scopeAt(at)) {
      if (program_[next].is("else")) statement.otherwise = suiteAfter(next + 1);
      if (program_[next].is("elif")) statement.otherwise = read(next, depth + 1).all;
      statement.all.end = std::max(next, statement.otherwise.end);
    }
    if (statement.kind == StatementKind::Plain) statement.head = {at, statement.all.end};
    return statement;
  }

  ProgramStatement withBraces(std::size_t at, int depth) const {
    if (program_[at].is("{")) {
      return {.kind = StatementKind::Block,
              .all = {at, program_.after(at)},
              .body = {at + 1, std::min<std::size_t>(program_[at].partner, end_)}};
    }
    ProgramStatement statement{.kind = kindOfStatement(program_[at])};
    if (statement.kind == StatementKind::Plain || !program_[at + 1].is("(") || program_.after(at + 1) >= end_)
      return plain(at);
    statement.head = {at + 2, program_[at + 1].partner};
    statement.body = read(program_.after(at + 1), depth + 1).all;
    const std::size_t next = statement.body.end;
    if (statement.kind == StatementKind::If && next + 1 < end_ && program_[next].is("else"))
      statement.otherwise = read(next + 1, depth + 1).all;
    statement.all.end = std::max(next, statement.otherwise.end);
    return statement;
  }

  const ProgramText& program_;
  const ProgramNames& names_;
  std::size_t end_;
};

}  // namespace

ProgramStatement firstStatement(const ProgramText& program, const ProgramNames& names, Tokens tokens) {
  return StatementReader(program, names, tokens.end).read(tokens.begin, 0);
}

std::size_t findMark(const ProgramText& program, Tokens tokens, std::initializer_list<std::string_view> marks) {
  std::size_t at = tokens.begin;
  while (at < tokens.end && !program[at].isAny(marks)) at = program.after(at);
  return std::min(at, tokens.end);
}

std::vector<Tokens> splitAt(const ProgramText& program, Tokens tokens, std::string_view mark) {
  std::vector<Tokens> parts;
  for (std::size_t at = tokens.begin; at <= tokens.end; at = parts.back().end + 1)
    parts.push_back({at, findMark(program, {at, tokens.end}, {mark})});
  return parts;
}

}  // namespace fragstep::embedded
