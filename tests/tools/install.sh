# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# An installed copy works after being moved, and the README's example builds against it.
cmake --install "$BUILD_DIR" --prefix "$scratch/first" >/dev/null
mv first moved
prefix="$scratch/moved"
expect 0 "$prefix/bin/slidekit" verify
"$prefix/bin/slidekit" enumerate --size 2x2 >depths.csv
expect 0 "$prefix/bin/slidekit" plot depths depths.csv --out depths.svg

mkdir example
blocks c "$SOURCE_DIR/README.md" >example/example.c
blocks c "$SOURCE_DIR/docs/library.md" >batch.c
pc_file=$(find "$prefix" -name slidekit.pc)
flags=$(PKG_CONFIG_PATH="${pc_file%/*}" pkg-config --cflags --libs slidekit)
# shellcheck disable=SC2086 # a list of words
cc -Wall -Werror example/example.c $flags -o by-pkg-config
expect 0 env LD_LIBRARY_PATH="${pc_file%/*}/.." ./by-pkg-config
contains out '31 moves'

# shellcheck disable=SC2086 # a list of words
cc -Wall -Werror batch.c $flags -o batch
expect 0 env LD_LIBRARY_PATH="${pc_file%/*}/.." ./batch
printed 'DR unsolvable'

cat >example/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(example C)
find_package(slidekit REQUIRED)
foreach(library slidekit slidekit_static)
  add_executable(with_${library} example.c)
  target_link_libraries(with_${library} slidekit::${library})
endforeach()
END
expect 0 cmake -S example -B built -DCMAKE_PREFIX_PATH="$prefix"
expect 0 cmake --build built
mkdir optional
# shellcheck disable=SC2016 # a variable of CMake
printf 'cmake_minimum_required(VERSION 3.21)\nproject(optional C)\nfind_package(slidekit QUIET)\nmessage("found=${slidekit_FOUND}")\n' >optional/CMakeLists.txt
expect 0 env PKG_CONFIG_LIBDIR=/nowhere cmake -S optional -B unfound -DCMAKE_PREFIX_PATH="$prefix"
contains err found=0
for program in built/with_slidekit built/with_slidekit_static; do
    expect 0 $program
    contains out '31 moves'
done

# A plugin builds against the installed headers.
# shellcheck disable=SC2086 # a list of words
cc -shared -fPIC "$SOURCE_DIR/docs/examples/heuristic.c" $flags -o own.so
expect 0 "$prefix/bin/slidekit" solve --plugin own.so --heuristic gaschnig --format length '4 5 0/1 2 3'
printed 21

# The manual and the completion know each command's options.
contains "$prefix/share/man/man1/slidekit.1" 'work\-dir'
# shellcheck disable=SC2016 # for bash to expand
expect 0 bash -c '. "$1" && COMP_WORDS=(slidekit solve --algorithm b) COMP_CWORD=3 &&
    _slidekit slidekit b --algorithm && echo "${COMPREPLY[@]}"' bash \
    "$prefix/share/bash-completion/completions/slidekit"
printed 'bfs bibfs bae beam bts'
