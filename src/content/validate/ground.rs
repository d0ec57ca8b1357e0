//! Terrain must be what it is used as, and every depth must belong to a region and have monsters.

use std::collections::BTreeMap;

use super::Checklist;
use crate::content::{
    Architecture, Content, Element, Glyph, Id, RegionDef, Stairs, TerrainDef, limits::MAX_DECAYS,
};

pub fn terrain(content: &Content, list: &mut Checklist) {
    list.file("data/terrain.ron");
    let mut symbols = BTreeMap::new();
    for (id, terrain) in content.terrain.iter() {
        list.entry(id.as_str());
        list.require_of(
            &["sprites"],
            !terrain.sprites.is_empty(),
            "it needs at least one sprite",
        );
        list.require(
            [terrain.opens_to, terrain.breaks_to, terrain.digs_to]
                .iter()
                .flatten()
                .all(|&tile| content[tile].is_ground()),
            "it opens to something solid or a hazard",
        );
        list.require(
            terrain
                .locks_to
                .iter()
                .chain(&terrain.bars_to)
                .all(|&fast| content[fast].is_passable()),
            "what it locks or bars to must be a door",
        );
        list.require(
            terrain.hazard.is_none() || !terrain.solid,
            "a hazard cannot be solid",
        );
        list.require_of(
            &["decays"],
            content[content.settled(id)].decays.is_none(),
            format!(
                "it must come to rest within {MAX_DECAYS} changes, and not go round in a cycle"
            ),
        );
        list.require_of(
            &["reacts", "decays"],
            !content.is_landmark(id) || (terrain.reacts.is_empty() && terrain.decays.is_none()),
            "stairs, portals and altars cannot react or decay",
        );
        list.require_of(
            &["reacts"],
            !terrain.reacts.contains_key(&Element::Hellfire),
            "to the ground, hellfire is Fire",
        );
        list.require_of(
            &["bridge"],
            terrain.bridge.is_none_or(|it| content[it].is_ground()),
            "its bridge must be open ground",
        );
        if let Some(other) = terrain.symbol.and_then(|symbol| symbols.insert(symbol, id)) {
            list.require_of(
                &["symbol"],
                false,
                format!("the terrain {other:?} has the same symbol"),
            );
        }
    }
}

pub fn regions(content: &Content, list: &mut Checklist) {
    list.file("data/regions.ron");
    // One that replaces itself is a branch which a mod has shut.
    for (id, region) in content
        .regions
        .iter()
        .filter(|it| it.1.instead_of != Some(it.0))
    {
        list.entry(id.as_str());
        let twin = content
            .regions
            .iter()
            .take_while(|&(other, _)| other != id)
            .find(|(_, it)| {
                let is_rival =
                    it.beside.or(region.beside).is_none() && it.instead_of == region.instead_of;
                it.last_depth == region.last_depth && is_rival
            });
        if let Some((twin, _)) = twin {
            list.require_of(
                &["last_depth"],
                false,
                match region.instead_of {
                    Some(replaced) => format!("the region {twin:?} replaces {replaced:?} too"),
                    None => format!("the region {twin:?} ends at the same depth"),
                },
            );
        }
        for depth in content.depths_of(region) {
            let inhabited = content.monsters.values().any(|monster| {
                region.draws_from(id, monster.found) && monster.weight_at(depth) > 0
            });
            let cause = format!(
                "no monster lives on depth {depth}: in monsters.ron, give one a `found` that covers it"
            );
            list.require_of(&["last_depth"], inhabited, cause);
        }
        list.require_of(
            &["beside"],
            region.beside.is_none() || region.omen.is_some(),
            "a branch needs an omen, for the player to choose by",
        );
        let depths = content.depths_of(region);
        let holds_dead_floor = region
            .dead_floor
            .as_ref()
            .is_none_or(|it| depths.contains(&it.depth));
        list.require_of(
            &["dead_floor", "last_depth"],
            holds_dead_floor,
            format!(
                "its depth must be one of the region's, {} to {}",
                depths.start(),
                depths.end()
            ),
        );
        building_materials(content, region, list);
        if let Some(dead) = region
            .dead_floor
            .as_ref()
            .filter(|it| it.tiles.is_some() || it.patches.is_some() || it.rooms.is_some())
        {
            building_materials(content, &region.as_built_at(dead.depth), list);
        }
        list.require_of(
            &["pursuer"],
            region
                .pursuer
                .as_ref()
                .is_none_or(|it| content[it.cloud].gas.is_none()),
            "a pursuer's cloud cannot be a gas, which would flow away from it",
        );
        let lair = content.vaults.values().find(|vault| {
            vault.is_certain()
                && vault.found.admits(id)
                && vault.found.from == region.last_depth
                && vault.found.to == region.last_depth
                && region.boss.is_some_and(|boss| {
                    vault.holds(&content.campaign.legend, &Glyph::Monster(boss))
                })
        });
        list.require_of(
            &["boss", "last_depth"],
            region.boss.is_none() || lair.is_some(),
            "its boss needs a vault that every run has on the region's last floor",
        );
    }
}

fn building_materials(content: &Content, region: &RegionDef, list: &mut Checklist) {
    list.require_of(
        &["rooms"],
        !region.rooms.is_empty(),
        "it is empty, but a region needs a style of room",
    );
    let tiles = &region.tiles;
    let walkable = |tile: Id<TerrainDef>| content[tile].is_ground();
    list.require_of(
        &["tiles"],
        tiles
            .rim
            .iter()
            .chain([&tiles.wall])
            .all(|&wall| content[wall].solid),
        "its wall must be solid",
    );
    list.require_of(
        &["tiles"],
        walkable(tiles.floor) && walkable(tiles.corridor),
        "its floors must not be solid or hazards",
    );
    list.require_of(
        &["tiles"],
        [tiles.floor, tiles.corridor, tiles.door]
            .into_iter()
            .all(|it| !content[it].is_passable() || content.is_lasting_way(it)),
        "its floors and doors must not burn or melt into what cannot be crossed",
    );
    list.require_of(
        &["patches"],
        region
            .patches
            .iter()
            .all(|it| content.is_lasting_way(it.terrain)),
        "a patch must be ground that can always be crossed",
    );
    list.require_of(
        &["tiles"],
        content[tiles.door].is_passable(),
        "its door must open",
    );
    list.require_of(
        &["tiles"],
        tiles.waystone.is_none_or(walkable),
        "its waystone must be open ground",
    );
    list.require_of(
        &["tiles"],
        tiles.hazard.is_none_or(|tile| !content[tile].solid)
            || region.generator == Architecture::Thickets,
        "its hazard must not be solid, unless its generator is Thickets",
    );
    for (tile, way) in [
        (tiles.stairs_down, Stairs::Down),
        (tiles.stairs_up, Stairs::Up),
    ]
    .into_iter()
    .chain(tiles.last_stairs.map(|tile| (tile, Stairs::Down)))
    {
        list.require_of(
            &["tiles"],
            walkable(tile) && content[tile].stairs == Some(way),
            format!("{tile:?} must be open ground with `stairs: {way:?}`"),
        );
    }
}
