#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/engine/pixels/frame.h"

// Numbers and lists of numbers as people type them, or paste them from a shader. Each parser throws InputError.
namespace fragstep {

struct TypedValues {
  std::vector<double> numbers;
  bool rgbColours = false;  // All the numbers come from colours with no alpha, such as #ff8800, three from each.
};

// "1, 0.5f, true", "[1, 0, 0]", "vec4(vec2(1), 0, 0xff)", "mat2(1)" or "#ff8800", flattened in the order written.
TypedValues parseValues(std::string_view text);
std::vector<double> parseNumbers(std::string_view text);  // Likewise.

double parseNumber(std::string_view text);                // "1.5", ".5f", "0x1F", "true" or "nan".
std::optional<double> readNumber(std::string_view text);  // Likewise, but gives nothing in place of throwing.
// A number with no fraction, from `least` to `most`, such as "12", "1e9" or "0x10".
std::optional<std::int64_t> readWholeNumber(std::string_view text, std::int64_t least, std::int64_t most);

double parseTime(std::string_view text);  // In seconds, from "1.5", "1.5s" or "1500ms".
Size parseSize(std::string_view text);    // "640x360" or "640,360"
Pixel parsePixel(std::string_view text);  // "3,4", or a coordinate inside the pixel such as "3.5,4.5".

// Such as "#ff8800, #000000". Nothing unless the numbers are whole colours of 8 bits a channel.
std::optional<std::string> hexColoursOf(std::span<const double> rgb);

// Throws the InputError "expected WANTED, but found 'TEXT'".
[[noreturn]] void failToParse(std::string_view text, std::string_view wanted);

}  // namespace fragstep
