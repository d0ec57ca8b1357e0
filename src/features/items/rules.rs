//! The pack and equipment.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{Book, Content, Id, ItemDef, ItemGroup, Pickup, Slot},
    engine::*,
    features::factions::{
        components::Membership,
        rules::{claim_on, count_held},
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(
            Action::Drop(..)
                | Action::Equip(..)
                | Action::Gather
                | Action::GatherOnly(_)
                | Action::PickUp
                | Action::ToggleLight
                | Action::Unequip(..)
        ),
        check,
    )
    .add_rule(Stage::Perform, on_action!(Action::PickUp), pick_up)
    .add_rule(
        Stage::Perform,
        on_action!(Action::Gather | Action::GatherOnly(_)),
        gather,
    )
    .add_rule(Stage::Perform, on_action!(Action::Drop(..)), drop_stack)
    .add_rule(
        Stage::Perform,
        on_action!(Action::Equip(..) | Action::Unequip(..) | Action::ToggleLight),
        change_gear,
    );
}

/// Someone who picks things up without being asked. The rules and exploring both ask this.
pub struct Gatherer<'a> {
    pub content: &'a Content,
    pub pack: &'a Pack,
    pub equipment: &'a Equipment,
    pub journal: &'a Journal,
    pub character: &'a Character,
    pub unidentified: &'a Unidentified,
    /// `None` where no faction keeps accounts.
    pub membership: Option<&'a Membership>,
}

impl Gatherer<'_> {
    pub fn wants(&self, pickup: Pickup, item: Item) -> bool {
        let (content, kind) = (self.content, &self.content[item.kind]);
        let is_chosen =
            pickup.takes(ItemGroup::of(kind)) && (pickup.takes_useless || self.has_a_use_for(item));
        is_chosen
            || kind.token
            || item.kind == content.campaign.gold.coin
            || content.is_wanted_for_a_quest(item.kind)
    }

    /// Whatever is unknown or untried may have one.
    fn has_a_use_for(&self, item: Item) -> bool {
        let (content, kind) = (self.content, &self.content[item.kind]);
        let owned = || {
            self.pack
                .iter()
                .map(|it| it.1)
                .chain(self.equipment.slots.values().copied())
        };
        let shoots_it = |it: &ItemDef| {
            it.launcher
                .as_ref()
                .is_some_and(|it| it.ammunition == item.kind)
        };
        if self.unidentified.hides(item.kind) {
            true
        } else if kind.slot == Some(Slot::Angreal) || matches!(kind.book, Some(Book::Spells { .. }))
        {
            self.character.skills.trained().any(|it| it.0.is_magic())
        } else if kind.slot.is_some() {
            item.make != default() || owned().all(|it| it.kind != item.kind)
        } else if kind.usable.is_none() && content.items.values().any(shoots_it) {
            owned().any(|it| shoots_it(&content[it.kind]))
        } else {
            true
        }
    }

    pub fn verdict(&self, item: Item) -> Result<(), Refusal> {
        ensure(
            self.pack.has_room_for(item, self.content),
            Refusal::PackFull,
        )?;
        let is_claimed = self.membership.is_some_and(|it| {
            let held = count_held(self.pack, self.equipment, item.kind) + item.count;
            claim_on(self.content, it, self.journal, item.kind, held)
                > it.owed.get(&item.kind).copied().unwrap_or(0)
        });
        ensure(!is_claimed, Refusal::Withholding)
    }
}

/// Whether a thing was a gift or is wanted for a quest, so that there may never be another.
pub fn is_irreplaceable(content: &Content, library: &Library, kind: Id<ItemDef>) -> bool {
    content[kind].token || library.given.contains(&kind) || content.is_wanted_for_a_quest(kind)
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    run: Res<Run>,
    carriers: Query<(&Position, &Pack, &Equipment, &Library)>,
    items: Query<(&Position, &Item)>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((here, pack, equipment, library)) = carriers.get(actor) else {
        return;
    };
    let fits = |&item: &Item| pack.has_room_for(item, &content);
    let underfoot = || {
        items
            .iter()
            .filter(|&(at, _)| at == here)
            .map(|(_, item)| item)
    };
    acting.require(match action {
        Action::PickUp => ensure(underfoot().next().is_some(), Refusal::NothingHere)
            .and(ensure(underfoot().any(fits), Refusal::PackFull)),
        Action::Gather | Action::GatherOnly(_) => {
            ensure(underfoot().next().is_some(), Refusal::NothingHere)
        }
        Action::Drop(index) => pack.get(index).ok_or(Refusal::NoSuchItem).and_then(|item| {
            let is_abroad = matches!(run.floor, FloorId::World(..));
            ensure(
                !(is_abroad && is_irreplaceable(&content, library, item.kind)),
                Refusal::WouldBeLost,
            )
        }),
        Action::Equip(index) => match pack
            .get(index)
            .and_then(|item| Some((item, content[item.kind].slot?)))
        {
            Some((item, slot)) => {
                let frees_a_place = item.count == 1;
                ensure(
                    frees_a_place || equipment.slots.get(&slot).is_none_or(fits),
                    Refusal::PackFull,
                )
            }
            None => Err(Refusal::NoSuchItem),
        },
        Action::Unequip(slot) => match equipment.slots.get(&slot) {
            Some(item) => ensure(fits(item), Refusal::PackFull),
            None => Err(Refusal::NoSuchItem),
        },
        Action::ToggleLight => ensure(
            equipment
                .definitions(&content)
                .any(|item| item.light.is_some()),
            Refusal::NoLight,
        ),
        _ => Ok(()),
    });
}

fn pick_up(
    mut commands: Commands,
    mut acting: Acting,
    content: Res<Content>,
    mut carriers: Query<(&Position, &mut Pack)>,
    items: Query<(Entity, &Uid, &Position, &Item)>,
) {
    let Some((actor, Action::PickUp)) = acting.get() else {
        return;
    };
    let Ok((here, mut pack)) = carriers.get_mut(actor) else {
        return;
    };
    let mut taken = Pack::default();
    for (entity, _, at, &item) in items.iter().sorted_by_key(|it| *it.1) {
        if at == here && pack.has_room_for(item, &content) {
            pack.add(item);
            taken.add(item);
            commands.entity(entity).despawn();
        }
    }
    for (_, item) in taken.iter() {
        acting.report(EventKind::PickedUp(item));
    }
}

fn gather(
    mut commands: Commands,
    mut acting: Acting,
    content: Res<Content>,
    run: Res<Run>,
    unidentified: Res<Unidentified>,
    mut carriers: Query<(
        &Position,
        &mut Pack,
        &Equipment,
        &Journal,
        &Character,
        Option<&Membership>,
    )>,
    items: Query<(Entity, &Uid, &Position, &Item), Without<Discarded>>,
) {
    let (actor, pickup) = match acting.get() {
        Some((actor, Action::Gather)) => (actor, Pickup::EVERYTHING),
        Some((actor, Action::GatherOnly(pickup))) => (actor, pickup),
        _ => return,
    };
    let Ok((here, mut pack, equipment, journal, character, membership)) = carriers.get_mut(actor)
    else {
        return;
    };
    let (membership, mut taken) = (membership.filter(|_| run.is_campaign), Pack::default());
    let underfoot = items.iter().filter(|it| it.2 == here);
    for (entity, _, _, &item) in underfoot.sorted_by_key(|it| *it.1) {
        let gatherer = Gatherer {
            content: &content,
            pack: &pack,
            equipment,
            journal,
            character,
            unidentified: &unidentified,
            membership,
        };
        if !gatherer.wants(pickup, item) {
            continue;
        }
        if let Err(reason) = gatherer.verdict(item) {
            commands.entity(entity).insert(PassedOver);
            acting.report(EventKind::LeftLying(item, reason));
        } else {
            pack.add(item);
            taken.add(item);
            commands.entity(entity).despawn();
        }
    }
    if taken.iter().next().is_none() {
        acting.takes(0);
    }
    for (_, item) in taken.iter() {
        acting.report(EventKind::PickedUp(item));
    }
}

fn drop_stack(
    mut commands: Commands,
    mut acting: Acting,
    mut uids: ResMut<Uids>,
    mut carriers: Query<(&Position, &mut Pack)>,
) {
    if let Some((actor, Action::Drop(index))) = acting.get()
        && let Ok((&here, mut pack)) = carriers.get_mut(actor)
        && let Some(item) = pack.take(index, i32::MAX)
    {
        commands.spawn((uids.fresh(), here, item, Discarded));
        acting.report(EventKind::Dropped(item));
    }
}

fn change_gear(
    mut acting: Acting,
    content: Res<Content>,
    mut carriers: Query<(&mut Pack, &mut Equipment)>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((mut pack, mut equipment)) = carriers.get_mut(actor) else {
        return;
    };
    match action {
        Action::Equip(index) => {
            let Some(item) = pack.take(index, 1) else {
                return;
            };
            let replaced = content[item.kind]
                .slot
                .and_then(|slot| equipment.slots.insert(slot, item));
            replaced.into_iter().for_each(|replaced| pack.add(replaced));
            acting.report(EventKind::Equipped(item.kind));
        }
        Action::Unequip(slot) => {
            let Some(item) = equipment.slots.remove(&slot) else {
                return;
            };
            pack.add(item);
            acting.report(EventKind::Unequipped(item.kind));
        }
        Action::ToggleLight => {
            equipment.light_covered = !equipment.light_covered;
            acting.report(match equipment.light_covered {
                true => EventKind::CoveredLight,
                false => EventKind::UncoveredLight,
            });
        }
        _ => {}
    }
}
