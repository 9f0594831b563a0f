#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/source/shader_parameter.h"
#include "interpreter/scene/systems/text_lines.h"

// The blocks of an mpv user shader. What is given here refers to the text that it was read from.
namespace fragstep::mpv {

// A line such as "//!BIND HOOKED".
struct Command {
  std::string_view word;
  std::string_view value;
  TextLine line;
};

struct Block {
  std::vector<Command> commands;  // Never empty.
  std::size_t bodyBegin = 0;
  std::string_view body;

  const Command* find(std::string_view word) const;  // The last such command, or null.
  std::vector<Command> all(std::string_view word) const;
};

struct Parameter {
  ShaderParameter described;
  std::string type;      // In GLSL.
  bool isMacro = false;  // Its value must be known to the compiler.
  TextLine line;
};

struct Blocks {
  std::string file;  // For messages.
  std::vector<Block> hooks;
  std::vector<Block> textures;
  std::vector<Parameter> parameters;

  const Block* textureNamed(std::string_view name) const;
  [[noreturn]] void fail(const Command& command, const std::string& message) const;  // Throws InputError.
};

bool hasHook(std::string_view text);
Blocks readBlocks(std::string_view text, const std::string& file);  // Throws InputError.

}  // namespace fragstep::mpv
