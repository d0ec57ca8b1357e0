//! Setting scenes and reading what came of them.

use std::{ffi::OsStr, fs, path::Path, process::Command, sync::LazyLock};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use serde_json::Value;
use sourcebound::{
    internals::{
        DistanceMap, Map,
        session::{Opening, Storage},
        *,
    },
    prelude::{Direction, *},
};
use tempfile::TempDir;

pub static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    Content::load(&Sources::built_in()).unwrap_or_else(|faults| panic!("{faults}"))
});

pub static FILES: LazyLock<reload::Installation> = LazyLock::new(|| {
    reload::Installation::load(&Sources::built_in()).unwrap_or_else(|faults| panic!("{faults}"))
});

/// The real plugins, with no window.
pub struct Game {
    pub app: App,
    scenario: Option<Scenario>,
    pub events: Vec<GameEvent>,
}

/// Stages a scenario, given without its outer brackets, and plays its actions.
pub fn scene(fields: &str) -> Game {
    Game::with(CONTENT.clone()).scene(fields)
}

pub fn origin(background: &str) -> Origin {
    let background = CONTENT.backgrounds.find(background).unwrap();
    Origin::new(
        "Maëlle",
        Sex::Female,
        CONTENT.rules.start.species,
        background,
    )
}

/// A new game, in the town.
pub fn new_game(seed: u64, background: &str, storage: &Storage) -> Game {
    new_game_under(&CONTENT, seed, background, storage)
}

pub fn new_game_under(content: &Content, seed: u64, background: &str, storage: &Storage) -> Game {
    let mut game = Game::with(content.clone());
    session::start(
        game.world(),
        seed,
        Opening::Game(&origin(background)),
        storage,
    );
    game
}

impl Game {
    pub fn with(content: Content) -> Self {
        Self::in_app(GamePlugins::new(content).into_app())
    }

    pub fn in_app(app: App) -> Self {
        Self {
            app,
            scenario: None,
            events: Vec::new(),
        }
    }

    pub fn scene(mut self, fields: &str) -> Self {
        let parsed = Scenario::parse(&format!("({fields})"), self.world().resource());
        self.scenario = Some(parsed.unwrap_or_else(|faults| panic!("{faults}")));
        self.again(0, &Storage::Nothing);
        self
    }

    /// Plays the scene from the start.
    pub fn again(&mut self, seed: u64, storage: &Storage) -> &mut Self {
        let (scenario, world) = (self.scenario.as_ref().unwrap(), self.app.world_mut());
        self.events = session::start(world, seed, Opening::Scene(scenario), storage);
        self.events.extend(scenario.play(world));
        self
    }

    /// How many of `runs` differently seeded plays of the scene end as `happened` asks.
    pub fn count(&mut self, runs: u64, mut happened: impl FnMut(&mut Self) -> bool) -> u64 {
        (0..runs)
            .filter(|&seed| happened(self.again(seed, &Storage::Nothing)))
            .count() as u64
    }

    /// The reported events of `runs` differently seeded plays of the scene.
    pub fn tally(&mut self, runs: u64) -> Tally {
        let mut tally = Tally::default();
        for seed in 0..runs {
            self.again(seed, &Storage::Nothing);
            tally.count(self.app.world_mut(), &self.events);
        }
        tally
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        let events = act(self.world(), action);
        self.events.extend(events);
        self
    }

    pub fn repeat(&mut self, times: u32, action: Action) -> &mut Self {
        for _ in 0..times {
            self.act(action);
        }
        self
    }

    /// Walks from where a new character stands down to the first floor.
    pub fn leave_town(&mut self) -> &mut Self {
        self.repeat(4, Action::Move(Direction::East))
            .act(Action::Descend)
    }

    pub fn put_player_on(&mut self, cell: Cell) -> &mut Self {
        self.put_on('@', cell)
    }

    /// With no time passing.
    pub fn put_on(&mut self, letter: char, cell: Cell) -> &mut Self {
        let creature = self.entity(letter);
        self.world()
            .run_system_once(move |mut mover: Mover| mover.move_to(creature, cell))
            .unwrap();
        self
    }

    pub fn entity(&mut self, letter: char) -> Entity {
        match letter {
            '@' => find_player(self.world()),
            _ => Scenario::creature(self.world(), letter),
        }
        .unwrap()
    }

    /// Lets a bot take up to this many actions.
    pub fn autoplay(&mut self, bot: &mut Bot, actions: usize) -> &mut Self {
        let _ = (0..actions).map_while(|_| bot.play(self.world())).count();
        self
    }

    /// A value of the JSON report, by a path such as `"creatures.a.hp"`.
    pub fn get(&mut self, path: &str) -> Value {
        let report = serde_json::to_value(Report::of(self.world())).unwrap();
        report
            .pointer(&format!("/{}", path.replace('.', "/")))
            .unwrap_or_else(|| panic!("no {path}"))
            .clone()
    }

    pub fn number(&mut self, path: &str) -> i64 {
        self.get(path).as_i64().unwrap()
    }

    pub fn hash(&mut self) -> String {
        Snapshot::capture(self.world()).hash().to_string()
    }

    pub fn log(&mut self) -> String {
        Report::of(self.world()).unwrap().log.join("\n")
    }

    /// How often an event has been reported since the scene began.
    pub fn reported(&mut self, name: &str) -> u64 {
        let mut tally = Tally::default();
        tally.count(self.app.world_mut(), &self.events);
        tally.get(name)
    }

    pub fn saw(&self, kind: EventKind) -> bool {
        self.events.iter().any(|event| event.kind == kind)
    }

    pub fn of<C: Component + Clone>(&mut self, letter: char) -> C {
        let entity = self.entity(letter);
        self.world().get::<C>(entity).unwrap().clone()
    }

    pub fn ask<T>(&mut self, question: impl FnOnce(&Knowledge) -> T) -> T {
        consult(self.world(), question).unwrap()
    }

    /// What the bot would do next, with nothing in mind, once it has chosen its knacks.
    pub fn bots_choice(&mut self) -> Action {
        match self.ask_in_town(|it, townsfolk| Bot::default().choose(it, townsfolk)) {
            action @ Action::TakeKnack(_) => self.act(action).bots_choice(),
            action => action,
        }
    }

    pub fn ask_in_town<T>(&mut self, question: impl FnOnce(&Knowledge, &Townsfolk) -> T) -> T {
        consult_with::<(Knowledge, Townsfolk), _>(self.world(), |(it, townsfolk)| {
            question(&it, &townsfolk)
        })
        .unwrap()
    }

    pub fn ask_with_floors<T>(
        &mut self,
        question: impl FnOnce(&Knowledge, &StoredFloors) -> T,
    ) -> T {
        consult_with::<(Knowledge, Res<StoredFloors>), _>(self.world(), |(it, left)| {
            question(&it, &left)
        })
        .unwrap()
    }

    pub fn warnings(&mut self) -> Vec<String> {
        let warnings = self
            .world()
            .resource_mut::<session::Session>()
            .take_warnings();
        warnings.iter().map(ToString::to_string).collect()
    }
}

pub fn spell(id: &str) -> Id<SpellDef> {
    CONTENT.spell(id).unwrap()
}

/// Asserts that `count` of `runs` is within four standard deviations of probability `expected`.
#[track_caller]
pub fn assert_rate(count: u64, runs: u64, expected: f64) {
    let (mean, deviation) = (
        runs as f64 * expected,
        (runs as f64 * expected * (1.0 - expected)).sqrt(),
    );
    assert!(
        (count as f64 - mean).abs() <= 4.0 * deviation + 1e-6,
        "{count} of {runs}, but expected about {mean:.1}"
    );
}

/// A folder holding these files.
pub fn folder<B: AsRef<[u8]>>(files: &[(&str, B)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn files_in(folder: &Path) -> Vec<std::path::PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    files
}

pub fn modded(files: &[(&str, &str)]) -> Result<Content, Faults> {
    Content::load(&Sources::built_in().with_mod(folder(files).path()))
}

/// Lays mods over the game, each given as one file and its text.
pub fn layered(path: &str, texts: &[&str]) -> Result<Content, Faults> {
    let mods = Vec::from_iter(texts.iter().map(|it| folder(&[(path, it)])));
    Content::load(
        &mods
            .iter()
            .fold(Sources::built_in(), |all, it| all.with_mod(it.path())),
    )
}

/// The exit status, the output and the errors.
pub fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let output = program(folder.path(), arguments).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(!errors.contains("panicked"), "{errors}");
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        errors,
    )
}

pub fn json_of(folder: &TempDir, arguments: &str) -> Value {
    let (status, output, errors) = run(folder, arguments);
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A file of the repository, with one piece of text in it replaced.
pub fn edited(path: &str, from: &str, to: &str) -> String {
    let text = fs::read_to_string(repository().join(path)).unwrap();
    assert!(text.contains(from), "{path} has no {from}");
    text.replacen(from, to, 1)
}

/// Moves the clock on, with nothing happening meanwhile.
pub fn skip_rounds(world: &mut World, rounds: u64) {
    let mut clock = serde_json::to_value(world.resource::<Clock>()).unwrap();
    for (field, more) in [("round", rounds), ("tick", 10 * rounds)] {
        clock[field] = (clock[field].as_u64().unwrap() + more).into();
    }
    world.insert_resource(serde_json::from_value::<Clock>(clock).unwrap());
}

/// How long a test goes on: as long as this environment variable says, or else the usual.
pub fn effort(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |it| it.parse().expect("a whole number"))
}

/// The program, run in `folder` with no display, and with its usual home inside that folder.
pub fn program(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sourcebound"));
    command
        .args(arguments.split(' ').filter(|word| !word.is_empty()))
        .current_dir(folder);
    command.envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, folder)));
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

/// Has the program run each scenario in a folder, with any further arguments, and says how many there were.
pub fn assert_scenarios_pass(folder: &Path, arguments: &[&OsStr]) -> usize {
    let here = TempDir::new().unwrap();
    let output = program(here.path(), "scenario --json")
        .arg(folder)
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["passed"]
        .as_u64()
        .unwrap() as usize
}

/// The steps to each cell of a floor for someone who can work any gate, sluice or walkway.
/// `check` proves of each vault that anyone can.
pub fn steps_past_mechanisms(map: &Map, from: Cell) -> DistanceMap {
    let is_open = |cell| {
        map.terrain(cell, &CONTENT)
            .is_some_and(|it| it.is_passable() || it.is_mechanism())
    };
    DistanceMap::unlimited(map.area(), [from], is_open)
}

/// The main road, and the one that takes every branch.
pub fn both_roads() -> [Road; 2] {
    let branches = CONTENT.regions.iter().filter(|it| it.1.beside.is_some());
    [Road::default(), Road(branches.map(|it| it.0).collect())]
}
