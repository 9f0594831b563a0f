#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "interpreter/scene/embedded/shader_strings.h"
#include "interpreter/scene/scene.h"

// Scenes whose shaders are strings in a program. SceneSource::part is then "LANGUAGE:NAME", as in "js:skyFragment".
namespace fragstep {

inline constexpr std::string_view kNoVertexShader = "none";

// Nothing if `text` is no program, and so may be a shader itself. `choice` is "FRAGMENT", "FRAGMENT,VERTEX" or
// "FRAGMENT,none", each a name or a line; or empty for the likeliest. Throws InputError.
std::optional<Scene> readProgram(const SceneSource& file, std::string_view text, std::string_view choice);

// By the name's extension or, where that says nothing, by the text.
std::optional<ProgramLanguage> programLanguageOf(std::string_view fileName, std::string_view text);

// The source of a scene's last pass that is a string in a program; null if there is none.
const SceneSource* programSourceOf(const Scene& scene);
bool isProgramPart(const SceneSource& source);
std::string_view stringNameOf(const SceneSource& source);  // Empty for a source that is no such string.
std::vector<ShaderString> shaderStringsOf(const SceneSource& source, std::string_view text,
                                          const CompileOptions& options);

// The strings worth opening: each fragment shader, then each other stage that none of those brings along.
std::vector<const ShaderString*> choicesAmong(std::span<const ShaderString> strings);

// The last pass's shaders by their names. An empty name leaves a stage out; the grey shader then stands in for a
// fragment shader.
struct StringChoice {
  std::string fragment;
  std::string vertex;

  bool operator==(const StringChoice&) const = default;
};
StringChoice chosenStringsOf(const Scene& scene);
StringChoice usualChoiceFor(const ShaderString& string, std::span<const ShaderString> strings);
// `text` is the program's. Does nothing unless programSourceOf(scene).
void chooseStrings(Scene& scene, const StringChoice& choice, std::string_view text);
// Likewise with the text as it is saved. Does nothing if the program no longer has those strings.
void restoreStrings(Scene& scene, const StringChoice& choice);

// The string that `source` names, with the constants that other files give it. Throws InputError if there is none.
SourcePart cutShaderString(const SceneSource& source, std::string_view text, const CompileOptions& options);
// Those other files; none for a source that is no string in a program.
std::vector<std::string> filesBehindString(const SceneSource& source, std::string_view text,
                                           const CompileOptions& options);

}  // namespace fragstep
