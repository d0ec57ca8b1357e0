//! The keys that plugins add.

use bevy::prelude::*;

use crate::{
    content::{Fault, Keymap, Language},
    engine::Action,
};

/// Adds keys to the window.
pub trait AddKeyCommand {
    /// Has the key that types this character take an action, and lists it in the help.
    ///
    /// The window refuses to open if `assets/keys.ron` or another plugin has the key. A player who
    /// binds it to something else can still choose the action from the help.
    fn add_key_command(
        &mut self,
        key: char,
        action: Action,
        title: &str,
        explanation: &str,
    ) -> &mut Self;
}

impl AddKeyCommand for App {
    fn add_key_command(
        &mut self,
        key: char,
        action: Action,
        title: &str,
        explanation: &str,
    ) -> &mut Self {
        let command = KeyCommand {
            key,
            action,
            title: title.into(),
            explanation: explanation.into(),
        };
        self.world_mut()
            .get_resource_or_init::<KeyCommands>()
            .0
            .push(command);
        self
    }
}

pub struct KeyCommand {
    pub key: char,
    pub action: Action,
    pub title: String,
    pub explanation: String,
}

#[derive(Resource, Default)]
pub struct KeyCommands(pub Vec<KeyCommand>);

impl KeyCommands {
    pub fn action(&self, typed: char) -> Option<Action> {
        self.0.iter().find(|it| it.key == typed).map(|it| it.action)
    }

    /// Fails if one of them could never be pressed.
    pub fn check(&self, keymap: &Keymap) -> Result<(), Fault> {
        for (index, KeyCommand { key, title, .. }) in self.0.iter().enumerate() {
            let earlier = self.0[..index]
                .iter()
                .find(|it| it.key == *key)
                .map(|it| it.title.clone());
            if let Some(other) = keymap
                .order_typing(*key)
                .map(|it| it.title(Language::english()))
                .or(earlier)
            {
                return Err(Fault::new(
                    "a plugin",
                    format!("its key {key:?} for {title:?} is already the key for {other:?}"),
                ));
            }
        }
        Ok(())
    }
}
