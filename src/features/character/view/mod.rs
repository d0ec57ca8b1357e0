//! The character sheet.

pub mod epitaph;

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    content::{Carrier, Content, Line, MAX_LEVEL, SkillLevels, Stat, Tone, capitalised, say, text},
    engine::{
        Character, Company, experience, trigger_potency,
        view::{Card, Describer, Knowledge, listed},
    },
    features::{challenges::view::challenge_names, factions::view::membership_card},
};

/// "Stealth 3".
pub fn skill_titles(content: &Content, levels: &SkillLevels) -> impl Iterator<Item = String> {
    levels
        .trained()
        .map(|(skill, level)| format!("{} {level}", skill.title(content.language())))
}

/// "Westlander Scout · level 3".
pub fn character_standing(knowledge: &Knowledge) -> String {
    let (content, me) = (&knowledge.content, &knowledge.me);
    let Character {
        species,
        background,
        sex,
        ..
    } = *me.character;
    say!(
        content,
        "character.species_calling_level",
        species = content[species].name,
        calling = content.background_wording(background, sex, species).0,
        level = me.stats.level
    )
}

pub fn character_card(knowledge: &Knowledge) -> Card {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let growth = &content.rules.growth;
    let stat = |stat: &Stat| {
        format!(
            "{} {}",
            capitalised(&stat.words(content.language())),
            me.stats[*stat]
        )
    };
    let next = experience::needed_for(growth, me.stats.level + 1) / experience::POINT;
    let mut progress = vec![
        say!(
            content,
            "character.experience",
            total = me.experience.total() / experience::POINT
        ),
        say!(
            content,
            "character.unspent",
            pool = me.experience.pool / experience::POINT
        ),
        say!(
            content,
            "character.kills_give_of",
            percent = content
                .rules
                .companions
                .after_shares(100, me.own::<Company>().companions)
                / experience::value(growth, *me.experience)
        ),
    ];
    progress.extend(
        (me.stats.level < MAX_LEVEL).then(|| say!(content, "character.next_level_at", next)),
    );
    progress.extend(membership_card(knowledge).map(|card| card.title));
    progress.push(say!(content, "character.gold_gold", gold = me.purse.0));
    progress.extend(
        me.character
            .in_guild
            .then(|| content.messages.words(Line("GuildTitle")).into()),
    );
    let fighting = [
        Stat::Accuracy,
        Stat::Damage,
        Stat::Armour,
        Stat::Evasion,
        Stat::Stealth,
    ];
    let extras = [
        Stat::Infravision,
        Stat::Telepathy,
        Stat::Hearing,
        Stat::Encumbrance,
    ]
    .iter();
    let extras = extras.chain(Stat::VARIANTS.iter().filter(|stat| stat.is_resistance()));
    Card::new(&me.character.name)
        .line(Tone::Faint, character_standing(knowledge))
        .facts(Tone::Plain, progress)
        .facts(
            Tone::Plain,
            [Stat::Strength, Stat::Intelligence, Stat::Health]
                .iter()
                .map(stat),
        )
        .facts(Tone::Plain, fighting.iter().map(stat))
        .facts(
            Tone::Plain,
            extras.filter(|&&extra| me.stats[extra] != 0).map(stat),
        )
        .facts(
            Tone::Warning,
            me.character
                .mutations
                .iter()
                .map(|(&id, level)| format!("{} {level}", content[id].name)),
        )
        .facts(
            Tone::Warning,
            Describer::of(knowledge).triggers(
                Carrier::Species(me.character.species),
                trigger_potency(content, me.stats),
            ),
        )
        .facts(Tone::Source, skill_titles(content, &me.stats.skills))
        .facts(
            Tone::Good,
            listed(
                text!(content, "character.knacks_2"),
                me.character
                    .knacks
                    .iter()
                    .map(|&it| content[it].name.clone()),
            ),
        )
        .facts(
            Tone::Warning,
            listed(
                text!(content, "character.challenges"),
                challenge_names(knowledge).into_iter(),
            ),
        )
}
