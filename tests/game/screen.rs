//! The whole interface with no renderer: presses keys, clicks buttons and reads panels.

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowResized},
};
use serde_json::Value;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};

use crate::support::*;

pub const FRAME: Duration = Duration::from_millis(40);
/// A screen that has not come to rest by then never will.
const MOST_FRAMES: usize = 2_000;

pub struct Screen {
    pub app: App,
    pub window: Entity,
}

impl Screen {
    /// The title screen of a game that keeps its files in this folder.
    pub fn title(home: &Path) -> Self {
        Self::open(
            Sources::built_in().with_shelf(Home::at(home).mods()),
            Storage::Everything(Home::at(home)),
            Show::Title,
        )
    }

    /// Plays a scenario, given without its outer brackets.
    pub fn scene(fields: &str) -> Self {
        Self::scene_from(Sources::built_in(), fields)
    }

    /// As `scene`, with the settings and mods in this folder.
    pub fn scene_in(home: &Path, fields: &str) -> Self {
        let home = Home::at(home);
        Self::open(
            Sources::built_in().with_shelf(home.mods()),
            Storage::Legacy(home),
            show(fields),
        )
    }

    /// As `scene`, with other files or plugins.
    pub fn scene_from(sources: Sources, fields: &str) -> Self {
        let show = show_in(&load_content(&sources).unwrap(), fields);
        Self::open(sources, Storage::Nothing, show)
    }

    fn open(sources: Sources, storage: Storage, show: Show) -> Self {
        let launch = Launch {
            settings: read_settings(storage.home()),
            storage,
            seed: Some(1),
            report: None,
        };
        let files = reload::Installation::load_for_title(&sources).unwrap();
        let mut app = undrawn_app(sources, files, launch, show).unwrap();
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let mut windows = app
            .world_mut()
            .query_filtered::<Entity, With<PrimaryWindow>>();
        let window = windows.single(app.world()).unwrap();
        let mut screen = Self { app, window };
        screen.settle();
        screen
    }

    /// Runs frames until the real window would sleep.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..MOST_FRAMES {
            self.app.update();
            if is_settled(self.app.world()) {
                return self;
            }
        }
        panic!("the screen never comes to rest");
    }

    /// Runs frames until something that comes from another thread has arrived.
    #[track_caller]
    pub fn wait_until(&mut self, has_arrived: impl Fn(&mut Self) -> bool) -> &mut Self {
        for _ in 0..6_000 {
            if has_arrived(self.settle()) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("it never arrives:\n{}", self.text());
    }

    /// Sends an event as the windowing system does: by itself, and in the stream of all of them.
    pub fn send(&mut self, event: impl Message + Clone + Into<WindowEvent>) {
        self.app
            .world_mut()
            .write_message::<WindowEvent>(event.clone().into());
        self.app.world_mut().write_message(event);
    }

    /// Presses and releases a key before the next frame. The game goes by the character where there is one.
    pub fn send_key(&mut self, key_code: KeyCode, typed: Option<char>) -> &mut Self {
        let logical_key = typed.map_or(Key::Dead(None), |it| Key::Character(it.to_string().into()));
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send_key_event(key_code, logical_key.clone(), state);
        }
        self
    }

    pub fn send_key_event(
        &mut self,
        key_code: KeyCode,
        logical_key: Key,
        state: ButtonState,
    ) -> &mut Self {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            _ => None,
        };
        self.send(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: self.window,
        });
        self
    }

    /// Presses keys that type nothing, and lets the screen settle after each.
    pub fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        for &key in keys {
            self.send_key(key, None).settle();
        }
        self
    }

    /// Types characters, and lets the screen settle after each.
    pub fn type_in(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.send_key(KeyCode::IntlRo, Some(character)).settle();
        }
        self
    }

    /// The middle of the button with these words, or else of the first whose words begin so.
    pub fn button(&mut self, words: &str) -> Option<Vec2> {
        let buttons = self.get("buttons");
        let buttons = buttons.as_object().unwrap();
        let begins = || {
            buttons
                .iter()
                .find(|(label, _)| label.starts_with(words))
                .map(|(_, at)| at)
        };
        buttons
            .get(words)
            .or_else(begins)
            .map(|at| serde_json::from_value(at.clone()).unwrap())
    }

    #[track_caller]
    pub fn point_at(&mut self, words: &str) -> &mut Self {
        let Some(position) = self.button(words) else {
            panic!("no button {words:?} among {}", self.get("buttons"));
        };
        self.point_to(position)
    }

    pub fn point_to(&mut self, position: Vec2) -> &mut Self {
        self.nudge_to(position).settle()
    }

    /// Moves the pointer, and runs only one frame.
    pub fn nudge_to(&mut self, position: Vec2) -> &mut Self {
        self.window_mut().set_cursor_position(Some(position));
        self.send(CursorMoved {
            window: self.window,
            position,
            delta: None,
        });
        self.app.update();
        self
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        self.point_at(words);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(MouseButtonInput {
                button: MouseButton::Left,
                state,
                window: self.window,
            });
        }
        self.settle()
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut Self {
        self.window_mut().resolution.set(width, height);
        self.send(WindowResized {
            window: self.window,
            width,
            height,
        });
        self.settle()
    }

    pub fn window_mut(&mut self) -> Mut<'_, Window> {
        self.app.world_mut().get_mut(self.window).unwrap()
    }

    /// A value of the window's state, by a path such as `"run.player.hp"`.
    pub fn get(&mut self, path: &str) -> Value {
        let state = window_state(self.app.world_mut());
        state
            .pointer(&format!("/{}", path.replace('.', "/")))
            .unwrap_or_else(|| panic!("no {path}"))
            .clone()
    }

    /// Every piece of text on the screen, a line to each.
    pub fn text(&mut self) -> String {
        serde_json::from_value::<Vec<String>>(self.get("words"))
            .unwrap()
            .join("\n")
    }

    #[track_caller]
    pub fn assert_shows(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(
            text.contains(words),
            "{words:?} is not on the screen:\n{text}"
        );
        self
    }
}

fn show(fields: &str) -> Show {
    show_in(&CONTENT, fields)
}

fn show_in(content: &Content, fields: &str) -> Show {
    let scenario = Scenario::parse(&format!("({fields})"), content);
    Show::Scenario(Box::new(
        scenario.unwrap_or_else(|faults| panic!("{faults}")),
    ))
}
