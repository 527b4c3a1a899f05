# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# Debian's packages serve Debian's own interpreter, which need not be the first on the path.
for python in /usr/bin/python3 python3 none; do
    "$python" -c 'import numpy, pytest' 2>/dev/null && break
done
if [ "$python" = none ] || [ ! -d "$BUILD_DIR/python" ]; then
    echo "Skipped: this needs Python with its headers, NumPy and pytest"
    exit 77
fi

# The tests run on an installed copy, which is then moved.
cmake --install "$BUILD_DIR" --prefix "$scratch/prefix" >/dev/null
mv prefix moved
PYTHONPATH="$scratch/moved/lib/python3/dist-packages" PYTHONDONTWRITEBYTECODE=1 \
    "$python" -m pytest -q -p no:cacheprovider -W error --tb=short "$SOURCE_DIR/tests/python"
