#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "interpreter/debugger/assist/latest_answer.h"
#include "interpreter/debugger/assist/program_index.h"
#include "ui/documents/workspace.h"

namespace fragstep {

// A place in a document, with the text that it was found in, so that it can follow later edits.
struct KeptSpot {
  TextSpot spot;
  std::shared_ptr<const std::string> text;
};

// Keeps an index of the open documents, made in the background, and the trail of jumps between their places.
class CodeNavigator {
 public:
  using Question = std::function<void(const ProgramIndex&)>;

  CodeNavigator(Workspace& workspace, const Debugger& debugger, std::function<void()> wake)
      : workspace_(workspace), debugger_(debugger), indexer_(std::move(wake)) {}

  void update();  // Call once a frame. Answers the question that waits, if it now can.
  void wait();    // Until the index fits the text.

  // Calls `question` once the index fits the text: at once, or from a later update. An edit meanwhile drops it.
  void ask(Question question);
  const ProgramIndex* latest() const { return index_.get(); }  // May be a few keystrokes old, or null.
  const ProgramIndex* current() const;                         // Null unless it fits the text.
  EditedProgram program() const;

  KeptSpot keep(TextSpot spot);
  std::optional<TextPiece> rangeNow(const KeptSpot& kept) const;  // Nothing if the document has been closed.

  void noteJump(TextSpot from);
  // Where to go back or forwards to from `here`; nothing at the trail's end.
  std::optional<KeptSpot> retrace(TextSpot here, bool backwards);

 private:
  // What an index is made from.
  struct Stamp {
    std::shared_ptr<const CompiledScene> compiled;
    std::vector<std::uint64_t> revisions;
    std::vector<int> lineCounts;

    bool operator==(const Stamp&) const = default;
  };

  Stamp stampNow() const;
  void reindex();

  Workspace& workspace_;
  const Debugger& debugger_;
  std::uint64_t openings_ = 0;
  Stamp asked_;
  bool answered_ = false;
  std::shared_ptr<const ProgramIndex> index_;
  Question question_;
  std::map<std::string, std::pair<std::uint64_t, std::shared_ptr<const std::string>>> keptTexts_;  // With revisions.
  std::vector<KeptSpot> behind_;
  std::vector<KeptSpot> ahead_;
  LatestAnswer<ProgramIndex> indexer_;
};

TextSpot spotOf(const Document& document, TextPiece range);  // Of the range's first line.

}  // namespace fragstep
