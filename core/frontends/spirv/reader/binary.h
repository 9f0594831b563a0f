#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp11>

namespace fragstep::spirv {

using Word = std::uint32_t;
using Id = std::uint32_t;  // Never 0.
using spv::Op;

struct Instruction {
  Op op = Op::OpNop;
  std::uint32_t offset = 0;  // In words from the start of the file.
  Id type = 0;
  Id result = 0;
  std::span<const Word> operands;  // After the type and the result.

  // These throw InputError where the instruction is too short.
  Word at(std::size_t index) const;
  std::span<const Word> from(std::size_t index) const;
  std::string text(std::size_t index) const;
  std::span<const Word> afterText(std::size_t index) const;

  // Known for what stands in functions, and for types, constants and variables.
  bool isLiteral(std::size_t index) const;
  bool isTerminator() const;

  // Throws an InputError that says where the instruction is.
  [[noreturn]] void fail(std::string_view problem) const;
};

// A module cut into instructions, in this machine's byte order.
class Binary {
 public:
  explicit Binary(std::string_view bytes);  // Throws InputError.
  Binary(const Binary&) = delete;
  Binary& operator=(const Binary&) = delete;

  std::span<const Instruction> instructions() const { return instructions_; }
  std::size_t indexOf(const Instruction& instruction) const { return &instruction - instructions_.data(); }
  std::size_t wordCount() const { return words_.size(); }

 private:
  void readWords(std::string_view bytes);

  std::vector<Word> words_;
  std::vector<Instruction> instructions_;
};

[[noreturn]] void failAtWord(std::size_t offset, std::string_view problem);

}  // namespace fragstep::spirv
