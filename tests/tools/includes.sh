# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# may_include FOLDER OTHER...: its files include headers of those folders, and of no other.
may_include() {
    folder=$1
    shift
    grep -rho '^#include "[a-z]*/' "$SOURCE_DIR/$folder" | cut -d '"' -f 2 | tr -d / | sort -u >used
    printf '%s\n' "${folder#*/}" "$@" | sort >allowed
    contains used "${folder#*/}"
    same "$folder: $(comm -23 used allowed)" "$folder: "
}

may_include lib/base
may_include lib/board base
may_include lib/io board base
may_include lib/space board base
may_include lib/heuristic space board base
may_include lib/search heuristic space board base

may_include tools/cli
may_include tools/boards cli
may_include tools/statistics cli
may_include tools/verify cli
may_include tools/output boards cli
may_include tools/solving output boards cli
may_include tools/plots statistics cli
may_include tools/experiment solving output boards cli
may_include tools/report experiment plots statistics cli
may_include tools/commands report experiment plots solving output verify statistics boards cli
may_include tools/python output cli
may_include tools/mpi commands experiment cli

# Each public header stands alone, and the one for users has them all.
for header in "$SOURCE_DIR"/lib/include/slidekit/*.h; do
    name=slidekit/${header##*/}
    echo "#include <$name>" >alone.c
    # shellcheck disable=SC2046 # a list of words
    expect 0 cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -I"$SOURCE_DIR/lib/include" \
        $(pkg-config --cflags glib-2.0) alone.c
    [ "$name" = slidekit/slidekit.h ] || contains "${header%/*}/slidekit.h" "<$name>"
done
