//! One press of a key, and the command or the text that it stands for.

use bevy::input::keyboard::KeyCode;

use super::layout::{is_of_another_script, is_on_numpad, typed_on_a_us_keyboard};
use crate::{
    content::{Binding, Keymap, Order},
    grid::Direction,
};

#[derive(Clone, Debug)]
pub struct KeyPress {
    pub code: KeyCode,
    typed: Option<char>,
    pub is_repeat: bool,
    /// Shift or AltGr is down, so the character matters more than the key.
    is_shifted: bool,
    /// The layout has no Latin letters, so commands go by where they are on a US keyboard.
    pub(super) is_non_latin: bool,
}

impl KeyPress {
    pub fn new(code: KeyCode, typed: Option<char>, is_shifted: bool) -> Self {
        Self {
            code,
            typed,
            is_repeat: false,
            is_shifted,
            is_non_latin: typed.is_some_and(is_of_another_script),
        }
    }

    /// How it would be bound: the numpad and the digit row by place, and all else by what it types.
    pub fn binding(&self, keymap: &Keymap) -> Option<Binding> {
        let by_place = Binding::Key(self.code);
        let goes_by_place =
            format!("{:?}", self.code).starts_with("Digit") || keymap.order(by_place).is_some();
        match self.command_character().filter(|&it| it != ' ') {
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
        self.typed.filter(|_| !is_on_numpad(self.code))
    }

    /// The character that it stands for in a command.
    fn command_character(&self) -> Option<char> {
        let is_shifted = self.is_shifted || self.typed.is_some_and(char::is_uppercase);
        typed_on_a_us_keyboard(self.code, is_shifted)
            .filter(|_| self.is_non_latin)
            .or(self.character())
    }

    /// What it may be bound by. A player can bind a letter of their own script.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let own_letter = self.typed.filter(|&it| is_of_another_script(it));
        own_letter
            .into_iter()
            .chain(self.command_character().or(self.typed))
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
            .or(self.command_character())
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
