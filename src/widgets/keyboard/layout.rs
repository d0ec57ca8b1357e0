//! What can be told of the keyboard's layout from the keys that are pressed on it.

use bevy::{input::keyboard::Key, prelude::*, winit::RawWinitWindowEvent};
use winit::{
    event::WindowEvent, keyboard::PhysicalKey,
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

/// The letters of the layout in use. The system does not say, and the player can switch at any time.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Script {
    #[default]
    Unknown,
    Latin,
    Other,
}

impl Script {
    /// Punctuation says nothing, and nor do capitals, which are Latin on a Hebrew keyboard.
    pub fn learn_from(&mut self, typed: char, is_in_place_of_q: bool) {
        // Greek and Hebrew layouts have these there.
        let is_telling = *self == Self::Unknown && is_in_place_of_q && matches!(typed, ';' | '/');
        if typed.is_ascii_lowercase() {
            *self = Self::Latin;
        } else if is_of_another_script(typed) || is_telling {
            *self = Self::Other;
        }
    }
}

/// Shift and `.` types only a full stop on an Arabic keyboard, but the system knows the key's letter too.
pub(super) fn learn_from_unshifted_keys(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut script: ResMut<Script>,
) {
    for raw in events.read() {
        if let WindowEvent::KeyboardInput { event, .. } = &raw.event
            && let Some(typed) = event
                .key_without_modifiers()
                .to_text()
                .and_then(|it| it.chars().next())
        {
            script.learn_from(
                typed,
                event.physical_key == PhysicalKey::Code(winit::keyboard::KeyCode::KeyQ),
            );
        }
    }
}

/// From Greek onwards, but for the blocks of further Latin letters, punctuation and symbols.
pub(super) fn is_of_another_script(typed: char) -> bool {
    matches!(typed, '\u{370}'..'\u{1e00}' | '\u{2c00}'..)
}

pub(super) fn typed_on_a_us_keyboard(code: KeyCode, is_shifted: bool) -> Option<char> {
    let both = match code {
        KeyCode::Backquote => ['`', '~'],
        KeyCode::Minus => ['-', '_'],
        KeyCode::Equal => ['=', '+'],
        KeyCode::BracketLeft => ['[', '{'],
        KeyCode::BracketRight => [']', '}'],
        KeyCode::Backslash => ['\\', '|'],
        KeyCode::Semicolon => [';', ':'],
        KeyCode::Quote => ['\'', '"'],
        KeyCode::Comma => [',', '<'],
        KeyCode::Period => ['.', '>'],
        KeyCode::Slash => ['/', '?'],
        _ => {
            let name = format!("{code:?}");
            let label = name
                .strip_prefix("Key")
                .or(name.strip_prefix("Digit"))?
                .chars()
                .next()?;
            match label.to_digit(10) {
                Some(digit) => [label, ")!@#$%^&*(".chars().nth(digit as usize)?],
                None => [label.to_ascii_lowercase(), label],
            }
        }
    };
    Some(both[usize::from(is_shifted)])
}

/// The key that it has been made to act as: Caps Lock is often Escape or Backspace. The numpad always steers.
pub(super) fn remapped(place: KeyCode, meaning: &Key) -> KeyCode {
    match meaning {
        _ if is_on_numpad(place) => place,
        Key::Escape => KeyCode::Escape,
        Key::Backspace => KeyCode::Backspace,
        Key::CapsLock => KeyCode::CapsLock,
        Key::Enter => KeyCode::Enter,
        Key::Tab => KeyCode::Tab,
        Key::ArrowUp => KeyCode::ArrowUp,
        Key::ArrowDown => KeyCode::ArrowDown,
        Key::ArrowLeft => KeyCode::ArrowLeft,
        Key::ArrowRight => KeyCode::ArrowRight,
        Key::Home => KeyCode::Home,
        Key::End => KeyCode::End,
        Key::PageUp => KeyCode::PageUp,
        Key::PageDown => KeyCode::PageDown,
        _ => place,
    }
}

pub(super) fn is_on_numpad(code: KeyCode) -> bool {
    format!("{code:?}").starts_with("Numpad")
}
