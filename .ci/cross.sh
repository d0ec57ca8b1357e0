# What the scripts that build for another system share.

# A folder of its own: building the standard library changes the macros' build, and all that uses them would be built again.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/sourcebound/target}/cross"

# Runs a Cargo command for a target. Where rustup cannot add that, the standard library is built from its
# source: set RUST_SOURCE to the folder `library` of the same version of Rust.
cargo_for() {
    if [[ -n ${RUST_SOURCE-} ]]; then
        RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$RUST_SOURCE \
            cargo "$2" --locked -Zbuild-std=std,panic_unwind --target "$1" "${@:3}"
    else
        rustup target add "$1"
        cargo "$2" --locked --target "$1" "${@:3}"
    fi
}
