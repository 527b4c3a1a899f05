#include <slidekit/base.h>

const char *slide_version(void) {
    return SLIDE_VERSION;
}
