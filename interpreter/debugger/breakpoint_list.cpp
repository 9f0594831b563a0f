#include "interpreter/debugger/breakpoint_list.h"

#include <algorithm>
#include <set>
#include <utility>

#include "interpreter/debugger/line_map.h"

namespace fragstep {
namespace {

void moveBreakpoints(std::vector<Breakpoint>& breakpoints, const std::string& file, const std::string& before,
                     const std::string& after) {
  if (std::ranges::find(breakpoints, file, &Breakpoint::file) == breakpoints.end() || before == after) return;
  const LineMap lines(before, after);
  for (Breakpoint& breakpoint : breakpoints) {
    if (breakpoint.file == file) breakpoint.line = lines.map(breakpoint.line);
  }
}

}  // namespace

void BreakpointList::replace(std::vector<Breakpoint> breakpoints) {
  all_ = std::move(breakpoints);
  for (const Breakpoint& breakpoint : all_) lastId_ = std::max(lastId_, breakpoint.id);
  for (Breakpoint& breakpoint : all_) {
    if (breakpoint.id == 0) breakpoint.id = ++lastId_;
  }
  settle();
  changed_();
}

void BreakpointList::reset() {
  all_.clear();
  texts_.clear();
  code_.clear();
  lastId_ = 0;
}

void BreakpointList::toggle(const std::string& file, int line) {
  const auto remove = [&](int at) {
    return std::erase_if(all_, [&](const Breakpoint& other) { return other.file == file && other.line == at; }) > 0;
  };
  if (!remove(line) && !remove(codeLineFrom(code_, file, line))) {
    all_.push_back({.file = file, .line = line, .id = ++lastId_});
    settle();
  }
  changed_();
}

void BreakpointList::setText(const std::string& file, const std::string& text) {
  const auto [known, isNew] = texts_.try_emplace(file, text);
  if (isNew || known->second == text) return;
  moveBreakpoints(all_, file, known->second, text);
  known->second = text;
  code_.erase(file);
}

const std::string* BreakpointList::textOf(const std::string& file) const {
  const auto known = texts_.find(file);
  return known != texts_.end() ? &known->second : nullptr;
}

void BreakpointList::setCode(CodeLines code) {
  code_ = std::move(code);
  settle();
}

void BreakpointList::settle() {
  for (Breakpoint& breakpoint : all_) {
    breakpoint.line = codeLineFrom(code_, breakpoint.file, breakpoint.line);
    const auto code = code_.find(breakpoint.file);
    if (!HitRule::parse(breakpoint.hitCount)) {
      breakpoint.problem = "a hit count is a number, or one after ==, >, >=, <, <= or %";
    } else if (!texts_.empty() && !texts_.contains(breakpoint.file)) {
      breakpoint.problem = "this file is not part of the shader";
    } else if (code != code_.end() && !code->second.contains(breakpoint.line)) {
      breakpoint.problem = "there is no statement on or after this line";
    } else {
      breakpoint.problem.clear();
    }
  }
}

std::vector<Breakpoint> BreakpointList::mappedTo(const SourceSet& sources) const {
  std::vector<Breakpoint> mapped = all_;
  std::set<std::string> done;
  for (FileId id = 0; id < sources.size(); ++id) {
    const SourceFile& file = sources.file(id);
    const auto newest = texts_.find(file.name);
    if (newest != texts_.end() && done.insert(file.name).second)
      moveBreakpoints(mapped, file.name, newest->second, file.text);
  }
  return mapped;
}

}  // namespace fragstep
