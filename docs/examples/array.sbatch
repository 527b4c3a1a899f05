#!/bin/sh
# An experiment as a job array: sbatch array.sbatch experiment.ini
# Submit it again to resume. Afterwards: slidekit report shards/* --out report
#SBATCH --job-name=slidekit
#SBATCH --array=1-16
#SBATCH --cpus-per-task=8
#SBATCH --mem=32G
#SBATCH --time=12:00:00
#SBATCH --signal=B:TERM@60

# The count is written out, so that single shards can be submitted again with --array=3,7.
shards=16
exec slidekit run "$1" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "shards/$SLURM_ARRAY_TASK_ID"
