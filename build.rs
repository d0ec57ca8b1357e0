//! Rebuilds the built-in copy of `data/` and `assets/` when a file is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=assets");
}
