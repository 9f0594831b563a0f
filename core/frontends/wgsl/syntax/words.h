#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace fragstep::wgsl {

std::vector<std::string_view> splitWords(std::string_view words);  // At spaces.
bool isAmong(std::string_view word, std::string_view words);       // Of those that spaces separate.

std::span<const std::string_view> keywords();
bool isKeyword(std::string_view word);
bool isReserved(std::string_view word);  // Kept for future versions of WGSL.

}  // namespace fragstep::wgsl
