//! The `sourcebound` program.

/// A turn makes many small allocations, and these are quicker than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sourcebound::main()
}
