#include "interpreter/scene/samples/samples.h"

#include <algorithm>
#include <array>

namespace fragstep {

std::span<const Sample> samples() {
  static constexpr std::array kSamples{
#include "core/support/typed_text.h"
#include "sample_list.inc"
  };
  return kSamples;
}

const Sample* findSample(std::string_view name) {
  const std::span<const Sample> all = samples();
  const auto found = std::ranges::find_if(all, [name](const Sample& sample) {
    return sameIgnoringCase(sample.name, name) || sameIgnoringCase(sample.fileName, name);
  });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace fragstep
