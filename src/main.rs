//! The `sourcebound` program.

// A double click then opens no console. The commands print in the one that they were typed in.
#![windows_subsystem = "windows"]

/// A turn makes many small allocations, and these are quicker than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sourcebound::main()
}
