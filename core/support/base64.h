#pragma once

#include <optional>
#include <string>
#include <string_view>

// RFC 4648, with padding.
namespace fragstep {

std::string toBase64(std::string_view bytes);
std::optional<std::string> fromBase64(std::string_view text);  // Nothing if a character does not belong.

}  // namespace fragstep
