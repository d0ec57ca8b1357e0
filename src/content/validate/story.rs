//! Everyone needs a faction, and every quest someone to speak of it.

use super::Checklist;
use crate::content::{Content, Id, MonsterDef, Sex};

pub fn check(content: &Content, list: &mut Checklist) {
    list.file("data/factions.ron");
    for (id, species) in content.species.iter() {
        for (sex, who) in [(Sex::Female, "women"), (Sex::Male, "men")] {
            list.require(
                content.faction_for(sex, id).is_some(),
                format!("no faction admits {} {who}", species.name),
            );
        }
    }
    for (id, faction) in content.factions.iter() {
        list.entry(id.as_str());
        let is_of_birth = faction.admits.iter().all(|it| {
            it.of_birth(Sex::Female, content.rules.start.species)
                .is_some()
        });
        list.require(is_of_birth, "`admits` may hold only Sex, Species and Not");
        list.require(
            faction.ranks.len() >= 2,
            "it needs a rank for pupils and one for the trained",
        );
    }

    let check_speaker = |list: &mut Checklist, kind: Id<MonsterDef>| {
        list.require(
            content[kind].serves.is_some(),
            format!("{kind:?} cannot be spoken to, since it has no `serves`"),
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
        list.require(!quest.goals.is_empty(), "it needs a goal");
    }
    list.file("data/dialogue.ron");
    for (id, topic) in content.topics.iter() {
        list.entry(id.as_str());
        check_speaker(list, topic.speaker);
    }
}
