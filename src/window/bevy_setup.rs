//! How Bevy's own plugins are set up, with a window and without one.

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    log::{Level, LogPlugin},
    prelude::{default, *},
    render::{
        RenderApp, RenderPlugin,
        mesh::allocator::MeshAllocatorSettings,
        pipelined_rendering::PipelinedRenderingPlugin,
        settings::{WgpuFeatures, WgpuSettings},
        sync_world::SyncWorldPlugin,
    },
    window::WindowResizeConstraints,
    winit::WinitPlugin,
};

use super::startup;

pub fn for_window() -> impl PluginGroup {
    common()
        .set(LogPlugin {
            level: Level::ERROR,
            ..default()
        })
        // A still game draws no frames, so each one that it does draw must be whole and current.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            // With this feature, the engine compiles shaders for culling meshes in 3D.
            render_creation: WgpuSettings {
                disabled_features: Some(WgpuFeatures::INDIRECT_FIRST_INSTANCE),
                ..default()
            }
            .into(),
            ..default()
        })
        .add_before::<RenderPlugin>(startup::require_adapter)
}

pub fn without_drawing() -> impl PluginGroup {
    common()
        .set(RenderPlugin {
            render_creation: WgpuSettings {
                backends: None,
                ..default()
            }
            .into(),
            ..default()
        })
        .disable::<WinitPlugin>()
        // The renderer would add it, and despawning anything that is drawn needs it.
        .add(SyncWorldPlugin)
        // A process can have only one logger.
        .disable::<LogPlugin>()
}

fn common() -> PluginGroupBuilder {
    let window = Window {
        title: "Sourcebound".into(),
        name: Some("sourcebound".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 640.0,
            min_height: 400.0,
            ..default()
        },
        ..default()
    };
    DefaultPlugins
        // The run is saved before the window goes.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .disable::<PipelinedRenderingPlugin>()
        // It would end the process at a second Ctrl-C, in the midst of the save that the first began.
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// The game's few meshes are tiny, and each pool for them would take megabytes.
pub fn unpool_meshes(app: &mut App) {
    let mut settings = MeshAllocatorSettings::default();
    settings.slab_allocator_settings.large_threshold = 0;
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.insert_resource(settings);
    }
}
