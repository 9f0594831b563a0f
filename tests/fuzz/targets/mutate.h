#pragma once

#include <random>
#include <string>
#include <string_view>

// Changes that keep an input's outward form, so that the input gets past the parser far more often than after a
// change of random bytes.
namespace fragstep::fuzz {

std::string mutateText(std::string_view text, std::minstd_rand& random);     // By tokens and lines.
std::string mutateModule(std::string_view bytes, std::minstd_rand& random);  // By SPIR-V words and instructions.
std::string mutateByte(std::string_view bytes, std::minstd_rand& random);    // One byte, often of the header.

}  // namespace fragstep::fuzz
