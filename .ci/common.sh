# shellcheck shell=bash
# Sourced by each check: moves to the project's root and provides a scratch folder and tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
TARGET=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# Installs Debian packages. Call it only for a program that is missing.
apt_install() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@"
}

# Installs Python packages into the checks' own environment, and puts that on the PATH.
pip_install() {
    command -v python3 > /dev/null || apt_install python3
    python3 -c 'import ensurepip' 2> /dev/null || apt_install python3-venv
    [ -x "$TARGET/ci-python/bin/pip" ] || python3 -m venv "$TARGET/ci-python"
    "$TARGET/ci-python/bin/pip" install --quiet --disable-pip-version-check "$@"
    export PATH="$TARGET/ci-python/bin:$PATH"
}

# Installs the Rust version $1 with the libraries of the targets that follow, first on the PATH.
use_rust() {
    local version=$1 home=$TARGET/ci-rust-$1
    shift
    if command -v micromamba > /dev/null; then
        [ -x "$home/bin/cargo" ] ||
            micromamba create --yes --quiet --prefix "$home" --channel conda-forge \
                "rust=$version" "${@/#/rust-std-}"
        PATH=$home/bin:$PATH
    else
        rustup toolchain install "$version" --profile minimal "${@/#/--target=}"
        PATH=$(dirname "$(rustup which --toolchain "$version" cargo)"):$PATH
    fi
    rustc --version | grep -F "rustc $version"
}

# The same for the one Rust that has other targets. It is pinned, because a target's library fits
# only the compiler of its own version.
OTHER_SYSTEMS=(aarch64-apple-darwin x86_64-pc-windows-msvc)
use_cross_rust() {
    use_rust 1.96.0 "${OTHER_SYSTEMS[@]}" wasm32-unknown-unknown
}

# Installs the tools for the page's code into the checks' own folder, and puts them on the PATH.
use_node_tools() {
    command -v npm > /dev/null || apt_install nodejs npm
    npm install --silent --no-audit --no-fund --prefix "$TARGET/ci-node" \
        typescript@7.1.2 @biomejs/biome@2.6.12 axe-core@4.14.1 @types/node@20
    export PATH=$TARGET/ci-node/node_modules/.bin:$PATH
    export AXE=$TARGET/ci-node/node_modules/axe-core/axe.min.js
}

# Builds the release binary and puts it on the PATH as `fogbench`.
build_release() {
    cargo build --release --locked --quiet
    export PATH="$TARGET/release:$PATH"
}

# Builds the crate in a folder, on what the tests were built with.
build_beside() {
    sed -n '/^\[profile\.dev/,/^$/p' Cargo.toml > "$SCRATCH/profile.toml"
    (cd "$1" && cargo build --quiet --target-dir "$TARGET" --config "$SCRATCH/profile.toml" "${@:2}")
}

# Prints the URL of a repository that also holds what is not committed yet.
commit_copy() {
    local copy=$SCRATCH/copy
    mkdir "$copy"
    git ls-files -z | xargs -0 cp --parents -t "$copy"
    git -C "$copy" init --quiet
    git -C "$copy" add .
    git -C "$copy" -c user.name=ci -c user.email=ci@localhost commit --quiet -m copy
    echo "file://$copy"
}

# Sets WHEEL, and moves to an empty folder with an empty Python environment on the PATH. The wheel is
# built from a git URL, as a user would, and kept for as long as the files are the same.
begin_with_wheel() {
    local url folder
    pip_install pip
    url=$(commit_copy)
    folder=$TARGET/ci-wheel/$(git -C "${url#file://}" rev-parse 'HEAD^{tree}')
    if ! compgen -G "$folder/*.whl" > /dev/null; then
        rm -rf "$TARGET/ci-wheel"
        # With one unit a crate, rustc has no link-time pass to make over the units.
        CARGO_TARGET_DIR=$TARGET/python CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1 \
            pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$folder" "git+$url"
    fi
    WHEEL=$(echo "$folder"/fogbench-*-abi3-*.whl)
    python3 -m venv "$SCRATCH/clean"
    export WHEEL PATH=$SCRATCH/clean/bin:$PATH
    mkdir "$SCRATCH/empty"
    cd "$SCRATCH/empty"
}
