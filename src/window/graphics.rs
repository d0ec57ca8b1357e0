//! Choosing a graphics adapter. Bevy would try only one, and cannot give OpenGL the display that it needs.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use itertools::Itertools;
use wgpu::{
    Adapter, Backend, Backends, DeviceDescriptor, DeviceType, Features, Instance,
    InstanceDescriptor, MemoryHints,
};
use winit::event_loop::OwnedDisplayHandle;

use super::failure::FailureReporter;

/// Stands in the place of Bevy's own [`RenderPlugin`].
pub fn plugin(app: &mut App) {
    let display = &app.world().resource::<DisplayHandleWrapper>().0;
    let Some(render_creation) = first_that_works(display) else {
        app.world().resource::<FailureReporter>().give_up_on_window(
            "there is no usable graphics adapter. The game needs Vulkan, Metal, DirectX 12 or OpenGL 3.3; \
             install your card's driver, or on Linux mesa-vulkan-drivers to draw in software",
        );
    };
    app.add_plugins(RenderPlugin {
        render_creation,
        // A still game draws no frames, so each one that it does draw must be whole and current.
        synchronous_pipeline_compilation: true,
        ..default()
    });
}

/// Any card comes before drawing in software. OpenGL is loaded only if no card works without it.
fn first_that_works(display: &OwnedDisplayHandle) -> Option<RenderCreation> {
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    let mut in_software = Vec::new();
    for backends in [Backends::PRIMARY, Backends::GL] {
        let backends = backends & allowed;
        let usual = InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
        let instance = Instance::new(InstanceDescriptor { backends, ..usual });
        let adapters = block_on(instance.enumerate_adapters(backends));
        for adapter in adapters.into_iter().sorted_by_key(preference) {
            if adapter.get_info().device_type == DeviceType::Cpu {
                in_software.push((instance.clone(), adapter));
            } else if let Some(renderer) = renderer_on(instance.clone(), adapter) {
                return Some(renderer);
            }
        }
    }
    in_software
        .into_iter()
        .find_map(|(instance, adapter)| renderer_on(instance, adapter))
}

/// Lowest first.
fn preference(adapter: &Adapter) -> (bool, bool) {
    let info = adapter.get_info();
    (
        info.device_type != DeviceType::DiscreteGpu,
        info.backend == Backend::Dx12,
    )
}

fn renderer_on(instance: Instance, adapter: Adapter) -> Option<RenderCreation> {
    let wanted = DeviceDescriptor {
        // Given more, Bevy would compile shaders for culling meshes in 3D.
        required_features: adapter.features() & Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        required_limits: adapter.limits(),
        // The usual blocks are larger than all that the game draws with.
        memory_hints: MemoryHints::MemoryUsage,
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
