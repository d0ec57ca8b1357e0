//! Rebuilds the built-in copy of `data/` and `assets/` when a file is added or removed, and gives the
//! Windows program its icon.

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=desktop/sourcebound.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource
            .set_icon("desktop/sourcebound.ico")
            .set("FileDescription", "Sourcebound");
        // The game plays as well without it, so a missing resource compiler stops nothing.
        if let Err(error) = resource.compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
}
