//! The scenes that the benchmarks share.

use std::sync::LazyLock;

use bevy::prelude::*;
use rand::seq::SliceRandom;
use sourcebound::{
    internals::{
        session::{Opening, Storage},
        *,
    },
    prelude::*,
};

pub static CONTENT: LazyLock<Content> =
    LazyLock::new(|| Content::load(&Sources::built_in()).expect("the built-in files load"));

/// Packs, trackers, an archer, a caster and a flier, so that the crowd does more than walk.
const CROWD: [&str; 8] = [
    "wolf",
    "trolloc",
    "skeleton",
    "cellar_rat",
    "cave_spider",
    "cave_bat",
    "trolloc_archer",
    "circle_sister",
];

pub fn app() -> App {
    GamePlugins::new(CONTENT.clone()).into_app()
}

/// A lit hall with pillars, in which so many monsters all hunt a player who cannot die for 100 turns.
pub fn crowd(monsters: usize, side: usize) -> Scenario {
    let tile = |x: usize, y: usize| match (x, y) {
        _ if (x, y) == (side / 2, side / 2) => '@',
        _ if x % 6 == 1 && y % 6 == 1 => '#',
        _ => '.',
    };
    let mut tiles: Vec<_> = (0..side * side)
        .map(|at| tile(at % side, at / side))
        .collect();
    let mut floor: Vec<_> = tiles.iter_mut().filter(|tile| **tile == '.').collect();
    floor.shuffle(&mut Stream::Runs.generator(0, &[]));
    let letters = ('a'..).take(CROWD.len());
    for (tile, letter) in floor
        .into_iter()
        .zip(letters.clone().cycle())
        .take(monsters)
    {
        *tile = letter;
    }
    let map: Vec<String> = tiles.chunks(side).map(String::from_iter).collect();
    let creatures: String = letters
        .zip(CROWD)
        .map(|(letter, kind)| format!("{letter:?}: (kind: {kind:?}, status: [Hunting]),"))
        .collect();
    let text = format!(
        r#"(map: {map:?}, depth: 5, mode: Sandbox, creatures: {{{creatures}}},
        player: (level: 27, spells: ["magic_dart", "fireball", "blink"], status: [Status("deathless")]))"#
    );
    Scenario::parse(&text, &CONTENT).unwrap_or_else(|faults| panic!("{faults}"))
}

/// A run that never ends: the bot cannot die, and is sent back to the first floor from the last.
pub struct LongRun {
    pub app: App,
    bot: Bot,
}

impl LongRun {
    pub fn begin(storage: &Storage) -> Self {
        let start = &CONTENT.rules.start;
        let origin = Origin {
            mode: GameMode::Sandbox,
            ..Origin::new("Bot", Sex::Female, start.species, start.background)
        };
        let mut app = app();
        session::start(app.world_mut(), 1, Opening::Game(&origin), storage);
        Self {
            app,
            bot: Bot::default(),
        }
    }

    pub fn play_until(&mut self, turn: u64) {
        let world = self.app.world_mut();
        while world.resource::<Clock>().turn < turn {
            if world.resource::<Run>().floor.depth() == CONTENT.last_depth() {
                act(world, Action::Wish(Wish::Floor(1)));
            }
            self.bot.play(world).expect("the run goes on");
        }
    }
}
