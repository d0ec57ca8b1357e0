//! A ghost, and the grave that it is about to rise from.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use crate::{
    content::{Content, MonsterDef, Realm},
    engine::{Bones, Identity, Killer, Monster, SaveComponent},
};

pub fn plugin(app: &mut App) {
    app.save_checked_component::<Ghost>("ghost", |it| it.bones.check());
}

/// A monster raised from bones.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[component(on_insert = give_identity)]
pub struct Ghost {
    pub bones: Bones,
    /// Its rung on the ladder of forms.
    pub rung: usize,
}

impl Ghost {
    pub fn realm<'a>(&self, content: &'a Content) -> Option<&'a Realm> {
        content.ghosts.realms.get(&self.bones.life.realm?)
    }

    /// "Lord Oskar, the burning shade", in the colour of its realm.
    fn identity(&self, content: &Content, body: &MonsterDef) -> Identity {
        let (life, realm) = (&self.bones.life, self.realm(content));
        let epithet = realm
            .map(|it| format!("{} ", it.epithet))
            .unwrap_or_default();
        let title = content.ghosts.titles.of(life.sex);
        Identity {
            name: format!("ghost of {}", life.name),
            title: format!("{title} {}, the {epithet}{}", life.name, body.name),
            colour: realm.map(|it| it.colour),
            as_killer: Killer::Ghost(life.name.clone()),
        }
    }
}

fn give_identity(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let content = world.resource::<Content>();
    let parts = world.get::<Ghost>(entity).zip(world.get::<Monster>(entity));
    if let Some(identity) = parts.map(|(ghost, body)| ghost.identity(content, &content[body.0])) {
        world.commands().entity(entity).insert(identity);
    }
}

/// Asks for these bones to rise on this cell, whatever the dice say.
#[derive(Component, Clone, Debug)]
pub struct Grave(pub Bones);
