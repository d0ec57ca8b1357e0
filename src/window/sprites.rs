//! Packs every look that the content can give anything.

use bevy::prelude::*;

use crate::{
    content::{Content, Look, Rgb, Road, Scenery, TerrainDef},
    engine::{FloorId, view::names},
    widgets::{Frame, Kit},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        pack_sprites
            .in_set(Frame::Pack)
            .run_if(resource_changed::<Content>),
    );
}

fn pack_sprites(mut kit: ResMut<Kit>, content: Res<Content>, mut images: ResMut<Assets<Image>>) {
    let large = content
        .monsters
        .values()
        .filter(|it| it.large)
        .map(|it| it.look.0)
        .collect();
    kit.pack_sprites(looks_in(&content), &large, &mut images);
}

pub fn terrain_colour(terrain: &TerrainDef, region: Scenery) -> Rgb {
    let is_masonry = terrain.is_wall() || terrain.stands;
    terrain.colour.unwrap_or(if is_masonry {
        region.wall_colour
    } else {
        region.floor_colour
    })
}

fn looks_in(content: &Content) -> Vec<Look> {
    let mut looks = Vec::new();
    let worlds = content.worlds.ids().map(|world| FloorId::World(world, 0));
    let places = worlds
        .chain([FloorId::Town])
        .map(|floor| floor.scenery(content, Road::MAIN));
    let floors = content.regions.values().flat_map(|region| {
        let dead = region.dead_floor.as_ref().map(|it| it.depth);
        dead.into_iter()
            .chain([0])
            .map(|depth| region.scenery_at(depth))
    });
    for region in places.chain(floors) {
        for terrain in content.terrain.values() {
            let colour = terrain_colour(terrain, region);
            looks.extend(
                terrain
                    .sprites
                    .iter()
                    .chain(&terrain.faces)
                    .map(|&sprite| Look(sprite, colour)),
            );
        }
    }
    for form in &content.ghosts.forms {
        looks.extend(
            content
                .ghosts
                .realms
                .values()
                .map(|realm| Look(content[form.body].look.0, realm.colour)),
        );
    }
    looks.extend(content.monsters.values().map(|monster| monster.look));
    looks.extend(
        content
            .monsters
            .values()
            .flat_map(|monster| names::hues(content, monster)),
    );
    looks.extend(content.talents.values().map(|talent| talent.icon));
    looks.extend(content.clouds.values().map(|cloud| cloud.look));
    looks.extend(content.traps.values().map(|trap| trap.look));
    let (books, tome) = (&content.books, &content.books.tome);
    let guises = content
        .rules
        .relics
        .guises
        .iter()
        .chain(&books.covers)
        .chain([&tome.guise]);
    looks.extend(guises.map(|&(_, look)| look));
    let outbursts = books
        .miscasts
        .values()
        .flatten()
        .flatten()
        .chain(tome.mishaps.values().map(|it| &it.does));
    looks.extend(outbursts.filter_map(|outburst| outburst.look));
    looks.extend(
        content
            .statuses
            .values()
            .filter_map(|status| status.form.as_ref()?.look),
    );
    looks.extend(content.items.values().map(|item| item.look));
    looks.extend(content.spells.values().map(|spell| spell.icon));
    looks.extend(
        content
            .backgrounds
            .values()
            .flat_map(|background| [background.look.female, background.look.male]),
    );
    let fired = content.triggers().map(|(_, it)| &it.ability);
    looks.extend(content.abilities().chain(fired).filter_map(|it| it.look));
    looks.extend(
        content
            .terrain
            .values()
            .filter_map(|it| Some(it.tracks.as_ref()?.look)),
    );
    looks.extend(
        content
            .clouds
            .values()
            .filter_map(|it| Some(it.explodes.as_ref()?.look)),
    );
    looks
}
