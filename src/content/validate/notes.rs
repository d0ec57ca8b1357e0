//! A note that is asked for must be one that something makes.

use std::collections::BTreeSet;

use super::Checklist;
use crate::{
    content::{Boon, Carrier, Condition, Content, Effect, Service},
    notation::fault::suggestion,
};

pub fn check(content: &Content, list: &mut Checklist) {
    let made = notes_made(content);
    let mut check = |file, id: &'static str, conditions: &[Condition]| {
        for condition in conditions.iter().flat_map(Condition::parts) {
            if let Condition::Noted(name) = condition
                && !made.contains(name.0)
            {
                list.file(file);
                list.entry(id);
                let hint = suggestion(name.0, made.iter().copied());
                list.require(false, format!("nothing makes the note {:?}{hint}", name.0));
            }
        }
    };
    for (id, quest) in content.quests.iter() {
        check("data/quests.ron", id.as_str(), &quest.when);
        check("data/quests.ron", id.as_str(), &quest.goals);
    }
    for (id, topic) in content.topics.iter() {
        check("data/dialogue.ron", id.as_str(), &topic.when);
    }
    for (id, monster) in content.monsters.iter() {
        check("data/monsters.ron", id.as_str(), &monster.tolerates);
        if let Some(Service::Shop(shop)) = &monster.serves {
            check("data/monsters.ron", id.as_str(), &shop.only);
        }
    }
    for (id, knack) in content.knacks.iter() {
        check("data/knacks.ron", id.as_str(), &knack.when);
    }
    for (id, faction) in content.factions.iter() {
        check("data/factions.ron", id.as_str(), &faction.admits);
    }
    for (id, world) in content.worlds.iter() {
        let on_passing = world.on_passing.iter().map(|it| &it.when);
        for conditions in [&world.admits, &world.passed_when]
            .into_iter()
            .chain(on_passing)
        {
            check("data/worlds.ron", id.as_str(), conditions);
        }
    }
    for (id, trigger) in content.triggers() {
        let (file, id) = Carrier::place(id.0);
        check(file, id, &trigger.when);
    }
    for (when, _) in &content.campaign.epilogue {
        check("data/campaign.ron", "epilogue", when);
    }
    for visit in &content.campaign.nemesis.visits {
        check("data/campaign.ron", "nemesis", &visit.when);
    }
}

fn notes_made(content: &Content) -> BTreeSet<&'static str> {
    let fired = content.triggers().map(|(_, it)| &it.ability);
    let effects = content
        .abilities()
        .chain(fired)
        .flat_map(|it| it.all_effects());
    let passages = content.worlds.values().flat_map(|it| &it.on_passing);
    let boons = (content.quests.values().flat_map(|it| &it.rewards))
        .chain(content.topics.values().flat_map(|it| &it.does))
        .chain(passages.flat_map(|it| &it.does));
    let by_effects = effects.filter_map(|it| match it {
        Effect::Note(name) => Some(name.0),
        _ => None,
    });
    let by_boons = boons.filter_map(|it| match it {
        Boon::Note(name) => Some(name.0),
        _ => None,
    });
    by_effects.chain(by_boons).collect()
}
