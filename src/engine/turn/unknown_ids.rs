//! Refuses an action that names something undefined, before any other rule looks it up. A replay
//! may have been made with other content, or other plugins.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect},
    engine::{
        Acting, Action, AddRule, EventKind, GameEvent, Handled, Impact, Refusal, Request, Stage,
        When, Wish, ensure,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_rule(Stage::Restrict, When::any_action(), check)
        .add_rule(Stage::Effects, When::any_effect(), report_unhandled);
}

fn check(mut acting: Acting, content: Res<Content>, handled: Res<Handled>) {
    if let Some((_, action)) = acting.get() {
        acting.require(check_ids(&content, &handled, action));
    }
}

fn check_ids(content: &Content, handled: &Handled, action: Action) -> Result<(), Refusal> {
    let (is_defined, refusal) = match action {
        Action::Cast(spell, _)
        | Action::CastAs(spell, ..)
        | Action::Memorise(spell)
        | Action::Forget(spell) => (content.spells.get(spell).is_some(), Refusal::UnknownSpell),
        Action::UseTalent(talent, _) => {
            (content.talents.get(talent).is_some(), Refusal::NoSuchTalent)
        }
        Action::TakeKnack(knack) => (content.knacks.get(knack).is_some(), Refusal::NotOffered),
        Action::DescendInto(region) => {
            (content.regions.get(region).is_some(), Refusal::NoSuchPlace)
        }
        Action::Swear(oath) => (content.oaths.get(oath).is_some(), Refusal::CannotBeGranted),
        Action::Ask(_, request) => (can_be_asked(content, request), Refusal::CannotBeGranted),
        Action::Wish(wish) => (can_be_wished(content, wish), Refusal::CannotBeGranted),
        Action::Custom(_) => (handled.has_action(action), Refusal::UnknownAction),
        _ => return Ok(()),
    };
    ensure(is_defined, refusal)
}

fn can_be_asked(content: &Content, request: Request) -> bool {
    match request {
        Request::HandIn(kind)
        | Request::TakeFromCache(kind)
        | Request::RobCache(kind)
        | Request::Sell(kind) => content.items.get(kind).is_some(),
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

/// The commands refuse such content before play. This is for an app that a program puts together itself.
fn report_unhandled(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    handled: Res<Handled>,
) {
    for impact in impacts.read() {
        if matches!(impact.effect, Effect::Custom(_)) && !handled.has_effect(impact.effect) {
            events.write(EventKind::NothingHappened.of(impact.target));
        }
    }
}
