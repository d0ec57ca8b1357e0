//! Refuses an action that names something undefined, before any other rule looks it up. A replay
//! may have been made with other content.

use bevy::prelude::*;

use crate::{content::Content, model::*};

pub fn plugin(app: &mut App) {
    app.add_systems(Turn, check.in_set(Step::CheckIds));
}

fn check(mut acting: Acting, content: Res<Content>) {
    if let Some((_, action)) = acting.get() {
        acting.require(vet(&content, action));
    }
}

fn vet(content: &Content, action: Action) -> Result<(), Refusal> {
    let (is_defined, refusal) = match action {
        Action::Cast(spell, _) | Action::Memorise(spell) | Action::Forget(spell) => {
            (content.spells.get(spell).is_some(), Refusal::UnknownSpell)
        }
        Action::UseTalent(talent, _) => {
            (content.talents.get(talent).is_some(), Refusal::NoSuchTalent)
        }
        Action::Swear(oath) => (content.oaths.get(oath).is_some(), Refusal::CannotBeGranted),
        Action::Ask(_, request) => (can_be_asked(content, request), Refusal::CannotBeGranted),
        Action::Wish(wish) => (can_be_wished(content, wish), Refusal::CannotBeGranted),
        _ => return Ok(()),
    };
    ensure(is_defined, refusal)
}

fn can_be_asked(content: &Content, request: Request) -> bool {
    match request {
        Request::HandIn(kind) | Request::Sell(kind) => content.items.get(kind).is_some(),
        Request::Quest(quest) => content.quests.get(quest).is_some(),
        Request::Say(topic) => content.topics.get(topic).is_some(),
        _ => true,
    }
}

fn can_be_wished(content: &Content, wish: Wish) -> bool {
    match wish {
        Wish::Monster(kind, _) => content.monsters.get(kind).is_some(),
        Wish::Item(kind) => content.items.get(kind).is_some(),
        Wish::Spell(spell) => content.spells.get(spell).is_some(),
        Wish::World(world) => content.worlds.get(world).is_some(),
        Wish::Floor(depth) => (0..=content.last_depth()).contains(&depth),
        Wish::Reveal(_) | Wish::Growth | Wish::Restore => true,
    }
}
