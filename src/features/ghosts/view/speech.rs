//! What a ghost says of its life. Memory keeps what has been said, so that the next ghost says something else.

use bevy::prelude::*;
use itertools::Itertools;
use rand::seq::IndexedRandom;

use crate::{
    content::{Argument, Content, Line, digest},
    engine::{
        AddRule, Bones, EventKind, Fact, GameEvent, MonsterMemory, Stage, Stream, on_event,
        view::{Log, Witness},
    },
    features::ghosts::components::Ghost,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Log>()
        .add_rule(Stage::Report, on_event!(EventKind::Greeted), speak);
}

/// Each slot of a line, with what this life fills it with, if anything.
fn slots(content: &Content, bones: &Bones) -> [(&'static str, Option<String>); 8] {
    let life = &bones.life;
    [
        ("name", Some(life.name.clone())),
        (
            "killer",
            Some(life.killer_in_words(content.language()).into()),
        ),
        ("depth", Some(life.depth.to_string())),
        ("slayer", bones.slain_by.last().cloned()),
        ("faction", life.faction.map(|it| content[it].name.clone())),
        (
            "companion",
            life.companion.map(|it| content[it].name.clone()),
        ),
        ("weapon", life.weapon.map(|it| content[it].name.clone())),
        (
            "spell",
            life.favourites
                .first()
                .or(life.spells.first())
                .map(|&it| content[it].name.clone()),
        ),
    ]
}

fn speak(
    mut events: MessageReader<GameEvent>,
    witness: Witness,
    mut memory: ResMut<MonsterMemory>,
    mut log: ResMut<Log>,
) {
    let (content, lore) = (&*witness.content, &witness.content.ghosts);
    for event in events.read().filter(|it| it.kind == EventKind::Greeted) {
        let Some(ghost) = witness.get::<Ghost>(event.subject) else {
            continue;
        };
        let slots = slots(content, &ghost.bones);
        let has = |line: &str, slot: &str| line.to_lowercase().contains(&format!("{{{slot}"));
        let fact = |line: &str| Fact::Said(digest(line.bytes()) as u32);
        let all = lore
            .lines
            .iter()
            .chain(lore.speech.of(ghost.bones.life.sex))
            .chain([&lore.grudge]);
        let possible = all.filter(|line| {
            slots
                .iter()
                .all(|(slot, value)| value.is_some() || !has(line, slot))
        });
        // What is new comes first, and for one who has been slain, what speaks of that.
        let is_stale = |line: &str| {
            lore.forms
                .iter()
                .any(|it| memory.of(it.body).knows(&fact(line)))
        };
        let best = possible.min_set_by_key(|line| (is_stale(line), !has(line, "slayer")));
        let mut dice = Stream::Cosmetic.generator(witness.run.seed, &[witness.clock.turn]);
        let Some(&line) = best.choose(&mut dice) else {
            continue;
        };
        memory.entry(ghost.form(content).body).learn(fact(line));
        let values = slots.map(|(slot, value)| (slot, value.unwrap_or_default()));
        let said = content.language().fill(
            line,
            false,
            &values
                .each_ref()
                .map(|(slot, value)| (*slot, value as &dyn Argument)),
        );
        let (tone, template) = content.messages.get(Line("GhostSpeaks"));
        let text = content.language().fill(
            template,
            false,
            &[("actor", &witness.name(event.subject)), ("thing", &said)],
        );
        log.push(tone, text, witness.clock.turn);
    }
}
