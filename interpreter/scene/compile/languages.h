#pragma once

#include <string>
#include <string_view>

#include "core/source/source_set.h"
#include "interpreter/scene/hosts/survey.h"
#include "interpreter/scene/scene_code.h"

namespace fragstep {

bool startsLikeSpirv(std::string_view bytes);

// What an extension suggests; Detect if it suggests nothing.
SourceLanguage languageOfName(const std::string& name);

// From the content where that is clear, and else from the name.
SourceLanguage detectLanguage(const SourceFile& file, const Survey& survey);

}  // namespace fragstep
