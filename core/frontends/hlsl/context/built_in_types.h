#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/types/type.h"

namespace fragstep::hlsl {

// What the name of a built-in type stands for, before any arguments in angle brackets.
struct BuiltInType {
  enum class Kind : std::uint8_t {
    Plain,
    Vector,
    Matrix,
    Texture,
    ConstantBuffer,
    Buffer,  // Read-only: typed or structured.
    ByteBuffer,
    Refused,
  };

  Kind kind = Kind::Plain;
  ir::Type type;             // Where no arguments are given.
  std::string_view refusal;  // Such as "writable storage is".
  bool reserved = true;      // No global may take the name.

  bool takesArguments() const { return kind != Kind::Plain && kind != Kind::ByteBuffer; }
};

std::optional<BuiltInType> findBuiltInType(std::string_view name);
std::vector<std::string> usualTypeNames();  // For completion.

// A buffer is a runtime-sized array, and a ByteAddressBuffer is one of uints whose spelling has one channel.
inline bool isBuffer(const ir::Type& type) { return type.isArray() && type.spelling().runtimeSized; }
inline bool isByteBuffer(const ir::Type& type) { return isBuffer(type) && type.spelling().channels == 1; }

}  // namespace fragstep::hlsl
