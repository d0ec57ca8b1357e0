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

/// `None` if the character knows of no ability behind it.
fn takes_aim(knowledge: &Knowledge, attack: Attack) -> Option<bool> {
    Some(knowledge.ability(attack)?.shape.range().is_some())
}

/// The window asks for a second key even for a spell that takes no aim.
pub fn confirm_if_aimless(world: &mut World) {
    if let Some((attack, _)) = aimed(world)
        && consult(world, |it| takes_aim(it, attack)).flatten() == Some(false)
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

/// The cell that is named, if any is. What takes no aim can be meant for nobody but its user.
fn aim_of(knowledge: &Knowledge, attack: Attack, target: &str) -> Result<Option<Cell>, String> {
    let is_aimless = takes_aim(knowledge, attack) == Some(false);
    match naming::any_target(knowledge, target)? {
        Some(cell) if is_aimless && cell != knowledge.here() => Err(sentence(&say!(
            knowledge,
            "terminal.takes_no_target",
            name = attack_name(knowledge, attack)
        ))),
        cell => Ok(cell.filter(|_| !is_aimless)),
    }
}

/// Takes aim, and fires at the named target. With none named, it fires if the window would have offered one.
pub fn attack(knowledge: &Knowledge, attack: Attack, target: &str) -> Result<Reply, String> {
    let cell = aim_of(knowledge, attack, target)?;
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
    Ok(Reply::Do(vec![lower(), Choice::of(TakeAim(attack)), fire]))
}

/// The thing and the target in "fireball at wolf". A name may have "at" in it too, so the longest that fits is taken.
pub fn pick_with_target<T: Clone>(
    knowledge: &Knowledge,
    typed: &str,
    things: &[(String, T)],
) -> Result<(T, String), String> {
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

fn style_named(word: &str) -> Option<CastStyle> {
    STYLES.into_iter().find(|it| it.0 == word).map(|it| it.1)
}

/// Aims the spell that is being aimed afresh, in the style of this name.
pub fn restyle(world: &World, word: &str) -> Option<Reply> {
    let attack = Attack::Cast(aimed(world)?.0.spell()?, style_named(word)?);
    Some(Reply::Do(vec![lower(), Choice::of(TakeAim(attack))]))
}

/// Puts the window's cursor away.
pub fn lower() -> Choice {
    Choice::new(|world| world.resource_mut::<Controls>().mode = Mode::Moving)
}

/// "fireball at wolf deep", or "deep fireball at wolf".
pub fn cast(knowledge: &Knowledge, words: &str) -> Result<Reply, String> {
    let pick = |words| pick_with_target(knowledge, words, &spells(knowledge));
    let (before, last) = words.rsplit_once(' ').unwrap_or((words, ""));
    let (first, after) = words.split_once(' ').unwrap_or(("", words));
    // A spell's own name may begin with the word of a style.
    let (picked, style) = match (style_named(last), pick(words), style_named(first)) {
        (Some(style), ..) => (pick(before), style),
        (_, Err(_), Some(style)) => (pick(after), style),
        (_, picked, _) => (picked, CastStyle::Plain),
    };
    let (chosen, target) = picked?;
    attack(
        knowledge,
        chosen
            .spell()
            .map_or(Attack::Melee, |it| Attack::Cast(it, style)),
        &target,
    )
}

/// A talent or something in the pack: "salve", "firepot at wolf".
pub fn use_thing(knowledge: &Knowledge, verb: &str, words: &str) -> Result<Reply, String> {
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
    match (verb, takes_aim(knowledge, chosen)) {
        ("drink", Some(true)) | ("throw", Some(false)) => {
            Err(say!(knowledge, "terminal.not_for_that", verb))
        }
        _ => use_attack(knowledge, chosen, &target),
    }
}

/// Aims it, if it takes an aim.
pub fn use_attack(knowledge: &Knowledge, chosen: Attack, target: &str) -> Result<Reply, String> {
    if takes_aim(knowledge, chosen) == Some(true) {
        return attack(knowledge, chosen, target);
    }
    aim_of(knowledge, chosen, target)?;
    let here = knowledge.here();
    Ok(Reply::choose(Attempt(chosen.at(here, here))))
}
