#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/frontends/common/symbols.h"

namespace fragstep {

// When the list of completions and the signature of a call are shown. The list opens by itself only while the word
// being typed is not yet a name, so that Enter, Tab and the arrows mean what they always do after a finished word.
class Completion {
 public:
  enum class Cause : std::uint8_t { Typed, Erased, Moved, Asked };

  // `before` is the caret's line up to the caret, and `line` any number that tells the lines apart. True if
  // suggestions are now needed for the word that ends there.
  bool follow(Cause cause, int line, std::string_view before, bool atEndOfWord);
  void setSuggestions(std::shared_ptr<const Suggestions> suggestions);
  void close();

  std::span<const SymbolInfo* const> list() const { return list_; }  // Empty if none is shown.
  const OpenCall* call() const { return showsCall_ && call_ ? &*call_ : nullptr; }
  bool isShown() const { return !list_.empty() || call() != nullptr; }
  void dismiss();  // The list, or else the signature.

  std::size_t chosen() const { return chosen_; }
  void moveChoice(int rows);
  void choose(std::size_t row) { chosen_ = row; }
  bool takesEnter() const;
  const std::string& typed() const { return typed_; }  // What the chosen name replaces.

 private:
  void match();

  std::optional<std::pair<int, std::string>> start_;  // The line, and its text before the word.
  std::shared_ptr<const Suggestions> suggestions_;
  std::optional<OpenCall> call_;  // Stays while the next suggestions are worked out, so as not to flicker.
  std::string typed_;
  std::vector<const SymbolInfo*> list_;
  std::size_t chosen_ = 0;
  bool wantsList_ = false;
  bool showsCall_ = false;
  bool callDismissed_ = false;
  bool deliberate_ = false;  // The user asked for the list, or moved in it.
};

}  // namespace fragstep
