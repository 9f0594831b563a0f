#include "ui/documents/command_words.h"

#include <algorithm>

#include "core/support/error.h"
#include "core/support/typed_text.h"
#include "core/system/folders.h"

namespace fragstep {

std::string withHomeFolder(std::string_view typedPath) {
  const std::string home = homeFolder();
  const bool startsAtHome = !home.empty() && (typedPath == "~" || typedPath.starts_with("~/"));
  return startsAtHome ? home + std::string(typedPath.substr(1)) : std::string(typedPath);
}

std::vector<std::string> wordsOfCommand(std::string_view command) {
  std::vector<std::string> words;
  while (!(command = trimmed(command)).empty()) {
    const bool startsAtHome = command.starts_with('~');
    std::string word;
    while (!command.empty() && kBlankCharacters.find(command.front()) == std::string_view::npos) {
      const bool isQuote = command.front() == '"' || command.front() == '\'';
      const std::size_t last = isQuote ? command.find(command.front(), 1) : 0;
      if (last == std::string_view::npos) throw InputError("", "the command has a quote that is not closed");
      word += isQuote ? command.substr(1, last - 1) : command.substr(0, 1);
      command.remove_prefix(last + 1);
    }
    words.push_back(startsAtHome ? withHomeFolder(word) : word);
  }
  return words;
}

}  // namespace fragstep
