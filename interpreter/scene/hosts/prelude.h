#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/frontends/common/survey.h"

// Picks from a host's prelude files what one shader needs. assets/hosts/README.md gives the files' rules.
namespace fragstep {

struct PreludeDeclaration {
  std::string name;
  std::string text;  // Whole lines.
};

// `hostMain` is the text of the host's `main`, or empty for a shader that has its own.
std::vector<PreludeDeclaration> pickDeclarations(std::span<const std::string_view> preludes, const Survey& survey,
                                                 Version version, std::string_view hostMain);

// `text`, with each identifier replaced by what `replace` gives for the identifier.
std::string replaceWords(std::string_view text, const std::function<std::string(std::string_view)>& replace);

}  // namespace fragstep
