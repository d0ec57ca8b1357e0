//! Phrases for the effects and modifiers that items, spells, talents and statuses are made of.

use super::applying;
use crate::{
    content::*,
    model::Potency,
    rules::{combat, wounds::healing},
    view::names,
};

/// "+2 armour".
pub fn modifiers(modifiers: &Modifiers) -> impl Iterator<Item = String> {
    modifiers
        .iter()
        .map(|(stat, amount)| modifier(stat, amount))
}

pub(super) fn modifier(stat: Stat, amount: i32) -> String {
    match stat {
        Stat::HealthPercent => format!("{amount:+}% health"),
        Stat::CapacityPercent => format!("{amount:+}% capacity"),
        Stat::OverdrawBuffer | Stat::Unweaving | Stat::SeeInvisible | Stat::Telepathy
            if amount < 0 =>
        {
            format!("takes away: {}", modifier(stat, -amount))
        }
        Stat::OverdrawBuffer => format!("{amount}% less risk in overdrawing"),
        Stat::Unweaving => format!("{amount}% of weaves come apart on you, healing too"),
        Stat::SeeInvisible => "shows the invisible".into(),
        Stat::Telepathy => format!("telepathy to {}", counted(amount, "cell")),
        _ if stat.is_resistance() || matches!(stat, Stat::Regeneration | Stat::Hearing) => {
            format!("{amount:+}% {}", stat.words())
        }
        _ => format!("{amount:+} {}", stat.words()),
    }
}

pub(super) fn detection(detection: Detection) -> String {
    let verb = if detection.partly { "places" } else { "shows" };
    let whom = detection
        .finds
        .map_or("every monster".into(), names::those_who_are);
    format!("{verb} {whom} within {}", counted(detection.range, "cell"))
}

pub(super) fn ability(content: &Content, ability: &Ability, potency: Potency) -> Vec<String> {
    let mut facts = Vec::new();
    for &it in &ability.effects {
        facts.push(effect(content, it, potency));
        match it {
            Effect::Inflict { status, .. } if content[status].helpful => {
                facts.extend(workings(content, &content[status]))
            }
            Effect::SetTrap(trap) => facts.extend(
                content[trap]
                    .effects
                    .iter()
                    .map(|&it| effect(content, it, potency)),
            ),
            _ => {}
        }
    }
    facts.extend(match ability.shape {
        Shape::Caster => None,
        Shape::Missile { range } => Some(format!("range {range}")),
        Shape::Gaze { range } => Some(format!("range {range}, past anyone between")),
        Shape::Bolt { range } => Some(format!("pierces, range {range}")),
        Shape::Cone { range } => Some(format!("a cone, range {range}")),
        Shape::Ball { range, radius } => Some(format!("range {range}, bursts {radius}")),
        Shape::Around { radius } => Some(format!("you and all within {radius}")),
        Shape::Burst { radius } => Some(format!("all within {radius}")),
    });
    facts.extend(applying([(ability.never_misses, "never misses")]));
    facts
}

pub fn effect(content: &Content, effect: Effect, potency: Potency) -> String {
    let source = &content.rules.source.name;
    match effect {
        Effect::Damage {
            dice,
            element,
            growth,
        } => {
            let dice = dice.grown(growth, potency.power).plus(potency.bonus);
            match element {
                Element::Physical => format!("{dice} damage"),
                _ if element.is_bane() => {
                    format!("{dice} damage to those hurt by {}", element.words())
                }
                _ => format!("{dice} {} damage", element.adjective()),
            }
        }
        Effect::Heal(dice) if potency.weaver.is_some() => {
            let rules = &content.rules.healing;
            format!(
                "heals {}, but one of your own sex only to {}%",
                healing(rules, dice, potency),
                rules.same_sex_limit
            )
        }
        Effect::Heal(dice) => format!("heals {dice}"),
        Effect::RestoreMana(dice) => format!("{dice} mana, while holding the {source}"),
        Effect::Fetch => "brings what lies there to you".into(),
        Effect::Shield { .. } => {
            format!("a point of shield, held while you keep the {source} and sight")
        }
        Effect::TieOff => format!(
            "ties off your point of shield for {}",
            counted(content.rules.shields.frays_after, "turn")
        ),
        Effect::Still => format!(
            "stills one whom you have held shielded for {}",
            counted(content.rules.shields.stilling_turns, "turn")
        ),
        Effect::BurnOut => "burns out".into(),
        Effect::Leash => format!(
            "leashes a channeler who is shielded or below {}% health",
            content.rules.relics.beaten_below
        ),
        Effect::Dream { turns } => format!("a dream of the floor for {}", counted(turns, "turn")),
        Effect::BreakShield => format!(
            "a turn and {} stamina, with no {source}",
            content.rules.shields.break_cost
        ),
        Effect::Travel => format!(
            "{} and {} stamina",
            counted(content.rules.travelling.turns, "turn"),
            content.rules.travelling.stamina
        ),
        Effect::Leech(dice) => format!("feeds for {dice} health"),
        Effect::Inflict { status, turns, .. } => {
            format!("{} for {}", content[status].name, counted(turns, "turn"))
        }
        Effect::Cure(status) => format!("no longer {}", content[status].name),
        Effect::Lull { .. } => "puts to sleep".into(),
        Effect::Refresh(dice) => {
            format!("{dice} stamina, up to {}%", content.rules.source.tea_limit)
        }
        Effect::Tire(dice) => format!("drains {dice} stamina"),
        Effect::Blink { range } => format!("a jump of up to {}", counted(range, "cell")),
        Effect::Teleport => "a jump to somewhere far off".into(),
        Effect::Beckon => "draws its target close".into(),
        Effect::Pounce => "leaps to its target".into(),
        Effect::Push { cells } => format!("throws back {cells}"),
        Effect::Illuminate(light) => format!("lights {}", counted(light.radius, "cell")),
        Effect::Summon { count, .. } => format!("calls {count}"),
        Effect::Cloud { kind, turns } => {
            format!("{} for {}", content[kind].name, counted(turns, "turn"))
        }
        Effect::Torment {
            percent,
            element: Element::Death,
        } => format!("takes {percent}% of the health of the living"),
        Effect::Torment { percent, .. } => format!("takes {percent}% of present health"),
        Effect::Call { kind, count, turns } => {
            format!(
                "calls {count} × {} for {}",
                content[kind].name,
                counted(turns, "turn")
            )
        }
        Effect::BreakIn { kind, count } => format!("lets in {count} × {}", content[kind].name),
        Effect::Abjure => "sends away summoned foes".into(),
        Effect::Tame { only, turns, .. } => {
            format!(
                "tames {} for {}",
                names::those_who_are(only),
                counted(turns, "turn")
            )
        }
        Effect::Polymorph {
            into: Some(kind), ..
        } => format!("turns the living into {}", content[kind].one()),
        Effect::Polymorph { .. } => "changes a monster into another of about its level".into(),
        Effect::Mutate { .. } => "a lasting mutation".into(),
        Effect::PassWall { depth } => {
            format!("a step through up to {} of rock", counted(depth, "cell"))
        }
        Effect::Store(spell) => format!(
            "keeps one {} ready, to loose for nothing in no time",
            content[spell].name
        ),
        Effect::Custom(effect) => content[effect].does.clone(),
        Effect::Amnesia => "lets you forget one spell".into(),
        Effect::Dig => "removes a wall".into(),
        Effect::Probe => "teaches all but blows and spells".into(),
        Effect::Alarm { radius } => format!("rouses all within {radius}"),
        Effect::Steal => "steals".into(),
        Effect::SetTrap(trap) => format!("sets {} underfoot", with_article(&content[trap].name)),
    }
}

/// What a status does while it lasts.
pub(super) fn workings(content: &Content, status: &StatusDef) -> Vec<String> {
    let each_turn = status
        .each_turn
        .iter()
        .map(|&it| format!("{} a turn", effect(content, it, Potency::PLAIN)));
    let unread = format!(
        "you cannot read a scroll or {}",
        content.messages.words(Line::TomeName)
    );
    let hindrance = status.hinders.and_then(|hindrance| match hindrance {
        Hindrance::Confused => Some("you stagger, and cannot cast or aim"),
        Hindrance::Paralysed => Some("whatever you try loses the turn"),
        Hindrance::Blind => Some("you see only what you can touch"),
        Hindrance::Snared => Some("you cannot take a step"),
        Hindrance::Silenced => Some(unread.as_str()),
        Hindrance::Berserk => Some("you cannot cast, read or memorise"),
        Hindrance::Deathless => Some("nothing can hurt you"),
        Hindrance::Stunned | Hindrance::Frightened => None,
    });
    let blow = status.form.as_ref().and_then(|form| form.blow.as_ref());
    modifiers(&status.modifiers)
        .chain(blow.map(|blow| {
            format!(
                "blows of {}",
                effect(content, combat::blow_damage(blow), Potency::PLAIN)
            )
        }))
        .chain(each_turn)
        .chain(status.detects.map(detection))
        .chain(hindrance.map(str::to_owned))
        .collect()
}
