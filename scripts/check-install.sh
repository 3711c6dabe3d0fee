#!/usr/bin/env bash
# Installs the committed judge from its package and from a clone, and uses each with its source gone.
set -euo pipefail
repository="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
# What is checked is which files reach the build. So it is a debug one, beside that of the tests.
# Both ways build from one path, so that the second can reuse the work of the first.
export CARGO_INCREMENTAL=1 CARGO_TARGET_DIR="$repository/target" JUDGE_CACHE_DIR="$work/cache"

git clone --quiet "$repository" "$work/checkout"
(cd "$work/checkout" && cargo package --quiet --locked --no-verify)
version="$(cd "$work/checkout" && cargo pkgid | sed 's/.*[#@]//')"
mkdir "$work/from-package.source"
tar -xzf "$CARGO_TARGET_DIR/package/minijudge-$version.crate" -C "$work/from-package.source" --strip-components 1
mv "$work/checkout" "$work/from-clone.source"

for way in from-package from-clone; do
    mv "$work/$way.source" "$work/source"
    touch "$work/source/src/lib.rs" # or cargo might take the last build for this one
    cargo install --quiet --debug --locked --path "$work/source" --root "$work/$way"
    rm -rf "$work/source"
done

for way in from-package from-clone; do
    judge="$work/$way/bin/judge"
    "$judge" init "$work/$way/course"
    (cd "$work/$way/course" && "$judge" --quiet)
    git -C "$repository" archive HEAD problems cases runner.toml | tar -x -C "$work/$way" --one-top-level=expected
    diff -r "$work/$way/expected" "$work/$way/course"
    echo "$way: $("$judge" --version) works"
done
