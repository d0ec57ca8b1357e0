//! The window's state, for the tests that drive it. `--report` keeps it in a file.

use bevy::{math::Vec2, prelude::*, ui::CalculatedClip, window::WindowEvent};
use serde_json::{Value, json};

use super::{
    coaching::Coaching, launch::Launch, notes::complain, panels::backdrop::Backdrop,
    trouble::Trouble, underway::Underway,
};
use crate::{
    features::controls::ui::modes::Controls,
    play::Report,
    store::write_atomically,
    widgets::{Awake, MainWindow, Menus, OnPress, Screen, Scrolls, is_modifier, request_frames},
};

/// Rounding in layout moves an edge by up to this many pixels.
const SLACK: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Presses>().add_systems(
        Last,
        (count_presses, write)
            .chain()
            .before(request_frames)
            .run_if(|launch: Res<Launch>| launch.report.is_some()),
    );
}

/// How many presses of keys and mouse buttons have reached the window, so that a test can tell when its own have.
#[derive(Resource, Default)]
struct Presses(usize);

fn count_presses(mut presses: ResMut<Presses>, mut events: MessageReader<WindowEvent>) {
    let is_press = |event: &&WindowEvent| match event {
        WindowEvent::KeyboardInput(key) => {
            key.state.is_pressed() && !key.repeat && !is_modifier(&key.logical_key)
        }
        WindowEvent::MouseButtonInput(button) => button.state.is_pressed(),
        _ => false,
    };
    presses.0 += events.read().filter(is_press).count();
}

/// The words on the screen, where each button is, by its words, and which words are cut off or spill from their surface.
fn survey(
    window: MainWindow,
    texts: Query<(Entity, &Text, Option<&CalculatedClip>), Without<UiTargetCamera>>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    parents: Query<&ChildOf>,
    buttons: Query<(), With<OnPress>>,
    surfaces: Query<(&BackgroundColor, Has<Backdrop>)>,
    exempt: Query<(), Or<(With<Scrolls>, With<UiTargetCamera>)>>,
) -> Value {
    let rect = |node| {
        nodes
            .get(node)
            .ok()
            .map(|(node, at)| Rect::from_center_size(at.translation, node.size()))
    };
    let screen = Rect::from_corners(Vec2::ZERO, window.physical_size().as_vec2());
    let (mut places, mut clipped) = (serde_json::Map::new(), Vec::new());
    for (entity, text, clip) in &texts {
        let ancestors = || parents.iter_ancestors(entity);
        let Some(own) =
            rect(entity).filter(|it| !it.is_empty() && !ancestors().any(|it| exempt.contains(it)))
        else {
            continue;
        };
        let surface = ancestors()
            .find(|&it| {
                surfaces
                    .get(it)
                    .is_ok_and(|(fill, is_backed)| is_backed || fill.0.alpha() == 1.0)
            })
            .and_then(rect);
        let mut bounds = [Some(screen), surface, clip.map(|it| it.clip)]
            .into_iter()
            .flatten();
        if bounds
            .any(|it| !(it.inflate(SLACK).contains(own.min) && it.inflate(SLACK).contains(own.max)))
        {
            clipped.push(text.0.clone());
        }
        if ancestors().any(|it| buttons.contains(it)) {
            places.insert(text.0.clone(), json!(own.center().as_ivec2()));
        }
    }
    let words = texts
        .iter()
        .filter(|&(entity, ..)| rect(entity).is_some_and(|it| !it.is_empty()));
    let words = Vec::from_iter(words.map(|(_, text, _)| &text.0));
    json!({ "words": words, "buttons": places, "clipped": clipped, "size": window.physical_size() })
}

/// What is on the screen and where, what the player is in the middle of, and the run's own report.
pub fn window_state(world: &mut World) -> Value {
    // The survey fails only when the window has gone.
    let mut report = world.run_system_cached(survey).unwrap_or_default();
    let page = world.resource::<Menus>().top().map(|open| open.page.name);
    let controls = world.resource::<Controls>();
    report["mode"] = json!(format!("{:?}", controls.mode));
    report["settled"] = json!(is_settled(world));
    report["screen"] = json!(format!("{:?}", world.resource::<State<Screen>>().get()));
    report["presses"] = json!(world.resource::<Presses>().0);
    report["page"] = json!(page);
    report["coaching"] = json!(
        world
            .resource::<Coaching>()
            .card
            .as_ref()
            .map(ToString::to_string)
    );
    report["faults"] = json!(world.resource::<Trouble>().faults.to_string());
    report["run"] = json!(Report::of(world));
    report
}

fn write(world: &mut World) {
    let report = window_state(world);
    let path = world
        .resource::<Launch>()
        .report
        .clone()
        .unwrap_or_default();
    if let Err(fault) = write_atomically(&path, report.to_string().as_bytes()) {
        complain(&fault);
    }
}

/// Whether nothing more will change until the player does something.
pub fn is_settled(world: &World) -> bool {
    world.resource::<Awake>().is_settling() && world.resource::<Underway>().0.is_none()
}
