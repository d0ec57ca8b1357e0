//! Quests: how they begin, how they are followed, and how they end.

use bevy::{ecs::system::SystemState, prelude::*};

use super::{boons, progress::Progress};
use crate::{
    content::{Condition, Content, Id, QuestDef},
    engine::*,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Aftermath, When::someone_is_dead(), note_kills)
        .add_rule(
            Stage::Consequences,
            When::holds(news_reaches_player().or_eager(fleeting_goals_reach_player)),
            advance_quests,
        );
}

/// Where a quest asks about health or the ground, it is looked at on every turn.
fn fleeting_goals_reach_player(
    content: Res<Content>,
    current: Res<CurrentAction>,
    mut has_any: Local<bool>,
) -> bool {
    if content.is_changed() {
        *has_any = content
            .quests
            .values()
            .flat_map(|it| it.when.iter().chain(&it.goals))
            .any(Condition::is_fleeting);
    }
    *has_any && current.awaits_player()
}

fn note_kills(
    mut journal: Single<&mut Journal>,
    slain: Query<(&Monster, Option<&Polymorphed>), (With<Dead>, Without<Ally>, Without<Spawned>)>,
) {
    for (monster, polymorphed) in &slain {
        journal.slain.insert(monster.born_as(polymorphed));
    }
}

/// One quest's end can begin another, so this goes on until nothing more changes.
fn advance_quests(world: &mut World, state: &mut SystemState<Progress>) {
    while let Ok(progress) = state.get(world)
        && let Some((quest, stage)) = due_to_move(&progress)
    {
        let player = progress.me.entity;
        bring_to(world, player, quest, stage);
    }
}

/// The first quest that is not at the stage that it should be.
pub fn due_to_move(progress: &Progress) -> Option<(Id<QuestDef>, QuestStage)> {
    let mut quests = progress.content.quests.ids();
    quests.find_map(|quest| Some((quest, next_stage(progress, quest)?)))
}

/// The stage that a quest moves to without anyone being spoken to.
fn next_stage(progress: &Progress, id: Id<QuestDef>) -> Option<QuestStage> {
    let quest = &progress.content[id];
    let Some(&now) = progress.me.journal.quests.get(&id) else {
        let begins =
            progress.run.is_campaign && quest.from.is_none() && progress.meets(&quest.when);
        return begins.then_some(QuestStage::Underway);
    };
    let due = match (now, quest.to) {
        (QuestStage::Done, _) => QuestStage::Done,
        _ if !progress.meets(&quest.goals) => QuestStage::Underway,
        (_, Some(_)) => QuestStage::Ready,
        (_, None) => QuestStage::Done,
    };
    (due != now).then_some(due)
}

/// Moves a quest on, and pays for one that is done.
pub fn bring_to(world: &mut World, player: Entity, quest: Id<QuestDef>, stage: QuestStage) {
    let before = world
        .get_mut::<Journal>(player)
        .and_then(|mut journal| journal.quests.insert(quest, stage));
    let event = match (before, stage) {
        (None, _) => EventKind::BeganQuest(quest),
        (_, QuestStage::Underway) => return,
        (_, QuestStage::Ready) => EventKind::MetGoals(quest),
        (_, QuestStage::Done) => EventKind::EndedQuest(quest),
    };
    world.write_message(event.of(player));
    if stage == QuestStage::Done {
        let content = world.resource::<Content>().clone();
        boons::bestow(world, player, &content[quest].rewards);
    }
}
