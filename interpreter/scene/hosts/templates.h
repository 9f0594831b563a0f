#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/scene.h"

// What a new shader starts as. The texts are in assets/hosts/templates.
namespace fragstep {

struct ShaderTemplate {
  std::string_view host;  // As --host spells it.
  std::string_view title;
  std::string_view extension;
  std::string_view text;
};

std::vector<ShaderTemplate> hostTemplates();    // One for each host, with the default first.
std::vector<ShaderTemplate> shaderTemplates();  // Those, and one for each language that has no host.
bool isTemplateText(std::string_view text);

// The text for a shader at `path` that is not there yet, by the host if one is named, and else by the language or the
// extension. Nothing if the path exists or is no shader's. Throws InputError if its folder is missing.
std::optional<std::string_view> templateOfNewFile(const std::string& path, std::string_view host,
                                                  std::optional<Language> language);

// As sceneFromText. A `location` that is an absolute path is where the text will be saved, and its includes lie there.
Scene sceneOfUnsavedText(std::string text, const std::string& location);

}  // namespace fragstep
