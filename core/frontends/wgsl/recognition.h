#pragma once

#include "core/frontends/common/front_end.h"

// How WGSL is told from other languages, and its words from a shader's own.
namespace fragstep::wgsl {

int detect(const TextSample& sample);  // As FrontEnd::detect.
const Vocabulary& vocabulary();
LanguageTraits languageTraits();

}  // namespace fragstep::wgsl
