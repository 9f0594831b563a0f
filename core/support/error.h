#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace fragstep {

// Something that the user supplied cannot be used. Broken invariants are std::logic_error instead.
class InputError : public std::runtime_error {
 public:
  // `place` is "file", "file:line:column" or empty.
  InputError(std::string place, const std::string& message) : std::runtime_error(message), place_(std::move(place)) {}

  const std::string& place() const { return place_; }
  std::string describe() const { return (place_.empty() ? "" : place_ + ": ") + "error: " + what(); }

 private:
  std::string place_;
};

// Thrown out of long work whose stop token fired.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace fragstep
