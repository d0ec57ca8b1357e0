//! Reading the keyboard, on any layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    platform::collections::HashSet,
    prelude::*,
    window::WindowEvent,
};

use super::{Frame, Input, Inputs};
use crate::{
    content::{Binding, Keymap, Order},
    grid::Direction,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(Frame::Listen));
}

#[derive(Clone, Debug)]
pub struct KeyPress {
    pub code: KeyCode,
    typed: Option<char>,
    pub is_repeat: bool,
    /// Shift or AltGr is down, so the character matters more than the key.
    is_shifted: bool,
}

impl KeyPress {
    pub fn new(code: KeyCode, typed: Option<char>, is_shifted: bool) -> Self {
        Self {
            code,
            typed,
            is_repeat: false,
            is_shifted,
        }
    }

    /// How it would be bound: the numpad and the digit row by place, and all else by what it types.
    pub fn binding(&self, keymap: &Keymap) -> Option<Binding> {
        let by_place = Binding::Key(self.code);
        let goes_by_place =
            format!("{:?}", self.code).starts_with("Digit") || keymap.order(by_place).is_some();
        match self.character().filter(|&it| it != ' ') {
            Some(character) if self.is_shifted || !goes_by_place => Some(Binding::Typed(character)),
            _ => (!matches!(
                self.code,
                KeyCode::Unidentified(_) | KeyCode::CapsLock | KeyCode::NumLock
            ))
            .then_some(by_place),
        }
    }

    /// The character that it types, unless it is on the numpad, which always steers.
    pub fn character(&self) -> Option<char> {
        self.typed
            .filter(|_| !format!("{:?}", self.code).starts_with("Numpad"))
    }

    /// For a letter of another script, what the key types on a US keyboard.
    fn latin(&self) -> Option<char> {
        const LAST_LATIN: char = '\u{24f}';
        let is_capital = self.typed.filter(|&it| it > LAST_LATIN)?.is_uppercase();
        let [small, capital] = match self.code {
            KeyCode::Comma => [',', '<'],
            KeyCode::Period => ['.', '>'],
            code => format!("{code:?}")
                .strip_prefix("Key")?
                .chars()
                .map(|it| [it.to_ascii_lowercase(), it])
                .next()?,
        };
        Some(if is_capital { capital } else { small })
    }

    /// What it types, and then what that stands for if it is a letter of another script.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.typed.into_iter().chain(self.latin())
    }

    /// In a menu the arrows and page keys always steer, whatever they are bound to.
    pub fn menu_order(&self, keymap: &Keymap) -> Option<Order> {
        Some(Order::Go(match self.code {
            KeyCode::ArrowUp => Direction::North,
            KeyCode::ArrowDown => Direction::South,
            KeyCode::ArrowLeft => Direction::West,
            KeyCode::ArrowRight => Direction::East,
            KeyCode::Home => Direction::NorthWest,
            KeyCode::End => Direction::SouthWest,
            KeyCode::PageUp => Direction::NorthEast,
            KeyCode::PageDown => Direction::SouthEast,
            _ => return self.order(keymap),
        }))
    }

    /// The key of a menu's entry that it stands for. The digit row counts by place, on any layout.
    pub fn menu_key(&self) -> Option<char> {
        let digit = format!("{:?}", self.code)
            .strip_prefix("Digit")
            .and_then(|digit| digit.chars().next());
        digit
            .filter(|_| !self.is_shifted)
            .or(self.latin())
            .or(self.character())
    }

    pub fn order(&self, keymap: &Keymap) -> Option<Order> {
        let by_place = keymap.order(Binding::Key(self.code));
        let by_character = self
            .characters()
            .find_map(|it| keymap.order(Binding::Typed(it)));
        if self.is_shifted {
            by_character.or(by_place)
        } else {
            by_place.or(by_character)
        }
    }
}

/// Follows the modifiers through the stream itself: several keys can come and go within a frame.
fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut inputs: ResMut<Inputs>,
    mut held: Local<HashSet<Key>>,
) {
    for event in events.read() {
        let KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat,
            ..
        } = match event {
            WindowEvent::KeyboardInput(key) => key,
            WindowEvent::WindowFocused(_) => {
                held.clear();
                continue;
            }
            _ => continue,
        };
        if is_modifier(logical_key) {
            if state.is_pressed() {
                held.insert(logical_key.clone());
            } else {
                // A modifier can come up under another name than it went down with.
                held.clear();
            }
            continue;
        }
        let is_shortcut = [Key::Control, Key::Alt, Key::Super]
            .iter()
            .any(|key| held.contains(key));
        if state.is_pressed() && (!is_shortcut || held.contains(&Key::AltGraph)) {
            let character = match logical_key {
                Key::Character(character) => Some(character),
                _ => None,
            };
            let typed = text
                .as_ref()
                .or(character)
                .and_then(|text| text.chars().next())
                .filter(|it| !it.is_control());
            inputs.push(Input::Key(KeyPress {
                is_repeat: *repeat,
                ..KeyPress::new(*key_code, typed, !held.is_empty())
            }));
        }
    }
}

pub fn is_modifier(key: &Key) -> bool {
    matches!(
        key,
        Key::Shift | Key::AltGraph | Key::Control | Key::Alt | Key::Super
    )
}
