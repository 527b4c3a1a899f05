# shellcheck shell=sh disable=SC2154
# From the .deb, the tarball and FetchContent, it does its jobs with the checkout gone.
. tests/support/markdown.sh
require_packages dpkg-dev file fonts-dejavu-core
build "$work/source/build" -S "$work/source"
(cd "$work/source/build" && cpack -B "$work/packages" >/dev/null)
mkdir "$work/tarball" "$work/user"
dpkg-deb --extract "$work"/packages/*.deb "$work/deb"
dpkg-deb --field "$work"/packages/*.deb Depends | grep -q 'gnuplot.*libglib'
tar -C "$work/tarball" --strip-components 1 -xf "$work"/packages/*.tar.gz

blocks c README.md >"$work/user/example.c"
cat >"$work/user/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.21)
project(user C)
include(FetchContent)
FetchContent_Declare(slidekit GIT_REPOSITORY "file://$work/source" GIT_TAG $(git rev-parse HEAD))
FetchContent_MakeAvailable(slidekit)
add_executable(example example.c)
target_link_libraries(example slidekit::slidekit)
END
build "$work/user/build" -S "$work/user"
"$work/user/build/example" | grep '^31 moves'
cmake --install "$work/user/build" --prefix "$work/fetched" >/dev/null
rm -rf "$work/source" "$work/user"

for prefix in "$work/deb/usr" "$work/tarball" "$work/fetched"; do
    "$prefix/bin/slidekit" verify >/dev/null
    "$prefix/bin/slidekit" run --size 3x3 --count 9 --algorithm ida,bae --out "$prefix/results"
    "$prefix/bin/slidekit" report "$prefix/results" >/dev/null
    test -s "$prefix/results/report/effort.svg"
done
