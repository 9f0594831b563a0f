#include "interpreter/scene/systems/mpv/textures.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/support/limits.h"
#include "core/support/text.h"
#include "interpreter/pipeline/targets.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep::mpv {
namespace {

const Command& requiredCommand(const Block& texture, std::string_view word, const Blocks& blocks) {
  const Command* command = texture.find(word);
  if (command == nullptr) blocks.fail(texture.commands.front(), fmt::format("a texture needs //!{}", word));
  return *command;
}

std::vector<int> sidesOf(const Block& texture, const Blocks& blocks) {
  const Command& size = requiredCommand(texture, "SIZE", blocks);
  std::vector<int> sides;
  std::string_view rest = size.value;
  do {
    const std::optional<std::int64_t> side = readWholeNumber(takeWord(rest), 1, limits::kPictureSide);
    if (!side || sides.size() == 3)
      blocks.fail(size, fmt::format("expected one to three sides from 1 to {}", limits::kPictureSide));
    sides.push_back(static_cast<int>(*side));
  } while (!rest.empty());
  return sides;
}

struct TexelFormat {
  std::size_t channels = 0;
  std::size_t bytes = 0;  // Of a channel, in the text.
  Encoding encoding = Encoding::Unorm8;
};

TexelFormat texelFormatOf(const Command& command, const Blocks& blocks) {
  std::string_view rest = command.value;
  std::size_t channels = 0;
  for (const std::string_view letter : {"r", "g", "b", "a"}) {
    if (!dropPrefix(rest, letter)) break;
    ++channels;
  }
  if (channels > 0 && rest == "8") return {channels, 1, Encoding::Unorm8};
  if (channels > 0 && rest == "16") return {channels, 2, Encoding::Unorm16};
  if (channels > 0 && rest == "16hf") return {channels, 2, Encoding::Float16};
  // The text holds whole floats, which the driver rounds.
  if (channels > 0 && rest == "16f") return {channels, 4, Encoding::Float16};
  if (channels > 0 && rest == "32f") return {channels, 4, Encoding::Float32};
  blocks.fail(command, fmt::format("expected r, rg, rgb or rgba with 8, 16, 16f, 16hf or 32f, but found '{:.40}'",
                                   command.value));
}

float floatOfHalfBits(std::uint32_t bits) {
  const std::uint32_t shifted = (bits & 0x7fffU) << 13U;
  const bool isFinite = (bits & 0x7c00U) != 0x7c00U;
  const float magnitude =
      isFinite ? std::bit_cast<float>(shifted) * 0x1p112F : std::bit_cast<float>(shifted | 0x7f800000U);
  return (bits & 0x8000U) != 0 ? -magnitude : magnitude;
}

// Nothing unless `digits` are hexadecimal. The lowest byte comes first.
std::optional<float> channelOf(std::string_view digits, const TexelFormat& format) {
  std::uint32_t bits = 0;
  for (std::size_t byte = 0; byte < format.bytes; ++byte) {
    std::uint32_t value = 0;
    const char* begin = digits.data() + 2 * byte;
    if (std::from_chars(begin, begin + 2, value, 16).ptr != begin + 2) return std::nullopt;
    bits |= value << (8 * byte);
  }
  if (format.bytes == 4) return std::bit_cast<float>(bits);
  if (format.encoding == Encoding::Float16) return floatOfHalfBits(bits);
  return static_cast<float>(bits) / (format.bytes == 1 ? 255.0F : 65535.0F);
}

}  // namespace

ir::Dimension dimensionOf(const Block& texture, const Blocks& blocks) {
  const std::size_t axes = sidesOf(texture, blocks).size();
  return axes == 1 ? ir::Dimension::One : (axes == 2 ? ir::Dimension::Two : ir::Dimension::Three);
}

SamplerOptions samplerOptionsOf(const Block& texture, const Blocks& blocks) {
  SamplerOptions options{.filter = Filter::Nearest, .wrap = Wrap::Clamp};
  if (const Command* filter = texture.find("FILTER"); filter != nullptr && filter->value != "NEAREST") {
    if (filter->value != "LINEAR") blocks.fail(*filter, "expected LINEAR or NEAREST");
    options.filter = Filter::Linear;
  }
  if (const Command* border = texture.find("BORDER"); border != nullptr && border->value != "CLAMP") {
    if (border->value != "REPEAT" && border->value != "MIRROR")
      blocks.fail(*border, "expected CLAMP, REPEAT or MIRROR");
    options.wrap = border->value == "REPEAT" ? Wrap::Repeat : Wrap::Mirror;
  }
  return options;
}

std::shared_ptr<const Texture> decodeTexture(const Block& texture, const Blocks& blocks) {
  std::vector<int> sides = sidesOf(texture, blocks);
  sides.resize(3, 1);
  const TexelFormat format = texelFormatOf(requiredCommand(texture, "FORMAT", blocks), blocks);
  std::string_view body = texture.body;
  std::string_view digits = takeWord(body);
  const std::uint64_t texels = std::uint64_t{Size{sides[0], sides[1]}.pixels()} * static_cast<std::uint64_t>(sides[2]);
  const std::uint64_t bytes = texels * format.channels * format.bytes;
  if (digits.size() != 2 * bytes) {
    blocks.fail(texture.commands.front(),
                fmt::format("a texture of this size and format takes {} hexadecimal digits on one line, but has {}",
                            2 * bytes, digits.size()));
  }
  TextureLevel level{sides[0], sides[1], sides[2],
                     std::vector<Colour>(static_cast<std::size_t>(texels), Colour{0, 0, 0, 1})};
  for (Colour& texel : level.texels) {
    for (std::size_t channel = 0; channel < format.channels; ++channel) {
      const std::optional<float> value = channelOf(digits, format);
      if (!value)
        blocks.fail(texture.commands.front(), fmt::format("'{:.8}' in the texture's data is not hexadecimal", digits));
      texel[channel] = *value;
      digits.remove_prefix(2 * format.bytes);
    }
    texel = storedAs({format.encoding}, texel);
  }
  return std::make_shared<const Texture>(dimensionOf(texture, blocks), std::move(level), false);
}

}  // namespace fragstep::mpv
