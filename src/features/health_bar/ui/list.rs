//! The health bars of the target, directly under health and mana, and of the nearest monsters.

use bevy::{
    ecs::system::SystemParam,
    prelude::{default, *},
};

use super::line::{Line, ROW_HEIGHT, Row};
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
    widgets::{Choice, Kit, MainWindow, OnPress, Parts, Settings, SidebarList, Tip},
};

const HEADING_HEIGHT: f32 = 32.0;
/// What the rest of the sidebar takes.
const RESERVED_HEIGHT: f32 = 380.0;

/// What a row does under the pointer.
type Handles = (Tip, OnPress);

pub fn draw(
    mut parts: Parts<Line>,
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
    let lines = list.lines(window.height() / scale.0 - RESERVED_HEIGHT, most);
    parts.show(*panel, lines, Line::draw);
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
    pub fn lines(&self, height: f32, most: i32) -> Vec<(Line, Option<Handles>)> {
        let knowledge = &self.knowledge;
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
        let mut lines = Vec::from_iter(target.and_then(|it| self.row(it, true)));
        lines.extend(companions.into_iter().filter_map(|it| self.row(it, false)));
        if !nearby.is_empty() {
            let more = nearby.len().checked_sub(shown).filter(|&more| more > 0);
            let heading = more.map_or(text!(self.knowledge, "health_bar.nearby").into(), |more| {
                say!(self.knowledge, "health_bar.nearby_more", more)
            });
            lines.push((Line::Heading(heading), None));
        }
        lines.extend(
            nearby
                .iter()
                .take(shown)
                .filter_map(|&it| self.row(it, false)),
        );
        lines
    }

    fn row(&self, contact: Contact, is_target: bool) -> Option<(Line, Option<Handles>)> {
        let (knowledge, bar) = (&self.knowledge, *self.bars.get(contact.entity).ok()?);
        let tip = Tip(contact_card(
            knowledge,
            contact,
            self.controls.mode.attack(),
        ));
        let (name, tone, (look, tint)) = match contact.foe {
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
                (knowledge.look_of(foe), Color::WHITE),
            ),
            None => {
                let (look, tone) = mark_of(contact.sense);
                (
                    capitalised(name_of_mark(&self.knowledge.content, contact.sense)),
                    Tone::Faint,
                    (look, self.kit.tone(tone).with_alpha(0.6)),
                )
            }
        };
        let state = self.state(contact, &bar, is_target);
        let row = Row {
            name,
            tone,
            look,
            tint,
            state,
            bar,
            is_target,
        };
        Some((
            Line::Row(row),
            Some((tip, OnPress(Choice::of(ClickCell(contact.cell))))),
        ))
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
