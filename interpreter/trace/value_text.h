#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/types/type.h"
#include "interpreter/trace/event_log.h"

namespace fragstep {

enum class Radix : std::uint8_t { Decimal, Hex, Bits };

inline bool isNanWord(ir::Word word) { return (word & 0x7FFFFFFF) > 0x7F800000; }
inline bool isInfiniteWord(ir::Word word) { return (word & 0x7FFFFFFF) == 0x7F800000; }

ir::Scalar scalarAt(ir::Type type, std::uint32_t slot);  // A handle counts as Int.

inline double numberOf(ir::Scalar scalar, ir::Word word) {
  switch (scalar) {
    case ir::Scalar::Float: return std::bit_cast<float>(word);
    case ir::Scalar::Int: return static_cast<std::int32_t>(word);
    case ir::Scalar::Uint: return word;
    default: return word != 0 ? 1 : 0;
  }
}

// A decimal float has the fewest digits that read back as the same bits.
std::string formatScalar(ir::Scalar scalar, ir::Word word, Radix radix = Radix::Decimal);

// "1.5", "(1, 2)", a matrix as "((1, 0), (0, 1))" by columns (in HLSL by rows), "[1, 2]" and "{gain: 2}". After about
// `maxLength` characters, the remaining elements become "...".
std::string formatValue(const ir::Type& type, std::span<const ir::Word> words, Radix radix = Radix::Decimal,
                        std::size_t maxLength = std::string::npos);

// Source text in the type's notation that gives exactly this value, such as "vec2(1.0, 0.5)".
std::string formatLiteral(const ir::Type& type, std::span<const ir::Word> words);

// What printf shows. A vector prints all its components, for "%f" as for "%v3f".
std::string formatPrintf(std::string_view format, std::span<const ir::Type> types, std::span<const ir::Word> words);

// The text of a Print event, or of an Assert event, which is recorded only if the assertion fails.
std::string formatMessage(const TraceEvent& event, int lane);

}  // namespace fragstep
