#pragma once

#include "core/frontends/common/front_end.h"

// How HLSL is told from other languages, and its words from a shader's own.
namespace fragstep::hlsl {

int detect(const TextSample& sample);  // As FrontEnd::detect.
const Vocabulary& vocabulary();
LanguageTraits languageTraits();

}  // namespace fragstep::hlsl
