//! The `sourcebound` program.

// A double click then opens no console. The commands print in the one that they were typed in.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    sourcebound::main()
}
