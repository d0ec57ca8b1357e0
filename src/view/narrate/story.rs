//! Lines for quests, gold, factions, other worlds and the seal.

use bevy::prelude::*;

use super::{Narrator, Telling};
use crate::{
    content::{Line, TheWeak},
    model::*,
    view::{describe, names},
};

impl Narrator<'_, '_> {
    pub(super) fn of_the_story(&self, subject: Entity, kind: &EventKind) -> Option<Telling> {
        use EventKind::*;
        let content = &*self.witness.content;
        let say = |line| Telling::new(line, subject);
        let name = |item| names::item(content, &self.guises, item);
        Some(match *kind {
            BeganQuest(quest) => say(Line::QuestBegun).thing(&content[quest].name),
            MetGoals(quest) => say(Line::QuestReady)
                .thing(&content[quest].name)
                .verb(names::definite(&content[content[quest].to?], None)),
            EndedQuest(quest) => say(Line::QuestDone)
                .thing(&content[quest].name)
                .verb(&content[quest].thanks),
            FoundGold { kept, tithe: 0 } => say(Line::GoldFound).amount(kept),
            FoundGold { kept, tithe } => {
                say(Line::GoldTithed).amount(kept).thing(tithe.to_string())
            }
            WasPaid(amount) => say(Line::Paid).amount(amount),
            LostGold(amount) => say(Line::GoldLost).amount(amount),
            Bought(item, price) => say(Line::Bought).thing(name(item)).amount(price),
            Sold(item) => say(Line::GivenUp).thing(name(item)),
            GaveUp(kind) => say(Line::GivenUp).thing(name(Item::one(kind))),
            WasPromoted(faction, rank) => say(Line::Promoted)
                .thing(&content[faction].name)
                .verb(&content[faction].ranks.get(rank)?.title),
            WasLetGo(faction) => say(Line::Dismissed).thing(&content[faction].name),
            WasRetained(faction) => match &content[faction].the_weak {
                TheWeak::Kept(title) => say(Line::Retained)
                    .thing(&content[faction].name)
                    .verb(title),
                _ => return None,
            },
            WasSentFor(faction, turns) => say(Line::SentFor)
                .thing(&content[faction].name)
                .amount(turns),
            WasOutlawed(faction) => say(Line::MadeOutlaw).thing(&content[faction].name),
            WasPardoned => say(Line::Pardoned),
            WasClaimed(faction, kind) => say(Line::Claimed)
                .thing(&content[faction].name)
                .verb(name(Item::one(kind))),
            WasFreedOfClaim(faction, kind) => say(Line::ClaimLifted)
                .thing(&content[faction].name)
                .verb(name(Item::one(kind))),
            StoleBook(book) => say(Line::Filched).thing(name(Item::one(book))),
            WasCaught => say(Line::Caught),
            JoinedGuild => say(Line::InGuild),
            BrokeBlock => say(Line::BlockBroken),
            WasRestored => say(Line::Restored),
            CleansedSaidin => say(Line::Cleansed),
            Learnt(truth) => say(Line::Told).thing(describe::truth(content, truth)),
            HadNoAnswer => say(Line::NoAnswer),
            TouchedWaystone => say(Line::WaystoneTouched),
            PassedThrough(world, index) => {
                say(Line::Told).thing(&content[world].on_passing.get(index)?.says)
            }
            FeltOmen(vault) => say(Line::Told).thing(content[vault].omen.as_ref()?),
            FeltSealWeaken => say(Line::SealWeakens),
            Followed => say(Line::Follows),
            MendedSeal(left) => say(Line::Mends).amount(left),
            BrokeThrough => say(Line::BreaksThrough),
            WasRevived(lost) => say(Line::Revived).amount(lost),
            Unwove => say(Line::Unwoven),
            Arrived(Arrival::Abroad) => match self.run.floor {
                FloorId::World(world, _) => say(Line::Told).thing(&content[world].greeting),
                _ => return None,
            },
            _ => return None,
        })
    }
}
