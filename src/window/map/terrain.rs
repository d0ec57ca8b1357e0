//! The remembered floor, as three tile maps: ground, the edges of walls, and furniture.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::{
    camera::{self, InPicture},
    light::LightTexture,
};
use crate::{
    content::{Id, Look, Scenery, SpriteFile, TerrainDef, digest},
    engine::{Uid, view::Knowledge},
    grid::{Area, Cell, Direction},
    widgets::{CELL, Frame, Kit, Layer, RunMoved, SPACING, Tile},
    window::sprites::terrain_colour,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin)
        .add_systems(
            Update,
            lay_out
                .in_set(Frame::Draw)
                .run_if(resource_changed::<RunMoved>),
        )
        .add_systems(
            PostUpdate,
            paint
                .after(camera::follow)
                .run_if(resource_changed::<RunMoved>.or_eager(resource_changed::<InPicture>)),
        );
}

/// One of the tile maps, and the area that it was made for.
#[derive(Component)]
struct Sheet(Area);

/// What one tile shows.
#[derive(Component)]
struct Shows {
    cell: Cell,
    pick: Picker,
}

type Picker = fn(&Painter, Cell, &TerrainDef) -> Option<Tile>;

/// Makes the tile maps afresh when the floor's size or the sprites have changed.
fn lay_out(
    mut commands: Commands,
    knowledge: Knowledge,
    kit: Res<Kit>,
    light: Res<LightTexture>,
    sheets: Query<(Entity, &Sheet)>,
) {
    let area = knowledge.floor.map.area();
    if !kit.is_changed() && sheets.iter().any(|(_, sheet)| sheet.0 == area) {
        return;
    }
    sheets
        .iter()
        .for_each(|(sheet, _)| commands.entity(sheet).despawn());
    let size = TilemapSize::new(area.width as u32, area.height as u32);
    let side = kit.atlas.side as f32;
    let layers: [(Layer, Picker); 3] = [
        (Layer::Ground, ground),
        (Layer::Edges, edges),
        (Layer::Furniture, furniture),
    ];
    for (layer, pick) in layers {
        let sheet = commands.spawn(Sheet(area)).id();
        let mut storage = TileStorage::empty(size);
        for cell in area.cells() {
            let position = TilePos::new(cell.x as u32, (area.height - 1 - cell.y) as u32);
            let tile = TileBundle {
                position,
                tilemap_id: TilemapId(sheet),
                visible: TileVisible(false),
                ..default()
            };
            storage.set(
                &position,
                commands
                    .spawn((tile, Shows { cell, pick }, ChildOf(sheet)))
                    .id(),
            );
        }
        commands.entity(sheet).insert(MaterialTilemapBundle {
            material: light.material.clone().into(),
            size,
            storage,
            grid_size: TilemapGridSize::new(side, side),
            tile_size: TilemapTileSize::new(side, side),
            spacing: TilemapSpacing::new(SPACING as f32, SPACING as f32),
            texture: TilemapTexture::Single(kit.atlas.image.clone()),
            transform: layer
                .on(Cell::new(0, area.height - 1))
                .with_scale(Vec2::splat(CELL / side).extend(1.0)),
            ..default()
        });
    }
}

/// Only the cells in the picture are drawn. A software renderer pays nearly as much for a tile behind a panel
/// as for one that shows.
fn paint(
    knowledge: Knowledge,
    in_picture: Res<InPicture>,
    kit: Res<Kit>,
    mut tiles: Query<(&Shows, &mut TileTextureIndex, &mut TileVisible), Without<Uid>>,
) {
    let painter = Painter::new(&knowledge);
    for (&Shows { cell, pick }, mut index, mut visible) in &mut tiles {
        let terrain = in_picture
            .0
            .contains(cell)
            .then(|| knowledge.floor.terrain(cell));
        let tile = terrain.flatten().and_then(|it| pick(&painter, cell, it));
        // Any write rebuilds a whole chunk's mesh, so only real changes are written.
        if visible.0 != tile.is_some() {
            visible.0 = tile.is_some();
        }
        if let Some(wanted) = tile
            .map(|tile| kit.atlas.index(tile))
            .filter(|&wanted| wanted != index.0)
        {
            index.0 = wanted;
        }
    }
}

struct Painter<'a, 'w, 's> {
    knowledge: &'a Knowledge<'w, 's>,
    region: Scenery<'a>,
}

/// What is drawn for a known cell's own terrain.
pub fn look_of_cell(knowledge: &Knowledge, cell: Cell) -> Option<Tile> {
    let terrain = knowledge.floor.terrain(cell)?;
    Painter::new(knowledge).variant(terrain, &terrain.sprites, cell)
}

impl<'a, 'w, 's> Painter<'a, 'w, 's> {
    fn new(knowledge: &'a Knowledge<'w, 's>) -> Self {
        Self {
            knowledge,
            region: knowledge.scenery(),
        }
    }

    /// The same cell always takes the same one of a terrain's sprites.
    fn variant(
        &self,
        terrain: &TerrainDef,
        sprites: &[Id<SpriteFile>],
        cell: Cell,
    ) -> Option<Tile> {
        let noise = digest(
            [cell.x, cell.y, self.knowledge.run.floor.depth()]
                .into_iter()
                .flat_map(i32::to_le_bytes),
        );
        let sprite = *sprites.get((noise >> 24) as usize % sprites.len().max(1))?;
        Some(Tile::Look(Look(
            sprite,
            terrain_colour(terrain, self.region),
        )))
    }

    fn is_wall(&self, cell: Cell) -> bool {
        self.knowledge
            .floor
            .terrain(cell)
            .is_some_and(TerrainDef::is_wall)
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.knowledge
            .floor
            .terrain(cell)
            .is_some_and(|terrain| !terrain.is_wall())
    }

    fn shows_face(&self, cell: Cell) -> bool {
        self.is_wall(cell) && self.is_open(cell + Direction::South)
    }
}

fn ground(painter: &Painter, cell: Cell, terrain: &TerrainDef) -> Option<Tile> {
    let floor = &painter.knowledge.content[painter.region.floor];
    match (terrain.stands, painter.shows_face(cell)) {
        (true, _) => painter.variant(floor, &floor.sprites, cell),
        (false, true) => painter.variant(terrain, &terrain.faces, cell),
        (false, false) => painter.variant(terrain, &terrain.sprites, cell),
    }
}

fn edges(painter: &Painter, cell: Cell, terrain: &TerrainDef) -> Option<Tile> {
    let around = [
        Direction::North,
        Direction::East,
        Direction::South,
        Direction::West,
    ]
    .map(|way| cell + way);
    let (sides, tile): (_, fn(_) -> _) = match (terrain.is_wall(), painter.shows_face(cell)) {
        (true, true) => return None,
        (true, false) => (
            around.map(|near| painter.is_open(near) || painter.shows_face(near)),
            Tile::Rim,
        ),
        (false, _) => (around.map(|near| painter.is_wall(near)), Tile::Shade),
    };
    sides.contains(&true).then(|| tile(sides))
}

fn furniture(painter: &Painter, cell: Cell, terrain: &TerrainDef) -> Option<Tile> {
    painter
        .variant(terrain, &terrain.sprites, cell)
        .filter(|_| terrain.stands)
}
