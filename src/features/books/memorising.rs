//! Memorising spells from books, the limits on it, and forgetting them.

use bevy::prelude::*;

use super::{
    components::Memorising,
    reading::{blur, is_open_to},
};
use crate::{
    content::{Book, Content, Effect, Hindrance, Id, ItemDef, Skill, SpellDef},
    engine::*,
    features::{
        casting::{failure::FailureNumber, miscasts},
        gods::worship,
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(Action::Memorise(..) | Action::Forget(..)),
        check,
    )
    .add_rule(Stage::Perform, on_action!(Action::Forget(..)), forget_spell)
    .add_rule(
        Stage::Perform,
        on_action!(Action::Memorise(..)),
        memorise_spell,
    )
    .add_rule(
        Stage::Effects,
        on_effect!(Effect::Amnesia),
        allow_forgetting,
    )
    .add_rule(
        Stage::Aftermath,
        When::always().while_any::<Memorising>(),
        interrupt_memorising,
    );
}

/// The spell levels that a character's head can hold.
pub fn levels_allowed(content: &Content, stats: &Stats) -> i32 {
    stats.level - 1
        + content.books.memorising.levels_per_spellcasting * stats.skills.get(Skill::Spellcasting)
}

/// The spell levels that these take. One that stores another includes its levels.
pub fn levels_taken(content: &Content, spells: &[Id<SpellDef>]) -> i32 {
    let stored_by = |&spell: &Id<SpellDef>| {
        let effects = content[spell].ability.effects.iter();
        effects.filter_map(move |effect| match *effect {
            Effect::Store(other) if other != spell => Some(other),
            _ => None,
        })
    };
    let included: Vec<_> = spells.iter().flat_map(stored_by).collect();
    spells
        .iter()
        .filter(|spell| !included.contains(spell))
        .map(|&spell| content[spell].level)
        .sum()
}

/// Someone who might memorise a spell. The rules and the screen both ask this.
pub struct Student<'a> {
    pub content: &'a Content,
    pub unidentified: &'a Unidentified,
    pub character: &'a Character,
    pub stats: &'a Stats,
    pub pack: &'a Pack,
    pub library: &'a Library,
}

impl Student<'_> {
    /// The known spellbooks in the pack.
    pub fn shelf(&self) -> impl Iterator<Item = (Id<ItemDef>, &Book)> {
        let known = self
            .pack
            .iter()
            .map(|(_, item)| item.kind)
            .filter(|&kind| !self.unidentified.hides(kind));
        known.filter_map(|kind| Some((kind, self.content[kind].book.as_ref()?)))
    }

    /// The book to learn it from: a safe one, if there is a choice.
    pub fn book_of(&self, spell: Id<SpellDef>) -> Result<&Book, Obstacle> {
        let holding = self
            .shelf()
            .filter(|(_, book)| book.spells().contains(&spell));
        let best = holding.min_by_key(|&(kind, book)| {
            (
                !is_open_to(self.content, kind, self.character),
                book.closure().is_some(),
            )
        });
        let (kind, book) = best.ok_or(Obstacle::NoBook)?;
        is_open_to(self.content, kind, self.character)
            .then_some(book)
            .ok_or(Obstacle::BookClosed)
    }

    pub fn verdict(&self, spell: Id<SpellDef>) -> Result<(), Obstacle> {
        let (content, known, stats) = (self.content, &self.character.spells, self.stats);
        if !self.library.has_watched(spell, content) {
            self.book_of(spell)?;
        }
        let makes_room = content[spell].ability.effects.contains(&Effect::Amnesia);
        let with_it = [known.as_slice(), &[spell]].concat();
        let needs_levels = levels_taken(content, &with_it) > levels_taken(content, known);
        let obstacles = [
            (known.contains(&spell), Obstacle::AlreadyKnown),
            (
                content[self.character.species]
                    .cannot_learn
                    .contains(&spell),
                Obstacle::WrongSpecies,
            ),
            (!stats.skills.has_magic(), Obstacle::NoMagicSkill),
            (content[spell].level > stats.level, Obstacle::TooAdvanced),
            (
                known.len() as i32 >= content.books.memorising.most_spells && !makes_room,
                Obstacle::TooManySpells,
            ),
            (
                needs_levels && levels_taken(content, &with_it) > levels_allowed(content, stats),
                Obstacle::TooFewLevels,
            ),
            (stats.is(Hindrance::Confused), Obstacle::Confused),
            (stats.is(Hindrance::Berserk), Obstacle::Berserk),
        ];
        obstacles
            .into_iter()
            .find(|&(applies, _)| applies)
            .map_or(Ok(()), |(_, obstacle)| Err(obstacle))
    }

    pub fn failure(&self, spell: Id<SpellDef>) -> FailureNumber {
        FailureNumber::of(
            &self.content.rules.casting,
            &self.content[spell],
            self.stats,
        )
    }
}

/// Whether a character has some way to forget a spell now.
pub fn can_forget(content: &Content, character: &Character, library: &Library) -> bool {
    library.may_forget || worship::price_of_forgetting(content, character).is_some()
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    students: Query<(&Character, &Stats, &Pack, &Library)>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((character, stats, pack, library)) = students.get(actor) else {
        return;
    };
    acting.require(match action {
        Action::Memorise(spell) => Student {
            content: &content,
            unidentified: &unidentified,
            character,
            stats,
            pack,
            library,
        }
        .verdict(spell)
        .map_err(Refusal::CannotMemorise),
        Action::Forget(spell) => ensure(character.spells.contains(&spell), Refusal::UnknownSpell)
            .and(ensure(
                can_forget(&content, character, library),
                Refusal::CannotForget,
            )),
        _ => Ok(()),
    });
}

/// Each action is one turn of study, and the roll comes with the last.
fn memorise_spell(
    mut commands: Commands,
    mut acting: Acting,
    mut miscasts: miscasts::Miscasts,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    mut students: Query<(&mut Character, &Stats, &Pack, &Library, Option<&Memorising>)>,
) {
    let Some((actor, Action::Memorise(spell))) = acting.get() else {
        return;
    };
    let Ok((mut character, stats, pack, library, begun)) = students.get_mut(actor) else {
        return;
    };
    let turns = 1 + begun
        .filter(|begun| begun.spell == spell)
        .map_or(0, |begun| begun.turns);
    commands.entity(actor).remove::<Memorising>();
    if turns == 1 && blur(&content, stats).roll(miscasts.rng()) {
        acting.report(EventKind::Squinted);
        return acting.report(EventKind::FailedToMemorise(spell));
    }
    if turns < content[spell].level {
        commands.entity(actor).insert(Memorising { spell, turns });
        return;
    }
    let student = Student {
        content: &content,
        unidentified: &unidentified,
        character: &character,
        stats,
        pack,
        library,
    };
    if student.failure(spell).roll_memorising(miscasts.rng()) {
        character.spells.push(spell);
        return acting.report(EventKind::Memorised(spell));
    }
    acting.report(EventKind::FailedToMemorise(spell));
    if let Some(closure) = student
        .book_of(spell)
        .ok()
        .and_then(Book::closure)
        .filter(|_| !library.has_watched(spell, &content))
    {
        acting
            .events
            .write_batch(miscasts.of_a_closed_book(actor, &character, closure));
    }
}

/// An attack, or doing anything else, starts the study over.
fn interrupt_memorising(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    current: Res<CurrentAction>,
    student: Single<(Entity, &Stats, Has<Memorising>), With<Player>>,
) {
    let (student, stats, has_begun) = *student;
    let breaks_in = |event: &&GameEvent| match event.kind {
        EventKind::Hurt(_)
        | EventKind::Evaded
        | EventKind::Teleported
        | EventKind::WasPushed
        | EventKind::WasBeckoned => event.subject == student,
        EventKind::Missed(target) => target == student,
        _ => false,
    };
    let is_disturbed = events.read().filter(breaks_in).count() > 0 || stats.is(Hindrance::Confused);
    let is_studying = matches!(
        *current,
        CurrentAction::Act(Act {
            action: Some(Action::Memorise(_)),
            ..
        })
    );
    if has_begun && (is_disturbed || (current.was_spent_by(student) && !is_studying)) {
        commands.entity(student).remove::<Memorising>();
        commands.write_message(EventKind::LostTheThread.of(student));
    }
}

fn allow_forgetting(
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    mut libraries: Query<&mut Library>,
) {
    for impact in impacts
        .read()
        .filter(|impact| impact.effect == Effect::Amnesia)
    {
        if let Ok(mut library) = libraries.get_mut(impact.target) {
            library.may_forget = true;
            events.write(EventKind::ReadiedToForget.of(impact.target));
        }
    }
}

fn forget_spell(
    mut acting: Acting,
    content: Res<Content>,
    mut students: Query<(&mut Character, &mut Library)>,
) {
    if let Some((actor, Action::Forget(spell))) = acting.get()
        && let Ok((mut character, mut library)) = students.get_mut(actor)
    {
        if !std::mem::take(&mut library.may_forget)
            && let Some(price) = worship::price_of_forgetting(&content, &character)
            && let Some(faith) = &mut character.faith
        {
            faith.piety -= price;
        }
        character.spells.retain(|&known| known != spell);
        acting.report(EventKind::Forgot(spell));
    }
}
