# shellcheck shell=sh source=tests/support/harness.sh
. "$SOURCE_DIR/tests/support/harness.sh"

# The manual's examples run, with an installed copy, from a folder like the checkout.
cmake --install "$BUILD_DIR" --prefix "$scratch/prefix" >/dev/null
pc_file=$(find "$scratch/prefix" -name slidekit.pc)
export PATH="$scratch/prefix/bin:$PATH" PKG_CONFIG_PATH="${pc_file%/*}"
allow_mpi

ran=0
for page in "$SOURCE_DIR/README.md" "$SOURCE_DIR"/docs/*.md; do
    mkdir page
    cd page
    ln -s "$SOURCE_DIR/docs" "$SOURCE_DIR/experiments" .
    blocks sh "$page" | grep -vE '^(experiments/run|tests/run|cmake) ' >commands || true
    while read -r line; do
        case $line in mpirun*) command -v slidekit-mpi >/dev/null || continue ;; esac
        expect 0 sh -c "$line" </dev/null
        ran=$((ran + 1))
    done <commands
    blocks ini "$page" >example.ini
    [ ! -s example.ini ] || expect 0 slidekit run example.ini --dry-run
    cd ..
    rm -r page
done
[ $ran -ge 12 ] || fail "only $ran examples were found"

# So do the scripts for Slurm, given what it would set.
printf '[experiment]\nsize = 2x3\ncount = 32\n' >e.ini
expect 0 env SLURM_ARRAY_TASK_ID=16 sh "$SOURCE_DIR/docs/examples/array.sbatch" e.ini
same "$(column instance shards/16/results.csv)" '16 32'
if command -v slidekit-mpi >/dev/null; then
    expect 0 sh "$SOURCE_DIR/docs/examples/mpi.sbatch" run e.ini --out ranks </dev/null
    same "$(wc -l <ranks/results.csv)" 33
fi
