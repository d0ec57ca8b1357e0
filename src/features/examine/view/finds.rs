//! What has been seen and can be walked back to.

use bevy::prelude::*;

use crate::{
    content::{Look, TerrainDef, capitalised},
    engine::{
        FloorId, Item, KnownMap, StoredFloors,
        view::{Knowledge, names},
    },
    features::gods::worship::god_of,
    grid::Cell,
};

#[derive(Clone, Debug)]
pub struct Find {
    pub name: String,
    pub look: Option<Look>,
    pub item: Option<Item>,
    pub floor: FloorId,
    pub cell: Cell,
}

/// Items, stairs, altars, doorways and townsfolk: this floor's first and nearest first, and then
/// those of the floors that stairs lead to.
pub fn finds(knowledge: &Knowledge, left: &StoredFloors) -> Vec<Find> {
    let (floor, here) = (knowledge.run.floor, knowledge.here());
    let residents = knowledge
        .creatures
        .friends()
        .into_iter()
        .filter(|it| it.is_resident());
    let residents = residents.map(|it| Find {
        name: capitalised(&it.known.kind.name),
        look: Some(knowledge.look_of(it)),
        item: None,
        floor,
        cell: it.cell,
    });
    let mut finds: Vec<_> = finds_on(knowledge, floor, &knowledge.floor.map)
        .chain(residents)
        .collect();
    finds.sort_by_key(|find| here.squared_distance_to(find.cell));
    let mut others = Vec::from_iter(left.0.iter().filter(|_| floor.is_lasting()));
    others.sort_by_key(|(other, _)| other.depth().abs_diff(floor.depth()));
    finds.extend(
        others
            .into_iter()
            .flat_map(|(&other, stored)| finds_on(knowledge, other, stored.floor.known())),
    );
    finds
}

fn finds_on<'a>(
    knowledge: &'a Knowledge,
    floor: FloorId,
    map: &'a KnownMap,
) -> impl Iterator<Item = Find> {
    let content = &*knowledge.content;
    let items = map.items.iter().map(move |known| Find {
        name: capitalised(&names::item(content, &knowledge.unidentified, known.item)),
        look: Some(knowledge.unidentified.look(known.item.kind, content)),
        item: Some(known.item),
        floor,
        cell: known.cell,
    });
    let is_landmark = move |tile, terrain: &TerrainDef| {
        (terrain.stairs.is_some() && floor == knowledge.run.floor)
            || terrain.portal.is_some()
            || god_of(content, tile).is_some()
    };
    let landmarks = map
        .tiles()
        .filter(move |&(_, tile)| is_landmark(tile, &content[tile]))
        .map(move |(cell, tile)| Find {
            name: capitalised(&content[tile].name),
            look: content[tile]
                .sprites
                .first()
                .map(|&sprite| Look(sprite, content[tile].colour.unwrap_or_default())),
            item: None,
            floor,
            cell,
        });
    items.chain(landmarks)
}
