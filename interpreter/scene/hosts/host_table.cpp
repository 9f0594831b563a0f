#include <array>
#include <span>
#include <vector>

#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/hosts/rows/rows.h"

namespace fragstep {
namespace {

// Detection takes the first host that fits, so the parts with more distinctive marks come first.
constexpr std::array kPartsOfHostTable{
    &godotHosts, &playerHosts, &isfHosts, &transitionHosts, &loveHosts, &ghosttyHosts, &twiglHosts, &commonHosts,
};

std::vector<Host> joinHostTable() {
  std::vector<Host> hosts;
  for (const auto rowsOfPart : kPartsOfHostTable) {
    const std::span<const Host> rows = rowsOfPart();
    hosts.insert(hosts.end(), rows.begin(), rows.end());
  }
  return hosts;
}

}  // namespace

std::span<const Host> allHosts() {
  static const std::vector<Host> kJoined = joinHostTable();
  return kJoined;
}

}  // namespace fragstep
