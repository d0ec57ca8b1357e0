//! Items, spells, talents and statuses.

use super::{
    Card, applying,
    effects::{ability, detection, effect, modifiers, workings},
    listed,
};
use crate::{
    content::*,
    model::{Action, Item, Potency, Refusal, Stamina, Unidentified},
    rules::{casting, combat, embrace::cast_fatigue, mundane_abilities},
    view::{Attack, Knowledge, names},
};

pub fn item(knowledge: &Knowledge, item: Item) -> Card {
    let (content, kind) = (&*knowledge.content, &knowledge.content[item.kind]);
    let title = capitalised(&names::item(content, &knowledge.guises, item));
    if kind.book.is_some() && knowledge.guises.hides(item.kind) {
        return Card::new(title).line(Tone::Faint, "Read it to learn what it is.");
    }
    if knowledge.guises.hides(item.kind) {
        let about = format!(
            "{}, made for one purpose. A few work for anyone who tries them. Channeling Spirit into it may show \
                     what it is for, or go very wrong, and a trainer in the town would know.",
            capitalised(&with_article(
                knowledge.content.messages.words(Line::RelicName)
            ))
        );
        return Card::new(title).line(Tone::Faint, about);
    }
    known_item(knowledge, item)
}

/// As it truly is, which a shopkeeper will tell.
pub(super) fn known_item(knowledge: &Knowledge, item: Item) -> Card {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let (kind, growth) = (&content[item.kind], &content.rules.growth);
    let title = capitalised(&names::item(content, &Unidentified::default(), item));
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
            .flat_map(|it| ability(content, it, mundane_abilities::potency(growth, stats))),
    );
    let recharge = kind
        .usable
        .as_ref()
        .map(|usable| usable.recharge)
        .filter(|&turns| turns > 1);
    facts.extend(recharge.map(|turns| {
        format!(
            "recharges in {}",
            counted(mundane_abilities::recharge(growth, turns, stats), "turn")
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
            .map(|light| format!("lights {}", counted(light.radius, "cell"))),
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
    (turns > 0).then(|| format!("ready in {}", counted(turns, "turn")))
}

/// The whole chance of a spell going off just now, or in a word or two why it would not.
fn spell_odds(knowledge: &Knowledge, id: Id<SpellDef>) -> String {
    let reason = match knowledge.chance_to_make(Attack::Cast(id)) {
        Ok(chance) => return chance.to_string(),
        Err(reason) => reason,
    };
    match reason {
        Refusal::NoMagic => "no magic",
        Refusal::BurntOut => "burnt out",
        Refusal::Shielded => "shielded",
        Refusal::Exhausted => "exhausted",
        Refusal::TooConfused => "confused",
        Refusal::Berserk => "berserk",
        Refusal::Oathbound => "sworn",
        _ => "0%",
    }
    .into()
}

/// "2 mana · 91%", or what stands in for those.
pub fn spell_cost(knowledge: &Knowledge, id: Id<SpellDef>) -> String {
    let (content, spell) = (&*knowledge.content, &knowledge.content[id]);
    match casting::own_action(spell) {
        None => format!("{} mana · {}", spell.level, spell_odds(knowledge, id)),
        Some(Action::BreakShield) => knowledge
            .chance_to_break()
            .map_or("–".into(), |chance| chance.to_string()),
        Some(_) => counted(content.rules.travelling.turns, "turn"),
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
    let (roll, whole) = (
        knowledge.chance_to_cast(id).to_string(),
        spell_odds(knowledge, id),
    );
    let costs = [
        format!("level {0} · {0} mana", spell.level),
        format!(
            "{:.1} stamina",
            f64::from(fatigue) / f64::from(Stamina::POINT)
        ),
        match knowledge.chance_to_make(Attack::Cast(id)) {
            Ok(_) if whole == roll => format!("casts {whole}"),
            Ok(_) => format!("casts {whole} in all, and {roll} with the mana in hand"),
            Err(_) => format!("cannot be cast now, and otherwise casts {roll}"),
        },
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
    let potency =
        mundane_abilities::talent_potency(&content.rules.growth, talent, knowledge.me.stats);
    Card::new(&talent.name)
        .facts(
            Tone::Source,
            [
                match talent.from {
                    Gift::God { cost, .. } => format!("{cost} piety"),
                    _ => format!("once in {}", counted(talent.cooldown, "turn")),
                },
                format!("needs no {}", content.rules.source.name),
            ],
        )
        .facts(Tone::Plain, ability(content, &talent.ability, potency))
        .facts(Tone::Warning, waiting(knowledge, Attack::Talent(id)))
        .line(Tone::Faint, &talent.description)
}

pub fn status(content: &Content, id: Id<StatusDef>, rounds: i32) -> Card {
    Card::new(capitalised(&content[id].name))
        .facts(Tone::Plain, workings(content, &content[id]))
        .line(Tone::Faint, counted(rounds, "more turn"))
}
