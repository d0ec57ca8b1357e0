//! What the player is told of a spell: its cost, its odds and the worst that it can do.

pub mod wording;

use bevy::prelude::*;

use super::{failure::FailureNumber, miscasts, spells};
use crate::{
    content::{Id, MISCAST_TIERS, SpellDef, Stat, Tone, say, text},
    engine::{
        Action, Chance, Potency, Refusal, Stage, Stamina, cast_fatigue,
        view::{AddView, Attack, Card, Describer, Knowledge, StatusLine, chance_past_hurdles},
    },
    features::abilities::view::chance_to_make,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_hurdle(Stage::Check, casting_hurdle)
        .add_status_lines(stored_line);
}

fn tiers(knowledge: &Knowledge) -> [&'static str; MISCAST_TIERS] {
    [
        text!(knowledge, "casting.harmless"),
        text!(knowledge, "casting.mild"),
        text!(knowledge, "casting.nasty"),
        text!(knowledge, "casting.severe"),
    ]
}

fn failure_of(knowledge: &Knowledge, spell: Id<SpellDef>) -> FailureNumber {
    FailureNumber::of(
        &knowledge.content.rules.casting,
        &knowledge.content[spell],
        knowledge.me.stats,
    )
}

/// Of the casting roll alone.
pub fn chance_to_cast(knowledge: &Knowledge, spell: Id<SpellDef>) -> Chance {
    failure_of(knowledge, spell).chance_to_cast()
}

fn casting_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    let Some((spell, _, style)) = action.casting() else {
        return Ok(Chance::CERTAIN);
    };
    spells::check_caster(&knowledge.content[spell], knowledge.me.stats)?;
    Ok(
        spells::styled_failure(&knowledge.content, spell, knowledge.me.stats, style)
            .chance_to_cast(),
    )
}

/// `None` if the spell cannot fail.
pub fn worst_miscast(knowledge: &Knowledge, spell: Id<SpellDef>) -> Option<&'static str> {
    let margin = failure_of(knowledge, spell).worst_margin()?;
    let (rules, level) = (
        &knowledge.content.rules.casting,
        knowledge.content[spell].level,
    );
    Some(tiers(knowledge)[miscasts::worst_tier(rules, level, margin)])
}

/// The whole chance of a spell going off just now, or in a word or two why it would not.
fn spell_odds(knowledge: &Knowledge, id: Id<SpellDef>) -> String {
    let reason = match chance_to_make(knowledge, Attack::plain(id)) {
        Ok(chance) => return chance.to_string(),
        Err(reason) => reason,
    };
    match reason {
        Refusal::NoMagic => text!(knowledge, "casting.no_magic"),
        Refusal::BurntOut => text!(knowledge, "casting.burnt_out"),
        Refusal::Shielded => text!(knowledge, "casting.shielded"),
        Refusal::Exhausted => text!(knowledge, "casting.exhausted"),
        Refusal::TooConfused => text!(knowledge, "casting.confused"),
        Refusal::Berserk => text!(knowledge, "casting.berserk"),
        Refusal::Oathbound => text!(knowledge, "casting.sworn"),
        _ => "0%",
    }
    .into()
}

/// "2 mana · 91%", or what stands in for those.
pub fn spell_cost(knowledge: &Knowledge, id: Id<SpellDef>) -> String {
    let (content, spell) = (&*knowledge.content, &knowledge.content[id]);
    match spells::own_action(spell) {
        None => say!(
            content,
            "casting.level_mana_chance",
            level = spell.level,
            chance = spell_odds(knowledge, id)
        ),
        Some(action @ Action::BreakShield) => {
            chance_past_hurdles(knowledge, action).map_or("–".into(), |chance| chance.to_string())
        }
        Some(_) => say!(
            content,
            "count.turns",
            turns = content.rules.travelling.turns
        ),
    }
}

pub fn spell_card(knowledge: &Knowledge, id: Id<SpellDef>) -> Card {
    let (content, spell) = (&*knowledge.content, &knowledge.content[id]);
    if spells::own_action(spell).is_some() {
        return Card::new(&spell.name)
            .facts(
                Tone::Source,
                Describer::of(knowledge).ability(&spell.ability, Potency::PLAIN),
            )
            .line(Tone::Faint, &spell.description);
    }
    let potency = spells::potency(&content.rules.casting, spell, knowledge.me.stats);
    let does = Describer::of(knowledge).ability(&spell.ability, potency);
    spell_card_with(
        knowledge,
        id,
        Card::default().facts(Tone::Plain, does).lines,
    )
}

/// `does` are the lines that say what the spell would do.
pub fn spell_card_with(
    knowledge: &Knowledge,
    id: Id<SpellDef>,
    does: impl IntoIterator<Item = (Tone, String)>,
) -> Card {
    let (content, stats) = (&*knowledge.content, knowledge.me.stats);
    let spell = &content[id];
    let fatigue = cast_fatigue(&content.rules.source, spell.level, stats[Stat::Capacity]);
    let (roll, whole) = (
        chance_to_cast(knowledge, id).to_string(),
        spell_odds(knowledge, id),
    );
    let costs = [
        say!(content, "casting.level_mana", level = spell.level),
        say!(
            content,
            "casting.stamina",
            fatigue = format!("{:.1}", f64::from(fatigue) / f64::from(Stamina::POINT))
        ),
        match chance_to_make(knowledge, Attack::plain(id)) {
            Ok(_) if whole == roll => say!(content, "casting.casts_whole", whole),
            Ok(_) => say!(content, "casting.casts_in_all", whole, roll),
            Err(_) => say!(content, "casting.cannot_be_cast", roll),
        },
        worst_miscast(knowledge, id)
            .map_or(text!(content, "casting.never_miscasts").into(), |tier| {
                say!(content, "casting.worst_miscast", tier)
            }),
    ];
    let potency = spells::potency(&content.rules.casting, spell, stats);
    let schools = spell
        .schools
        .iter()
        .map(|school| school.title(content.language()));
    Card::new(&spell.name)
        .facts(Tone::Source, costs)
        .with_lines(does)
        .facts(
            Tone::Faint,
            schools.chain([say!(content, "casting.power_power", power = potency.power)]),
        )
        .line(Tone::Faint, &spell.description)
}

fn stored_line(knowledge: &Knowledge) -> Option<StatusLine> {
    Some(StatusLine::new(
        Tone::Source,
        say!(
            knowledge,
            "casting.stored",
            stored = knowledge.content[knowledge.me.library.stored?].name
        ),
        text!(knowledge, "casting.cast_it_from"),
    ))
}
