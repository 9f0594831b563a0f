#include "ui/documents/completion.h"

#include <algorithm>

#include "core/support/typed_text.h"
#include "interpreter/debugger/assist/matching.h"

namespace fragstep {

bool Completion::follow(Cause cause, int line, std::string_view before, bool atEndOfWord) {
  const bool goesOn =
      cause == Cause::Typed || cause == Cause::Asked || (start_ && start_->first == line && (isShown() || wantsList_));
  if (!goesOn) {
    close();
    return false;
  }
  const std::size_t wordStart = startOfLastWord(before);
  const std::pair start(line, std::string(before.substr(0, wordStart)));
  const bool isNewWord = start_ != start;
  typed_ = before.substr(wordStart);
  if (isNewWord || cause == Cause::Moved) wantsList_ = deliberate_ = false;
  if (cause == Cause::Asked) wantsList_ = deliberate_ = true;
  if (cause == Cause::Typed && atEndOfWord && (!typed_.empty() || before.ends_with('.'))) wantsList_ = true;
  if (cause == Cause::Asked || (cause == Cause::Typed && (before.ends_with('(') || before.ends_with(','))))
    callDismissed_ = false;
  showsCall_ = !callDismissed_;
  start_ = start;
  if (isNewWord) suggestions_.reset();
  match();
  return isNewWord;
}

void Completion::setSuggestions(std::shared_ptr<const Suggestions> suggestions) {
  if (!start_) return;
  suggestions_ = std::move(suggestions);
  call_ = suggestions_ ? suggestions_->call : std::nullopt;
  match();
}

void Completion::match() {
  list_.clear();
  chosen_ = 0;
  if (!wantsList_ || !suggestions_) return;
  const Suggestions::Site site = suggestions_->site;
  const bool isNumber = !typed_.empty() && typed_[0] >= '0' && typed_[0] <= '9';
  const bool unasked = site == Suggestions::Site::Directive || (typed_.empty() && site != Suggestions::Site::Member);
  if (isNumber || (unasked && !deliberate_)) return;
  list_ = matchNames(*suggestions_, typed_);
  if (!deliberate_ && !list_.empty() && list_.front()->name == typed_) list_.clear();
}

void Completion::close() { *this = Completion(); }

void Completion::dismiss() {
  if (list_.empty()) {
    showsCall_ = false;
    callDismissed_ = true;
  }
  wantsList_ = deliberate_ = false;
  match();
}

void Completion::moveChoice(int rows) {
  if (list_.empty()) return;
  const auto count = static_cast<int>(list_.size());
  const int row = static_cast<int>(chosen_) + rows;
  chosen_ = static_cast<std::size_t>(rows == 1 || rows == -1 ? (row + count) % count : std::clamp(row, 0, count - 1));
  deliberate_ = true;
}

bool Completion::takesEnter() const {
  if (list_.empty() || deliberate_) return !list_.empty();
  return !typed_.empty() && suggestions_->site != Suggestions::Site::NewUniform &&
         lowerCase(list_[chosen_]->name).starts_with(lowerCase(typed_));
}

}  // namespace fragstep
