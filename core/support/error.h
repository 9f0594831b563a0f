#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "core/support/problem.h"

namespace fragstep {

// Something that the user supplied cannot be used. Broken invariants are std::logic_error instead.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Problem problem) : std::runtime_error(problem.message), problem_(std::move(problem)) {}
  InputError(Place place, const std::string& message)
      : InputError(Problem{.place = std::move(place), .message = message}) {}
  // `file` is only a name, or empty. A line and a column need a Place.
  InputError(std::string file, const std::string& message) : InputError(Place{std::move(file)}, message) {}

  const Problem& problem() const { return problem_; }
  const Place& place() const { return problem_.place; }
  std::string describe(Remedies remedies = noRemedy) const { return problemLine(problem_, remedies); }

 private:
  Problem problem_;
};

// Thrown out of long work when its stop token requests a stop.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace fragstep
