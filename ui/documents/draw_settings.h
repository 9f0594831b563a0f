#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "interpreter/scene/scene.h"

// The parts of a draw that the window can change, each as the text that its command-line option takes.
namespace fragstep {

// A part of a draw's state that has a few usual forms.
struct StateChoice {
  std::string_view name;  // "depth-test", "cull" or "blend".
  const char* title;
  std::span<const std::string_view> forms;  // The default comes first.
  void (*set)(DrawState&, std::string_view form);
  std::string_view (*formOf)(const DrawState&);  // "custom" for a blend that only a scene file can give.
};
std::span<const StateChoice> stateChoices();

// Those that differ from the default, by names such as "mesh" or "attribute aPos". Paths are as escapePath gives them.
std::map<std::string, std::string> drawSettingsOf(const Scene& scene, std::size_t pass);
// Nothing restores the default. Throws InputError.
void applyDrawSetting(Scene& scene, std::size_t pass, std::string_view name, const std::optional<std::string>& text);

}  // namespace fragstep
