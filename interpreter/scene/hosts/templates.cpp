#include "interpreter/scene/hosts/templates.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/frontends/front_ends.h"
#include "core/support/error.h"
#include "core/system/folders.h"
#include "core/system/paths.h"
#include "interpreter/scene/hosts/host.h"
#include "interpreter/scene/hosts/host_files.h"
#include "interpreter/scene/load.h"

namespace fragstep {
namespace {

constexpr std::string_view kDefaultTemplate = "shadertoy";
constexpr std::string_view kVertexTemplate = "vertex";

std::optional<std::string_view> templateText(std::string_view name, Language language) {
  return findHostFile(fmt::format("templates/{}.{}", name, nameOf(language)));
}

std::optional<std::string_view> templateOfLanguage(Language language) {
  const LanguageTraits& traits = traitsOf(language);
  if (traits.detectsHost) return templateText(kDefaultTemplate, language);
  return templateText(traits.ownHost.empty() ? nameOf(language) : traits.ownHost, language);
}

}  // namespace

std::vector<ShaderTemplate> hostTemplates() {
  std::vector<ShaderTemplate> templates;
  for (const Host& host : allHosts()) {
    const Language language = languageOfHost(host.name).value_or(kDefaultLanguage);
    const std::optional<std::string_view> text = templateText(host.name, language);
    if (!text) continue;
    templates.insert(host.name == kDefaultTemplate ? templates.begin() : templates.end(),
                     {host.name, host.title, traitsOf(language).extensions.front(), *text});
  }
  return templates;
}

std::vector<ShaderTemplate> shaderTemplates() {
  std::vector<ShaderTemplate> templates = hostTemplates();
  for (const auto& frontEnd : frontEnds()) {
    const LanguageTraits& traits = frontEnd->traits();
    const std::optional<std::string_view> text = templateOfLanguage(traits.language);
    if (text && !traits.detectsHost && traits.ownHost.empty())
      templates.push_back({"plain", traits.title, traits.extensions.front(), *text});
  }
  return templates;
}

bool isTemplateText(std::string_view text) {
  return std::ranges::count(shaderTemplates(), text, &ShaderTemplate::text) > 0 ||
         templateText(kVertexTemplate, kDefaultLanguage) == text;
}

std::optional<std::string_view> templateOfNewFile(const std::string& path, std::string_view host,
                                                  std::optional<Language> language) {
  const std::optional<Language> named = languageOfExtension(path);
  if (!named || pathExists(path) || path.starts_with(kSamplePrefix)) return std::nullopt;
  const Language chosen = language.value_or(*named);
  std::optional<std::string_view> text = templateOfLanguage(chosen);
  if (!text) return std::nullopt;
  if (const std::string folder = folderOf(path); !folder.empty() && !isFolder(folder)) {
    throw InputError(path, fmt::format("there is no such file, and no folder '{}' in which to start one", folder));
  }
  if (looksLikeVertexShader(path, "")) return templateText(kVertexTemplate, chosen).value_or(*text);
  if (host.empty()) return text;
  const std::string_view name = hostNamed(host).name;
  return templateText(name, languageOfHost(name).value_or(chosen)).value_or(*text);
}

Scene sceneOfUnsavedText(std::string text, const std::string& location) {
  Scene scene = sceneFromText(std::move(text), location);
  if (isAbsolutePath(location)) scene.code.options.includeFolders.push_back(folderOf(location));
  return scene;
}

}  // namespace fragstep
