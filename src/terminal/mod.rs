//! Playing in words. It runs the window's own interface with nothing drawn, so every page, question
//! and safeguard is the same, and it reads out what the window would show.

mod aiming;
mod choosing;
mod commands;
mod naming;
mod pages;
mod queries;
mod reply;

use bevy::prelude::*;

use self::{pages::PageReader, reply::Reply};
use crate::{
    content::{Content, Faults, Sources, text},
    engine::{
        Clock, FloorId, Run,
        view::{Log, consult},
    },
    play::{
        narration::{Narrator, spoken},
        reload::Installation,
        typed::{Letters, LineReader},
    },
    widgets::{Choice, Menus, Screen},
    window::{
        input::carry_out_at_once,
        launch::{Launch, Show, TextOnly},
        show_ending, undrawn_app,
    },
};

/// A game that is played a line at a time.
pub struct Terminal {
    app: App,
    narrator: Narrator,
    pages: PageReader,
    letters: Letters,
    scenario_lines: LineReader,
    /// The floor that was last told of.
    floor: Option<FloorId>,
}

impl Terminal {
    pub fn open(
        sources: Sources,
        files: Installation,
        launch: Launch,
        show: Show,
    ) -> Result<Self, Faults> {
        let mut app = undrawn_app(sources, files, launch, show)?;
        app.insert_resource(TextOnly);
        Ok(Self {
            letters: Letters::new(app.world()),
            app,
            narrator: default(),
            pages: default(),
            scenario_lines: default(),
            floor: None,
        })
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Whether the player has chosen to quit.
    pub fn is_over(&self) -> bool {
        self.app.should_exit().is_some()
    }

    /// What is said before the first command.
    pub fn greeting(&mut self) -> Vec<String> {
        let mut lines = self.news(true);
        lines.push(text!(self.app.world().resource::<Content>(), "terminal.greeting").into());
        lines
    }

    pub fn answer(&mut self, line: &str) -> Vec<String> {
        let world = self.app.world_mut();
        let reply = match commands::is_scenario_line(line) && is_playing(world) {
            true => match self.scenario_lines.obey(world, &self.letters, line) {
                Ok(_) => {
                    world.resource_mut::<Menus>().close_all();
                    Reply::Do(vec![Choice::new(show_ending)])
                }
                Err(cause) => Reply::Say(vec![cause]),
            },
            false => commands::interpret(world, &mut self.pages, &self.letters, line),
        };
        match reply {
            Reply::Say(lines) => self.aloud(lines),
            Reply::Do(choices) => {
                let mut has_travelled = false;
                for choice in &choices {
                    has_travelled |= carry_out_at_once(self.app.world_mut(), choice);
                }
                let mut lines = self.news(has_travelled);
                if lines.is_empty() && !self.is_over() {
                    lines.push(
                        text!(self.app.world().resource::<Content>(), "terminal.done").into(),
                    );
                }
                lines
            }
        }
    }

    /// Saves the run, as closing the window does.
    pub fn close(&mut self) {
        self.app.world_mut().write_message(AppExit::Success);
        self.app.update();
    }

    fn news(&mut self, has_travelled: bool) -> Vec<String> {
        aiming::confirm_if_aimless(self.app.world_mut());
        // A frame writes the settings, reloads changed files and reports trouble with saving.
        self.app.update();
        if self.is_over() {
            return Vec::new();
        }
        let world = self.app.world_mut();
        let (mut lines, is_playing) =
            (world.resource_mut::<Log>().take_unread(), is_playing(world));
        lines.retain(|_| is_playing);
        consult(world, |it| self.letters.update(it));
        let page = self.pages.news(world, &lines);
        if page.is_none() && is_playing {
            let floor = Some(world.resource::<Run>().floor);
            let has_arrived = std::mem::replace(&mut self.floor, floor) != floor;
            let news = consult(world, |it| {
                let mut news = self.narrator.news(it, has_travelled || has_arrived);
                news.extend(queries::offer_underfoot(it));
                news
            });
            lines.extend(news.into_iter().flatten().chain(aiming::prompt(world)));
        }
        lines.extend(page.into_iter().flatten());
        self.aloud(lines)
    }

    fn aloud(&self, lines: Vec<String>) -> Vec<String> {
        let language = self.app.world().resource::<Content>().language();
        lines
            .iter()
            .filter(|it| !it.is_empty())
            .map(|it| spoken(language, it))
            .collect()
    }
}

/// The title has a scene behind it, which is nobody's run.
fn is_playing(world: &World) -> bool {
    *world.resource::<State<Screen>>() == Screen::Playing && world.contains_resource::<Clock>()
}
