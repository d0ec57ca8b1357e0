//! How blows, wounds and deaths are told.

use bevy::prelude::*;

use super::wounds::healing;
use crate::{
    content::{Content, Effect, Element, Line, Sound, Tone, say, text},
    engine::{
        Cause, EventKind, Potency, Wound,
        view::{
            AddReporter, AddView, Audience, Cue, EventNames, SoundAt, Telling, Witness,
            event_names, names,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_reporter(Audience::Watched, tell_of_anyone)
        .add_reporter(Audience::Player, tell_of_the_player)
        .add_reporter(Audience::Watched, pick_cue)
        .add_reporter(Audience::Watched, pick_sound)
        .add_reporter(Audience::Anyone, tell_of_fighting)
        .add_reporter(Audience::Anyone, cue_fighting)
        .add_reporter(Audience::Sensed, sound_wounds)
        .add_effect_wording(describe_effect);
}

fn tell_of_anyone(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    Some(match *kind {
        EventKind::Healed(0) => say(Line("NoChange")),
        EventKind::Healed(amount) => say(Line("Healed")).amount(amount),
        _ => return None,
    })
}

fn tell_of_the_player(_: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    matches!(kind, EventKind::Died).then(|| Telling::new(Line("YouDie"), subject))
}

fn pick_cue(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    Some(match *kind {
        EventKind::Healed(amount) => Cue::caption(cell, &format!("+{amount}"), Tone::Good),
        EventKind::Died => {
            let (kind, identity) = witness.recognises(subject)?;
            Cue::Fall {
                cell,
                look: names::look_of(kind, identity),
            }
        }
        _ => return None,
    })
}

fn pick_sound(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let sound = match *kind {
        EventKind::Missed(_) => Sound::Swing,
        EventKind::Healed(1..) => Sound::Heal,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

/// The party's own wounds are known even when whoever dealt them is not seen.
fn tell_of_fighting(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Telling> {
    let say = |line| Telling::new(line, subject);
    match *kind {
        EventKind::Hurt(it) => wound(witness, subject, it),
        EventKind::Missed(target) => Some(say(Line("Misses")).target(target)),
        EventKind::Died if witness.is_friend(subject) => Some(say(Line("FriendDies"))),
        EventKind::Died if subject != *witness.player && witness.senses(subject) => {
            Some(say(Line("Dies")))
        }
        _ => None,
    }
}

fn wound(witness: &Witness, victim: Entity, Wound { amount, cause }: Wound) -> Option<Telling> {
    let player = *witness.player;
    let blow = |line, attacker| {
        let verb = witness.stats(attacker)?.blow.as_ref()?.verb.as_str();
        Some(Telling::new(line, attacker).target(victim).verb(verb))
    };
    let say = |line| Some(Telling::new(line, victim));
    let of_the_party = |yours, friends| match victim == player {
        _ if amount == 0 => None,
        true => say(yours),
        false => say(friends).filter(|_| witness.is_friend(victim)),
    };
    let endures = || {
        let of_a_foe = || say(Line("FoeEndures")).filter(|_| amount > 0 && witness.watches(victim));
        of_the_party(Line("YouEndure"), Line("FriendEndures")).or_else(of_a_foe)
    };
    let telling = match cause {
        Cause::Blow(attacker) | Cause::Ambush(attacker) if amount == 0 => {
            blow(Line("Glances"), attacker)
        }
        Cause::Ambush(attacker) if attacker == player => blow(Line("YouAmbush"), attacker),
        Cause::Blow(attacker) if attacker == player => blow(Line("YouHit"), attacker),
        Cause::Blow(attacker) | Cause::Ambush(attacker) if witness.is_friend(attacker) => {
            blow(Line("FriendHits"), attacker)
        }
        Cause::Blow(attacker) | Cause::Ambush(attacker) => blow(Line("HitsYou"), attacker),
        Cause::Status(status) => Some(
            of_the_party(Line("YouSuffer"), Line("FriendSuffers"))?
                .thing(&witness.content[status].name),
        ),
        Cause::Cloud(cloud) => Some(endures()?.thing(&witness.content[cloud].name)),
        Cause::Terrain(tile) => {
            Some(endures()?.thing(witness.language().the(&witness.content[tile].name)))
        }
        Cause::Ability(_) | Cause::Trap(_) | Cause::Remains(_)
            if !witness.senses(victim) && !witness.watches(victim) =>
        {
            None
        }
        Cause::Ability(_) | Cause::Trap(_) | Cause::Remains(_) if amount == 0 => {
            say(Line("Unharmed"))
        }
        Cause::Ability(_) | Cause::Remains(_) if victim == player => say(Line("YouAreHurt")),
        Cause::Ability(_) | Cause::Trap(_) | Cause::Remains(_) => say(Line("IsHurt")),
    };
    telling.map(|telling| telling.amount(amount))
}

fn cue_fighting(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<Cue> {
    let cell = witness.cell(subject);
    Some(match *kind {
        EventKind::Missed(target) if witness.senses(target) => Cue::caption(
            witness.cell(target),
            text!(witness, "combat.miss"),
            Tone::Faint,
        ),
        _ if !witness.senses(subject) => return None,
        EventKind::Swung(at) => Cue::Swing { from: cell, at },
        EventKind::Hurt(wound) => Cue::Hurt {
            cell,
            amount: wound.amount,
            is_player: subject == *witness.player,
        },
        _ => return None,
    })
}

fn sound_wounds(witness: &Witness, subject: Entity, kind: &EventKind) -> Option<SoundAt> {
    let is_you = subject == *witness.player;
    let sound = match kind {
        EventKind::Hurt(Wound {
            cause: Cause::Status(_),
            ..
        }) => return None,
        EventKind::Hurt(_) if is_you => Sound::Hurt,
        EventKind::Hurt(_) => Sound::Hit,
        EventKind::Died if is_you => Sound::Death,
        EventKind::Died => Sound::Fall,
        _ => return None,
    };
    Some(SoundAt(sound, witness.cell(subject)))
}

fn describe_effect(content: &Content, effect: Effect, potency: Potency) -> Option<String> {
    Some(match effect {
        Effect::Damage {
            dice,
            element,
            growth,
        } => {
            let dice = dice.grown(growth, potency.power).plus(potency.bonus);
            let [least, most] =
                [dice.min(), dice.max()].map(|it| it.max(1) * potency.percent / 100);
            let dice = if least == most {
                least.to_string()
            } else {
                format!("{least}–{most}")
            };
            match element {
                Element::Physical => say!(content, "combat.damage", dice),
                _ if element.is_bane() => {
                    say!(
                        content,
                        "combat.damage_to_those",
                        dice,
                        element = element.words(content.language())
                    )
                }
                _ => say!(
                    content,
                    "combat.dice_element_damage",
                    dice,
                    element = element.adjective(content.language())
                ),
            }
        }
        Effect::Heal(dice) if potency.weaver.is_some() => {
            let rules = &content.rules.healing;
            say!(
                content,
                "combat.heals_but_one",
                healing = healing(rules, dice, potency),
                same_sex_limit = rules.same_sex_limit
            )
        }
        Effect::Heal(dice) => say!(content, "combat.heals_dice", dice),
        Effect::Leech(dice) => say!(content, "combat.feeds_for_health", dice),
        Effect::Torment {
            percent,
            element: Element::Death,
        } => say!(content, "combat.takes_of_health", percent),
        Effect::Torment { percent, .. } => say!(content, "combat.takes_of_present", percent),
        _ => return None,
    })
}

pub const EVENT_NAMES: EventNames = event_names! {
    player {
        EventKind::Missed(_) => "melee.missed",
        EventKind::Healed(1..) => "player.healed",
        EventKind::Died => "player.died",
    }
    monster {
        EventKind::Died => "monster.slain",
    }
};
