//! Spells, shots and devices, aimed by name.

use bevy::prelude::*;
use itertools::Itertools;

use super::{naming, reply::Reply};
use crate::{
    content::{CastStyle, Order, say, text},
    engine::view::{Attack, Knowledge, consult, names},
    features::{
        abilities::view::{attack_name, talents_and_devices},
        controls::ui::{
            modes::{Controls, Mode},
            requests::{Attempt, ClickCell, TakeAim},
        },
        embrace::view::strain_odds,
    },
    grid::Cell,
    play::narration::{creature, odds, sentence},
    widgets::{Choice, GiveOrder},
    window::input::carry_out_at_once,
};

const STYLES: [(&str, CastStyle); 3] = [
    ("deep", CastStyle::Deep),
    ("limit", CastStyle::ToTheLimit),
    ("ward", CastStyle::Ward),
];

/// What is being aimed, and where its cursor is.
pub fn aimed(world: &World) -> Option<(Attack, Cell)> {
    match world.resource::<Controls>().mode {
        Mode::Aiming { attack, cursor } => Some((attack, cursor)),
        _ => None,
    }
}

/// The window asks for a second key even for a spell that takes no aim.
pub fn confirm_if_aimless(world: &mut World) {
    if let Some((attack, _)) = aimed(world)
        && consult(world, |it| {
            it.ability(attack)
                .is_some_and(|it| it.shape.range().is_none())
        }) == Some(true)
    {
        carry_out_at_once(world, &Choice::of(GiveOrder(Order::Confirm)));
    }
}

/// The question that the game is waiting on, if it is waiting for a target or a door.
pub fn prompt(world: &mut World) -> Vec<String> {
    let mode = world.resource::<Controls>().mode;
    let lines = consult(world, |knowledge| match mode {
        Mode::ChoosingDoor => vec![text!(knowledge, "prompt.which_door").into()],
        Mode::Aiming { attack, .. } => {
            let strain = match attack {
                Attack::Cast(_, style) if style.is_deep() => {
                    Some(sentence(&strain_odds(knowledge, style)))
                }
                _ => None,
            };
            let contacts = naming::creatures(knowledge)
                .into_iter()
                .filter_map(|it| knowledge.creatures.contact_at(it.1));
            let targets = contacts.zip(1..).map(|(it, number)| {
                let yours = odds(knowledge, &it, &[attack]).into_iter().next();
                format!(
                    "{number}. {} {}",
                    creature(knowledge, &it),
                    yours.unwrap_or_default()
                )
            });
            let question = say!(
                knowledge,
                "terminal.aim_at_what",
                name = attack_name(knowledge, attack)
            );
            [question]
                .into_iter()
                .chain(strain)
                .chain(targets)
                .collect()
        }
        _ => Vec::new(),
    });
    lines.unwrap_or_default()
}

/// Takes aim, and fires at the named target. With none named, it fires if the window would have offered one.
pub fn attack(knowledge: &Knowledge, attack: Attack, target: &str) -> Result<Reply, String> {
    let cell = (!target.is_empty())
        .then(|| naming::target(knowledge, target))
        .transpose()?;
    let fire = Choice::new(move |world| {
        let Some((_, offered)) = aimed(world) else {
            return;
        };
        let has_target = consult(world, |it| {
            it.creatures.contact_at(offered).is_some() && it.reaches(attack, offered)
        });
        if let Some(cell) = cell.or((has_target == Some(true)).then_some(offered)) {
            Choice::of(ClickCell(cell)).carry_out(world);
        }
    });
    let lower = Choice::new(|world| world.resource_mut::<Controls>().mode = Mode::Moving);
    Ok(Reply::Do(vec![lower, Choice::of(TakeAim(attack)), fire]))
}

/// The thing and the target in "fireball at wolf". A name may have "at" in it too, so the longest that fits is taken.
fn pick_with_target(
    knowledge: &Knowledge,
    typed: &str,
    things: &[(String, Attack)],
) -> Result<(Attack, String), String> {
    let words = typed.split(' ').collect_vec();
    let breaks = words.iter().positions(|it| matches!(*it, "at" | "on"));
    let picked = |end: usize| {
        let chosen = naming::pick(knowledge.language(), &words[..end].join(" "), things)?;
        Ok((chosen, words.iter().skip(end + 1).join(" ")))
    };
    breaks
        .rev()
        .fold(picked(words.len()), |longer: Result<_, String>, end| {
            longer.or_else(|_| picked(end))
        })
}

pub fn spells(knowledge: &Knowledge) -> Vec<(String, Attack)> {
    let known = knowledge.me.stats.spells.iter();
    known
        .map(|&it| (knowledge.content[it].name.clone(), Attack::plain(it)))
        .collect()
}

/// "fireball at wolf deep".
pub fn cast(knowledge: &Knowledge, words: &str) -> Result<Reply, String> {
    let (before, last) = words.rsplit_once(' ').unwrap_or((words, ""));
    let (words, style) = STYLES
        .into_iter()
        .find(|it| it.0 == last)
        .map_or((words, CastStyle::Plain), |it| (before, it.1));
    let (chosen, target) = pick_with_target(knowledge, words, &spells(knowledge))?;
    attack(
        knowledge,
        chosen
            .spell()
            .map_or(Attack::Melee, |it| Attack::Cast(it, style)),
        &target,
    )
}

/// A talent or something in the pack: "salve", "firepot at wolf".
pub fn use_thing(knowledge: &Knowledge, words: &str) -> Result<Reply, String> {
    let content = &*knowledge.content;
    let talents = talents_and_devices(knowledge)
        .into_iter()
        .map(|it| (attack_name(knowledge, it), it));
    let carried = knowledge.me.pack.iter().map(|(index, item)| {
        (
            names::item(content, &knowledge.unidentified, item).into(),
            Attack::Use(index),
        )
    });
    let (chosen, target) =
        pick_with_target(knowledge, words, &talents.chain(carried).collect_vec())?;
    use_attack(knowledge, chosen, &target)
}

/// Aims it, if it takes an aim.
pub fn use_attack(knowledge: &Knowledge, chosen: Attack, target: &str) -> Result<Reply, String> {
    match knowledge.ability(chosen).and_then(|it| it.shape.range()) {
        Some(_) => attack(knowledge, chosen, target),
        None => Ok(Reply::choose(Attempt(
            chosen.at(knowledge.here(), knowledge.here()),
        ))),
    }
}
