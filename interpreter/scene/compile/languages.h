#pragma once

#include <string>
#include <string_view>

#include "core/check/compile.h"
#include "interpreter/scene/hosts/survey.h"
#include "interpreter/scene/scene.h"

namespace fragstep {

bool startsLikeSpirv(std::string_view bytes);

// What an extension suggests; Detect if it suggests nothing.
SourceLanguage languageOfName(const std::string& name);

// From the content where that is clear, and else from the name.
SourceLanguage detectLanguage(const SourceFile& file, const Survey& survey);

// Makes a module from a language that the front end does not read. For SPIR-V, the file's text is the module's bytes.
CompileResult importModule(SourceLanguage language, const SourceFile& file, const Scene& scene);

}  // namespace fragstep
