//! The commands that only tell something, and take no time.

use bevy::prelude::*;
use itertools::Itertools;

use super::{aiming, naming};
use crate::{
    content::{Content, Id, Stairs, TerrainDef, capitalised, say, text},
    engine::{
        MonsterMemory,
        view::{Attack, Card, Describer, Knowledge, Recollection, consult, names, status_lines},
    },
    features::{
        abilities::view::{attack_name, ranged_attack, talent_card, talents_and_devices},
        awareness::view::threats::targets,
        casting::view::spell_card,
        dungeon::seal::is_last_floor,
        examine::view::cell_card,
        items::view::item_card,
        monster_memory::view::{prose::recall, recall_of},
        portals::view::can_step_through,
    },
    grid::Cell,
    play::narration::{self, sentence, whereabouts},
};

pub fn read_out(card: &Card) -> Vec<String> {
    let lines = [&card.title]
        .into_iter()
        .chain(card.lines.iter().map(|it| &it.1));
    lines
        .filter(|it| !it.is_empty())
        .map(|it| sentence(it))
        .collect()
}

pub fn status(knowledge: &Knowledge) -> Vec<String> {
    let (me, place) = (
        &knowledge.me,
        names::place(&knowledge.content, &knowledge.run.road, knowledge.run.floor),
    );
    let light = match knowledge.floor.stands_in_light() {
        true => text!(knowledge, "vitals.in_light"),
        false => text!(knowledge, "vitals.in_dark"),
    };
    let standing = say!(
        knowledge,
        "terminal.standing",
        stamina = me.stamina.percent(),
        level = me.stats.level,
        gold = me.purse.0,
        turn = knowledge.clock.turn
    );
    let lines = [
        sentence(&place),
        narration::health(knowledge),
        standing,
        sentence(light),
    ];
    lines
        .into_iter()
        .chain(narration::danger_underfoot(knowledge))
        .chain(narration::source(knowledge))
        .chain(narration::conditions(knowledge))
        .collect()
}

/// Whether going down would be mending the seal. A gateway that is woven on it comes first.
pub fn can_mend(knowledge: &Knowledge) -> bool {
    is_last_floor(&knowledge.content, &knowledge.run)
        && knowledge.floor.stairs_underfoot() == Some(Stairs::Down)
        && !can_step_through(knowledge)
}

/// The command for what the character stands on, where the window would show a button.
pub fn offer_underfoot(knowledge: &Knowledge) -> Option<String> {
    let enter = can_step_through(knowledge).then_some(text!(knowledge, "terminal.say_enter"));
    let mend = can_mend(knowledge).then_some(text!(knowledge, "terminal.say_mend"));
    enter.or(mend).map(Into::into)
}

/// The nearest in sight of each kind of ground that can be entered, prayed at or worked.
fn landmarks(knowledge: &Knowledge) -> impl Iterator<Item = (String, Cell)> {
    let content = &*knowledge.content;
    let is_listed = |&(cell, tile): &(Cell, Id<TerrainDef>)| {
        let terrain = &content[tile];
        // The stairs are among the ways on.
        let is_a_place = content.is_landmark(tile) && terrain.stairs.is_none();
        knowledge.floor.sees(cell)
            && (is_a_place || terrain.is_mechanism() || terrain.uses().next().is_some())
    };
    knowledge
        .floor
        .map
        .tiles()
        .filter(is_listed)
        .sorted_by_key(|it| knowledge.here().squared_distance_to(it.0))
        .unique_by(|it| it.1)
        .map(|(cell, tile)| (content[tile].name.clone(), cell))
}

/// Every creature that is perceived, and the items, wards, traps and landmarks in sight.
pub fn list(knowledge: &Knowledge) -> Vec<String> {
    let (content, here) = (&*knowledge.content, knowledge.here());
    let everyone = knowledge
        .creatures
        .everyone()
        .into_iter()
        .sorted_by_key(|it| it.is_friend());
    let things = naming::things(knowledge)
        .filter(|it| knowledge.floor.sees(it.1))
        .chain(landmarks(knowledge))
        .sorted_by_key(|it| here.squared_distance_to(it.1))
        .map(|(name, cell)| sentence(&format!("{name}, {}", whereabouts(knowledge, cell))));
    let lines = everyone
        .map(|it| narration::creature(knowledge, &it))
        .chain(things)
        .collect_vec();
    if lines.is_empty() {
        vec![text!(content, "terminal.nothing_near").into()]
    } else {
        lines
    }
}

/// With no words it is everything round about. Otherwise it is the card of a creature, a cell, or something that the character has.
pub fn look(knowledge: &Knowledge, words: &str) -> Result<Vec<String>, String> {
    let content = &*knowledge.content;
    if words.is_empty() {
        let place = sentence(&names::place(
            content,
            &knowledge.run.road,
            knowledge.run.floor,
        ));
        return Ok([
            vec![place],
            list(knowledge),
            narration::ways_on(knowledge),
            Vec::from_iter(offer_underfoot(knowledge)),
        ]
        .concat());
    }
    let of_cell = |cell| {
        let card = cell_card(knowledge, cell, Attack::Melee)
            .unwrap_or_else(|| Card::new(text!(content, "terminal.never_seen")));
        read_out(&Card {
            title: format!("{}, {}", card.title, whereabouts(knowledge, cell)),
            ..card
        })
    };
    if let Ok(cell) = naming::target(knowledge, words) {
        return Ok(of_cell(cell));
    }
    let me = &knowledge.me;
    let items = me
        .pack
        .iter()
        .map(|it| it.1)
        .chain(me.equipment.slots.values().copied());
    let talents = talents_and_devices(knowledge)
        .into_iter()
        .filter_map(|it| match it {
            Attack::Talent(id) => Some(talent_card(knowledge, id)),
            _ => None,
        });
    let own = (items.map(|it| item_card(knowledge, it)))
        .chain(me.stats.spells.iter().map(|&it| spell_card(knowledge, it)))
        .chain(talents)
        .chain(status_lines(knowledge).into_iter().map(|it| it.card));
    let own = own.map(|it| (it.title.clone(), it)).collect_vec();
    (naming::pick(knowledge.language(), words, &own).map(|it| read_out(&it)))
        .or_else(|_| naming::place(knowledge, words).map(of_cell))
}

/// Of every way to attack the named foe, or the most pressing one.
pub fn odds(knowledge: &Knowledge, words: &str) -> Result<Vec<String>, String> {
    let contact = match words {
        "" => targets(knowledge).first().copied(),
        _ => knowledge
            .creatures
            .contact_at(naming::target(knowledge, words)?),
    };
    let contact = contact.ok_or(text!(knowledge, "terminal.nothing_near"))?;
    let attacks = ([Attack::Melee].into_iter().chain(ranged_attack(knowledge)))
        .chain(aiming::spells(knowledge).into_iter().map(|it| it.1))
        .chain(talents_and_devices(knowledge));
    let attacks = attacks
        .unique_by(|&it| attack_name(knowledge, it))
        .collect_vec();
    Ok([
        vec![narration::creature(knowledge, &contact)],
        narration::odds(knowledge, &contact, &attacks),
    ]
    .concat())
}

/// A creature that is here, or any kind that has been met.
pub fn recall_by_name(world: &mut World, words: &str) -> Result<Vec<String>, String> {
    let present = consult(world, |knowledge| {
        let foe = knowledge
            .creatures
            .contact_at(naming::target(knowledge, words).ok()?)?
            .foe?;
        Some(recall_of(knowledge, foe))
    });
    if let Some(card) = present.flatten() {
        return Ok(read_out(&card));
    }
    let (content, memory) = (
        world.resource::<Content>(),
        world.resource::<MonsterMemory>(),
    );
    let met = content.monsters.iter().filter(|it| memory.has_met(it.0));
    let kind = naming::pick(
        content.language(),
        words,
        &met.map(|(id, it)| (capitalised(&it.name), id))
            .collect_vec(),
    )?;
    Ok(read_out(&recall(
        Describer::of_world(world),
        Recollection::of(content, memory, kind),
    )))
}
