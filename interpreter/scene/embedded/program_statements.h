#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "interpreter/scene/embedded/program_names.h"

namespace fragstep::embedded {

// The outline of one statement. Its inner statements are read when they are reached.
struct ProgramStatement {
  enum class Kind : std::uint8_t { Plain, Block, If, For, While };  // Plain is also any kind that is not listed.

  Kind kind = Kind::Plain;
  Tokens all;
  Tokens head;  // A plain statement without its semicolon; a condition; all between `for` and its body.
  Tokens body;
  Tokens otherwise;  // What follows `else`.
};

// The first statement of `tokens`, which must not be empty.
ProgramStatement firstStatement(const ProgramText& program, const ProgramNames& names, Tokens tokens);

// The first of `marks` that is in no bracket, or else the end.
std::size_t findMark(const ProgramText& program, Tokens tokens, std::initializer_list<std::string_view> marks);
std::vector<Tokens> splitAt(const ProgramText& program, Tokens tokens, std::string_view mark);

}  // namespace fragstep::embedded
