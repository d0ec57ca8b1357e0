//! What the bot does about books and gods.

use crate::{
    content::{Book, Conduct, Effect, GodDef, Id, Shape, SpellDef},
    model::{Action, Item, Obstacle},
    play::activity::step_towards,
    rules::gods,
    view::Knowledge,
};

/// It learns a spell only if it would cast it at least this often.
const RELIABLE: f64 = 0.75;
/// And from a closed book only with at least this chance of learning it.
const SAFE: f64 = 0.9;
/// It keeps this many spells of each level that do harm.
const PER_LEVEL: usize = 2;

/// Whether it knows how to use a spell.
fn is_useful(knowledge: &Knowledge, spell: Id<SpellDef>) -> bool {
    let (content, known) = (&knowledge.content, &knowledge.me.character.spells);
    let (level, ability) = (content[spell].level, &content[spell].ability);
    let peers = known
        .iter()
        .filter(|&&it| content[it].level == level && content[it].ability.does_damage())
        .count();
    let is_outgrown = level < knowledge.me.stats.level / 4;
    let serves = |effect: &Effect| {
        matches!(
            effect,
            Effect::BreakShield
                | Effect::Blink { .. }
                | Effect::Shield { .. }
                | Effect::Call { .. }
        )
    };
    (ability.does_damage()
        && !matches!(ability.shape, Shape::Around { .. })
        && peers < PER_LEVEL
        && !is_outgrown)
        || ability.effects.iter().any(serves)
}

/// Memorises the strongest spell that it can, reads what is unread, and sheds what is of no more use.
pub fn study(knowledge: &Knowledge) -> Option<Action> {
    let (content, me, student) = (&*knowledge.content, &*knowledge.me, knowledge.student());
    (knowledge.threats().is_empty() && me.dreaming.is_none()).then_some(())?;
    let is_ill = me.statuses.ids().any(|status| !content[status].helpful);
    let is_wanted = |&spell: &Id<SpellDef>| {
        let is_safe = student
            .book_of(spell)
            .is_ok_and(|book| book.closure().is_none())
            || knowledge.chance_to_memorise(spell).fraction() >= SAFE;
        student.verdict(spell).is_ok()
            && is_safe
            && is_useful(knowledge, spell)
            && knowledge.chance_to_cast(spell).fraction() >= RELIABLE
    };
    let can_channel = knowledge.reach().is_some();
    let lesson = knowledge
        .spells_on_offer()
        .into_iter()
        .rfind(is_wanted)
        .filter(|_| can_channel && !is_ill);

    let burns = gods::burns_books(content, me.character);
    let is_bare_floor = knowledge.map.items_at(knowledge.here()).next().is_none();
    let may_yet_learn = |&spell: &Id<SpellDef>| {
        is_useful(knowledge, spell)
            && !matches!(
                student.verdict(spell),
                Err(Obstacle::AlreadyKnown | Obstacle::WrongSpecies)
            )
    };
    let deal_with = |(index, item): (_, Item)| {
        let book = content[item.kind].book.as_ref()?;
        let is_tome = matches!(book, Book::Tome);
        if knowledge.guises.hides(item.kind) && !is_tome {
            return knowledge
                .can_read(item)
                .ok()
                .map(|()| Action::Read(index, None));
        }
        let has_magic = me.character.skills.has_magic();
        match book {
            Book::Spells { .. } if burns => Some(Action::BurnBook(index)),
            Book::Spells { spells, .. } if has_magic && spells.iter().any(may_yet_learn) => None,
            _ => is_bare_floor.then_some(Action::Drop(index)),
        }
    };
    lesson
        .map(Action::Memorise)
        .or_else(|| me.pack.iter().find_map(deal_with))
}

/// Goes to a known altar whose god likes what it does, and prays.
pub fn worship(knowledge: &Knowledge) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    (me.character.faith.is_none() && me.dreaming.is_none() && knowledge.threats().is_empty())
        .then_some(())?;
    let has_magic = me.character.skills.has_magic();
    let suits = |god: &GodDef| {
        god.conduct
            .get(&Conduct::Casting)
            .is_some_and(|&piety| piety < 0)
            != has_magic
    };
    let altars: Vec<_> = content
        .gods
        .values()
        .filter(|god| suits(god))
        .map(|god| god.altar)
        .collect();
    let (altar, _) = knowledge
        .map
        .tiles()
        .find(|(_, tile)| altars.contains(tile))?;
    if altar == knowledge.here() {
        return Some(Action::Pray);
    }
    step_towards(knowledge, |cell| cell == altar)
}

/// Calls a servant when it is holding the Source, has a foe in view and has none.
pub fn call_for_help(knowledge: &Knowledge) -> Option<Action> {
    let has_servant = knowledge.companions().iter().any(|it| it.is_spawned);
    let has_room = knowledge
        .here()
        .neighbours()
        .any(|cell| knowledge.is_passable(cell) && knowledge.contact_at(cell).is_none());
    (!has_servant && has_room && !knowledge.threats().is_empty()).then_some(())?;
    super::means::on_self(knowledge, |effect| matches!(effect, Effect::Call { .. }))
}
