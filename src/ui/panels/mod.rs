//! The frame round the map: sidebar, log, hotbar, prompt and tooltip.

mod backdrop;
mod coach;
mod detached;
mod health_bar;
mod hotbar;
mod log;
mod minimap;
mod prompt;
mod tooltip;
mod vitals;

use bevy::{prelude::*, window::WindowResized};

pub use backdrop::Backdrop;
pub use coach::Coaching;
pub use health_bar::bar_colour;

use super::{
    Frame, RunMoved, Screen,
    input::{Choice, Controls, Pointing},
    kit::{Kit, OnPress, Scrolls, colour, column},
    replay::Viewer,
};
use crate::{content::Order, store::Settings, view::Log};

pub fn plugin(app: &mut App) {
    let has_changed = || {
        resource_changed::<RunMoved>
            .or_eager(resource_changed::<Kit>)
            .or_eager(resource_changed::<Controls>)
            .or_eager(resource_changed::<UiScale>)
            .or_eager(resource_changed::<Settings>)
            .or_eager(on_message::<WindowResized>)
            .or_eager(resource_exists_and_changed::<Viewer>)
    };
    let is_restyled = resource_changed::<Kit>.and_eager(in_state(Screen::Playing));
    app.init_resource::<Coaching>()
        .add_plugins(backdrop::plugin)
        .add_systems(OnEnter(Screen::Playing), lay_out)
        .add_systems(
            Update,
            (
                lay_out
                    .after(Frame::Pack)
                    .before(Frame::Draw)
                    .run_if(is_restyled),
                detached::open_or_close.in_set(Frame::Pack),
                coach::choose
                    .in_set(Frame::Pack)
                    .run_if(has_changed().or_eager(resource_changed::<Coaching>)),
                (
                    (
                        vitals::draw,
                        health_bar::draw,
                        detached::draw,
                        minimap::draw,
                        hotbar::draw,
                        prompt::draw,
                    )
                        .run_if(has_changed()),
                    coach::draw.run_if(has_changed().or_eager(resource_changed::<Coaching>)),
                    log::draw.run_if(has_changed().or_eager(resource_changed::<Log>)),
                    tooltip::draw.run_if(has_changed().or_eager(resource_changed::<Pointing>)),
                )
                    .in_set(Frame::Draw),
            ),
        );
}

/// The part of the window through which the map shows.
#[derive(Component)]
pub struct MapArea;

/// Empties a panel and fills it again.
fn refill(commands: &mut Commands, panel: Entity, fill: impl FnOnce(&mut ChildSpawnerCommands)) {
    commands
        .entity(panel)
        .despawn_children()
        .with_children(fill);
}

#[derive(Component)]
struct Layout;

fn lay_out(mut commands: Commands, kit: Res<Kit>, old: Query<Entity, With<Layout>>) {
    old.iter()
        .for_each(|layout| commands.entity(layout).despawn());
    let (surface, gap) = (&kit.theme.surface, kit.theme.size.gap);
    let panel = |node: Node| (node, Backdrop(colour(surface.panel)));
    // A node's own border is drawn as a second quad over all of it.
    let rule = |width, height| {
        let node = Node {
            width,
            height,
            flex_shrink: 0.0,
            ..default()
        };
        (node, BackgroundColor(colour(surface.border)))
    };
    let grows = |node: Node| Node {
        flex_grow: 1.0,
        flex_shrink: 1.0,
        min_height: px(0),
        min_width: px(0),
        ..node
    };
    let sidebar = Node {
        width: px(kit.theme.size.sidebar - 1),
        padding: UiRect::axes(px(gap), px(2 * gap)),
        ..column(kit.gap())
    };
    let footer = Node {
        padding: UiRect::axes(px(2 * gap), px(gap)),
        ..column(kit.gap())
    };
    let inset = |node: Node| Node {
        padding: UiRect::horizontal(px(gap)),
        ..node
    };
    let log = Node {
        height: px(kit.theme.size.log_lines * log::line_height(&kit)),
        justify_content: JustifyContent::End,
        overflow: Overflow::clip(),
        ..column(px(0))
    };
    commands.spawn((
        Layout,
        DespawnOnExit(Screen::Playing),
        Node {
            width: percent(100),
            height: percent(100),
            ..default()
        },
        children![
            (
                panel(sidebar),
                children![
                    (vitals::Panel, inset(column(px(5)))),
                    (
                        health_bar::Panel,
                        grows(Node {
                            overflow: Overflow::clip_y(),
                            ..column(px(1))
                        })
                    ),
                    (minimap::Panel, inset(column(kit.gap()))),
                ],
            ),
            rule(px(1), percent(100)),
            (
                grows(Node {
                    flex_basis: px(0),
                    ..column(px(0))
                }),
                children![
                    (
                        MapArea,
                        grows(Node::default()),
                        children![
                            (coach::Panel, coach::node(), Pickable::IGNORE),
                            (prompt::Panel, prompt::node(), Pickable::IGNORE),
                            (tooltip::Panel, Node::default(), Pickable::IGNORE)
                        ],
                    ),
                    rule(percent(100), px(1)),
                    (
                        panel(footer),
                        children![
                            (
                                log::Panel,
                                Scrolls,
                                log,
                                OnPress(Choice::Order(Order::Messages))
                            ),
                            (hotbar::Panel, column(px(4))),
                        ],
                    ),
                ],
            ),
        ],
    ));
}
