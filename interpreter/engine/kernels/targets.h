#pragma once

// Include before Highway in every *_simd.cpp. A group is eight lanes, so wider vectors gain only in a file whose
// kernels take two groups at a time, and that defines FRAGSTEP_PAIRS_GROUPS.
#ifndef HWY_DISABLED_TARGETS
#include <hwy/detect_compiler_arch.h>
#if HWY_ARCH_X86 && defined(FRAGSTEP_PAIRS_GROUPS)
#define HWY_DISABLED_TARGETS ((HWY_AVX3 - 1) | HWY_SSSE3)
#elif HWY_ARCH_X86
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3)
#elif HWY_ARCH_ARM
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
#endif
