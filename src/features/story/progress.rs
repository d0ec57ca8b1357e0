//! Whether a [`Condition`] holds. Quests, dialogue, shops, doorways and the ending all ask here.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use crate::{
    content::{Condition, Content, Id, ItemDef},
    engine::*,
    features::{
        embrace::components::{Blocked, BurntOut, Schooling},
        factions::components::Membership,
    },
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
    allies: Query<'w, 's, &'static Ally, Without<Dead>>,
    foes: Query<'w, 's, (), (With<Monster>, Without<Ally>, Without<Dead>)>,
}

impl<'w, 's> Progress<'w, 's> {
    pub fn facts(&self) -> Facts<'_, 'w, 's> {
        Facts {
            content: &self.content,
            run: &self.run,
            clock: &self.clock,
            me: &self.me,
            has_companion: self.allies.iter().any(|it| it.travels()),
            is_cleared: self.foes.is_empty(),
        }
    }

    pub fn meets(&self, conditions: &[Condition]) -> bool {
        self.facts().meets(conditions)
    }
}

/// Everything that a condition can ask about.
pub struct Facts<'a, 'w, 's> {
    pub content: &'a Content,
    pub run: &'a Run,
    pub clock: &'a Clock,
    pub me: &'a BiographyItem<'w, 's>,
    pub has_companion: bool,
    pub is_cleared: bool,
}

impl Facts<'_, '_, '_> {
    pub fn meets(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        let (me, run) = (self.me, self.run);
        let (character, journal) = (me.character, me.journal);
        match *condition {
            Condition::Depth(depth) => run.deepest >= depth.into(),
            Condition::Level(level) => me.stats.level >= level.into(),
            Condition::Kills(kills) => run.kills >= kills.into(),
            Condition::Slain(kind) => journal.slain.contains(&kind),
            Condition::Carries(kind) => me.possessions().any(|it| it == kind),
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
            Condition::HasCompanion => self.has_companion,
            Condition::SaidinCleansed => run.saidin_cleansed,
            Condition::Weakenings(times) => self.clock.weakenings(self.content) >= times.into(),
            Condition::Revived => run.revivals > 0,
            Condition::Cleared => self.is_cleared,
            Condition::Won => run.outcome == Some(Outcome::Won),
            Condition::Not(ref inner) => !self.holds(inner),
        }
    }
}

impl BiographyItem<'_, '_> {
    /// Every kind that is carried, worn or wielded.
    pub fn possessions(&self) -> impl Iterator<Item = Id<ItemDef>> {
        let carried = self.pack.iter().map(|(_, item)| item);
        carried
            .chain(self.equipment.slots.values().copied())
            .map(|item| item.kind)
    }
}
