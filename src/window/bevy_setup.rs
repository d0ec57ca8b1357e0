//! How Bevy's own plugins are set up, with a window and without one.

use std::num::NonZero;

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::{default, *},
    render::{
        RenderApp, RenderPlugin, mesh::allocator::MeshAllocatorSettings,
        pipelined_rendering::PipelinedRenderingPlugin, settings::WgpuSettings,
        sync_world::SyncWorldPlugin,
    },
    window::WindowResizeConstraints,
    winit::WinitPlugin,
};

use super::{
    graphics,
    placement::{LEAST_SIZE, USUAL_SIZE},
};

pub fn for_window() -> impl PluginGroup {
    common()
        .set(LogPlugin {
            level: Level::ERROR,
            // The first complains on any Wayland desktop that does not say whether it is light or dark. The second
            // does of generic font families, which the kit fills with its own fonts.
            filter: "sctk_adwaita=off,bevy_text::pipeline=off".into(),
            ..default()
        })
        .add_before::<RenderPlugin>(graphics::plugin)
        .disable::<RenderPlugin>()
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
        resolution: USUAL_SIZE.as_uvec2().into(),
        // A key is answered a frame sooner, and one picture fewer is held.
        desired_maximum_frame_latency: Some(NonZero::<u32>::MIN),
        resize_constraints: WindowResizeConstraints {
            min_width: LEAST_SIZE.x as f32,
            min_height: LEAST_SIZE.y as f32,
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

/// Makes a shader that is built into the program known by its fixed id.
pub fn add_shader(app: &mut App, id: &Handle<Shader>, shader: Shader) {
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    // Inserting fails only for an index that has been freed.
    shaders.insert(id, shader).ok();
}

/// The game's systems and the renderer's are so short that waking a thread for one takes longer than running it.
pub fn run_systems_on_one_thread(app: &mut App) {
    for part in app.sub_apps_mut().iter_mut() {
        let mut schedules = part.world_mut().resource_mut::<Schedules>();
        for (_, schedule) in schedules.iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
