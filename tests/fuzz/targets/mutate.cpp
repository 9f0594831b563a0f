#include "tests/fuzz/targets/mutate.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <cstring>
#include <vector>

namespace fragstep::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

constexpr auto kEdgeNumbers = std::to_array<std::string_view>(
    {"0", "1", "2", "3", "4", "5", "-1", "32", "255", "65536", "2147483647", "-2147483648", "4294967295", "1e38"});
constexpr auto kEdgeWords =
    std::to_array<std::uint32_t>({0, 1, 2, 3, 4, 5, 32, 64, 0x7fffffff, 0x80000000, 0xffffffff});
constexpr std::size_t kWordBytes = sizeof(std::uint32_t);
constexpr std::size_t kHeaderBytes = 5 * kWordBytes;

template <class Range>
auto anyOf(const Range& range, std::minstd_rand& random) {
  return range[random() % range.size()];
}

std::string spliced(std::string_view whole, std::string_view piece, std::string_view replacement) {
  return std::string(whole).replace(piece.data() - whole.data(), piece.size(), replacement);
}

// Deletes a random piece, replaces it with another piece, or inserts another piece before it.
std::string shuffled(std::string_view whole, const Pieces& pieces, std::minstd_rand& random) {
  if (pieces.empty()) return std::string(whole);
  const std::string_view piece = anyOf(pieces, random);
  switch (random() % 3) {
    case 0: return spliced(whole, piece, "");
    case 1: return spliced(whole, piece, anyOf(pieces, random));
    default: return spliced(whole, piece.substr(0, 0), anyOf(pieces, random));
  }
}

template <class Belongs>
Pieces runsOf(std::string_view text, Belongs belongs) {
  Pieces runs;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && belongs(static_cast<unsigned char>(text[end]))) ++end;
    if (end > begin) runs.push_back(text.substr(begin, end - begin));
  }
  return runs;
}

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, kWordBytes);
  return word;
}

Pieces instructionsOf(std::string_view bytes) {
  Pieces instructions;
  for (std::size_t offset = kHeaderBytes; offset + kWordBytes <= bytes.size();) {
    const std::size_t length = (wordAt(bytes, offset) >> 16) * kWordBytes;
    if (length == 0 || length > bytes.size() - offset) break;
    instructions.push_back(bytes.substr(offset, length));
    offset += length;
  }
  return instructions;
}

}  // namespace

std::string mutateText(std::string_view text, std::minstd_rand& random) {
  if (random() % 3 == 0) return shuffled(text, runsOf(text, [](int letter) { return letter != '\n'; }), random);
  Pieces names;
  Pieces numbers;
  for (const std::string_view token : runsOf(text, [](int letter) { return std::isalnum(letter) || letter == '_'; })) {
    (std::isdigit(token[0]) != 0 ? numbers : names).push_back(token);
  }
  if (!numbers.empty() && random() % 2 == 0) {
    return spliced(text, anyOf(numbers, random),
                   random() % 2 == 0 ? anyOf(kEdgeNumbers, random) : anyOf(numbers, random));
  }
  return names.empty() ? std::string(text) : spliced(text, anyOf(names, random), anyOf(names, random));
}

std::string mutateModule(std::string_view bytes, std::minstd_rand& random) {
  const Pieces instructions = instructionsOf(bytes);
  if (instructions.empty() || random() % 3 == 0) return shuffled(bytes, instructions, random);
  const std::string_view instruction = anyOf(instructions, random);
  const std::size_t offset = random() % (instruction.size() / kWordBytes) * kWordBytes;
  const std::string_view donor = anyOf(instructions, random);
  std::uint32_t word = wordAt(instruction, offset);
  if (offset == 0) {
    word = (word & 0xffff0000) | (random() % 2 == 0 ? wordAt(donor, 0) & 0xffff : random() % 400);
  } else if (offset < donor.size() && random() % 2 == 0) {
    word = wordAt(donor, offset);
  } else {
    word = random() % 2 == 0 ? anyOf(kEdgeWords, random) : word + random() % 7 - 3;
  }
  return spliced(bytes, instruction.substr(offset, kWordBytes), {reinterpret_cast<const char*>(&word), kWordBytes});
}

std::string mutateByte(std::string_view bytes, std::minstd_rand& random) {
  std::string changed(bytes);
  const std::size_t reach = random() % 2 == 0 ? bytes.size() : std::min<std::size_t>(bytes.size(), 32);
  if (reach > 0) changed[random() % reach] = static_cast<char>(random());
  return changed;
}

}  // namespace fragstep::fuzz
