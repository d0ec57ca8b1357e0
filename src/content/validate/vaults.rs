//! Vaults and worlds must be rectangles in which everything can be reached.

use itertools::Itertools;

use super::{About, Checklist, puzzles};
use crate::{
    content::{
        Content, Glyph, MAX_VAULT_HEIGHT, MAX_VAULT_WIDTH, Portal, Trait, VaultDef, symbols_of,
        vault_plots,
    },
    grid::{Cell, MAX_SIDE},
};

pub fn check(content: &Content, list: &mut Checklist) {
    let shared = &content.campaign.legend;
    list.file("data/vaults.ron");
    for (id, vault) in content.vaults.iter() {
        list.entry(id.as_str());
        let is_a_world = content.worlds.values().any(|world| world.map == id);
        let (width, height) = match vault.found.weight > 0 || content.is_on_a_dead_floor(id) {
            false => (MAX_SIDE, MAX_SIDE),
            true => (MAX_VAULT_WIDTH, MAX_VAULT_HEIGHT),
        };
        if !list.require_rectangle(&vault.map, width, height) {
            continue;
        }
        let is_unknown =
            |(_, it): &(_, char)| !vault.legend.contains_key(it) && !shared.contains_key(it);
        for (cell, symbol) in symbols_of(&vault.map)
            .filter(is_unknown)
            .unique_by(|&(_, symbol)| symbol)
        {
            list.refuse(
                row_of(cell),
                format!(
                    "row {}, column {} has {symbol:?}, which is in no legend",
                    cell.y + 1,
                    cell.x + 1
                ),
            );
        }
        figures(content, vault, is_a_world, list);
        reach(content, vault, is_a_world, list);
    }

    list.file("data/worlds.ron");
    for (id, world) in content.worlds.iter() {
        list.entry(id.as_str());
        list.require(
            content.has_portal(id, Portal::Onward),
            "a world needs a way on",
        );
        list.require(
            world.passed_when.is_empty() || content.has_portal(id, Portal::Back),
            "a world with `passed_when` needs a way back, for those who cannot pass",
        );
        list.require_of(
            &["wall", "floor"],
            content[world.wall].solid && content[world.floor].is_ground(),
            "its wall must be solid, and its floor open ground",
        );
        let chain = std::iter::successors(world.next, |&next| content[next].next);
        list.require_of(
            &["next"],
            !chain
                .take(content.worlds.ids().count())
                .any(|next| next == id),
            "a cycle: by way of `next`, it leads back to itself",
        );
    }

    list.file("data/regions.ron");
    for (id, region) in content.regions.iter() {
        list.entry(id.as_str());
        for depth in content.depths_of(region) {
            let wanted = content.vaults.values().filter(|it| {
                it.is_certain() && it.found.admits(id) && it.found.weight_at(depth) > 0
            });
            let needed =
                wanted.count() + region.dead_floor_at(depth).map_or(0, |it| it.vaults.len());
            list.require(
                region
                    .areas()
                    .into_iter()
                    .any(|it| needed <= vault_plots(it).len()),
                format!("depth {depth} is too small for all the vaults that may have to be on it"),
            );
        }
    }
}

fn figures(content: &Content, vault: &VaultDef, is_a_world: bool, list: &mut Checklist) {
    for glyph in vault
        .cells(&content.campaign.legend)
        .flat_map(|(_, glyphs)| glyphs)
    {
        match glyph {
            Glyph::OneOf(kinds) => list.require(!kinds.is_empty(), "OneOf needs an item"),
            Glyph::Monster(kind) => list.require(
                vault.once || !content[*kind].is(Trait::Unique),
                format!("only a vault that comes `once` can hold the unique {kind:?}"),
            ),
            Glyph::StairsDown => list.require(!is_a_world, "a world has no stairs"),
            Glyph::Terrain(tile) => {
                let terrain = &content[*tile];
                list.require(
                    terrain.stairs.is_none(),
                    "its stairs must be the glyph StairsDown",
                );
                let is_exit = matches!(terrain.portal, Some(Portal::Onward | Portal::Back));
                list.require(
                    terrain.portal.is_none() || is_exit == is_a_world,
                    format!("{tile:?} leads nowhere from here"),
                );
            }
            _ => {}
        }
    }
}

fn reach(content: &Content, vault: &VaultDef, is_a_world: bool, list: &mut Checklist) {
    let (area, shared) = (vault.area(), &content.campaign.legend);
    let terrain_of = |glyph: &Glyph| match glyph {
        Glyph::Terrain(tile) => Some(&content[*tile]),
        _ => None,
    };
    let starts = vault
        .cells(shared)
        .filter(|(_, glyphs)| glyphs.contains(&Glyph::Start));
    list.require(
        !is_a_world || starts.count() == 1,
        "a world needs one Start",
    );
    let solution = puzzles::solve(content, vault, is_a_world);
    let is_figure = |it: &Glyph| {
        terrain_of(it).map_or(!matches!(it, Glyph::Wall | Glyph::Outside), |it| {
            it.portal.is_some()
        })
    };
    let is_sealed = |(cell, glyphs): &(Cell, &[Glyph])| {
        let is_in_a_door = glyphs.iter().filter_map(terrain_of).any(|it| it.solid);
        glyphs.iter().any(is_figure) && (is_in_a_door || !solution.reached.has(*cell))
    };
    if let Some((cell @ Cell { x, y }, _)) = vault.cells(shared).find(is_sealed) {
        list.refuse(
            row_of(cell),
            format!(
                "it is sealed: what is in row {}, column {} cannot be reached",
                y + 1,
                x + 1
            ),
        );
    } else if !is_a_world && area.cells().all(|cell| !solution.reached.has(cell)) {
        list.require_of(
            &["map", "legend"],
            false,
            "it is sealed: its edge has no door or floor",
        );
    } else if let Some(cell @ Cell { x, y }) = solution.shuts_in {
        list.refuse(
            row_of(cell),
            format!(
                "whoever comes to row {}, column {} can be shut in for good",
                y + 1,
                x + 1
            ),
        );
    }
}

fn row_of(cell: Cell) -> About {
    About {
        fields: &["map", "legend"],
        item: Some(cell.y as usize),
    }
}
