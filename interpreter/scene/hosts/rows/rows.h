#pragma once

#include <span>

#include "interpreter/scene/hosts/host.h"

// The parts of the table of hosts, a file for each. host_table.cpp joins them.
namespace fragstep {

std::span<const Host> godotHosts();
std::span<const Host> playerHosts();
std::span<const Host> recordedHosts();  // Only a capture has these, so they are not in the table.
std::span<const Host> commonHosts();    // Ends with `plain`.
std::span<const Host> ghosttyHosts();
std::span<const Host> isfHosts();
std::span<const Host> loveHosts();
std::span<const Host> transitionHosts();
std::span<const Host> twiglHosts();

}  // namespace fragstep
