//! Items, spells, talents and statuses, and the effects that they are made of.

use super::{Card, applying, listed};
use crate::{
    content::*,
    model::{Action, Guises, Item, Potency, Stamina},
    rules::{casting, combat, embrace::cast_fatigue, means, wounds::healing},
    view::{Attack, Knowledge, names},
};

pub fn item(knowledge: &Knowledge, item: Item) -> Card {
    let (content, kind) = (&*knowledge.content, &knowledge.content[item.kind]);
    let title = capitalised(&names::item(content, &knowledge.guises, item));
    if kind.book.is_some() && knowledge.guises.hides(item.kind) {
        return Card::new(title).line(Tone::Faint, "Read it to learn what it is.");
    }
    if knowledge.guises.hides(item.kind) {
        let about = "A ter'angreal, made for one purpose. A few work for anyone who tries them. Channeling Spirit into it may show \
                     what it is for, or go very wrong, and a trainer in the town would know.";
        return Card::new(title).line(Tone::Faint, about);
    }
    known_item(knowledge, item)
}

/// As it truly is, which a shopkeeper will tell.
pub(super) fn known_item(knowledge: &Knowledge, item: Item) -> Card {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let (kind, growth) = (&content[item.kind], &content.rules.growth);
    let title = capitalised(&names::item(content, &Guises::default(), item));
    let mut facts = kind.book.as_ref().map_or_else(Vec::new, |book| {
        super::lore::book(knowledge, item.kind, book)
    });
    facts.extend(applying([
        (kind.scroll, "read aloud, and lost to fire"),
        (kind.token, "someone wants this, and it takes no room"),
    ]));
    if let Some(relic) = kind.relic {
        facts.push(relic.needs.map_or("works for anyone".into(), |school| {
            format!("needs {} mana of {}", relic.mana, school.title())
        }));
        facts.extend(
            (relic.well > 0)
                .then(|| format!("holds {} mana, for where there is no magic", relic.well)),
        );
    }
    if let Some(weapon) = &kind.weapon {
        let effects = std::iter::once(combat::blow_damage(&weapon.blow))
            .chain(weapon.blow.effects.iter().copied());
        facts.extend(
            effects.map(|it| effect(content, it, combat::side_potency(&content.rules, stats))),
        );
        facts.extend(applying([(weapon.blow.never_misses, "never misses")]));
        facts.push(format!(
            "{}.{} turns a blow",
            weapon.delay / 10,
            weapon.delay % 10
        ));
        facts.push(weapon.skill.title());
    }
    facts.extend(
        kind.abilities()
            .flat_map(|it| ability(content, it, means::potency(growth, stats))),
    );
    let recharge = kind
        .usable
        .as_ref()
        .map(|usable| usable.recharge)
        .filter(|&turns| turns > 1);
    facts.extend(recharge.map(|turns| {
        format!(
            "recharges in {} turns",
            means::recharge(growth, turns, stats)
        )
    }));
    facts.extend(modifiers(&kind.modifiers));
    facts.extend(kind.detects.map(detection));
    facts.extend(listed(
        "you cannot be",
        kind.immune
            .iter()
            .map(|&status| content[status].name.clone()),
    ));
    facts.extend(
        kind.light
            .map(|light| format!("lights {} cells", light.radius)),
    );
    facts.extend(
        (kind.bulk > 0)
            .then(|| format!("bulk {}: hinders dodging, sneaking and casting", kind.bulk)),
    );
    let attack = knowledge.me.pack.find(item.kind).map(Attack::Use);
    super::comparison::compared(
        knowledge,
        Card::new(title).facts(Tone::Plain, facts),
        item.kind,
    )
    .facts(
        Tone::Warning,
        attack.and_then(|attack| waiting(knowledge, attack)),
    )
    .line(Tone::Faint, &kind.description)
}

fn waiting(knowledge: &Knowledge, attack: Attack) -> Option<String> {
    let turns = knowledge.turns_until_ready(attack);
    (turns > 0).then(|| format!("ready in {turns} turns"))
}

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
        Stat::OverdrawBuffer => format!("{amount}% less risk in overdrawing"),
        Stat::Unweaving => format!("{amount}% of weaves come apart on you, healing too"),
        Stat::SeeInvisible => "shows the invisible".into(),
        Stat::Telepathy => format!("telepathy to {amount} cells"),
        _ if stat.is_resistance() || matches!(stat, Stat::Regeneration | Stat::Hearing) => {
            format!("{amount:+}% {}", stat.words())
        }
        _ => format!("{amount:+} {}", stat.words()),
    }
}

fn detection(detection: Detection) -> String {
    let verb = if detection.partly { "places" } else { "shows" };
    let whom = detection
        .finds
        .map_or("every monster".into(), names::those_who_are);
    format!("{verb} {whom} within {} cells", detection.range)
}

/// "2 mana · 91%", or what stands in for those.
pub fn spell_cost(knowledge: &Knowledge, id: Id<SpellDef>) -> String {
    let (content, spell) = (&*knowledge.content, &knowledge.content[id]);
    match casting::own_action(spell) {
        None => format!("{} mana · {}", spell.level, knowledge.chance_to_cast(id)),
        Some(Action::BreakShield) => knowledge
            .chance_to_break()
            .map_or("–".into(), |chance| chance.to_string()),
        Some(_) => format!("{} turns", content.rules.travelling.turns),
    }
}

pub fn spell(knowledge: &Knowledge, id: Id<SpellDef>) -> Card {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let spell = &content[id];
    if casting::own_action(spell).is_some() {
        return Card::new(&spell.name)
            .facts(
                Tone::Source,
                ability(content, &spell.ability, Potency::PLAIN),
            )
            .line(Tone::Faint, &spell.description);
    }
    let fatigue = cast_fatigue(&content.rules.source, spell.level, stats[Stat::Capacity]);
    let costs = [
        format!("level {0} · {0} mana", spell.level),
        format!(
            "{:.1} stamina",
            f64::from(fatigue) / f64::from(Stamina::POINT)
        ),
        format!("casts {}", knowledge.chance_to_cast(id)),
        knowledge
            .worst_miscast(id)
            .map_or("never miscasts".into(), |tier| {
                format!("worst miscast {tier}")
            }),
    ];
    let potency = casting::potency(&content.rules.casting, spell, stats);
    let schools = spell.schools.iter().map(|school| school.title());
    Card::new(&spell.name)
        .facts(Tone::Source, costs)
        .facts(Tone::Plain, ability(content, &spell.ability, potency))
        .facts(
            Tone::Faint,
            schools.chain([format!("power {}", potency.power)]),
        )
        .line(Tone::Faint, &spell.description)
}

pub fn oath(content: &Content, id: Id<OathDef>) -> Card {
    let oath = &content[id];
    Card::new(&oath.name)
        .line(Tone::Plain, format!("“{}”", oath.words))
        .facts(Tone::Good, modifiers(&oath.modifiers))
}

pub fn talent(knowledge: &Knowledge, id: Id<TalentDef>) -> Card {
    let (content, talent) = (&*knowledge.content, &knowledge.content[id]);
    let potency = means::talent_potency(&content.rules.growth, talent, knowledge.me.stats);
    Card::new(&talent.name)
        .facts(
            Tone::Source,
            [
                match talent.from {
                    Gift::God { cost, .. } => format!("{cost} piety"),
                    _ => format!("once in {} turns", talent.cooldown),
                },
                "needs no Source".into(),
            ],
        )
        .facts(Tone::Plain, ability(content, &talent.ability, potency))
        .facts(Tone::Warning, waiting(knowledge, Attack::Talent(id)))
        .line(Tone::Faint, &talent.description)
}

fn ability(content: &Content, ability: &Ability, potency: Potency) -> Vec<String> {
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
        Effect::RestoreMana(dice) => format!("{dice} mana, while holding the Source"),
        Effect::Fetch => "brings what lies there to you".into(),
        Effect::Shield { .. } => {
            "a point of shield, held while you keep the Source and sight".into()
        }
        Effect::TieOff => format!(
            "ties off your point of shield for {} turns",
            content.rules.shields.frays_after
        ),
        Effect::Still => format!(
            "stills one whom you have held shielded for {} turns",
            content.rules.shields.stilling_turns
        ),
        Effect::BurnOut => "burns out".into(),
        Effect::Leash => format!(
            "leashes a channeler who is shielded or below {}% health",
            content.rules.relics.beaten_below
        ),
        Effect::Dream { turns } => format!("a dream of the floor for {turns} turns"),
        Effect::BreakShield => format!(
            "a turn and {} stamina, with no Source",
            content.rules.shields.break_cost
        ),
        Effect::Travel => format!(
            "{} turns and {} stamina",
            content.rules.travelling.turns, content.rules.travelling.stamina
        ),
        Effect::Leech(dice) => format!("feeds for {dice} health"),
        Effect::Inflict { status, turns, .. } => {
            format!("{} for {turns} turns", content[status].name)
        }
        Effect::Cure(status) => format!("no longer {}", content[status].name),
        Effect::Lull { .. } => "puts to sleep".into(),
        Effect::Refresh(dice) => {
            format!("{dice} stamina, up to {}%", content.rules.source.tea_limit)
        }
        Effect::Tire(dice) => format!("drains {dice} stamina"),
        Effect::Blink { range } => format!("a jump of up to {range} cells"),
        Effect::Teleport => "a jump to somewhere far off".into(),
        Effect::Beckon => "draws its target close".into(),
        Effect::Pounce => "leaps to its target".into(),
        Effect::Push { cells } => format!("throws back {cells}"),
        Effect::Illuminate(light) => format!("lights {} cells", light.radius),
        Effect::Summon { count, .. } => format!("calls {count}"),
        Effect::Cloud { kind, turns } => format!("{} for {turns} turns", content[kind].name),
        Effect::Torment {
            percent,
            element: Element::Death,
        } => format!("takes {percent}% of the health of the living"),
        Effect::Torment { percent, .. } => format!("takes {percent}% of present health"),
        Effect::Call { kind, count, turns } => {
            format!("calls {count} × {} for {turns} turns", content[kind].name)
        }
        Effect::BreakIn { kind, count } => format!("lets in {count} × {}", content[kind].name),
        Effect::Abjure => "sends away summoned foes".into(),
        Effect::Tame { only, turns, .. } => {
            format!("tames {} for {turns} turns", names::those_who_are(only))
        }
        Effect::Polymorph {
            into: Some(kind), ..
        } => format!("turns the living into {}", content[kind].one()),
        Effect::Polymorph { .. } => "changes a monster into another of about its level".into(),
        Effect::Mutate { .. } => "a lasting mutation".into(),
        Effect::PassWall { depth } => format!("a step through up to {depth} cells of rock"),
        Effect::Store(spell) => format!(
            "keeps one {} ready, to loose for nothing in no time",
            content[spell].name
        ),
        Effect::Amnesia => "lets you forget one spell".into(),
        Effect::Dig => "removes a wall".into(),
        Effect::Probe => "teaches all but blows and spells".into(),
        Effect::Alarm { radius } => format!("rouses all within {radius}"),
        Effect::Steal => "steals".into(),
        Effect::SetTrap(trap) => format!("sets {} underfoot", with_article(&content[trap].name)),
    }
}

/// What a status does while it lasts.
fn workings(content: &Content, status: &StatusDef) -> Vec<String> {
    let each_turn = status
        .each_turn
        .iter()
        .map(|&it| format!("{} a turn", effect(content, it, Potency::PLAIN)));
    let hindrance = status.hinders.and_then(|hindrance| match hindrance {
        Hindrance::Confused => Some("you stagger, and cannot cast or aim"),
        Hindrance::Paralysed => Some("whatever you try loses the turn"),
        Hindrance::Blind => Some("you see only what you can touch"),
        Hindrance::Snared => Some("you cannot take a step"),
        Hindrance::Silenced => Some("you cannot read a scroll or the Tome"),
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

pub fn status(content: &Content, id: Id<StatusDef>, rounds: i32) -> Card {
    Card::new(capitalised(&content[id].name))
        .facts(Tone::Plain, workings(content, &content[id]))
        .line(Tone::Faint, format!("{rounds} more turns"))
}
