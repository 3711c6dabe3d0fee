#!/usr/bin/env bash
# Installs the committed judge from its package and from a clone, and uses each with its source gone.
set -euo pipefail
repository="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
# What is checked is which files reach the build. So it is a debug one, beside that of the tests.
export CARGO_TARGET_DIR="$repository/target" JUDGE_CACHE_DIR="$work/cache"

git clone --quiet "$repository" "$work/checkout"
(cd "$work/checkout" && cargo package --quiet --locked --no-verify)
mkdir "$work/unpacked"
version="$(cd "$work/checkout" && cargo pkgid | sed 's/.*[#@]//')"
tar -xzf "$CARGO_TARGET_DIR/package/minijudge-$version.crate" -C "$work/unpacked" --strip-components 1

cargo install --quiet --debug --locked --path "$work/unpacked" --root "$work/from-package"
cargo install --quiet --debug --locked --path "$work/checkout" --root "$work/from-clone"
rm -rf "$work/checkout" "$work/unpacked"

for way in from-package from-clone; do
    judge="$work/$way/bin/judge"
    "$judge" init "$work/$way/course"
    (cd "$work/$way/course" && "$judge" --quiet)
    git -C "$repository" archive HEAD problems cases runner.toml | tar -x -C "$work/$way" --one-top-level=expected
    diff -r "$work/$way/expected" "$work/$way/course"
    echo "$way: $("$judge" --version) works"
done
