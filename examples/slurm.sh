#!/usr/bin/env bash
#SBATCH --array=1-8
#SBATCH --cpus-per-task=2
#SBATCH --time=30
#
# Grades one shard of a class in each task of a Slurm job array. From the workspace:
#
#   sbatch --wait slurm.sh submissions.zip -p sudoku-check --roster export.csv
#   judge merge shards/* --out hw1
#
# `sbatch --array=1-N` sets another number of shards. Submitting again resumes.
set -euo pipefail

# Builds stay on the node's own disk.
export JUDGE_CACHE_DIR="${JUDGE_CACHE_DIR:-${TMPDIR:-/tmp}/judge-cache-$UID}"
status=0
judge grade "$@" -j "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "shards/$SLURM_ARRAY_TASK_ID" || status=$?
# Status 1 only says that the teacher has something to decide.
((status <= 1))
