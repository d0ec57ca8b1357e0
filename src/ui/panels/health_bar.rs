//! The health bars of the target, directly under health and mana, and of the nearest monsters.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::refill;
use crate::{
    content::{Sense, Tone, capitalised},
    store::Settings,
    ui::{
        MainWindow,
        input::{Choice, Controls, target},
        kit::{Kit, OnPress, Tip, Type, colour, column, rest_of_row, row},
        map::mark_of,
    },
    view::{BarColour, Bracket, Contact, HealthBar, Knowledge, describe, names},
};

const ROW_HEIGHT: f32 = 42.0;
const HEADING_HEIGHT: f32 = 32.0;
/// What the rest of the sidebar takes.
const RESERVED_HEIGHT: f32 = 360.0;
/// The part of a row that its icon and margins take.
const ICON_WIDTH: i32 = 52;
/// Room for the words beside a bar, so that the bars line up.
const STATE_WIDTH: f32 = 118.0;

#[derive(Component)]
pub struct Panel;

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<Panel>>,
    list: BarList,
    window: MainWindow,
    scale: Res<UiScale>,
) {
    let most = if list.settings.bars_detached {
        0
    } else {
        list.settings.nearby_bars
    };
    refill(&mut commands, *panel, |panel| {
        list.spawn(panel, window.height() / scale.0 - RESERVED_HEIGHT, most)
    });
}

#[derive(SystemParam)]
pub struct BarList<'w, 's> {
    pub knowledge: Knowledge<'w, 's>,
    pub kit: Res<'w, Kit>,
    pub settings: Res<'w, Settings>,
    controls: Res<'w, Controls>,
    bars: Query<'w, 's, &'static HealthBar>,
}

impl BarList<'_, '_> {
    /// The target, and as many of the `most` nearest as fit in `height`.
    pub fn spawn(&self, panel: &mut ChildSpawnerCommands, height: f32, most: i32) {
        let (knowledge, kit) = (&self.knowledge, &self.kit);
        let target = target(knowledge, &self.controls);
        let mut nearby = knowledge.contacts();
        nearby.retain(|contact| target.is_none_or(|target| target.cell != contact.cell));
        nearby.sort_by_key(|contact| (contact.foe.is_none(), !knowledge.is_in_view(contact)));
        let fitting = ((height - HEADING_HEIGHT) / ROW_HEIGHT) as usize;
        let companions: Vec<_> = knowledge
            .companions()
            .iter()
            .filter_map(|it| knowledge.contact_at(it.cell))
            .collect();
        let shown = fitting
            .saturating_sub(target.iter().count() + companions.len())
            .min(most as usize);
        target
            .into_iter()
            .for_each(|target| self.spawn_row(panel, target, true));
        companions
            .into_iter()
            .for_each(|companion| self.spawn_row(panel, companion, false));
        if !nearby.is_empty() {
            let more = nearby.len().checked_sub(shown).filter(|&more| more > 0);
            let heading = more.map_or("NEARBY".into(), |more| format!("NEARBY · {more} more"));
            let node = Node {
                padding: UiRect::axes(kit.gap(), px(3)),
                flex_shrink: 0.0,
                ..default()
            };
            panel.spawn((
                node,
                children![kit.label(heading, Type::SmallBold, Tone::Faint)],
            ));
        }
        nearby
            .iter()
            .take(shown)
            .for_each(|&contact| self.spawn_row(panel, contact, false));
    }

    fn spawn_row(&self, panel: &mut ChildSpawnerCommands, contact: Contact, is_target: bool) {
        let (knowledge, kit) = (&self.knowledge, &*self.kit);
        let Ok(bar) = self.bars.get(contact.entity) else {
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
            knowledge,
            contact,
            self.controls.mode.attack(),
        ));
        let (name, tone, icon) = match contact.foe {
            Some(foe) => (
                capitalised(&names::bare(foe.known.kind, foe.ghost)),
                Tone::Plain,
                kit.atlas.node(knowledge.look_of(foe)),
            ),
            None => {
                let (look, tone) = mark_of(contact.sense);
                (
                    names::mark(contact.sense).into(),
                    Tone::Faint,
                    kit.atlas
                        .node(look)
                        .with_color(kit.tone(tone).with_alpha(0.6)),
                )
            }
        };
        let state = self.state(contact, bar, is_target);
        let name = kit.fitted(
            &name,
            Type::Body,
            tone,
            (kit.theme.size.sidebar - 2 * kit.theme.size.gap - ICON_WIDTH) as f32,
        );
        let state = (
            Node {
                min_width: px(STATE_WIDTH),
                justify_content: JustifyContent::End,
                ..row(px(0))
            },
            Pickable::IGNORE,
            children![kit.label(state, Type::Small, Tone::Faint)],
        );
        let bar = (
            rest_of_row(column(px(0))),
            Pickable::IGNORE,
            children![bracketed(kit, bar)],
        );
        let below = (row(px(4)), Pickable::IGNORE, children![bar, state]);
        entry.insert((
            tip,
            OnPress(Choice::Click(contact.cell)),
            children![
                (
                    Node {
                        width: px(32),
                        height: px(32),
                        flex_shrink: 0.0,
                        ..default()
                    },
                    icon,
                    Pickable::IGNORE
                ),
                (
                    rest_of_row(column(px(3))),
                    Pickable::IGNORE,
                    children![name, below]
                ),
            ],
        ));
    }

    fn state(&self, contact: Contact, bar: &HealthBar, is_target: bool) -> String {
        let knowledge = &self.knowledge;
        let Some(foe) = contact.foe else {
            return names::bearing(knowledge.here(), contact.cell);
        };
        let mind = names::state_of_mind(foe);
        match (knowledge.wake_chance(foe), foe.holding) {
            _ if foe.shielded.is_some() => format!("{mind} · shielded"),
            (_, None) if foe.ally.is_some() => mind.into(),
            _ if contact.sense != Sense::Light && foe.ally.is_none() => {
                format!("{mind} · {}", names::sense(contact.sense))
            }
            (Some(chance), _) => format!("asleep · wakes {chance}"),
            (None, Some(holder)) => format!("holding {}", knowledge.content.half(holder.0).name),
            (None, None) if is_target || bar.bracket != Bracket::Green => {
                format!("{mind} · {}", bar.bracket.words())
            }
            (None, None) => mind.into(),
        }
    }
}

/// The bar itself, between its brackets.
pub fn bracketed(kit: &Kit, bar: &HealthBar) -> impl Bundle + use<> {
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
