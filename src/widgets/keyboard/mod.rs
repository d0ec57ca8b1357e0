//! Reading the keyboard, on any layout.

mod key_press;
mod layout;

use bevy::{
    input::keyboard::{Key, KeyboardInput, NativeKeyCode},
    platform::collections::HashSet,
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};

pub use self::key_press::KeyPress;
use self::layout::{Script, remapped};
use super::{Frame, Input, Inputs, Menus};

/// For text that no one key stands for.
const NO_KEY: KeyCode = KeyCode::Unidentified(NativeKeyCode::Unidentified);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Script>().add_systems(
        Update,
        (
            read_keys.in_set(Frame::Listen),
            switch_input_method.in_set(Frame::Decorate),
        ),
    );
}

/// For a window of the system's, which tells more of each key.
pub fn unshifted_keys_plugin(app: &mut App) {
    app.add_systems(Update, layout::learn_from_unshifted_keys.before(read_keys));
}

/// Follows the modifiers through the stream itself: several keys can come and go within a frame.
pub fn read_keys(
    mut events: MessageReader<WindowEvent>,
    mut inputs: ResMut<Inputs>,
    mut script: ResMut<Script>,
    mut held: Local<HashSet<Key>>,
) {
    for event in events.read() {
        let presses = match event {
            WindowEvent::WindowFocused(_) => {
                held.clear();
                continue;
            }
            WindowEvent::KeyboardInput(key) if is_modifier(&key.logical_key) => {
                match key.state.is_pressed() {
                    true => _ = held.insert(key.logical_key.clone()),
                    // A modifier can come up under another name than it went down with.
                    false => held.clear(),
                }
                continue;
            }
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() && !is_shortcut(&held) => {
                presses_of(key, &held, &mut script)
            }
            WindowEvent::Ime(Ime::Commit { value, .. }) => printable(value)
                .map(|it| KeyPress::new(NO_KEY, Some(it), false))
                .collect(),
            _ => continue,
        };
        presses
            .into_iter()
            .for_each(|it| inputs.push(Input::Key(it)));
    }
}

/// More than one where a dead key did not combine with it.
fn presses_of(key: &KeyboardInput, held: &HashSet<Key>, script: &mut Script) -> Vec<KeyPress> {
    let character = match &key.logical_key {
        Key::Character(character) => Some(character),
        _ => None,
    };
    let mut text = Vec::from_iter(
        key.text
            .as_ref()
            .or(character)
            .into_iter()
            .flat_map(|it| printable(it)),
    );
    let typed = text.pop();
    let is_plain = !held.iter().any(picks_characters);
    if let Some(typed) = typed.filter(|_| is_plain) {
        script.learn_from(typed, key.key_code == KeyCode::KeyQ);
    }
    let mut press = KeyPress::new(
        remapped(key.key_code, &key.logical_key),
        typed,
        !held.is_empty(),
    );
    (press.is_repeat, press.is_non_latin) = (key.repeat, is_plain && *script == Script::Other);
    let earlier = text
        .into_iter()
        .map(|it| KeyPress::new(NO_KEY, Some(it), false));
    earlier.chain([press]).collect()
}

fn printable(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|it| !it.is_control())
}

/// A Mac's Option key does what AltGr does elsewhere.
fn picks_characters(modifier: &Key) -> bool {
    *modifier == Key::AltGraph || (cfg!(target_os = "macos") && *modifier == Key::Alt)
}

/// Such a press is meant for the desktop.
fn is_shortcut(held: &HashSet<Key>) -> bool {
    !held.contains(&Key::AltGraph)
        && held
            .iter()
            .any(|it| *it != Key::Shift && !picks_characters(it))
}

pub fn is_modifier(key: &Key) -> bool {
    matches!(
        key,
        Key::Shift | Key::AltGraph | Key::Control | Key::Alt | Key::Super
    )
}

/// It composes accents and whole scripts for a name or a search. In play it would swallow commands.
fn switch_input_method(menus: Res<Menus>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let is_wanted = menus.top().is_some_and(|it| it.page.takes_text());
    if window.ime_enabled != is_wanted {
        window.ime_enabled = is_wanted;
    }
}
