#include "interpreter/scene/capture/std140.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>

namespace fragstep {
namespace {

// Follows "Standard Uniform Block Layout" in the OpenGL specification. Places are counted in words.
class Std140Reader {
 public:
  explicit Std140Reader(std::string_view buffer) : buffer_(buffer) {}

  void readMember(const ir::Type& type, const ir::UniformBlock::Member& member) {
    if (member.offset) next_ = *member.offset / sizeof(ir::Word);
    alignTo(std::max<std::size_t>(member.align / sizeof(ir::Word), 1));
    read(type, member.byRows);
  }

  std::vector<ir::Word> words;

 private:
  static constexpr std::size_t kVec4 = 4;

  void read(const ir::Type& type, bool byRows) {
    if (type.isMatrix()) return readMatrix(type.shape(), byRows);
    if (type.isNumeric()) {
      alignTo(type.slots() == 3 ? kVec4 : type.slots());
      for (std::uint32_t slot = 0; slot < type.slots(); ++slot) add(next_++, type.shape().scalar);
      return;
    }
    alignTo(kVec4);
    if (type.isStruct()) {
      for (const ir::Field& field : type.fields()) read(field.type, byRows);
    }
    for (std::uint32_t element = 0; type.isArray() && element < type.length(); ++element) {
      read(type.element(), byRows);
      alignTo(kVec4);
    }
    alignTo(kVec4);
  }

  void alignTo(std::size_t alignment) { next_ = (next_ + alignment - 1) / alignment * alignment; }

  void readMatrix(ir::Shape shape, bool byRows) {
    alignTo(kVec4);
    for (std::size_t column = 0; column < shape.columns; ++column) {
      for (std::size_t row = 0; row < shape.rows; ++row)
        add(next_ + (byRows ? row * kVec4 + column : column * kVec4 + row), shape.scalar);
    }
    next_ += kVec4 * (byRows ? shape.rows : shape.columns);
  }

  void add(std::size_t place, ir::Scalar scalar) {
    ir::Word word = 0;
    if (place < buffer_.size() / sizeof word) std::memcpy(&word, buffer_.data() + place * sizeof word, sizeof word);
    words.push_back(scalar == ir::Scalar::Bool && word != 0 ? ir::kTrue : word);
  }

  std::string_view buffer_;
  std::size_t next_ = 0;
};

}  // namespace

std::vector<ir::Word> wordsOfStd140(const ir::UniformBlock& block, std::string_view buffer) {
  Std140Reader reader(buffer);
  for (std::size_t member = 0; member < block.type.fields().size(); ++member)
    reader.readMember(block.type.fields()[member].type, block.members[member]);
  return std::move(reader.words);
}

}  // namespace fragstep
