#include "interpreter/scene/hosts/godot_project.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/source/encoding.h"
#include "core/support/error.h"
#include "core/support/limits.h"
#include "core/support/text.h"
#include "core/support/typed_text.h"
#include "core/system/paths.h"
#include "core/system/read_file.h"
#include "interpreter/scene/typed_values.h"

namespace fragstep {
namespace {

constexpr std::string_view kGodotProjectFile = "project.godot";

// `folder`, or the nearest above it, that holds the file `name`. It is relative if `folder` is.
std::optional<std::string> nearestFolderWith(std::string_view name, std::string folder) {
  for (std::string whole = absolutePath(folder.empty() ? "." : folder);;) {
    if (isRegularFile(joinPath(folder, name))) return folder;
    whole = normalPath(whole);
    std::string above = folderOf(whole);
    if (above.empty() || above == whole) return std::nullopt;
    whole = std::move(above);
    folder = joinPath(folder, "..");
  }
}

// Of `name={ "type": "color", "value": Color(1, 0.5, 0, 1) }`. Empty for a picture, a matrix or anything unknown.
std::vector<double> valueOfGodotGlobal(std::string_view globals, const std::string& name) {
  const std::size_t start = globals.find(fmt::format("\n{}={{", name));
  if (start == std::string_view::npos) return {};
  std::string_view text = globals.substr(start, globals.find('}', start) - start);
  constexpr std::string_view kKey = "\"value\":";
  const std::size_t key = text.find(kKey);
  if (key == std::string_view::npos) return {};
  text = trimmed(text.substr(key + kKey.size()));
  if (text.starts_with("Color(") || text.starts_with("Vector") || text.starts_with("Rect2")) {
    text.remove_prefix(text.find('(') + 1);
    text = text.substr(0, text.find(')'));
  }
  try {
    return parseNumbers(text);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

std::optional<std::string> findGodotResource(std::string_view name, const std::string& folder) {
  if (!dropPrefix(name, kGodotResourcePrefix)) return std::nullopt;
  name.remove_prefix(std::min(name.find_first_not_of('/'), name.size()));
  std::optional<std::string> root = nearestFolderWith(kGodotProjectFile, folder);
  if (!root) root = nearestFolderWith(name, folder);
  return root ? std::optional(joinPath(*root, name)) : std::nullopt;
}

void readGodotGlobals(const std::string& folder, std::span<ShaderParameter> parameters) {
  if (std::ranges::none_of(parameters, &ShaderParameter::ofProject)) return;
  const std::optional<std::string> root = nearestFolderWith(kGodotProjectFile, folder);
  if (!root) return;
  const std::string text =
      decodeText(readFile(joinPath(*root, kGodotProjectFile), limits::kSourceBytes, "a Godot project")).text;
  const std::size_t start = text.find("[shader_globals]");
  if (start == std::string::npos) return;
  const std::string_view globals = std::string_view(text).substr(start, text.find("\n[", start) - start);
  for (ShaderParameter& parameter : parameters) {
    if (parameter.ofProject) parameter.initial = valueOfGodotGlobal(globals, parameter.name);
  }
}

}  // namespace fragstep
