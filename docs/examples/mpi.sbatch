#!/bin/sh
# One MPI job. Submit it again to resume, with any number of ranks.
#   sbatch mpi.sbatch enumerate --size 3x5 --work-dir work
#   sbatch mpi.sbatch run experiment.ini --out results
# The folder must be one that all nodes share.
#SBATCH --job-name=slidekit
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=8
#SBATCH --cpus-per-task=1
#SBATCH --mem=32G
#SBATCH --time=12:00:00
#SBATCH --output=slidekit-%j.out
#SBATCH --error=slidekit-%j.err

exec mpirun slidekit-mpi "$@"
