//! Reading: spellbooks, manuals, the Tome of Destruction and scrolls.

use bevy::prelude::*;

use crate::{
    content::{Book, Content, Effect, Element, Hindrance, Id, ItemDef, MAX_SKILL, Skill, Stat},
    engine::*,
    features::{embrace::components::Schooling, growth::training},
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(Action::Read(..) | Action::Use(..)),
        check,
    )
    .add_rule(Stage::Perform, on_action!(Action::Read(..)), read_spellbook)
    .add_rule(Stage::Perform, on_action!(Action::Read(..)), read_manual)
    .add_rule(
        Stage::Effects,
        on_effect!(Effect::Damage { .. }),
        burn_scrolls,
    );
}

/// Whether a character understands a book well enough to read it. Most books ask nothing.
pub fn is_open_to(content: &Content, kind: Id<ItemDef>, character: &Character) -> bool {
    let rules = &content.books.memorising;
    let skills = &character.skills;
    content[kind]
        .book
        .as_ref()
        .and_then(Book::closure)
        .is_none_or(|closure| {
            let is_master = skills.get(Skill::Spellcasting) >= rules.closed_spellcasting
                && skills.get(closure.school) >= rules.closed_school;
            is_master
                || character
                    .faith
                    .is_some_and(|faith| content[faith.god].opens.contains(&kind))
        })
}

/// The chance that blurry vision spoils a try at the Tome or at memorising.
pub fn blur(content: &Content, stats: &Stats) -> Chance {
    Chance::percent(content.books.blur_per_level * stats[Stat::BlurryVision])
}

/// Whether a character can read this item now. It says nothing that its looks do not.
pub fn check_reading(
    content: &Content,
    kind: Id<ItemDef>,
    character: &Character,
    stats: &Stats,
    stamina: Stamina,
) -> Result<(), Refusal> {
    let item = &content[kind];
    let is_tome = matches!(item.book, Some(Book::Tome));
    let is_aloud = item.scroll || is_tome;
    ensure(!stats.is(Hindrance::Berserk), Refusal::Berserk)?;
    ensure(
        !(is_aloud && stats.is(Hindrance::Silenced)),
        Refusal::Silenced,
    )?;
    ensure(
        !is_tome || stamina.percent() >= content.books.tome.stamina,
        Refusal::TooTired,
    )?;
    ensure(is_open_to(content, kind, character), Refusal::BookClosed)
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    readers: Query<(&Pack, &Character, &Stats, &Stamina)>,
) {
    if let Some((actor, action @ (Action::Read(index, _) | Action::Use(index, _)))) = acting.get()
        && let Ok((pack, character, stats, &stamina)) = readers.get(actor)
    {
        let kind = pack.get(index).map(|item| item.kind);
        acting.require(match (action, kind) {
            (Action::Read(..), Some(kind)) if content[kind].book.is_some() => {
                check_reading(&content, kind, character, stats, stamina)
            }
            (Action::Read(..), _) => Err(Refusal::NoSuchItem),
            (_, Some(kind)) if content[kind].scroll => {
                check_reading(&content, kind, character, stats, stamina)
            }
            _ => Ok(()),
        });
    }
}

/// The book that the player is reading in this pass, if they are.
pub(super) fn being_read<'a>(
    acting: &Acting,
    content: &'a Content,
    pack: &Pack,
) -> Option<(PackIndex, Id<ItemDef>, &'a Book)> {
    let (_, Action::Read(index, _)) = acting.get()? else {
        return None;
    };
    let kind = pack.get(index)?.kind;
    Some((index, kind, content[kind].book.as_ref()?))
}

/// Ends the reading too, or the next thing in the pack would be read in its place.
pub(super) fn use_up(acting: &mut Acting, pack: &mut Pack, index: PackIndex) {
    pack.take(index, 1);
    acting.cut_short();
}

fn read_spellbook(
    mut acting: Acting,
    content: Res<Content>,
    mut unidentified: ResMut<Unidentified>,
    pack: Single<&Pack, With<Player>>,
) {
    if let Some((_, kind, Book::Spells { .. })) = being_read(&acting, &content, &pack) {
        unidentified.reveal(kind);
        acting.report(EventKind::Read(kind));
    }
}

/// The whole pool goes into the skill, past the usual ceiling.
fn read_manual(
    mut acting: Acting,
    content: Res<Content>,
    mut unidentified: ResMut<Unidentified>,
    mut rng: ResMut<PlayRng>,
    reader: Single<(
        &mut Pack,
        &mut Character,
        &mut Experience,
        &mut Library,
        &Schooling,
    )>,
) {
    let (mut pack, mut character, mut experience, mut library, &schooling) = reader.into_inner();
    let Some((index, kind, &Book::Manual(skill))) = being_read(&acting, &content, &pack) else {
        return;
    };
    unidentified.reveal(kind);
    acting.report(EventKind::Read(kind));

    let before = character.skills.get(skill);
    if training::check_vow(skill, schooling).is_ok() && before < MAX_SKILL {
        let (mut level, mut poured) = (
            before,
            experience.pool + library.practice.remove(&skill).unwrap_or(0),
        );
        while level < MAX_SKILL && poured >= training::cost(&content.rules.growth, level) {
            poured -= training::cost(&content.rules.growth, level);
            level += 1;
        }
        // A master has nothing left to practise, and keeps what is over.
        let kept = if level == MAX_SKILL {
            poured.min(experience.pool)
        } else {
            0
        };
        library.practice.insert(skill, poured - kept);
        (experience.spent, experience.pool) = (experience.total() - kept, kept);
        character.skills.set(skill, level);
        if level > before {
            acting.report(EventKind::RaisedSkill(skill, level));
        }
    }

    let left = library
        .manuals
        .remove(&kind)
        .unwrap_or_else(|| content.books.manual_readings.roll(&mut rng.0))
        - 1;
    if left > 0 {
        library.manuals.insert(kind, left);
    } else {
        use_up(&mut acting, &mut pack, index);
        acting.report(EventKind::Crumbled(kind));
    }
}

/// Fire that reaches a pack burns scrolls, and never books.
fn burn_scrolls(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    mut carriers: Query<(&mut Pack, &Stats), With<Player>>,
) {
    for impact in impacts.read() {
        if let Some(element @ (Element::Fire | Element::Hellfire)) = impact.effect.element()
            && let Ok((mut pack, stats)) = carriers.get_mut(impact.target)
            && stats.takes(element) > 0
        {
            let scrolls: Vec<_> = pack
                .iter()
                .filter(|(_, item)| content[item.kind].scroll)
                .collect();
            for (index, _) in scrolls.into_iter().rev() {
                if Chance::percent(content.books.scroll_burns).roll(&mut rng.0) {
                    events.write_batch(
                        pack.take(index, 1)
                            .map(|item| EventKind::LostToFire(item.kind).of(impact.target)),
                    );
                }
            }
        }
    }
}
