#pragma once

#include <optional>
#include <string>

#include "app/cli/arguments.h"
#include "app/cli/report.h"
#include "interpreter/scene/pictures/picture.h"
#include "interpreter/scene/player.h"

namespace fragstep {

// What `render --against` does.
class ReferenceCheck {
 public:
  // Nothing without --against. Throws UsageError, or InputError for a reference that cannot be read.
  static std::optional<ReferenceCheck> of(const Arguments& arguments);

  Size size() const { return reference_.size; }
  // Reports how the frame differs, and writes the picture of the difference if it differs too much.
  ExitStatus judge(const Frame& frame, const Player& player, const Arguments& arguments, Report& report) const;

 private:
  std::string path_;
  std::string differencePath_;
  Picture reference_;
  float tolerance_ = 1.0F / 255;
  double allowedPixels_ = 0;
};

// An option's difference between colours, as "0.02" or "4/255". Throws UsageError.
std::optional<float> differenceOption(const Arguments& arguments, std::string_view option);

}  // namespace fragstep
