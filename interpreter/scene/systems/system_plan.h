#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/scene.h"

namespace fragstep {

// A pass system's formulas, worked out for one scene: which passes run, and at what sizes. It needs no compile, and
// reads only the sizes of pictures. Safe to share between threads.
class SystemPlan {
 public:
  explicit SystemPlan(Scene scene);  // The scene must have a system.

  bool skips(std::size_t pass) const { return draws_.at(pass).skipped; }
  Size sizeOf(std::size_t pass) const { return draws_.at(pass).size; }
  const std::string& mistakeOf(std::size_t pass) const { return draws_.at(pass).mistake; }  // Empty if there is none.

  std::size_t resultPass() const;  // See PassSystem::result.

  // `input`, or what stands in for it if it names a skipped pass.
  TextureInput pastSkippedPasses(TextureInput input) const;
  Size standInSize(const SystemPicture& picture) const;

  // A formula's values in a run of the pass. Throws InputError.
  std::vector<double> evaluate(std::string_view formula, std::size_t pass, int frame = 0, double time = 0) const;

 private:
  struct PlannedDraw {
    Size size;
    bool skipped = false;
    std::string mistake;
  };

  void addDraw(std::size_t pass);
  Size evaluateSize(const std::string& formula, std::size_t pass) const;
  std::optional<double> valueOfUniform(const std::string& name, std::size_t pass) const;
  std::optional<Size> sizeOfNamed(const std::string& name, std::size_t pass) const;
  std::optional<Size> sizeOfInput(const TextureInput& input) const;
  Size sizeOfFile(const std::string& path) const;

  Scene scene_;
  std::vector<PlannedDraw> draws_;
  std::map<std::string, std::size_t> firstWriters_;  // By the name of a pass, and of each target that it names.
  mutable std::mutex mutex_;
  mutable std::map<std::string, Size> fileSizes_;
};

}  // namespace fragstep
