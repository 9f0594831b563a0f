#include "interpreter/scene/systems/mpv/blocks.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "core/support/error.h"
#include "core/support/spelling.h"
#include "core/support/text.h"
#include "interpreter/scene/systems/system_limits.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep::mpv {
namespace {

constexpr std::string_view kCommandMark = "//!";

constexpr auto kHookWords = std::to_array<std::string_view>(
    {"HOOK", "BIND", "SAVE", "DESC", "WIDTH", "HEIGHT", "WHEN", "OFFSET", "COMPONENTS"});
constexpr auto kTextureWords = std::to_array<std::string_view>({"TEXTURE", "SIZE", "FORMAT", "FILTER", "BORDER"});
constexpr auto kParameterWords = std::to_array<std::string_view>({"PARAM", "DESC", "TYPE", "MINIMUM", "MAXIMUM"});

std::optional<Command> commandOn(const TextLine& line) {
  std::string_view rest = trimmed(line.text);
  if (!dropPrefix(rest, kCommandMark)) return std::nullopt;
  const std::string_view word = takeWord(rest);
  return Command{word, rest, line};
}

// What comes before the first block, such as a licence, is no part of any.
std::vector<Block> splitIntoBlocks(std::string_view text) {
  std::vector<Block> blocks;
  for (const TextLine& line : linesHolding(text, kCommandMark)) {
    const std::optional<Command> command = commandOn(line);
    if (!command) continue;
    if (blocks.empty() || blocks.back().bodyBegin != line.begin) {
      if (!blocks.empty()) blocks.back().body = blocks.back().body.substr(0, line.begin - blocks.back().bodyBegin);
      blocks.emplace_back();
    }
    Block& block = blocks.back();
    block.commands.push_back(*command);
    block.bodyBegin = std::min(line.end() + 1, text.size());
    block.body = text.substr(block.bodyBegin);
  }
  return blocks;
}

void checkWords(const Block& block, std::span<const std::string_view> known, const Blocks& blocks) {
  for (const Command& command : block.commands) {
    const auto refuse = [&](std::string message) {
      throw InputError({.kind = ProblemKind::NotRunHere,
                        .place = {blocks.file, command.line.number, 1},
                        .message = std::move(message)});
    };
    if (command.word == "COMPUTE") {
      refuse(
          "this mpv hook is a compute shader (//!COMPUTE), which fragstep does not run; many such shaders also come as "
          "fragment hooks, which it does");
    }
    if (command.word == "BUFFER" || command.word == "STORAGE") {
      refuse(
          fmt::format("//!{} is storage that a shader writes, as compute shaders do, and fragstep runs only hooks that "
                      "return a colour",
                      command.word));
    }
    if (std::ranges::count(known, command.word) == 0) {
      blocks.fail(command,
                  fmt::format("this block takes no '//!{:.40}'{}", command.word, suggestName(command.word, known)));
    }
    const bool namesSomething = command.word == "HOOK" || command.word == "BIND" || command.word == "SAVE" ||
                                command.word == "TEXTURE" || command.word == "PARAM";
    constexpr std::string_view kLetters = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    if (namesSomething &&
        (command.value.empty() || command.value.find_first_not_of(kLetters) != std::string_view::npos)) {
      blocks.fail(command, fmt::format("expected a name after //!{}, but found '{:.80}'", command.word, command.value));
    }
  }
}

Parameter readParameter(const Block& block, const Blocks& blocks) {
  const Command& first = block.commands.front();
  Parameter parameter{.described = {.name = std::string(first.value)}, .type = "float", .line = first.line};
  ShaderParameter& described = parameter.described;
  const auto numberIn = [&](std::string_view text, const Command& command) {
    const std::optional<double> number = readNumber(text);
    if (!number)
      blocks.fail(command, fmt::format("expected a number for '{}', but found '{:.80}'", described.name, text));
    return std::vector{*number};
  };
  const Command* type = block.find("TYPE");
  bool isEnum = false;
  for (std::string_view rest = type != nullptr ? type->value : ""; !rest.empty();) {
    const std::string_view word = takeWord(rest);
    isEnum |= word == "ENUM";
    parameter.isMacro |= word == "DEFINE" || word == "CONSTANT";
    if (word == "DEFINE") parameter.type = "int";
    if (word == "float" || word == "int" || word == "uint") {
      parameter.type = word;
    } else if (word != "ENUM" && word != "DEFINE" && word != "CONSTANT" && word != "DYNAMIC") {
      blocks.fail(*type, fmt::format("expected float, int, uint or DEFINE, but found '{:.40}'", word));
    }
  }
  if (const Command* description = block.find("DESC")) described.description = description->value;
  std::string_view body = block.body;
  if (!isEnum) {
    described.initial = numberIn(takeWord(body), first);
    if (const Command* least = block.find("MINIMUM")) described.least = numberIn(least->value, *least);
    if (const Command* greatest = block.find("MAXIMUM")) described.greatest = numberIn(greatest->value, *greatest);
    return parameter;
  }
  described.initial = {0};
  for (const TextLine& line : linesHolding(body, "")) {
    const std::string_view label = trimmed(line.text);
    if (label.empty() || label.starts_with("//")) continue;
    described.choices.push_back({std::string(label), static_cast<double>(described.choices.size())});
  }
  return parameter;
}

}  // namespace

const Command* Block::find(std::string_view word) const {
  const auto found = std::ranges::find(commands.rbegin(), commands.rend(), word, &Command::word);
  return found == commands.rend() ? nullptr : &*found;
}

std::vector<Command> Block::all(std::string_view word) const {
  std::vector<Command> found = commands;
  std::erase_if(found, [&](const Command& command) { return command.word != word; });
  return found;
}

const Block* Blocks::textureNamed(std::string_view name) const {
  const auto found = std::ranges::find(textures, name, [](const Block& block) { return block.commands.front().value; });
  return found == textures.end() ? nullptr : &*found;
}

void Blocks::fail(const Command& command, const std::string& message) const {
  throw InputError(Place{file, command.line.number, 1}, message);
}

bool hasHook(std::string_view text) {
  return std::ranges::any_of(linesHolding(text, "//!HOOK"), [](const TextLine& line) {
    const std::optional<Command> command = commandOn(line);
    return command && command->word == "HOOK";
  });
}

Blocks readBlocks(std::string_view text, const std::string& file) {
  Blocks blocks{.file = file};
  std::size_t count = 0;
  for (Block& block : splitIntoBlocks(text)) {
    const Command first = block.commands.front();
    if (++count > limits::kHookBlocks || block.commands.size() > limits::kHookCommands) {
      blocks.fail(first, fmt::format("the file is past the limit of {} blocks with {} commands each",
                                     limits::kHookBlocks, limits::kHookCommands));
    }
    if (first.word == "TEXTURE") {
      checkWords(block, kTextureWords, blocks);
      blocks.textures.push_back(std::move(block));
    } else if (first.word == "PARAM") {
      checkWords(block, kParameterWords, blocks);
      blocks.parameters.push_back(readParameter(block, blocks));
    } else {
      checkWords(block, kHookWords, blocks);
      if (block.find("HOOK") == nullptr)
        blocks.fail(first, "this block has no //!HOOK; a blank line ends a block's commands");
      blocks.hooks.push_back(std::move(block));
    }
  }
  return blocks;
}

}  // namespace fragstep::mpv
