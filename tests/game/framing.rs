//! What the map and the things over it leave in sight.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_ecs_tilemap::tiles::{TilePos, TileVisible};
use sourcebound::{internals::*, prelude::*};

use crate::screen::Screen;

fn rect_of<C: Component>(world: &mut World, is_wanted: impl Fn(&C) -> bool) -> Rect {
    let mut nodes = world.query::<(&C, &ComputedNode, &UiGlobalTransform)>();
    let (_, node, place) = nodes.iter(world).find(|it| is_wanted(it.0)).unwrap();
    Rect::from_center_size(place.translation, node.size())
}

#[test]
fn terrain_is_drawn_up_to_each_edge_of_the_map_and_not_behind_the_panels() {
    const SIDE: i32 = 61;
    let mut rows = vec![".".repeat(SIDE as usize); SIDE as usize];
    rows[30].replace_range(30..31, "@");
    let mut screen = Screen::scene(&format!(
        "map: {rows:?}, mode: Sandbox, actions: [Act(Wish(Reveal(true)))]"
    ));
    for (width, height) in [(1280.0, 720.0), (1024.0, 640.0)] {
        screen.resize(width, height).press(&[KeyCode::ArrowRight]);
        let world = screen.app.world_mut();
        let map = rect_of::<MapArea>(world, |_| true).inflate(-0.5);
        let mut cameras = world.query::<(&Camera, &GlobalTransform)>();
        let (camera, place) = cameras.single(world).unwrap();
        let [first, last] =
            [map.min, map.max].map(|it| cell_at(camera.viewport_to_world_2d(place, it).unwrap()));
        let showing = Area::new(first, last.x - first.x + 1, last.y - first.y + 1);
        let mut tiles = world.query::<(&TilePos, &TileVisible)>();
        let visible = tiles.iter(world).filter(|it| it.1.0);
        let drawn = BTreeSet::from_iter(
            visible.map(|(at, _)| Cell::new(at.x as i32, SIDE - 1 - at.y as i32)),
        );
        assert!(showing.width > 10 && showing.cells().all(|it| drawn.contains(&it)));
        assert!(drawn.iter().all(|&it| showing.grown(1).contains(it)));
    }
}

#[test]
fn a_tooltip_stands_clear_of_a_bosss_bar() {
    let mut screen = Screen::scene(
        r#"map: ["@..h"], player: (level: 27), creatures: {'h': (kind: "harl_ketterby", status: [Hunting])}, actions: [Wait(3)]"#,
    );

    let bar = rect_of::<Text>(screen.app.world_mut(), |it| it.0.starts_with("Phase 1"));
    screen.point_to(bar.center());
    let tip = rect_of::<Text>(screen.app.world_mut(), |it| {
        it.0.starts_with("The next phase")
    });
    assert!(tip.max.y < bar.min.y - bar.height(), "{tip:?} over {bar:?}");
}
