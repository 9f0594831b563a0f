#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/source/line_diff.h"
#include "interpreter/debugger/debugger.h"
#include "ui/documents/document.h"
#include "ui/views/editor/line_look.h"

namespace fragstep {

// The lines of an earlier text, paired with a document's as they are now.
class FollowedText {
 public:
  void update(const std::string& earlier, const Document& document);
  const LinePairs& lines() const { return lines_; }
  const std::string& text() const { return earlier_; }

 private:
  std::string earlier_;
  std::optional<std::uint64_t> revision_;
  LinePairs lines_;
};

struct HoveredValue {
  TextPiece range;
  std::string expression;
  Evaluation evaluation;
};

// What the Debugger and the analyses know about one document, moved to its lines as they are now. What was found
// out about a line that has been edited since is left out. Lines count from 0.
class DebugLooks {
 public:
  // Call first in each frame. `handedOver` is the text that the Debugger's breakpoints refer to.
  void update(Debugger& debugger, const Document& document, const std::string& handedOver,
              const std::map<std::string, Annotations>& layers);

  void showValues(bool show) { showsValues_ = show; }
  LineLook look(int line);
  bool showsHits() const { return file_ != kNoFile; }
  std::optional<int> currentLine() const;  // The selected stack frame's line, if in this document.
  std::optional<int> lineOf(const Problem& problem) const;
  // The selection if `position` is in it, or else the variable or sub-expression there.
  const std::optional<HoveredValue>& valueAt(TextPosition position);
  bool runTo(int line);

 private:
  struct Selected {
    HoveredValue value;
    int frame = 0;
  };
  using HoverAnswer = std::variant<HoveredValue, std::optional<Hover>>;  // Of the selection, or else of the byte.

  void refreshTrace();
  void findLinesNeverRun();
  std::optional<LineStretch> stretchOf(Span span, int tracedLine) const;
  std::optional<Selected> selectionAt(TextPosition position) const;
  void startHover(TextPosition position);
  void addTrace(LineLook& look, int line);
  void addProblems(LineLook& look, int line) const;
  void addAnnotations(LineLook& look, int line) const;

  bool showsValues_ = true;
  Debugger* debugger_ = nullptr;
  const Document* document_ = nullptr;
  std::vector<std::uint64_t> revisions_;

  std::map<int, Breakpoint> breakpoints_;
  FollowedText compiled_;
  std::vector<Span> unreachable_;
  const SourceSet* compiledSources_ = nullptr;
  std::map<std::string, std::pair<FollowedText, const FileAnnotations*>> layers_;

  FileId file_ = kNoFile;  // This document's id in the trace.
  FollowedText traced_;
  std::weak_ptr<const Trace> dimmedFor_;
  int dimmedLane_ = -1;
  std::vector<bool> neverRun_;
  std::vector<StackFrame> stack_;
  std::map<int, std::vector<LineTrailer>> values_;
  std::optional<std::pair<TextPosition, TextSelection>> hoveredAt_;
  Task<HoverAnswer> hoverTask_;
  std::optional<HoveredValue> hovered_;
};

}  // namespace fragstep
