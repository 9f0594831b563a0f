#include "ui/documents/code_navigator.h"

#include "interpreter/debugger/debugger.h"
#include "interpreter/debugger/line_map.h"

namespace fragstep {
namespace {

constexpr std::size_t kLongestJumpTrail = 50;

}  // namespace

TextSpot spotOf(const Document& document, TextPiece range) {
  return {document.name(), range.begin.line + 1, range.begin.column,
          range.end.line == range.begin.line ? range.end.column : range.begin.column};
}

CodeNavigator::Stamp CodeNavigator::stampNow() const {
  Stamp stamp{debugger_.program().compiled()};
  for (std::size_t index = 0; index < workspace_.size(); ++index) {
    stamp.revisions.push_back(workspace_.document(index).buffer().revision());
    stamp.lineCounts.push_back(workspace_.document(index).buffer().lineCount());
  }
  return stamp;
}

EditedProgram CodeNavigator::program() const {
  Overlay texts;
  for (std::size_t index = 0; index < workspace_.size(); ++index) {
    texts[workspace_.document(index).name()] = workspace_.document(index).text();
  }
  return {debugger_.program(), std::move(texts)};
}

void CodeNavigator::reindex() {
  asked_ = stampNow();
  answered_ = false;
  indexer_.ask([edited = program()] { return ProgramIndex(edited); });
}

void CodeNavigator::update() {
  if (std::exchange(openings_, workspace_.openings()) != workspace_.openings()) {
    index_.reset();
    question_ = nullptr;
    keptTexts_.clear();
    behind_.clear();
    ahead_.clear();
    reindex();
  }
  const Stamp now = stampNow();
  if (now.revisions != asked_.revisions) question_ = nullptr;
  // Typing within a line can wait for the next compile, as it moves no inactive line.
  if (now.compiled != asked_.compiled || now.lineCounts != asked_.lineCounts) reindex();
  if (indexer_.take(index_)) answered_ = true;
  if (question_ && current() != nullptr) std::exchange(question_, nullptr)(*index_);
}

void CodeNavigator::wait() {
  update();
  if (stampNow() != asked_) reindex();
  indexer_.wait();
  update();
}

const ProgramIndex* CodeNavigator::current() const {
  return answered_ && stampNow() == asked_ ? index_.get() : nullptr;
}

void CodeNavigator::ask(Question question) {
  update();
  if (stampNow() != asked_) reindex();
  question_ = std::move(question);
  update();
}

KeptSpot CodeNavigator::keep(TextSpot spot) {
  const std::optional<std::size_t> index = workspace_.find(spot.file);
  if (!index) return {std::move(spot), nullptr};
  const Document& document = workspace_.document(*index);
  auto& [revision, text] = keptTexts_[spot.file];
  if (!text || revision != document.buffer().revision()) text = std::make_shared<const std::string>(document.text());
  revision = document.buffer().revision();
  return {std::move(spot), text};
}

std::optional<TextPiece> CodeNavigator::rangeNow(const KeptSpot& kept) const {
  const std::optional<std::size_t> index = workspace_.find(kept.spot.file);
  if (!index || !kept.text) return std::nullopt;
  const Document& document = workspace_.document(*index);
  const int line =
      *kept.text == document.text() ? kept.spot.line : LineMap(*kept.text, document.text()).map(kept.spot.line);
  return TextPiece{document.buffer().clamp({line - 1, kept.spot.begin}),
                   document.buffer().clamp({line - 1, kept.spot.end})};
}

void CodeNavigator::noteJump(TextSpot from) {
  ahead_.clear();
  if (!behind_.empty() && behind_.back().spot == from) return;
  if (behind_.size() == kLongestJumpTrail) behind_.erase(behind_.begin());
  behind_.push_back(keep(std::move(from)));
}

std::optional<KeptSpot> CodeNavigator::retrace(TextSpot here, bool backwards) {
  std::vector<KeptSpot>& trail = backwards ? behind_ : ahead_;
  if (trail.empty()) return std::nullopt;
  (backwards ? ahead_ : behind_).push_back(keep(std::move(here)));
  KeptSpot place = std::move(trail.back());
  trail.pop_back();
  return place;
}

}  // namespace fragstep
