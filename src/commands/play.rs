//! `play`: a line of input, and an answer, until the input ends.

use std::{
    io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Stdin, Write},
    path::PathBuf,
};

use super::{headless::unprintable, named};
use crate::{
    content::{Content, Fault, Faults, Sex, Sources, say, text},
    engine::BonesPool,
    features::character::origin::Origin,
    play::{
        GamePlugins,
        reload::Installation,
        scenario::Scenario,
        session::{self, Opening, Session, Storage},
        typed::{LineReader, Observer},
    },
    store::{Home, SaveSlot},
    terminal::Terminal,
    widgets::Settings,
    window::{
        complain,
        launch::{Launch, Show, fresh_seed},
    },
};

/// In bytes.
const LONGEST_LINE: usize = 4_096;
const BUFFER_BYTES: usize = 64 << 10;

pub struct Play {
    pub seed: Option<u64>,
    pub background: Option<String>,
    pub scenario: Option<PathBuf>,
    pub resumes: bool,
    pub home: Option<Home>,
}

impl Play {
    fn storage(&self) -> Storage {
        self.home
            .clone()
            .map_or(Storage::Nothing, Storage::Everything)
    }

    /// From a file or a program, a game is the same every time.
    fn seed(&self) -> Option<u64> {
        self.seed.or((!io::stdin().is_terminal()).then_some(0))
    }

    fn show(&self, content: &Content) -> Result<Show, Faults> {
        if let Some(file) = &self.scenario {
            return Ok(Show::Scenario(Box::new(Scenario::load(file, content)?)));
        }
        if self.resumes {
            let home = self
                .home
                .as_ref()
                .ok_or_else(|| Fault::new("--resume", "away from a terminal it needs --home"))?;
            session::record_ended_runs(content, home)
                .iter()
                .for_each(complain);
            let latest = SaveSlot::ids(home).into_iter().next();
            return Ok(Show::Saved(latest.ok_or_else(|| {
                Fault::new("--resume", "there is no saved game")
            })?));
        }
        let usual = &content.rules.start;
        let background = self
            .background
            .as_ref()
            .map_or(usual.background, |it| named(&content.backgrounds, it));
        let name = content[usual.species].names.of(Sex::Female).first();
        let name = name.map_or(text!(content, "lifecycle.wanderer"), |it| it);
        Ok(Show::Game(Box::new(Origin::new(
            name,
            Sex::Female,
            usual.species,
            background,
        ))))
    }

    pub fn in_words(self, sources: Sources, settings: Settings) -> Result<(), Faults> {
        let is_undecided = self.background.is_none() && self.scenario.is_none() && !self.resumes;
        let (files, show) = match is_undecided && io::stdin().is_terminal() {
            true => (Installation::load_for_title(&sources)?, Show::Title),
            false => Installation::load(&sources)
                .and_then(|files| self.show(&files.content).map(|show| (files, show)))?,
        };
        let (content, launch) = (
            files.content.clone(),
            Launch {
                settings,
                storage: self.storage(),
                seed: self.seed(),
                report: None,
            },
        );
        let (mut terminal, mut lines) =
            (Terminal::open(sources, files, launch, show)?, Lines::new());
        let mut answer = terminal.greeting();
        let result = loop {
            if let Err(fault) = answer.iter().try_for_each(|it| lines.write(it.as_bytes())) {
                break Err(fault);
            }
            if terminal.is_over() {
                break Ok(());
            }
            answer = match lines.read(&content) {
                Ok(Some(Ok(line))) => terminal.answer(&line),
                Ok(Some(Err(cause))) => vec![cause],
                end => break end.map(drop),
            };
        };
        terminal.close();
        Ok(result.and_then(|()| lines.flush())?)
    }

    pub fn in_json(self, content: Content, shows_map: bool) -> Result<(), Faults> {
        let (show, seed) = (self.show(&content)?, self.seed().unwrap_or_else(fresh_seed));
        let mut app = GamePlugins::new(content.clone()).into_app();
        let world = app.world_mut();
        let mut begin = |opening| match &self.home {
            Some(_) => session::start(world, seed, opening, &self.storage()),
            // With nothing to write, there is no need of a replay and its checkpoints.
            None => session::open(
                world,
                seed,
                opening,
                BonesPool::of_heroes(&content),
                Default::default(),
            ),
        };
        match (&show, &self.home) {
            (Show::Game(origin), _) => drop(begin(Opening::Game(origin))),
            (Show::Scenario(scenario), _) => {
                begin(Opening::Scene(scenario));
                scenario.play(world);
            }
            (Show::Saved(id), Some(home)) => session::resume(world, home, id)?,
            _ => {}
        }
        let (mut observer, mut reader, mut lines) = (
            Observer::new(world, shows_map),
            LineReader::default(),
            Lines::new(),
        );
        let (mut outcome, mut json) = (Ok(Vec::new()), Vec::new());
        let result = loop {
            json.clear();
            match outcome {
                Ok(events) => observer.observe(world, &events, &mut json),
                Err(cause) => {
                    json.extend(serde_json::json!({ "error": cause }).to_string().bytes())
                }
            }
            outcome = match lines.write(&json).and_then(|()| lines.read(&content)) {
                Ok(Some(line)) => {
                    line.and_then(|it: String| reader.obey(world, &observer.letters, &it))
                }
                end => break end.map(drop),
            };
        };
        session::save_now(world);
        world
            .get_resource_mut::<Session>()
            .into_iter()
            .flat_map(|mut it| it.take_warnings())
            .for_each(complain);
        Ok(result.and_then(|()| lines.flush())?)
    }
}

/// Standard input and output. Answers are held back only while more input is already waiting.
struct Lines {
    input: BufReader<Stdin>,
    output: BufWriter<io::Stdout>,
}

impl Lines {
    fn new() -> Self {
        Self {
            input: BufReader::with_capacity(BUFFER_BYTES, io::stdin()),
            output: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()),
        }
    }

    fn write(&mut self, line: &[u8]) -> Result<(), Fault> {
        self.output
            .write_all(line)
            .and_then(|()| self.output.write_all(b"\n"))
            .map_err(unprintable)
    }

    fn flush(&mut self) -> Result<(), Fault> {
        self.output.flush().map_err(unprintable)
    }

    /// `None` at the end of the input. The inner error is why a line was refused.
    fn read(&mut self, content: &Content) -> Result<Option<Result<String, String>>, Fault> {
        if !self.input.buffer().contains(&b'\n') {
            self.flush()?;
        }
        let unreadable = |error| Fault::new("standard input", format!("cannot be read: {error}"));
        let mut bytes = Vec::new();
        let limited = &mut (&mut self.input).take(LONGEST_LINE as u64 + 1);
        let length = limited.read_until(b'\n', &mut bytes).map_err(unreadable)?;
        if length > LONGEST_LINE && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n').map_err(unreadable)?;
            return Ok(Some(Err(say!(
                content,
                "typed.line_too_long",
                bytes = LONGEST_LINE
            ))));
        }
        let line = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0;
        Ok((length > 0).then(|| Ok(line.replace(char::is_control, " ").trim().into())))
    }
}
