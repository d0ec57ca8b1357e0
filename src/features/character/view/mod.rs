//! The character sheet.

pub mod epitaph;

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    content::{Carrier, Line, MAX_LEVEL, SkillLevels, Stat, Tone, capitalised},
    engine::{
        Character, Company, experience, trigger_potency,
        view::{Card, Describer, Knowledge, listed},
    },
    features::{challenges::view::challenge_names, factions::view::membership_card},
};

/// "Stealth 3".
pub fn skill_titles(levels: &SkillLevels) -> impl Iterator<Item = String> {
    levels
        .trained()
        .map(|(skill, level)| format!("{} {level}", skill.title()))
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
    format!(
        "{} {} · level {}",
        content[species].name,
        content.calling(background, sex, species).0,
        me.stats.level
    )
}

pub fn character_card(knowledge: &Knowledge) -> Card {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let growth = &content.rules.growth;
    let stat = |stat: &Stat| format!("{} {}", capitalised(&stat.words()), me.stats[*stat]);
    let next = experience::needed_for(growth, me.stats.level + 1) / experience::POINT;
    let mut progress = vec![
        format!("{} experience", me.experience.total() / experience::POINT),
        format!("{} unspent", me.experience.pool / experience::POINT),
        format!(
            "kills give {}% of their worth",
            content
                .rules
                .companions
                .after_shares(100, me.own::<Company>().companions)
                / experience::value(growth, *me.experience)
        ),
    ];
    progress.extend((me.stats.level < MAX_LEVEL).then(|| format!("next level at {next}")));
    progress.extend(membership_card(knowledge).map(|card| card.title));
    progress.push(format!("{} gold", me.purse.0));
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
        .facts(Tone::Source, skill_titles(&me.stats.skills))
        .facts(
            Tone::Good,
            listed(
                "knacks:",
                me.character
                    .knacks
                    .iter()
                    .map(|&it| content[it].name.clone()),
            ),
        )
        .facts(
            Tone::Warning,
            listed("challenges:", challenge_names(knowledge).into_iter()),
        )
}
