#!/usr/bin/env bash
# Gradescope runs this once, to build its image. It expects the `judge` binary beside it.
set -euo pipefail
source_folder="$(dirname "$0")"

# Add the languages of your course, such as default-jdk-headless or nodejs.
if ! command -v g++ >/dev/null || ! command -v python3 >/dev/null; then
    apt-get update
    apt-get install -y g++ python3
fi
chmod +x "$source_folder/judge"
# A binary that does not run here, or a broken problem, should fail the build and not a student.
"$source_folder/judge" -C "$source_folder/course" list
