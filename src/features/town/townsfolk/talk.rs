//! The quests and topics that a resident will speak of.

use bevy::prelude::*;

use super::{Resident, Townsfolk};
use crate::{
    content::{Boon, Id, QuestDef, Service, TheWeak, TopicDef},
    engine::{QuestStage, Refusal, Request, ensure},
    features::story::quests::bring_to,
};

impl Townsfolk<'_, '_> {
    /// The quests that they would give, or wait to hear of.
    pub(super) fn errands(&self, resident: Resident) -> Vec<Request> {
        let quests = self.progress.content.quests.ids();
        quests
            .filter(|&quest| self.speaks_of(resident, quest))
            .map(Request::Quest)
            .collect()
    }

    pub(super) fn topics(&self, resident: Resident) -> Vec<Request> {
        let topics = self.progress.content.topics.ids();
        topics
            .filter(|&topic| self.can_raise(resident, topic))
            .map(Request::Say)
            .collect()
    }

    fn speaks_of(&self, resident: Resident, id: Id<QuestDef>) -> bool {
        let quest = &self.progress.content[id];
        match self.progress.me.journal.quests.get(&id) {
            None => quest.from == Some(resident.id) && self.progress.meets(&quest.when),
            Some(stage) => quest.to == Some(resident.id) && *stage != QuestStage::Done,
        }
    }

    pub(super) fn can_raise(&self, resident: Resident, id: Id<TopicDef>) -> bool {
        let topic = &self.progress.content[id];
        topic.speaker == resident.id
            && !(topic.once && self.progress.me.journal.said.contains(&id))
            && self.progress.meets(&topic.when)
    }

    pub(super) fn check_quest(&self, resident: Resident, id: Id<QuestDef>) -> Result<(), Refusal> {
        let (content, me) = (&*self.progress.content, &*self.progress.me);
        ensure(self.speaks_of(resident, id), Refusal::NobodyToAsk)?;
        if let Some(Service::Trainer(faction)) = resident.kind.serves {
            self.check_standing_with(faction)?;
        }
        if !me.journal.quests.contains_key(&id) {
            return Ok(());
        }
        ensure(
            self.progress.meets(&content[id].goals),
            Refusal::NotYetProven,
        )?;
        let is_sent_back = content[id].rewards.contains(&Boon::CompleteTraining)
            && self.fate_in_the_test() == Some(&TheWeak::SentBack);
        ensure(!is_sent_back, Refusal::TooLittleMagic)
    }
}

pub(super) fn grant_quest(commands: &mut Commands, townsfolk: &Townsfolk, quest: Id<QuestDef>) {
    let me = &*townsfolk.progress.me;
    let (player, has_begun) = (me.entity, me.journal.quests.contains_key(&quest));
    let stage = if has_begun {
        QuestStage::Done
    } else {
        QuestStage::Underway
    };
    commands.queue(move |world: &mut World| bring_to(world, player, quest, stage));
}
