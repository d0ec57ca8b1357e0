//! What can be told of a ghost.

pub mod wording;

use bevy::prelude::*;

use super::components::Ghost;
use crate::{
    content::Content,
    engine::view::{Foe, Visible},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin);
}

impl Visible for Ghost {}

pub fn past_life(content: &Content, foe: Foe) -> Option<String> {
    let bones = &foe.get::<Ghost>()?.bones;
    let life = &bones.life;
    let species = &content[life.species].name;
    let mut story = format!(
        "Once a level {} {species}, slain by {}.",
        life.level, life.killer
    );
    if !bones.slain_by.is_empty() {
        story += &format!(
            " Put down since by {}, and back for more.",
            bones.slain_by.join(", then ")
        );
    }
    Some(story)
}
