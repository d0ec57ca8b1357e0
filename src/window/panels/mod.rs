//! The frame round the map: sidebar, log, hotbar, prompt and tooltip.

pub mod backdrop;
mod coach;
mod hotbar;
mod log;
mod minimap;
mod prompt;
mod tooltip;
mod vitals;

use bevy::prelude::*;

use self::backdrop::Backdrop;
use super::{
    coaching::{Coaching, choose_coaching},
    replay::Viewer,
    underway::Underway,
};
use crate::{
    content::Order,
    engine::view::Log,
    features::controls::ui::modes::panels_are_stale,
    widgets::{
        Choice, Frame, GiveOrder, Kit, MapArea, MapFooter, OnPress, Pointing, Screen, Scrolls,
        SidebarList, colour, column,
    },
};

pub fn plugin(app: &mut App) {
    let has_changed = || {
        panels_are_stale()
            .or_eager(resource_changed::<Underway>)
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
                choose_coaching
                    .in_set(Frame::Pack)
                    .run_if(has_changed().or_eager(resource_changed::<Coaching>)),
                (
                    (
                        vitals::draw_heading,
                        vitals::draw_gauges,
                        vitals::draw_conditions,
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
        margin: UiRect::right(px(hotbar::PASSING_WIDTH)),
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
                    (inset(column(px(5))), vitals::sections()),
                    (
                        SidebarList,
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
                        grows(column(px(0))),
                        children![
                            (coach::Panel, coach::node(), Pickable::IGNORE),
                            (prompt::Panel, prompt::node(), Pickable::IGNORE),
                            (
                                grows(Node::default()),
                                Pickable::IGNORE,
                                children![(tooltip::Panel, Node::default(), Pickable::IGNORE)]
                            ),
                            (MapFooter, column(px(0)), Pickable::IGNORE)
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
                                OnPress(Choice::of(GiveOrder(Order::Messages)))
                            ),
                            (hotbar::Panel, column(px(4))),
                        ],
                    ),
                ],
            ),
        ],
    ));
}
