//! Failing clearly on a machine that cannot show a window.

use std::{
    env,
    io::{self, Write},
    panic, process,
};

use bevy::{diagnostic::FrameCount, prelude::*, tasks::block_on};

use crate::content::Fault;

const HEADLESS_HINT: &str =
    "The commands check, scenario, sim and replay --verify work without one.";

/// By this frame the window is open and has been drawn in.
const SETTLED_FRAME: u32 = 3;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Last,
        restore_panics.run_if(|frame: Res<FrameCount>| frame.0 == SETTLED_FRAME),
    );
}

/// Checks what can be checked beforehand, and guards the rest of start-up.
pub fn check_machine() -> Result<(), Fault> {
    let names_display = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    if needs_server
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(names_display)
    {
        let cause = format!("neither DISPLAY nor WAYLAND_DISPLAY is set. {HEADLESS_HINT}");
        return Err(Fault::new("no display", cause));
    }
    report_panics_as_errors();
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(instance.request_adapter(&default())).map(drop).map_err(|_| {
        let cause = format!(
            "the game needs Vulkan, Metal or DirectX 12. On Linux, install your card's Vulkan driver, \
             or mesa-vulkan-drivers to draw in software. {HEADLESS_HINT}"
        );
        Fault::new("no usable graphics adapter", cause)
    })
}

/// The engine panics when a display does not answer or a system library is missing, and the event
/// loop can be made only once, so there is no asking first.
fn report_panics_as_errors() {
    panic::set_hook(Box::new(|info| {
        let detail = info.payload_as_str().unwrap_or_default();
        let cause = match detail.contains("event loop") {
            true => "the display does not answer, or its libraries are not installed",
            false => detail.lines().next().unwrap_or_default(),
        };
        writeln!(
            io::stderr(),
            "error: cannot open a window: {cause}. {HEADLESS_HINT}"
        )
        .ok();
        process::exit(1);
    }));
}

fn restore_panics() {
    drop(panic::take_hook());
}
