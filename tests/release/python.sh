# shellcheck shell=sh disable=SC2154
# The Python package from a wheel and from a git URL, each with the checkout gone.
require_packages python3-dev python3-numpy python3-pip python3-setuptools python3-wheel
pip='/usr/bin/python3 -m pip --quiet --disable-pip-version-check'
offline='--no-index --no-deps --no-build-isolation'
# shellcheck disable=SC2086 # lists of words
{
    $pip install $offline --target "$work/from-git" "git+file://$work/source#subdirectory=tools/python"
    $pip wheel $offline --wheel-dir "$work/wheels" "$work/source/tools/python"
    rm -rf "$work/source"
    $pip install $offline --target "$work/from-wheel" "$work"/wheels/slidekit-*.whl
}
for way in git wheel; do
    PYTHONPATH="$work/from-$way" /usr/bin/python3 -c '
import slidekit
assert slidekit.solve("8 6 7/2 5 4/3 0 1").length == 31
assert slidekit.solve(slidekit.generate("6x6")[0], algorithm="anytime", time_limit=0.1).length > 0'
done
