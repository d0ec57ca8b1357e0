//! Everyone needs a faction, and every quest someone to speak of it.

use super::Checklist;
use crate::content::{
    Boon, Condition, Content, Glyph, Id, MAX_LEVEL, MonsterDef, Sex, Trait, VaultDef,
};

pub fn check(content: &Content, list: &mut Checklist) {
    list.file("data/species.ron");
    for (id, species) in content.species.iter() {
        list.entry(id.as_str());
        for (sex, who) in [(Sex::Female, "women"), (Sex::Male, "men")] {
            list.require_of(
                &["name"],
                content.faction_for(sex, id).is_some(),
                format!(
                    "no faction admits {} {who}: see `admits` in factions.ron",
                    species.name
                ),
            );
        }
    }
    list.file("data/factions.ron");
    for (id, faction) in content.factions.iter() {
        list.entry(id.as_str());
        let is_of_birth = faction.admits.iter().all(|it| {
            it.of_birth(Sex::Female, content.rules.start.species)
                .is_some()
        });
        list.require_of(
            &["admits"],
            is_of_birth,
            "`admits` may hold only Sex, Species and Not",
        );
        list.require_of(
            &["ranks"],
            faction.ranks.len() >= 2,
            "it needs a rank for pupils and one for the trained",
        );
    }

    let check_speaker = |list: &mut Checklist, kind: Id<MonsterDef>| {
        list.require(
            content[kind].serves.is_some(),
            format!("{kind:?} cannot be spoken to, since it has no `serves`"),
        );
        let town = &content.town;
        let is_in_town = |(&symbol, &it): (&char, &Id<MonsterDef>)| {
            it == kind && town.map.iter().any(|row| row.contains(symbol))
        };
        let is_ever_built = |id, vault: &VaultDef| {
            (1..=content.last_depth()).any(|depth| vault.found.weight_at(depth) > 0)
                || content.worlds.values().any(|it| it.map == id)
                || content.is_on_a_dead_floor(id)
        };
        let is_in_vault = |(id, vault)| {
            is_ever_built(id, vault) && vault.holds(&content.campaign.legend, &Glyph::Monster(kind))
        };
        let is_dreamt = content[kind].is(Trait::Dreamt) && content[kind].found.weight > 0;
        let is_placed = is_dreamt
            || town.people.iter().any(is_in_town)
            || content.vaults.iter().any(is_in_vault);
        list.require(
            is_placed,
            format!(
                "{kind:?} stands neither on the town's map nor in any vault that is ever built"
            ),
        );
    };
    list.file("data/quests.ron");
    for (id, quest) in content.quests.iter() {
        list.entry(id.as_str());
        quest
            .from
            .into_iter()
            .chain(quest.to)
            .for_each(|kind| check_speaker(list, kind));
        list.require_of(&["goals"], !quest.goals.is_empty(), "it needs a goal");
        for condition in quest.when.iter().chain(&quest.goals) {
            check_condition(content, condition, list);
        }
        check_boons(content, &quest.goals, &quest.rewards, list);
    }
    list.file("data/dialogue.ron");
    for (id, topic) in content.topics.iter() {
        list.entry(id.as_str());
        check_speaker(list, topic.speaker);
        topic
            .when
            .iter()
            .for_each(|it| check_condition(content, it, list));
        check_boons(content, &topic.when, &topic.does, list);
    }
    list.file("data/worlds.ron");
    for (id, world) in content.worlds.iter() {
        list.entry(id.as_str());
        world
            .admits
            .iter()
            .chain(&world.passed_when)
            .for_each(|it| check_condition(content, it, list));
        for passage in &world.on_passing {
            check_boons(content, &passage.when, &passage.does, list);
        }
    }
}

fn check_condition(content: &Content, condition: &Condition, list: &mut Checklist) {
    let can_be_met = match *condition {
        Condition::Depth(depth) => i32::from(depth) <= content.last_depth(),
        Condition::Level(level) => i32::from(level) <= MAX_LEVEL,
        Condition::Rank(rank) => content
            .factions
            .values()
            .any(|it| usize::from(rank) < it.ranks.len()),
        Condition::Slain(kind) => content[kind].serves.is_none(),
        Condition::Target(_) | Condition::Kind(_) | Condition::Asleep => false,
        _ => true,
    };
    list.require(can_be_met, format!("{condition:?} can never be met"));
}

fn check_boons(content: &Content, conditions: &[Condition], boons: &[Boon], list: &mut Checklist) {
    for boon in boons {
        match *boon {
            Boon::Take(kind) => list.require(
                conditions.contains(&Condition::Carries(kind)),
                format!("Take({kind:?}) needs Carries({kind:?}) among the conditions"),
            ),
            Boon::Dismiss(kind) => list.require(
                content[kind].serves.is_some()
                    && !content.town.people.values().any(|&it| it == kind),
                format!("Dismiss({kind:?}) needs a speaker who is not one of the townsfolk"),
            ),
            Boon::Ambush(kind) => list.require(
                content[kind].serves.is_none(),
                format!("{kind:?} is friendly, so it cannot be an Ambush"),
            ),
            Boon::Give(kind) => list.require(
                kind != content.campaign.gold.coin,
                "coin is given with Gold, not Give",
            ),
            _ => {}
        }
    }
}
