#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace fragstep {

// Gathers small pieces of output and sends them on in large chunks.
class TextSink {
 public:
  explicit TextSink(std::function<void(std::string_view)> send) : send_(std::move(send)) {}

  // The buffer to append to. A full buffer is sent and emptied first.
  std::string& next() {
    if (text_.size() >= kChunk) flush();
    return text_;
  }

  void flush() {
    send_(text_);
    text_.clear();
  }

 private:
  static constexpr std::size_t kChunk = std::size_t{1} << 16;

  std::function<void(std::string_view)> send_;
  std::string text_;
};

}  // namespace fragstep
