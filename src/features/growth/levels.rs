//! What a kill is worth, and what each level brings.

use bevy::{ecs::query::QueryData, prelude::*};
use itertools::Itertools;

use super::components::PartlyEarned;
use crate::{content::Content, engine::*};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Aftermath, When::someone_is_dead(), give_experience);
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Learner {
    entity: Entity,
    character: &'static mut Character,
    experience: &'static mut Experience,
    company: &'static Company,
    channels: Has<Channeler>,
}

impl LearnerItem<'_, '_> {
    /// Earns a percent of what a monster is worth, less the companions' shares.
    pub fn earn(
        &mut self,
        content: &Content,
        worth: i32,
        percent: i32,
        events: &mut MessageWriter<GameEvent>,
    ) {
        let rules = &content.rules.growth;
        let before = experience::level(rules, *self.experience);
        let whole = experience::POINT * i64::from(worth) * i64::from(percent) / 100;
        let earned = content
            .rules
            .companions
            .after_shares(whole, self.company.companions);
        self.experience.pool += earned / experience::value(rules, *self.experience);
        for reached in before + 1..=experience::level(rules, *self.experience) {
            events.write(EventKind::ReachedLevel(reached).of(self.entity));
            grow(content, &mut self.character, reached, self.channels);
        }
    }
}

/// One that has changed shape is worth no more than it was.
pub fn worth_of(content: &Content, monster: Monster, polymorphed: Option<&Polymorphed>) -> i32 {
    content[monster.0]
        .experience
        .min(content[monster.born_as(polymorphed)].experience)
}

fn give_experience(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut learner: Single<Learner, Without<Dead>>,
    slain: Query<
        (&Uid, &Monster, Option<&Polymorphed>, Option<&PartlyEarned>),
        (With<Dead>, Without<Spawned>, Without<Ally>),
    >,
) {
    for (_, &monster, polymorphed, earned) in slain.iter().sorted_by_key(|it| *it.0) {
        let left = 100_u8.saturating_sub(earned.map_or(0, |it| it.0));
        learner.earn(
            &content,
            worth_of(&content, monster, polymorphed),
            left.into(),
            &mut events,
        );
    }
}

/// Every few levels bring a point of the attribute that matters more, and every other time one of
/// the other too.
fn grow(content: &Content, character: &mut Character, level: i32, channels: bool) {
    let (strength, intelligence) = (&mut character.strength, &mut character.intelligence);
    let (first, second) = match channels {
        true => (intelligence, strength),
        false => (strength, intelligence),
    };
    let every = content.rules.growth.levels_per_attribute;
    *first += i32::from(level % every == 0);
    *second += i32::from(level % (2 * every) == 0);
}
