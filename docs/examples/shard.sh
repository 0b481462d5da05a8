#!/bin/bash
# A Slurm array in which each task starts its own Ollama. It has not been run on a cluster.
# Pull the model beforehand, into a folder that the nodes share. Then:
#   job=$(sbatch --parsable shard.sh)
#   sbatch --dependency="afterany:${job%%;*}" --wrap 'callgauge report shards/*.jsonl --out report.html'
#SBATCH --array=1-8
#SBATCH --gpus=1
export OLLAMA_HOST="127.0.0.1:$((20000 + SLURM_JOB_ID % 10000))"
ollama serve &
trap 'kill $!' EXIT
timeout 60 sh -c 'until ollama list > /dev/null 2>&1; do sleep 1; done'
callgauge run tools.yaml -m granite4:350m \
  --shard "$SLURM_ARRAY_TASK_ID/8" --out "shards/$SLURM_ARRAY_TASK_ID.jsonl"
