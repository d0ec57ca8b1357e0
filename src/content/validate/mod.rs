//! Checks that span fields or files. Ranges and ids are checked while parsing.

mod bans;
mod books;
mod builds;
mod checklist;
mod cycles;
mod effects;
mod ghosts;
mod ground;
mod monsters;
mod notes;
mod puzzles;
mod story;
mod town;
mod triggers;
mod vaults;

pub use checklist::Problem;
use checklist::{About, Checklist};

use super::{Content, Effect, Hindrance, Line, MAX_SKILL, Skill, Trait, limits::MAX_EFFECTS};

/// Whether the game cannot be played with nothing in this file.
pub fn needs_entries(path: &str) -> bool {
    let needed = [
        "terrain",
        "regions",
        "monsters",
        "spells",
        "items",
        "statuses",
        "species",
        "backgrounds",
        "factions",
    ];
    needed.iter().any(|name| path == format!("data/{name}.ron"))
}

pub fn problems(content: &Content) -> Vec<Problem> {
    let mut list = Checklist::default();
    for check in [
        rules,
        campaign,
        ground::terrain,
        ground::regions,
        town::check,
        vaults::check,
        story::check,
        notes::check,
        cycles::check,
        monsters::check,
        triggers::check,
        effects::check,
        bans::check,
        books::check,
        builds::check,
        backgrounds,
        statuses,
        spells,
        items,
        ghosts::check,
        messages,
    ] {
        check(content, &mut list);
    }
    list.problems
}

fn rules(content: &Content, list: &mut Checklist) {
    list.file("data/rules.ron");
    let source = &content.rules.source;
    list.require_of(
        &["source"],
        source.exhausted_at < source.burnout_from && source.burnout_from < source.certain_from,
        "exhausted_at, burnout_from and certain_from must rise in that order",
    );
    let relics = content
        .items
        .values()
        .filter(|item| item.relic.is_some())
        .count();
    list.require_of(
        &["relics"],
        relics == 0 || !content.rules.relics.guises.is_empty(),
        "there are relics, but no guises for them",
    );
    let morgul = content.rules.monsters.morgul.values();
    list.require_of(
        &["monsters"],
        morgul.map(Vec::len).all(|it| it <= MAX_EFFECTS),
        format!("`morgul` has more than the limit of {MAX_EFFECTS} effects"),
    );
    let combat = &content.rules.combat;
    list.require_of(
        &["combat"],
        combat.worst_hit <= combat.best_hit,
        "worst_hit is above best_hit",
    );
}

fn campaign(content: &Content, list: &mut Checklist) {
    list.file("data/campaign.ron");
    let nemesis = &content.campaign.nemesis;

    list.require_of(
        &["nemesis"],
        nemesis
            .visits
            .iter()
            .all(|it| content[it.monster].is(Trait::Unique)),
        "the monster of each visit must be a unique",
    );
    let (every, adds) = (
        content.campaign.time.seal_weakens_every,
        content.campaign.mending.per_weakening,
    );
    list.require_of(
        &["time", "mending"],
        adds < every,
        format!("the seal weakens faster than it can be mended: seal_weakens_every ({every}) must be more than per_weakening ({adds})"),
    );
}

fn backgrounds(content: &Content, list: &mut Checklist) {
    list.file("data/backgrounds.ron");
    for (id, background) in content.backgrounds.iter() {
        list.entry(id.as_str());
        let is_learnable = background
            .skills
            .trained()
            .all(|(_, level)| level <= MAX_SKILL);
        list.require_of(
            &["skills"],
            is_learnable,
            format!("a skill is out of range: the most is {MAX_SKILL}"),
        );
    }
}

fn statuses(content: &Content, list: &mut Checklist) {
    list.file("data/statuses.ron");
    // Scenarios name these.
    for hindrance in &[
        Hindrance::Confused,
        Hindrance::Stunned,
        Hindrance::Frightened,
    ] {
        let exists = content
            .statuses
            .values()
            .any(|status| status.hinders == Some(*hindrance));
        list.require(exists, format!("no status has `hinders: {hindrance:?}`"));
    }
    for (id, status) in content.statuses.iter() {
        list.entry(id.as_str());
        let spreads = status
            .each_turn
            .iter()
            .any(|effect| matches!(effect, Effect::Inflict { .. }));
        list.require_of(
            &["each_turn"],
            !spreads,
            "a status cannot inflict another each turn",
        );
        match status.then.map(|(next, _)| (next, content[next].then)) {
            Some((next, Some((last, _)))) if last == id => {
                list.require_of(
                    &["then"],
                    false,
                    format!("a cycle: {id:?} leads to {next:?}, which leads back"),
                );
            }
            sequel => list.require_of(
                &["then"],
                sequel.is_none_or(|(_, last)| last.is_none()),
                "what follows it cannot be followed by anything in turn",
            ),
        }
    }
}

fn spells(content: &Content, list: &mut Checklist) {
    list.file("data/spells.ron");
    for (id, spell) in content.spells.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["schools"],
            !spell.schools.is_empty(),
            "it needs at least one school",
        );
        for school in &spell.schools {
            list.require_of(
                &["schools"],
                school.is_school(),
                format!(
                    "{} is not a school",
                    school.title(super::Language::english())
                ),
            );
        }
        list.require_of(
            &["ability"],
            spell.ability.all_effects().next().is_some(),
            "it needs at least one effect",
        );
    }
}

fn items(content: &Content, list: &mut Checklist) {
    list.file("data/items.ron");
    for (id, item) in content.items.iter() {
        list.entry(id.as_str());
        list.require_of(&["name"], !item.name.trim().is_empty(), "it needs a name");
        let is_gear = item.weapon.is_some() || item.launcher.is_some() || item.light.is_some();
        list.require(
            item.slot.is_some() || !is_gear,
            "a weapon, launcher or light needs a slot",
        );
        let needs = item.relic.and_then(|relic| relic.needs);
        list.require(
            needs.is_none_or(Skill::is_school),
            "what a relic needs must be a school",
        );
        list.require(
            item.relic.is_none_or(|relic| relic.well == 0) || item.usable.is_some(),
            "a well must be `usable`",
        );
        let spent = item.usable.iter().filter(|it| it.recharge == 0);
        let mut effects = spent.flat_map(|it| &it.ability.effects);
        if let Some(flaw) = effects.find_map(|it| it.flaw_if_used_up()) {
            list.require(false, flaw);
        }
        list.require_of(
            &["stack"],
            item.stack.min() > 0,
            "its stack must be at least 1",
        );
    }
}

fn messages(content: &Content, list: &mut Checklist) {
    list.file("data/messages.ron");
    for line in Line::all() {
        list.require(
            content.messages.has(line),
            format!("the message {} is missing", line.0),
        );
    }
}
