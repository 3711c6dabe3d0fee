#!/usr/bin/env bash
# Installs the committed judge from its package and from git, and uses each with its source gone.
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
# Cargo keeps its own copy of a git source, so it gets a home that can be removed too.
mkdir "$work/cargo-home"
for shared in registry config.toml; do
    original="${CARGO_HOME:-$HOME/.cargo}/$shared"
    [[ ! -e $original ]] || ln -s "$original" "$work/cargo-home/"
done
# With another home it builds everything again, which must not undo the build of the tests.
CARGO_HOME="$work/cargo-home" CARGO_TARGET_DIR="$repository/target/install-check" \
    cargo install --quiet --debug --locked --git "file://$work/checkout" --root "$work/from-git"
rm -rf "$work/checkout" "$work/unpacked" "$work/cargo-home"

for way in from-package from-git; do
    judge="$work/$way/bin/judge"
    "$judge" init "$work/$way/course"
    (cd "$work/$way/course" && "$judge" --quiet)
    git -C "$repository" archive HEAD problems cases runner.toml | tar -x -C "$work/$way" --one-top-level=expected
    diff -r "$work/$way/expected" "$work/$way/course"
    echo "$way: $("$judge" --version) works"
done
