//! Explains whatever the pointer or the cursor is on.

use bevy::{
    math::Vec2,
    prelude::{default, *},
};

use crate::{
    engine::{
        Uid,
        view::{Attack, Card, Knowledge},
    },
    features::{
        controls::ui::modes::{Controls, Mode},
        examine::view::{cell_card, draws::aiming_card},
    },
    grid::Cell,
    widgets::{Kit, MapArea, MapCamera, Parts, Pointing, TooltipOf, cell_at, column},
};

const WIDTH: f32 = 330.0;
const MARGIN: f32 = 8.0;

#[derive(Component)]
pub struct Panel;

#[derive(Component)]
pub struct Sheet {
    card: Card,
    creature: Option<Entity>,
}

/// Features add to a creature's sheet, so that is never known to be the same as before.
impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        self.creature.or(other.creature).is_none() && self.card == other.card
    }
}

pub fn draw(
    mut parts: Parts<Sheet>,
    panel: Single<(Entity, &mut Node), (With<Panel>, Without<Uid>)>,
    area: Single<(&ComputedNode, &UiGlobalTransform), With<MapArea>>,
    knowledge: Knowledge,
    controls: Res<Controls>,
    pointing: Res<Pointing>,
    camera: Single<(&Camera, &GlobalTransform), With<MapCamera>>,
    scale: Res<UiScale>,
) {
    let (panel, mut node) = panel.into_inner();
    let attack = controls.mode.attack();
    let middle = camera
        .0
        .viewport_to_world_2d(
            camera.1,
            area.1.translation * area.0.inverse_scale_factor() * scale.0,
        )
        .map_or(knowledge.here(), cell_at);
    let of_cell = |cell| {
        (
            cell_card(&knowledge, cell, attack),
            clear_of(middle, knowledge.here(), cell),
        )
    };
    let (card, place) = match (&*pointing, controls.mode) {
        (Pointing::Tip(card, centre), _) => {
            let (area, place) = *area;
            let corner = place.translation - area.size() / 2.0;
            let scale = area.inverse_scale_factor();
            (
                Some(card.clone()),
                beside((*centre - corner) * scale, area.size() * scale),
            )
        }
        (
            _,
            Mode::Aiming {
                attack: Attack::Cast(spell, style),
                cursor,
            },
        ) => (
            Some(aiming_card(&knowledge, spell, style, cursor)),
            clear_of(middle, knowledge.here(), cursor),
        ),
        (_, Mode::Aiming { cursor, .. } | Mode::Looking { cursor }) => of_cell(cursor),
        (&Pointing::Cell(cell), _) => of_cell(cell),
        (Pointing::Nothing, _) => (None, default()),
    };
    let cell = match *pointing {
        Pointing::Tip(..) => None,
        Pointing::Cell(cell) => controls.mode.cursor().or(Some(cell)),
        Pointing::Nothing => controls.mode.cursor(),
    };
    let creature = cell.and_then(|cell| Some(knowledge.creatures.contact_at(cell)?.entity));
    // Never so wide as to hide the player, who stands near the middle.
    let half = area.0.size().x * area.0.inverse_scale_factor() / 2.0;
    node.set_if_neq(Node {
        position_type: PositionType::Absolute,
        max_width: px(WIDTH.min(half - 4.0 * MARGIN).max(WIDTH / 2.0)),
        ..place
    });
    let sheet = card.map(|card| (Sheet { card, creature }, None::<()>));
    parts.show(panel, sheet, draw_sheet);
}

fn draw_sheet(sheet: &Sheet, kit: &Kit, entry: &mut EntityCommands) {
    let node = Node {
        padding: UiRect::axes(px(10), px(8)),
        flex_shrink: 1.0,
        ..column(px(4))
    };
    entry
        .insert((
            kit.surface(node, kit.theme.surface.panel, false),
            Pickable::IGNORE,
        ))
        .with_children(|lines| kit.card(lines, &sheet.card));
    if let Some(creature) = sheet.creature {
        entry.insert(TooltipOf(creature));
    }
}

/// The bottom corner of the map that is farther from the player and from `cell`.
fn clear_of(middle: Cell, player: Cell, cell: Cell) -> Node {
    let mut node = Node {
        bottom: px(MARGIN),
        ..default()
    };
    let is_in_the_way = cell.x + player.x > 2 * (middle.x + 1);
    *(if is_in_the_way {
        &mut node.left
    } else {
        &mut node.right
    }) = px(MARGIN);
    node
}

/// The place in the map's area that is nearest a point in the sidebar or the footer.
fn beside(point: Vec2, area: Vec2) -> Node {
    let mut node = Node {
        left: px((point.x - WIDTH / 2.0)
            .min(area.x - WIDTH - MARGIN)
            .max(MARGIN)),
        ..default()
    };
    if point.y < area.y / 2.0 {
        node.top = px((point.y - 3.0 * MARGIN).max(MARGIN));
    } else {
        node.bottom = px(MARGIN);
    }
    node
}
