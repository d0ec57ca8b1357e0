//! What has been seen and can be walked back to.

use super::{Knowledge, names};
use crate::{
    content::{Look, TerrainDef, capitalised},
    grid::Cell,
    model::{FloorId, Item, KnownMap},
    rules::gods::god_of,
};

#[derive(Clone, Debug)]
pub struct Find {
    pub name: String,
    pub look: Option<Look>,
    pub item: Option<Item>,
    pub floor: FloorId,
    pub cell: Cell,
}

impl Knowledge<'_, '_> {
    /// Items, stairs, altars, doorways and townsfolk: this floor's first and nearest first, and then
    /// those of the floors that stairs lead to.
    pub fn finds(&self) -> Vec<Find> {
        let (floor, here) = (self.run.floor, self.here());
        let residents = self.friends().into_iter().filter(|it| it.is_resident());
        let residents = residents.map(|it| Find {
            name: capitalised(&it.known.kind.name),
            look: Some(self.look_of(it)),
            item: None,
            floor,
            cell: it.cell,
        });
        let mut finds: Vec<_> = self.finds_on(floor, &self.map).chain(residents).collect();
        finds.sort_by_key(|find| here.squared_distance_to(find.cell));
        let mut others = Vec::from_iter((*self.stored).0.iter().filter(|_| floor.is_lasting()));
        others.sort_by_key(|(other, _)| other.depth().abs_diff(floor.depth()));
        finds.extend(
            others
                .into_iter()
                .flat_map(|(&other, stored)| self.finds_on(other, stored.floor.known())),
        );
        finds
    }

    fn finds_on<'a>(&'a self, floor: FloorId, map: &'a KnownMap) -> impl Iterator<Item = Find> {
        let content = &*self.content;
        let items = map.items.iter().map(move |known| Find {
            name: capitalised(&names::item(content, &self.guises, known.item)),
            look: Some(self.guises.look(known.item.kind, content)),
            item: Some(known.item),
            floor,
            cell: known.cell,
        });
        let is_landmark = move |tile, terrain: &TerrainDef| {
            (terrain.stairs.is_some() && floor == self.run.floor)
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
}
