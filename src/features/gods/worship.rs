//! Worship: altars, piety and conduct, and what the gods give for them.

use bevy::prelude::*;

use crate::{
    content::{Book, Conduct, Content, Gift, GodDef, Id, Skill, TerrainDef},
    engine::*,
};

pub fn plugin(app: &mut App) {
    app.add_stat_modifier(ease_schools)
        .add_rule(
            Stage::Check,
            on_action!(Action::Pray | Action::BurnBook(..)),
            check,
        )
        .add_rule(Stage::Perform, on_action!(Action::Pray), pray)
        .add_rule(Stage::Perform, on_action!(Action::BurnBook(..)), burn_book)
        .add_rule(Stage::Consequences, When::anything_changes(), adjust_piety);
}

pub fn god_of(content: &Content, altar: Id<TerrainDef>) -> Option<Id<GodDef>> {
    content
        .gods
        .iter()
        .find(|(_, god)| god.altar == altar)
        .map(|(id, _)| id)
}

/// The character's god, if their piety is enough for its favours.
pub fn patron<'a>(content: &'a Content, character: &Character) -> Option<&'a GodDef> {
    character
        .faith
        .filter(|faith| faith.piety >= content.rules.piety.favoured_from)
        .map(|faith| &content[faith.god])
}

fn ease_schools(content: &Content, character: &Character, stats: &mut Stats) {
    stats.eased = patron(content, character).map_or_else(Vec::new, |god| god.eases.clone());
}

/// The chance that a god turns aside a miscast of this school.
pub fn ward(content: &Content, character: &Character, school: Skill) -> Chance {
    let is_warded = patron(content, character).is_some_and(|god| god.wards.contains(&school));
    let piety = character
        .faith
        .filter(|_| is_warded)
        .map_or(0, |faith| faith.piety);
    Chance::of(piety, content.rules.piety.wards_always_from)
}

pub fn burns_books(content: &Content, character: &Character) -> bool {
    character
        .faith
        .is_some_and(|faith| content[faith.god].burns_books.is_some())
}

pub fn price_of_forgetting(content: &Content, character: &Character) -> Option<i32> {
    let price = patron(content, character)?.forgets_for?.into();
    (character.faith?.piety >= price).then_some(price)
}

/// The piety that a deed would gain or lose.
pub fn regard(content: &Content, character: &Character, deed: Conduct) -> i32 {
    character
        .faith
        .and_then(|faith| content[faith.god].conduct.get(&deed))
        .map_or(0, |&piety| piety.into())
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<Map>,
    people: Query<(&Position, &Character, &Pack, Has<Dreaming>)>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((at, character, pack, is_dreaming)) = people.get(actor) else {
        return;
    };
    acting.require(match action {
        Action::Pray if is_dreaming => Err(Refusal::OnlyADream),
        Action::Pray => {
            let god = map
                .tile(at.0)
                .and_then(|tile| god_of(&content, tile))
                .ok_or(Refusal::NoAltar);
            god.and_then(|god| {
                ensure(
                    character.faith.is_none_or(|faith| faith.god != god),
                    Refusal::NoNeed,
                )
            })
        }
        Action::BurnBook(index) => ensure(burns_books(&content, character), Refusal::NoSuchTalent)
            .and(ensure(
                pack.get(index)
                    .is_some_and(|item| content[item.kind].book.is_some()),
                Refusal::NoSuchItem,
            )),
        _ => Ok(()),
    });
}

fn pray(
    mut acting: Acting,
    content: Res<Content>,
    map: Res<Map>,
    mut people: Query<(&Position, &mut Character)>,
) {
    if let Some((actor, Action::Pray)) = acting.get()
        && let Ok((at, mut character)) = people.get_mut(actor)
        && let Some(god) = map.tile(at.0).and_then(|tile| god_of(&content, tile))
    {
        character.faith = Some(Faith {
            god,
            piety: content.rules.piety.first,
        });
        acting.report(EventKind::Converted(god));
    }
}

/// Only spellbooks burn. Trying another takes the turn, since it may not be known for what it is.
fn burn_book(
    mut acting: Acting,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    mut people: Query<(&mut Character, &mut Pack)>,
) {
    if let Some((actor, Action::BurnBook(index))) = acting.get()
        && let Ok((mut character, mut pack)) = people.get_mut(actor)
        && let (Some(faith), Some(Item { kind, .. })) = (&mut character.faith, pack.get(index))
    {
        let (Some(Book::Spells { .. }), Some(pay)) =
            (&content[kind].book, content[faith.god].burns_books)
        else {
            return acting.report(EventKind::NothingHappened);
        };
        let gained = if unidentified.hides(kind) {
            pay.unread
        } else {
            pay.read
        };
        faith.piety = (faith.piety + gained).min(content.rules.piety.most);
        pack.take(index, 1);
        acting.report(EventKind::BurntBook(gained));
    }
}

/// Weighs what the player has done, takes the price of any rite, and gives or withdraws favour.
fn adjust_piety(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    current: Res<CurrentAction>,
    content: Res<Content>,
    player: Single<(Entity, &mut Character, &mut Library, Has<Dreaming>)>,
    worthy: Query<&Monster, (Without<Spawned>, Without<Ally>)>,
) {
    let (player, mut character, mut library, is_dreaming) = player.into_inner();
    let deed = match *current {
        CurrentAction::Act(act) if act.actor == player => act.action,
        _ => None,
    };
    let is_weaving = matches!(
        deed,
        Some(Action::Cast(..) | Action::CastAs(..) | Action::Loose(_))
    );
    let of = |deed| regard(&content, &character, deed);
    let mut weigh = |event: &GameEvent| match event.kind {
        EventKind::Died
            if worthy
                .get(event.subject)
                .is_ok_and(|it| content[it.0].experience > 0) =>
        {
            of(Conduct::Killing) + i32::from(is_weaving) * of(Conduct::KillingByWeave)
        }
        _ if event.subject != player => 0,
        EventKind::Drew(1..) | EventKind::Travelled => of(Conduct::Casting),
        // Learning a spell over again can offend, but it cannot please.
        EventKind::Memorised(spell) if library.learnt.insert(spell) => of(Conduct::Memorising),
        EventKind::Memorised(_) => of(Conduct::Memorising).min(0),
        EventKind::Arrived(Arrival::Discovery) => of(Conduct::Descending),
        EventKind::UsedTalent(talent) => match content[talent].from {
            Gift::God { cost, .. } => -i32::from(cost),
            _ => 0,
        },
        _ => 0,
    };
    let change: i32 = events.read().map(&mut weigh).sum();
    let Some(Faith { god, piety }) = character.faith else {
        return;
    };
    let piety = (piety + change).min(content.rules.piety.most);
    if change != 0 {
        character.faith = (piety >= 0).then_some(Faith { god, piety });
    }
    if piety < 0 {
        commands.write_message(EventKind::WasForsaken(god).of(player));
    }
    for &(from, gift) in &content[god].gifts {
        if !is_dreaming && piety >= from.into() && library.given.insert(gift) {
            commands.queue(move |world: &mut World| hand_over(world, player, Item::one(gift)));
            commands.write_message(EventKind::WasGiven(gift).of(player));
        }
    }
}
