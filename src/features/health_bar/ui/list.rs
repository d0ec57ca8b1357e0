//! The health bars of the target, directly under health and mana, and of the nearest monsters.

use bevy::{
    ecs::system::SystemParam,
    prelude::{default, *},
};

use super::bar::bracketed;
use crate::{
    content::{Phrase, Sense, Tone, capitalised, say, text},
    engine::{
        Elite, Gathering, Linked,
        view::{Contact, Knowledge, names},
    },
    features::{
        awareness::view::{hearing::chance_to_wake, state_of_mind},
        controls::ui::{
            modes::{Controls, current_target},
            requests::ClickCell,
        },
        detection::{
            ui::mark_of,
            view::{name_of_mark, name_of_sense},
        },
        embrace::components::Shielded,
        examine::view::contact_card,
        health_bar::{
            components::{Bracket, HealthBar},
            view::by_urgency,
        },
        packs::view::elite_property,
    },
    widgets::{
        Choice, Kit, MainWindow, OnPress, Settings, SidebarList, Tip, Type, column, refill,
        rest_of_row, row,
    },
};

const ROW_HEIGHT: f32 = 42.0;
const HEADING_HEIGHT: f32 = 32.0;
/// What the rest of the sidebar takes.
const RESERVED_HEIGHT: f32 = 380.0;
/// Room for the words beside a bar, so that the bars line up.
const STATE_WIDTH: f32 = 118.0;

pub fn draw(
    mut commands: Commands,
    panel: Single<Entity, With<SidebarList>>,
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
        let target = current_target(knowledge, &self.controls);
        let mut nearby = by_urgency(knowledge);
        nearby.retain(|contact| target.is_none_or(|target| target.cell != contact.cell));

        let fitting = ((height - HEADING_HEIGHT) / ROW_HEIGHT) as usize;
        let companions: Vec<_> = knowledge
            .creatures
            .companions()
            .iter()
            .filter_map(|it| knowledge.creatures.contact_at(it.cell))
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
            let heading = more.map_or(text!(self.knowledge, "health_bar.nearby").into(), |more| {
                say!(self.knowledge, "health_bar.nearby_more", more)
            });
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
        let tip = Tip(contact_card(
            knowledge,
            contact,
            self.controls.mode.attack(),
        ));
        let (name, tone, icon) = match contact.foe {
            Some(foe) => (
                capitalised(&knowledge.language().name(Phrase {
                    adjectives: Vec::from_iter(
                        elite_property(&knowledge.content, foe).map(|it| it.name.clone()),
                    ),
                    noun: names::bare(foe.known.kind, foe.identity),
                    ..default()
                })),
                if foe.get::<Elite>().is_some() {
                    Tone::Warning
                } else {
                    Tone::Plain
                },
                kit.atlas.node(knowledge.look_of(foe)),
            ),
            None => {
                let (look, tone) = mark_of(contact.sense);
                (
                    capitalised(name_of_mark(&self.knowledge.content, contact.sense)),
                    Tone::Faint,
                    kit.atlas
                        .node(look)
                        .with_color(kit.tone(tone).with_alpha(0.6)),
                )
            }
        };
        let state = self.state(contact, bar, is_target);
        let name = kit.paragraph(name, Type::Body, tone);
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
            OnPress(Choice::of(ClickCell(contact.cell))),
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
            return names::bearing(&self.knowledge.content, knowledge.here(), contact.cell);
        };
        let mind = state_of_mind(foe);
        match (chance_to_wake(knowledge, foe), foe.holding) {
            _ if let Some(gathering) = foe.get::<Gathering>() => format!(
                "{mind} · {}",
                if gathering.action.is_cast() {
                    text!(self.knowledge, "health_bar.gathering")
                } else {
                    text!(self.knowledge, "health_bar.winding_up")
                }
            ),
            _ if foe.get::<Linked>().is_some() => say!(self.knowledge, "health_bar.linked", mind),
            _ if foe.get::<Shielded>().is_some() => {
                say!(self.knowledge, "health_bar.shielded", mind)
            }
            (_, None) if foe.ally.is_some() => mind.into(),
            _ if contact.sense != Sense::Light && foe.ally.is_none() => {
                format!(
                    "{mind} · {}",
                    name_of_sense(&self.knowledge.content, contact.sense)
                )
            }
            (Some(chance), _) => say!(self.knowledge, "health_bar.asleep_wakes", chance),
            (None, Some(holder)) => say!(
                self.knowledge,
                "health_bar.holding",
                half = knowledge.content.half(holder.0).name
            ),
            (None, None) if is_target || bar.bracket != Bracket::Green => {
                format!("{mind} · {}", bar.bracket.words(self.knowledge.language()))
            }
            (None, None) => mind.into(),
        }
    }
}
