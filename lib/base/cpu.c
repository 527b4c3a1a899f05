#include "base/cpu.h"

#include "base/compiler.h"

#include <slidekit/base.h>

bool slide_use_avx2(void) {
#if SLIDE_HAVE_AVX2
    const char *setting = g_getenv("SLIDEKIT_SIMD");
    if (setting && g_ascii_strcasecmp(setting, "off") == 0)
        return false;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

const char *slide_vector_path(void) {
    return slide_use_avx2() ? "avx2" : "portable";
}
