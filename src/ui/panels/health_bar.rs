//! The health bars of the target, directly under health and mana, and of the nearest monsters.

use bevy::prelude::*;

use super::refill;
use crate::{
    content::{Tone, capitalised},
    ui::{
        input::{Choice, Controls, target},
        kit::{Kit, OnPress, Tip, Type, colour, column, rest_of_row, row, shortened},
        map::mark_of,
    },
    view::{BarColour, Bracket, Contact, HealthBar, Knowledge, describe, names},
};

const ROW_HEIGHT: f32 = 42.0;
/// What the rest of the sidebar takes, with the heading and the last line of the list.
const RESERVED_HEIGHT: f32 = 392.0;

#[derive(Component)]
pub struct Panel;

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    knowledge: Knowledge,
    kit: Res<Kit>,
    controls: Res<Controls>,
    bars: Query<&HealthBar>,
    window: Single<&Window>,
    scale: Res<UiScale>,
) {
    let target = target(&knowledge, &controls);
    let mut nearby = knowledge.contacts();
    nearby.retain(|contact| target.is_none_or(|target| target.cell != contact.cell));
    nearby.sort_by_key(|contact| contact.foe.is_none());
    let fitting = ((window.height() / scale.0 - RESERVED_HEIGHT) / ROW_HEIGHT) as usize;
    let shown = fitting
        .saturating_sub(target.iter().count())
        .min(kit.theme.size.nearby_bars as usize);

    let list = |panel: &mut ChildSpawnerCommands, contact: Contact, is_target| {
        let Ok(bar) = bars.get(contact.entity) else {
            return;
        };
        let node = Node {
            height: px(ROW_HEIGHT - 1.0),
            padding: UiRect::horizontal(px(5)),
            border_radius: kit.rounded(),
            ..row(px(6))
        };
        let mut entry = match is_target {
            true => panel.spawn(kit.surface(node, kit.theme.surface.raised, true)),
            false => panel.spawn(Node {
                border: UiRect::all(px(1)),
                ..node
            }),
        };
        let tip = Tip(describe::contact(
            &knowledge,
            contact,
            controls.mode.attack(),
        ));
        entry.insert((tip, OnPress(Choice::Click(contact.cell))));
        entry.with_children(|entry| {
            describe_contact(entry, &knowledge, &kit, contact, bar, is_target)
        });
    };
    let note = |text: String, style| {
        (
            Node {
                padding: UiRect::axes(kit.gap(), px(3)),
                flex_shrink: 0.0,
                ..default()
            },
            children![kit.label(text, style, Tone::Faint)],
        )
    };
    refill(&mut commands, *panel, |panel| {
        if let Some(target) = target {
            list(panel, target, true);
        }
        if !nearby.is_empty() {
            let more = nearby.len().checked_sub(shown).filter(|&more| more > 0);
            panel.spawn(note(
                more.map_or("NEARBY".into(), |more| format!("NEARBY · {more} more")),
                Type::SmallBold,
            ));
        }
        nearby
            .iter()
            .take(shown)
            .for_each(|&contact| list(panel, contact, false));
    });
}

fn describe_contact(
    entry: &mut ChildSpawnerCommands,
    knowledge: &Knowledge,
    kit: &Kit,
    contact: Contact,
    bar: &HealthBar,
    is_target: bool,
) {
    let content = &*knowledge.content;
    let (name, state) = match contact.foe {
        Some(foe) => {
            entry.spawn(kit.icon(names::look_of(content, foe.kind, foe.ghost), 32));
            let state = match (knowledge.wake_chance(foe), foe.holding) {
                (Some(chance), _) => format!("asleep · wakes {chance}"),
                (None, Some(holder)) => {
                    format!("holding {}", content.half(holder.0).name)
                }
                (None, None) if is_target || bar.bracket != Bracket::Green => {
                    format!("{} · {}", names::state_of_mind(foe), bar.bracket.words())
                }
                (None, None) => names::state_of_mind(foe).into(),
            };
            (capitalised(&names::bare(foe.kind, foe.ghost)), state)
        }
        None => {
            let (look, tone) = mark_of(contact.sense);
            entry.spawn(kit.icon(look, 32)).insert(
                kit.atlas
                    .node(look)
                    .with_color(kit.tone(tone).with_alpha(0.6)),
            );
            (
                names::mark(contact.sense).into(),
                names::bearing(knowledge.here(), contact.cell),
            )
        }
    };
    let tone = if contact.foe.is_some() {
        Tone::Plain
    } else {
        Tone::Faint
    };
    let room = 31usize.saturating_sub(state.chars().count() * 4 / 5);
    entry.spawn((
        rest_of_row(column(px(3))),
        Pickable::IGNORE,
        children![
            (
                row(px(4)),
                Pickable::IGNORE,
                children![
                    (
                        rest_of_row(default()),
                        Pickable::IGNORE,
                        children![kit.label(shortened(&name, room), Type::Body, tone)]
                    ),
                    kit.label(state, Type::Small, Tone::Faint),
                ],
            ),
            bracketed(kit, bar),
        ],
    ));
}

/// The bar itself, between its brackets.
fn bracketed(kit: &Kit, bar: &HealthBar) -> impl Bundle {
    let colours = &kit.theme.bar;
    let tint = colour(match bar.bracket {
        Bracket::Green => colours.green_bracket,
        Bracket::White => colours.white_bracket,
        Bracket::Grey => colours.grey_bracket,
    });
    let bracket = |left, right| {
        let border = UiRect::new(px(left), px(right), px(2), px(2));
        (
            Node {
                width: px(5),
                height: px(15),
                border,
                ..default()
            },
            BorderColor::all(tint),
            Pickable::IGNORE,
        )
    };
    (
        row(px(0)),
        Pickable::IGNORE,
        children![
            bracket(2, 0),
            (
                Node {
                    flex_grow: 1.0,
                    height: px(9),
                    ..default()
                },
                BackgroundColor(colour(kit.theme.surface.hovered)),
                Pickable::IGNORE,
                children![(
                    Node {
                        width: percent(100.0 * bar.fill),
                        min_width: px(2),
                        ..default()
                    },
                    BackgroundColor(bar_colour(kit, bar)),
                    Pickable::IGNORE,
                )],
            ),
            bracket(0, 2),
        ],
    )
}

pub fn bar_colour(kit: &Kit, bar: &HealthBar) -> Color {
    let colours = &kit.theme.bar;
    colour(match bar.colour {
        None => return Color::NONE,
        Some(BarColour::DarkBlue) => colours.dark_blue,
        Some(BarColour::Brown) => colours.brown,
        Some(BarColour::LightBlue) => colours.light_blue,
        Some(BarColour::Violet) => colours.violet,
        Some(BarColour::DarkGreen) => colours.dark_green,
        Some(BarColour::LightGreen) => colours.light_green,
        Some(BarColour::Yellow) => colours.yellow,
        Some(BarColour::Orange) => colours.orange,
        Some(BarColour::Red) => colours.red,
    })
}
