//! The smith, who names what is untried, raises a quality and moves a property.

use bevy::prelude::*;

use super::Townsfolk;
use crate::{
    content::{Id, PropertyDef, Slot},
    engine::*,
    features::gear::trying::reveal_all,
};

/// A property on its way from a carried piece to the one that is equipped in its slot.
pub struct Transfer {
    pub property: Id<PropertyDef>,
    pub from: Item,
    pub onto: Item,
    slot: Slot,
}

impl Townsfolk<'_, '_> {
    pub(super) fn smiths_offers(&self) -> Vec<Request> {
        let (content, me) = (&*self.progress.content, &*self.progress.me);
        let slots = me
            .equipment
            .slots
            .keys()
            .filter(|it| content.rules.gear.per_quality.contains_key(it));
        let places = me.pack.iter().flat_map(|(index, _)| {
            (0..Make::MOST_PROPERTIES as u8).map(move |place| (index, place))
        });
        let moves = places.filter(|&(index, place)| self.transfer(index, place).is_some());
        [Request::Identify]
            .into_iter()
            .chain(slots.map(|&it| Request::Improve(it)))
            .chain(moves.map(|(index, place)| Request::MoveProperty(index, place)))
            .collect()
    }

    /// Nothing is taken from an artefact, and nobody wants a drawback.
    pub fn transfer(&self, index: PackIndex, place: u8) -> Option<Transfer> {
        let (content, me) = (&*self.progress.content, &*self.progress.me);
        let from = me.pack.get(index).filter(|it| it.make.name.is_none())?;
        let property = from
            .make
            .known()
            .properties()
            .nth(place.into())
            .filter(|&it| !content[it].drawback)?;
        let slot = content[from.kind].slot?;
        Some(Transfer {
            property,
            from: Item { count: 1, ..from },
            onto: *me.equipment.slots.get(&slot)?,
            slot,
        })
    }

    fn untried(&self) -> i32 {
        self.progress
            .me
            .pack
            .iter()
            .filter(|it| it.1.make.hidden)
            .count() as i32
    }

    /// Each step costs more than the last.
    pub(super) fn smiths_price(&self, request: Request) -> i32 {
        let prices = &self.progress.content.rules.gear.smith;
        match request {
            Request::Identify => prices.naming * self.untried(),
            Request::Improve(slot) => {
                let worn = self.progress.me.equipment.slots.get(&slot);
                worn.map_or(0, |it| {
                    prices.improving * (i32::from(it.make.quality) + 1).pow(2)
                })
            }
            Request::MoveProperty(index, place) => self.transfer(index, place).map_or(0, |it| {
                prices.moving * (it.onto.make.properties().count() as i32 + 1)
            }),
            _ => 0,
        }
    }

    pub(super) fn check_smithing(&self, request: Request) -> Result<(), Refusal> {
        let rules = &self.progress.content.rules.gear;
        match request {
            Request::Identify => ensure(self.untried() > 0, Refusal::NoNeed),
            Request::Improve(slot) => {
                let worn = self
                    .progress
                    .me
                    .equipment
                    .slots
                    .get(&slot)
                    .ok_or(Refusal::NoSuchItem)?;
                ensure(
                    rules.per_quality.contains_key(&slot)
                        && i32::from(worn.make.quality) < rules.best_quality,
                    Refusal::CannotBeImproved,
                )
            }
            Request::MoveProperty(index, place) => {
                let transfer = self.transfer(index, place).ok_or(Refusal::NoSuchItem)?;
                ensure(
                    transfer.onto.make.has_room_for(transfer.property),
                    Refusal::NoRoomForProperty,
                )?;
                // A faction keeps count of these, and a quest may want one.
                ensure(
                    !self.progress.content.is_precious(transfer.from.kind),
                    Refusal::WouldBeDestroyed,
                )
            }
            _ => Err(Refusal::NobodyToAsk),
        }
    }
}

pub(super) fn grant(commands: &mut Commands, townsfolk: &Townsfolk, request: Request) {
    let me = &*townsfolk.progress.me;
    let (mut pack, mut equipment) = (me.pack.clone(), me.equipment.clone());
    let mut rework = |slot, change: &dyn Fn(&mut Make)| {
        let item = equipment.slots.get_mut(&slot)?;
        change(&mut item.make);
        Some(EventKind::HadReworked(*item).of(me.entity))
    };
    let events = match request {
        Request::Identify => reveal_all(&mut pack, me.entity),
        Request::Improve(slot) => Vec::from_iter(rework(slot, &|make| make.quality += 1)),
        Request::MoveProperty(index, place) if let Some(it) = townsfolk.transfer(index, place) => {
            pack.take(index, 1);
            Vec::from_iter(rework(it.slot, &|make| *make = make.with(it.property)))
        }
        _ => return,
    };
    commands.entity(me.entity).insert((pack, equipment));
    for event in events {
        commands.write_message(event);
    }
}
