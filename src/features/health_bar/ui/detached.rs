//! The second window, which takes the list of health bars out of the sidebar.

use bevy::{
    camera::{RenderTarget, visibility::RenderLayers},
    prelude::{default, *},
    window::{WindowRef, WindowResizeConstraints},
};

use super::{line::Line, list::BarList};
use crate::{
    content::text,
    widgets::{Kit, Parts, Screen, Settings, colour, column},
};

/// Marks the window, its camera and its panel, which come and go together.
#[derive(Component)]
pub struct Detached;

pub fn open_or_close(
    mut commands: Commands,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    kit: Res<Kit>,
    parts: Query<Entity, With<Detached>>,
) {
    let is_wanted = settings.bars_detached && *screen.get() == Screen::Playing;
    if !is_wanted {
        parts
            .iter()
            .for_each(|part| commands.entity(part).despawn());
    } else if parts.is_empty() {
        let window = Window {
            title: text!(kit, "health_bar.monsters_nearby").into(),
            name: Some("sourcebound".into()),
            resolution: (kit.theme.size.sidebar as u32 + 40, 600).into(),
            resize_constraints: WindowResizeConstraints {
                min_width: 200.0,
                min_height: 80.0,
                ..default()
            },
            focused: false,
            ..default()
        };
        let window = commands.spawn((Detached, window)).id();
        let target = RenderTarget::Window(WindowRef::Entity(window));
        let camera = commands
            .spawn((Detached, Camera2d, Msaa::Off, target, RenderLayers::none()))
            .id();
        let node = Node {
            width: percent(100),
            height: percent(100),
            padding: UiRect::all(kit.gap()),
            ..column(px(1))
        };
        commands.spawn((Detached, node, UiTargetCamera(camera)));
    }
}

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, (With<Detached>, With<Node>)>,
    window: Single<&Window, With<Detached>>,
    scale: Res<UiScale>,
    list: BarList,
    mut parts: Parts<Line>,
) {
    commands
        .entity(*panel)
        .insert(BackgroundColor(colour(list.kit.theme.surface.panel)));
    let note = text!(list.kit, "health_bar.nothing_is_perceived");
    let note = list
        .knowledge
        .creatures
        .contacts()
        .is_empty()
        .then(|| (Line::Note(note.into()), None));
    let lines = list.lines(window.height() / scale.0, list.settings.nearby_bars);
    parts.show(*panel, note.into_iter().chain(lines), Line::draw);
}
