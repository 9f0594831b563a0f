#include "app/commands/analyses/value_output.h"

#include <bit>
#include <cstdint>
#include <nlohmann/json.hpp>

namespace fragstep {

Json valueJson(const NamedValue& value) {
  Json list = Json::array();
  const std::vector<ir::Scalar> scalars = ir::scalarsOf(value.type);
  for (std::size_t slot = 0; slot < value.words.size(); ++slot) {
    const ir::Word word = value.words[slot];
    switch (scalars[slot]) {
      case ir::Scalar::Float: list.push_back(floatToJson(std::bit_cast<float>(word))); break;
      case ir::Scalar::Int: list.push_back(static_cast<std::int32_t>(word)); break;
      case ir::Scalar::Uint: list.push_back(word); break;
      case ir::Scalar::Bool: list.push_back(word != 0); break;
    }
  }
  return list.size() == 1 && !value.type.isArray() ? list[0] : list;
}

}  // namespace fragstep
