//! The messages about shields, the spark, the taint, objects of power, companions and the town.

use bevy::prelude::*;

use super::{Narrator, Telling};
use crate::{
    content::{Line, Service},
    model::*,
    view::names,
};

impl Narrator<'_, '_> {
    pub(super) fn of_the_power(&self, subject: Entity, kind: &EventKind) -> Option<Telling> {
        use EventKind::*;
        let content = &*self.witness.content;
        let say = |line| Telling::new(line, subject);
        let is_you = subject == *self.witness.player;
        Some(match *kind {
            RegainedMana(amount) => say(Line::ManaRegained).amount(amount),
            WasShielded => say(if is_you {
                Line::YouAreShielded
            } else {
                Line::IsShielded
            }),
            ShieldWasTied => say(Line::ShieldTied),
            ShieldWeakened => say(Line::ShieldWeakens),
            ShieldFell => say(Line::ShieldFalls),
            BrokeShield => say(Line::ShieldBroken),
            ShieldWithstood => say(Line::ShieldHolds),
            WasStilled => say(Line::Stilled),
            OpenedWell => say(Line::WellOpened),
            ClosedWell => say(Line::WellClosed),

            ChanneledUnbidden(spell) => say(Line::Unbidden).thing(&content[spell].name),
            SicknessLooms(turns) => say(Line::SicknessLooms).amount(turns),
            Sickened(0) => say(Line::LastSickness),
            Sickened(left) => say(Line::Sickens).amount(left as i32),
            Succumbed => say(Line::Succumbs),
            BecameWilder => say(Line::Survives),
            TaintDeepened => say(Line::TaintDeepens),
            TaintEased => say(Line::TaintEases),
            LoosedWeave(spell) => say(Line::WeaveLoosed).thing(&content[spell].name),

            WoveGateway(left) if left + 1 == content.rules.travelling.turns => {
                say(Line::GatewayBegun).amount(left)
            }
            GatewayUnravelled => say(Line::GatewayUnravels),
            Travelled => say(Line::GatewayOpens),
            Fetched(item) => say(Line::Fetched).thing(names::item(content, &self.guises, item)),
            Identified(kind) => {
                say(Line::Identified).thing(names::item(content, &self.guises, Item::one(kind)))
            }
            NothingHappened => say(Line::NothingHappens),
            StudyWentWrong(index) => {
                say(Line::Mishap).thing(&content.rules.relics.mishaps.get(index)?.says)
            }
            Swore(oath) => say(Line::Sworn).thing(&content[oath].words),
            WasLeashed => say(if is_you {
                Line::YouAreLeashed
            } else {
                Line::IsLeashed
            }),
            DefiedLeash => say(Line::LeashBites),
            SlippedLeash => say(Line::LeashOff),

            Bade(Bidding::Follow) => say(Line::BidFollow),
            Bade(Bidding::Hold) => say(Line::BidHold),
            Bade(Bidding::KeepBack) => say(Line::BidKeepBack),
            Bade(Bidding::Attack(_)) => say(Line::BidAttack),
            WasGranted(request, by) => self.granted(request, by)?,
            _ => return None,
        })
    }

    fn granted(&self, request: Request, by: Entity) -> Option<Telling> {
        let faction = match &self.witness.recognises(by)?.0.serves {
            Some(Service::Trainer(faction)) => self.witness.content[*faction].name.as_str(),
            _ => "",
        };
        let line = match request {
            Request::Heal => Line::Tended,
            Request::CureBurnout => Line::Cured,
            Request::Join => Line::Joined,
            Request::Atone => Line::Pardoned,
            Request::Say(topic) => {
                return Some(
                    Telling::new(Line::Replies, by).thing(&self.witness.content[topic].reply),
                );
            }
            Request::Hire => Line::Hired,
            _ => return None,
        };
        Some(Telling::new(line, by).thing(faction))
    }
}
