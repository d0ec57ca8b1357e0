//! Where messages go when the program may have been started without a terminal.

/// Joins the console that the program was started from, and says whether anything can be printed.
#[cfg(windows)]
pub fn attach() -> bool {
    use std::os::windows::io::AsRawHandle;

    // It fails after a double click, and in a program that has a console already.
    winsafe::AttachConsole(winsafe::PidParent::Parent).ok();
    !std::io::stderr().as_raw_handle().is_null()
}

#[cfg(not(windows))]
pub fn attach() -> bool {
    true
}
