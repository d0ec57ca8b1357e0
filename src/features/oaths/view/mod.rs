//! What the character has sworn, and what that forbids.

pub mod wording;

use bevy::prelude::*;

use super::rules::{Swearer, looks_a_threat};
use crate::{
    content::{Content, Id, OathDef, Tone, say},
    engine::{
        Action, Chance, Refusal, Stage, ensure,
        view::{AddView, Card, Contact, Knowledge, StatusLine, describe_modifiers},
    },
    features::awareness::view::awareness_of,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_hurdle(Stage::Restrict, |knowledge, action| {
            ensure(oaths_allow(knowledge, action), Refusal::Oathbound).map(|()| Chance::CERTAIN)
        })
        .add_warning(oath_warning)
        .add_status_lines(oath_lines);
}

pub fn oaths_allow(knowledge: &Knowledge, action: Action) -> bool {
    let me = &*knowledge.me;
    let threatens = |it: &Contact| looks_a_threat(it.foe.map(awareness_of), it.is_attacking);
    me.character.oaths.is_empty() || {
        let swearer = Swearer {
            character: me.character,
            pack: me.pack,
            equipment: me.equipment,
            library: me.library,
            is_threatened: knowledge.creatures.contacts().iter().any(threatens),
        };
        swearer.may(&knowledge.content, action)
    }
}

pub fn oath_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let Action::Swear(oath) = action else {
        return None;
    };
    Some(say!(
        knowledge,
        "oaths.this_can_never",
        oath = knowledge.content[oath].words
    ))
}

fn oath_lines(knowledge: &Knowledge) -> Vec<StatusLine> {
    let line = |&oath| StatusLine {
        tone: Tone::Source,
        card: oath_card(&knowledge.content, oath),
    };
    knowledge.me.character.oaths.iter().map(line).collect()
}

pub fn oath_card(content: &Content, id: Id<OathDef>) -> Card {
    let oath = &content[id];
    Card::new(&oath.name)
        .line(Tone::Plain, format!("“{}”", oath.words))
        .facts(Tone::Good, describe_modifiers(content, &oath.modifiers))
}
