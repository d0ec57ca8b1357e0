//! Failing clearly on a machine that cannot show a window.

use std::{io, io::Write, panic, process};

use bevy::{
    diagnostic::FrameCount,
    prelude::{default, *},
    tasks::block_on,
};

/// By this frame the window is open and has been drawn in.
const SETTLED_FRAME: u32 = 3;

/// Until the window is up, turns the engine's panics into one message and exit status 1.
///
/// It panics when there is no display or a system library is missing, and a process can make only
/// one event loop, so there is no asking first.
pub fn guard(app: &mut App) {
    panic::set_hook(Box::new(|info| {
        let detail = info.payload_as_str().unwrap_or_default();
        give_up(match detail.contains("event loop") {
            true => "no display answers. Check DISPLAY or WAYLAND_DISPLAY",
            false => detail.lines().next().unwrap_or_default(),
        });
    }));
    let is_settled = |frame: Res<FrameCount>| frame.0 == SETTLED_FRAME;
    app.add_systems(Last, (|| drop(panic::take_hook())).run_if(is_settled));
}

/// Goes just before the renderer, whose own complaint would not say what to do.
pub fn require_adapter(_: &mut App) {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    if block_on(instance.request_adapter(&default())).is_err() {
        give_up(
            "there is no usable graphics adapter. The game needs Vulkan, Metal or DirectX 12; on Linux, \
             install your card's Vulkan driver, or mesa-vulkan-drivers to draw in software",
        );
    }
}

fn give_up(cause: &str) {
    let hint = "The commands check, scenario, sim and replay --verify need no window.";
    writeln!(io::stderr(), "error: cannot open a window: {cause}. {hint}").ok();
    process::exit(1);
}
