//! The `sourcebound` program.

fn main() -> std::process::ExitCode {
    sourcebound::main()
}
