#include "interpreter/scene/samples/samples.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/support/typed_text.h"

namespace fragstep {

std::span<const Sample> samples() {
  static constexpr std::array kSamples{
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

std::string_view textOfSampleFile(std::string_view fileName) {
  static const std::map<std::string_view, std::string_view> kFiles{
#include "sample_files.inc"
  };
  return kFiles.at(fileName);
}

}  // namespace fragstep
