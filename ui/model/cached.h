#pragma once

#include <optional>
#include <utility>

namespace fragstep {

// A value that is made again only when its key changes.
template <class Key, class Value>
class Cached {
 public:
  template <class Make>
  const Value& get(const Key& key, Make make) {
    if (key_ != key) {
      key_.reset();
      value_ = make();
      key_ = key;
    }
    return value_;
  }

 private:
  std::optional<Key> key_;
  Value value_{};
};

}  // namespace fragstep
