//! The time that each costly part of the game takes.

mod support;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use support::*;
use tempfile::TempDir;

/// The Forges have the most lamps.
const DEPTH: i32 = 14;
const CROWD_TURNS: u32 = 50;

fn floor() -> (Map, Cell) {
    let blueprint = generate(&CONTENT, 1, Road::MAIN, FloorId::Dungeon(DEPTH));
    (Map::new(blueprint.layout, &CONTENT), blueprint.entrance)
}

fn field_of_view(criterion: &mut Criterion) {
    let ((map, entrance), radius) = (floor(), CONTENT.rules.detection.sight);
    criterion.bench_function("field of view", |bencher| {
        bencher.iter(|| map.view_from(black_box(entrance), radius, |cell| _ = black_box(cell)));
    });
}

fn light(criterion: &mut Criterion) {
    let (map, _) = floor();
    let tiles = map.layout().tiles.iter();
    let lamps: Vec<_> = tiles
        .filter_map(|(cell, tile)| Some((cell, CONTENT[tile].light?)))
        .collect();
    criterion.bench_function(&format!("light/{} lamps", lamps.len()), |bencher| {
        bencher.iter(|| map.lit_by(black_box(&lamps), map.layout().daylit.clone()));
    });
}

fn crowded_turn(criterion: &mut Criterion) {
    for monsters in [100, 1_000] {
        let (scene, mut app) = (crowd(monsters, 100), app());
        let id = BenchmarkId::new("crowded turn", monsters);
        // A crowd changes as it closes in, so each sample is the mean of the same first turns.
        let sample = |world: &mut _| {
            scene.stage(world, 0);
            let began = Instant::now();
            (0..CROWD_TURNS).for_each(|_| drop(act(world, Action::Wait)));
            began.elapsed() / CROWD_TURNS
        };
        criterion.bench_with_input(id, &(), |bencher, ()| {
            bencher.iter_custom(|samples| (0..samples).map(|_| sample(app.world_mut())).sum());
        });
    }
}

fn floor_generation(criterion: &mut Criterion) {
    let mut floors = (0..).zip((1..=CONTENT.last_depth()).cycle());
    criterion.bench_function("floor generation", |bencher| {
        bencher.iter(|| {
            let (seed, depth) = floors.next()?;
            Some(generate(
                &CONTENT,
                seed,
                Road::MAIN,
                FloorId::Dungeon(depth),
            ))
        });
    });
}

fn saving(criterion: &mut Criterion) {
    let home = TempDir::new().unwrap();
    let mut run = LongRun::begin(&Storage::Everything(Home::at(home.path())));
    run.play_until(20_000);
    criterion.bench_function("saving/20,000 turns", |bencher| {
        bencher.iter(|| assert!(session::save_now(run.app.world_mut())));
    });
}

criterion_group! {
    name = parts;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = field_of_view, light, crowded_turn, floor_generation, saving
}
criterion_main!(parts);
