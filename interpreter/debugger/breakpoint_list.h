#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/source/source_set.h"
#include "interpreter/debugger/breakpoints.h"
#include "interpreter/debugger/code_lines.h"

namespace fragstep {

// Breakpoints that keep to their statements. Their lines are those of each file's newest text.
class BreakpointList {
 public:
  // `changed` is called after each replace() and toggle().
  explicit BreakpointList(std::function<void()> changed) : changed_(std::move(changed)) {}

  const std::vector<Breakpoint>& all() const { return all_; }
  // These move each breakpoint to a line with code. After an edit, call Debugger::setOverlay first.
  void replace(std::vector<Breakpoint> breakpoints);  // A breakpoint with id 0 is new.
  void toggle(const std::string& file, int line);
  void reset();  // Forgets the texts too.

  // Carries the file's breakpoints over from its earlier text.
  void setText(const std::string& file, const std::string& text);
  const std::string* textOf(const std::string& file) const;  // The newest text; null for an unknown file.
  // For the newest texts. Moves each breakpoint down to the next line with code, until that text changes.
  void setCode(CodeLines code);

  // With the lines of `sources`, which may hold older texts.
  std::vector<Breakpoint> mappedTo(const SourceSet& sources) const;

 private:
  void settle();

  std::function<void()> changed_;
  std::vector<Breakpoint> all_;
  std::map<std::string, std::string> texts_;
  CodeLines code_;
  int lastId_ = 0;
};

}  // namespace fragstep
