#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace fragstep {

// An optional text that copies share, since hundreds of draws may have the same long shader.
class SharedText {
 public:
  // NOLINTBEGIN(google-explicit-constructor): it stands where a std::optional would.
  SharedText() = default;
  SharedText(std::nullopt_t /*none*/) {}
  SharedText(std::string text) : text_(std::make_shared<const std::string>(std::move(text))) {}
  SharedText(const char* text) : SharedText(std::string(text)) {}
  SharedText(std::optional<std::string> text) : SharedText(text ? SharedText(std::move(*text)) : SharedText()) {}
  operator std::optional<std::string>() const { return text_ ? std::optional(*text_) : std::nullopt; }
  // NOLINTEND(google-explicit-constructor)

  explicit operator bool() const { return text_ != nullptr; }
  const std::string& operator*() const { return *text_; }
  const std::string* operator->() const { return text_.get(); }
  void reset() { text_.reset(); }

  bool operator==(const SharedText& other) const {
    return text_ == other.text_ || (text_ && other.text_ && *text_ == *other.text_);
  }

 private:
  std::shared_ptr<const std::string> text_;
};

}  // namespace fragstep
