//! Whether a [`Condition`] holds. Quests, dialogue, shops, doorways and the ending all ask here.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use crate::{
    content::{Condition, Content, Id, ItemDef},
    model::*,
};

#[derive(QueryData)]
pub struct Biography {
    pub entity: Entity,
    pub position: &'static Position,
    pub character: &'static Character,
    pub stats: &'static Stats,
    pub health: &'static Health,
    pub statuses: &'static Statuses,
    pub pack: &'static Pack,
    pub equipment: &'static Equipment,
    pub purse: &'static Purse,
    pub journal: &'static Journal,
    pub schooling: &'static Schooling,
    pub library: &'static Library,
    pub membership: Option<&'static Membership>,
    pub channels: Has<Channeler>,
    pub blocked: Has<Blocked>,
    pub burnt_out: Has<BurntOut>,
}

/// How far the player has come.
#[derive(SystemParam)]
pub struct Progress<'w, 's> {
    pub content: Res<'w, Content>,
    pub run: If<Res<'w, Run>>,
    pub clock: If<Res<'w, Clock>>,
    pub me: Single<'w, 's, Biography>,
    others: Query<'w, 's, Option<&'static Ally>, (With<Monster>, Without<Dead>)>,
}

impl Progress<'_, '_> {
    pub fn meets(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        let (me, run) = (&*self.me, &self.run);
        let (character, journal) = (me.character, me.journal);
        match *condition {
            Condition::Depth(depth) => run.deepest >= depth.into(),
            Condition::Level(level) => me.stats.level >= level.into(),
            Condition::Kills(kills) => run.kills >= kills.into(),
            Condition::Slain(kind) => journal.slain.contains(&kind),
            Condition::Carries(kind) => self.possessions().any(|it| it == kind),
            Condition::Done(quest) => journal.quests.get(&quest) == Some(&QuestStage::Done),
            Condition::Said(topic) => journal.said.contains(&topic),
            Condition::Asked(speaker, times) => {
                let topics = journal.said.iter().map(|&topic| &self.content[topic]);
                topics
                    .filter(|topic| topic.once && topic.speaker == speaker)
                    .count()
                    >= times.into()
            }
            Condition::Passed(world) => journal.passed.contains(&world),
            Condition::Member(faction) => me.membership.is_some_and(|it| it.faction == faction),
            Condition::Rank(rank) => me.membership.is_some_and(|it| it.rank >= rank.into()),
            Condition::Standing(standing) => me.schooling.standing == standing,
            Condition::Sex(sex) => character.sex == sex,
            Condition::Species(species) => character.species == species,
            Condition::Follows(god) => character.faith.is_some_and(|it| it.god == god),
            Condition::Channels => me.channels,
            Condition::Blocked => me.blocked,
            Condition::BurntOut => me.burnt_out,
            Condition::InGuild => character.in_guild,
            Condition::Outlawed => !journal.outlawed_by.is_empty(),
            Condition::Sworn => !character.oaths.is_empty(),
            Condition::HasCompanion => self.others.iter().flatten().any(|ally| ally.travels()),
            Condition::SaidinCleansed => run.saidin_cleansed,
            Condition::Weakenings(times) => self.clock.weakenings(&self.content) >= times.into(),
            Condition::Revived => run.revivals > 0,
            Condition::Cleared => self.others.iter().all(|ally| ally.is_some()),
            Condition::Won => run.outcome == Some(Outcome::Won),
            Condition::Not(ref inner) => !self.holds(inner),
        }
    }

    /// Every kind that is carried, worn or wielded.
    pub fn possessions(&self) -> impl Iterator<Item = Id<ItemDef>> {
        let carried = self.me.pack.iter().map(|(_, item)| item);
        carried
            .chain(self.me.equipment.slots.values().copied())
            .map(|item| item.kind)
    }
}
