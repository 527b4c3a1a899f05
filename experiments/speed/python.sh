# shellcheck shell=sh disable=SC2154
# The Python package beside the program.
require_packages python3-dev python3-numpy
build_preset release
export PYTHONPATH="$PWD/build/release/python"
python="/usr/bin/python3 $PWD/experiments/speed/python.py"

time_command own tables 'slidekit pdb build --size 4x4'
for walk in 40 80; do
    slidekit generate --size 4x4 --count 100000 --walk $walk >"$work/boards.txt"
    for _ in $(rounds); do
        measure program-$walk "slidekit solve --format csv $work/boards.txt"
        measure package-$walk "$python many $work/boards.txt"
    done
    agree "$(cat "$work/package-$walk.out")" "$(column length "$work/program-$walk.out" | sum)"
    report program-$walk "100,000 boards from walks of $walk: the program"
    report package-$walk "The same by solve_many" program-$walk
done
$python others
