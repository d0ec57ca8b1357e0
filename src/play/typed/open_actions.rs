//! The actions that are open just now, each as the line that would take it.

use std::borrow::Cow;

use serde::Serialize;

use super::Letters;
use crate::{
    content::{Stairs, TerrainDef},
    engine::{
        Action, PackIndex, Request,
        view::{Attack, Contact, Knowledge},
    },
    features::{
        abilities::view::{chance_to_make, talents_and_devices},
        books::view::{can_read, spells_on_offer},
        doors::view::doors_to_shut,
        embrace::view::{chance_to_break, embrace_odds},
        gathering::view::cut_odds,
        gods::view::altar_underfoot,
        knacks::view::knacks_on_offer,
        portals::view::can_step_through,
        town::view::{Townsfolk, requests::request_card},
        triggers::view::uses_at,
    },
    grid::Direction,
};

const MOVES: [&str; 8] = [
    "Move(North)",
    "Move(East)",
    "Move(South)",
    "Move(West)",
    "Move(NorthEast)",
    "Move(SouthEast)",
    "Move(SouthWest)",
    "Move(NorthWest)",
];

type Line = Cow<'static, str>;

/// Something that a neighbour would do if asked.
#[derive(Serialize)]
pub struct Offer {
    pub action: String,
    name: String,
    price: i32,
}

pub fn offers(knowledge: &Knowledge, townsfolk: &Townsfolk, everyone: &[Contact]) -> Vec<Offer> {
    let (here, mut offers) = (knowledge.here(), Vec::new());
    let beside = everyone
        .iter()
        .filter(|it| it.is_friend() && it.cell.steps_to(here) == 1);
    for (way, (_, resident)) in beside.filter_map(|it| {
        here.direction_to(it.cell)
            .zip(townsfolk.resident_at(it.cell))
    }) {
        let requests = (townsfolk.offers(resident).into_iter())
            .chain((0..resident.wares.len()).map(Request::Buy))
            .chain(knowledge.me.pack.iter().map(|it| Request::SellStack(it.0)));
        offers.extend(
            requests
                .filter(|&it| townsfolk.verdict(resident, it).is_ok())
                .map(|request| Offer {
                    action: written(&Action::Ask(way, request)),
                    name: request_card(knowledge, townsfolk, resident, request).title,
                    price: townsfolk.price(resident, request),
                }),
        );
    }
    offers
}

/// An action whose line is the same as its own form.
fn written(action: &Action) -> String {
    let plain = ron::Options::default()
        .with_default_extension(ron::extensions::Extensions::UNWRAP_NEWTYPES);
    plain.to_string(action).unwrap_or_default()
}

/// What can be done with one stack of the pack. Those that take an aim are among the attacks.
pub fn with_item(knowledge: &Knowledge, index: PackIndex) -> Vec<String> {
    let Some(item) = knowledge.me.pack.get(index) else {
        return Vec::new();
    };
    let (kind, is_unknown) = (
        &knowledge.content[item.kind],
        knowledge.unidentified.hides(item.kind),
    );
    let open = [
        (kind.slot.is_some() && !is_unknown, Action::Equip(index)),
        (
            kind.usable.is_some() && !is_unknown || kind.relic.is_some() && is_unknown,
            Action::Use(index, None),
        ),
        (kind.relic.is_some() && is_unknown, Action::Study(index)),
        (
            kind.book.is_some() && can_read(knowledge, item).is_ok(),
            Action::Read(index, None),
        ),
        (true, Action::Drop(index)),
    ];
    let needs_aim = knowledge
        .ability(Attack::Use(index))
        .is_some_and(|it| it.shape.range().is_some());
    let open = open
        .into_iter()
        .filter(|it| it.0 && !(needs_aim && matches!(it.1, Action::Use(..))));
    open.map(|it| format!("Act({})", written(&it.1))).collect()
}

/// All but what is done with the pack, and what is asked of a neighbour.
pub fn open_actions(knowledge: &Knowledge, everyone: &[Contact], letters: &Letters) -> Vec<Line> {
    let (here, me, floor) = (knowledge.here(), &knowledge.me, &knowledge.floor);
    if knowledge.run.outcome.is_some() {
        return Vec::new();
    }
    let mut lines = Vec::with_capacity(16);
    for (way, line) in Direction::ALL.into_iter().zip(MOVES) {
        let terrain = floor.terrain(here + way);
        let can_enter = |it: &TerrainDef| !it.solid || it.opens_to.is_some();
        lines.extend(terrain.is_none_or(can_enter).then_some(line.into()));
        if terrain.is_some_and(|it| !it.triggers.is_empty()) {
            lines.extend(
                uses_at(knowledge, way)
                    .iter()
                    .map(|it| written(&it.0).into()),
            );
        }
    }
    let (stairs, fork) = (floor.stairs_underfoot(), || {
        knowledge.run.fork(&knowledge.content)
    });
    let plain = [
        (true, "Wait(1)"),
        (true, "Explore"),
        (true, "Rest"),
        (true, "ToggleLight"),
        (everyone.iter().any(|it| !it.is_friend()), "Fight"),
        (stairs == Some(Stairs::Down), "Descend"),
        (stairs == Some(Stairs::Up), "Ascend"),
        (can_step_through(knowledge), "EnterGateway"),
        (floor.map.items_at(here).next().is_some(), "PickUp"),
        (
            me.holding.is_none() && embrace_odds(knowledge).is_ok(),
            "Embrace",
        ),
        (me.holding.is_some(), "Release"),
        (chance_to_break(knowledge).is_some(), "BreakShield"),
        (altar_underfoot(knowledge).is_some(), "Pray"),
        (me.dreaming.is_some(), "Wake"),
    ];
    lines.extend(plain.into_iter().filter(|it| it.0).map(|it| it.1.into()));
    let forks = (stairs == Some(Stairs::Down))
        .then(fork)
        .into_iter()
        .flatten();
    let others = (forks.map(Action::DescendInto))
        .chain(doors_to_shut(knowledge))
        .chain(
            knacks_on_offer(knowledge)
                .into_iter()
                .map(Action::TakeKnack),
        );
    lines.extend(others.map(|it| written(&it).into()));
    lines.extend(
        attacks(knowledge, everyone, letters)
            .into_iter()
            .map(Cow::Owned),
    );
    lines
}

/// These change only with the pack or the spells.
pub fn studies(knowledge: &Knowledge) -> impl Iterator<Item = String> {
    spells_on_offer(knowledge)
        .into_iter()
        .map(|it| written(&Action::Memorise(it)))
}

/// Each spell, talent, device and shot that is ready, once for each creature that it is meant for and would reach.
fn attacks(knowledge: &Knowledge, everyone: &[Contact], letters: &Letters) -> Vec<String> {
    let spells = knowledge
        .me
        .stats
        .spells
        .iter()
        .map(|&it| Attack::plain(it));
    let mut lines = Vec::new();
    for attack in spells
        .chain(talents_and_devices(knowledge))
        .chain([Attack::Shoot, Attack::Stored])
    {
        let Some(ability) = knowledge.ability(attack) else {
            continue;
        };
        let is_aid = knowledge.content.is_aid(ability);
        let reached = everyone.iter().filter(|it| {
            it.is_friend() == is_aid
                && knowledge
                    .footprint_among(everyone, ability.shape, it.cell)
                    .area
                    .contains(&it.cell)
        });
        let aims: Vec<_> = match ability.shape.range() {
            Some(_) => reached
                .filter_map(|it| letters.at(it.cell))
                .map(Some)
                .collect(),
            None => vec![None],
        };
        if !aims.is_empty() && chance_to_make(knowledge, attack).is_ok() {
            lines.extend(
                aims.into_iter()
                    .filter_map(|aim| attack_line(knowledge, attack, aim)),
            );
        }
    }
    let cuts = everyone
        .iter()
        .filter(|it| cut_odds(knowledge, it.cell).is_some());
    lines.extend(cuts.filter_map(|it| Some(format!("Cut({:?})", letters.at(it.cell)?))));
    lines
}

fn attack_line(knowledge: &Knowledge, attack: Attack, aim: Option<char>) -> Option<String> {
    let (verb, id) = match attack {
        Attack::Cast(spell, _) => ("Cast", spell.as_str()),
        Attack::Talent(talent) => ("Talent", talent.as_str()),
        Attack::Use(index) => ("Use", knowledge.me.pack.get(index)?.kind.as_str()),
        Attack::Shoot => return Some(format!("Shoot({:?})", aim?)),
        Attack::Stored => return Some(format!("Loose({:?})", aim?)),
        Attack::Melee => return None,
    };
    Some(match aim {
        Some(letter) => format!("{verb}({id:?},{letter:?})"),
        None => format!("{verb}({id:?})"),
    })
}
