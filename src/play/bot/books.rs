//! What the bot does about books and gods.

use rand::RngExt;

use super::{
    Temper,
    supplies::{cast_on_self, on_self},
    weaves::Use,
};
use crate::{
    content::{
        Ability, Book, Conduct, Effect, GodDef, Id, ItemDef, MAX_SKILL, SpellDef, Stat, digest,
    },
    engine::{
        Action, Item, Obstacle, Stream,
        view::{Contact, Knowledge},
    },
    features::{
        awareness::view::threats::threats,
        books::view::{can_forget_a_spell, can_read, chance_to_memorise, spells_on_offer, student},
        casting::{spells, view::chance_to_cast},
        embrace::{components::Schooling, view::source_reach},
        gods::view::can_burn_books,
        growth::{components::Training, training},
    },
    play::paths::step_towards,
};

/// It learns a spell only if it would cast it at least this often.
const RELIABLE: f64 = 0.75;
/// And from a closed book only with at least this chance of learning it.
const SAFE: f64 = 0.9;
/// A reckless bot learns whatever it has this chance of learning.
const LONG_SHOT: f64 = 0.1;
/// It learns no attack if it has this many that are as strong, or one of the same element.
const AS_STRONG: usize = 2;

/// It reads the Tome only above this percent of its health, since that may turn on it.
const HALE: i32 = 70;

fn is_outgrown(knowledge: &Knowledge, spell: Id<SpellDef>) -> bool {
    let spell = &knowledge.content[spell];
    spell.ability.does_damage() && spell.level < knowledge.me.stats.level / 4
}

/// Whether it knows how to use a spell, and has too few of that use.
fn is_useful(knowledge: &Knowledge, spell: Id<SpellDef>) -> bool {
    let (content, known) = (&*knowledge.content, &knowledge.me.character.spells);
    let (level, ability) = (content[spell].level, &content[spell].ability);
    let Some(purpose) = Use::of(content, ability) else {
        return false;
    };
    let peers = known
        .iter()
        .map(|&it| &content[it])
        .filter(|it| Use::of(content, &it.ability) == Some(purpose));
    match purpose {
        Use::Harm => {
            let element = |it: &Ability| it.effects.iter().find_map(|it| it.element());
            let as_strong: Vec<_> = peers.filter(|it| it.level >= level).collect();
            as_strong.len() < AS_STRONG
                && as_strong
                    .iter()
                    .all(|it| element(&it.ability) != element(ability))
                && !is_outgrown(knowledge, spell)
        }
        _ if ability
            .effects
            .iter()
            .any(|it| matches!(it, Effect::TieOff | Effect::Still)) =>
        {
            knowledge.me.stats.level > 2 * level + 4
        }
        _ => peers.count() < purpose.wanted(),
    }
}

/// Whether a book that it has read has nothing more for it.
pub fn is_spent(knowledge: &Knowledge, kind: Id<ItemDef>) -> bool {
    let me = &*knowledge.me;
    let may_yet_learn = |&spell: &Id<SpellDef>| {
        let is_banned = knowledge.content[me.character.species]
            .cannot_learn
            .contains(&spell);
        !is_banned && !me.character.spells.contains(&spell) && is_useful(knowledge, spell)
    };
    match &knowledge.content[kind].book {
        Some(Book::Spells { spells, .. }) => {
            !me.character.skills.has_magic() || !spells.iter().any(may_yet_learn)
        }
        Some(Book::Manual(skill)) => !me
            .own::<Training>()
            .plan(me.character, &knowledge.content)
            .contains(skill),
        Some(Book::Tome) | None => false,
    }
}

/// A stronger attack comes first, and then a first means of escape. Among the rest it has a taste of its own in each game, as players do.
fn liking(knowledge: &Knowledge, spell: Id<SpellDef>) -> (u8, u64) {
    let (content, known) = (&*knowledge.content, &knowledge.me.character.spells);
    let purpose = Use::of(content, &content[spell].ability);
    let mut peers = known
        .iter()
        .filter(|&&it| Use::of(content, &content[it].ability) == purpose);
    let need = match purpose {
        Some(Use::Harm) if peers.all(|&it| content[it].level < content[spell].level) => 2,
        Some(Use::Escape) if peers.next().is_none() => 1,
        _ => 0,
    };
    (
        need,
        Stream::Runs
            .generator(knowledge.run.seed, &[digest(spell.as_str().bytes())])
            .random(),
    )
}

/// Memorises the spell that it most wants, or else saves room for that, and forgets what it has outgrown.
fn learn(knowledge: &Knowledge, temper: Temper) -> Option<Action> {
    let (content, me, student) = (&*knowledge.content, &*knowledge.me, student(knowledge));
    source_reach(knowledge).filter(|_| me.statuses.ids().all(|status| content[status].helpful))?;
    let is_wanted = |&spell: &Id<SpellDef>| {
        let is_safe = || {
            student
                .book_of(spell)
                .is_ok_and(|book| book.closure().is_none())
                || chance_to_memorise(knowledge, spell).fraction() >= SAFE
        };
        let needs_no_roll = || {
            spells::own_action(&content[spell]).is_some()
                && chance_to_memorise(knowledge, spell).fraction() >= 0.3
        };
        let is_reliable = || chance_to_cast(knowledge, spell).fraction() >= RELIABLE;
        is_useful(knowledge, spell)
            && match temper {
                Temper::Careful => (needs_no_roll() || is_reliable()) && is_safe(),
                Temper::Reckless => chance_to_memorise(knowledge, spell).fraction() >= LONG_SHOT,
            }
    };
    let needs_only_room = |&spell: &Id<SpellDef>| {
        matches!(
            student.verdict(spell),
            Ok(()) | Err(Obstacle::TooManySpells | Obstacle::TooFewLevels)
        )
    };
    let wanted = spells_on_offer(knowledge)
        .into_iter()
        .filter(is_wanted)
        .filter(needs_only_room)
        .max_by_key(|&it| liking(knowledge, it))?;
    if student.verdict(wanted).is_ok() {
        return Some(Action::Memorise(wanted));
    }
    let mut harmful = me
        .character
        .spells
        .iter()
        .copied()
        .filter(|&it| content[it].ability.does_damage());
    let outgrown = harmful
        .clone()
        .find(|&it| is_outgrown(knowledge, it))
        .filter(|_| harmful.nth(AS_STRONG).is_some())?;
    can_forget_a_spell(knowledge)
        .then_some(Action::Forget(outgrown))
        .or_else(|| cast_on_self(knowledge, |effect| *effect == Effect::Amnesia))
}

/// Learns, reads what is unread and any manual that the pool can pay for, and sheds spent books.
pub fn study(knowledge: &Knowledge, temper: Temper) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    me.dreaming.is_none().then_some(())?;
    let deal_with = |(index, item): (_, Item)| {
        let book = content[item.kind]
            .book
            .as_ref()
            .filter(|book| !matches!(book, Book::Tome))?;
        let read = can_read(knowledge, item)
            .ok()
            .map(|()| Action::Read(index, None));
        match *book {
            _ if knowledge.unidentified.hides(item.kind) => read,
            Book::Spells { .. } if can_burn_books(knowledge) => Some(Action::BurnBook(index)),
            _ if is_spent(knowledge, item.kind) => super::gear::shed(knowledge, index),
            Book::Manual(skill) => {
                let level = me.character.skills.get(skill);
                let pays = level < MAX_SKILL
                    && me.experience.pool >= training::cost(&content.rules.growth, level);
                read.filter(|_| pays && training::check_vow(skill, *me.own::<Schooling>()).is_ok())
            }
            _ => None,
        }
    };
    learn(knowledge, temper).or_else(|| me.pack.iter().find_map(deal_with))
}

/// Keeps a spell stored against need.
pub fn store(knowledge: &Knowledge) -> Option<Action> {
    knowledge.me.library.stored.is_none().then_some(())?;
    cast_on_self(knowledge, |effect| matches!(effect, Effect::Store(_)))
}

/// Takes its chances with the Tome against a distant foe: if it is careful, only one that attacks.
pub fn read_the_tome(knowledge: &Knowledge, foes: &[Contact], temper: Temper) -> Option<Action> {
    let (me, here) = (&*knowledge.me, knowledge.here());
    let is_tome = |&(_, item): &(_, Item)| {
        matches!(knowledge.content[item.kind].book, Some(Book::Tome))
            && can_read(knowledge, item).is_ok()
    };
    let (index, _) = me
        .pack
        .iter()
        .find(is_tome)
        .filter(|_| !me.health.is_below(HALE))?;
    let is_worth_it = |foe: &Contact| foe.is_attacking || temper == Temper::Reckless;
    let foe = foes
        .iter()
        .find(|it| is_worth_it(it) && it.foe.is_some() && here.steps_to(it.cell) > 2)?;
    Some(Action::Read(index, Some(foe.cell)))
}

/// Goes to a known altar whose god likes what it does, and prays.
pub fn worship(knowledge: &Knowledge) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    (me.character.faith.is_none() && me.dreaming.is_none() && threats(knowledge).is_empty())
        .then_some(())?;
    let has_magic = me.character.skills.has_magic();
    let suits = |god: &GodDef| {
        god.conduct
            .get(&Conduct::Casting)
            .is_some_and(|&piety| piety < 0)
            != has_magic
    };
    let mut altars = content
        .gods
        .values()
        .filter(|god| suits(god))
        .map(|god| god.altar);
    let altar = altars.find_map(|altar| knowledge.floor.map.find(|tile| tile == altar))?;
    if altar == knowledge.here() {
        return Some(Action::Pray);
    }
    step_towards(knowledge, |cell| cell == altar)
}

/// Calls a servant for a hard fight, if it has none and there is room.
pub fn call_for_help(knowledge: &Knowledge, is_hard: bool) -> Option<Action> {
    let has_servant = knowledge
        .creatures
        .companions()
        .iter()
        .any(|it| it.is_spawned);
    let has_room = knowledge.here().neighbours().any(|cell| {
        knowledge.floor.is_passable(cell) && knowledge.creatures.contact_at(cell).is_none()
    });
    (!has_servant && has_room && is_hard).then_some(())?;
    on_self(knowledge, |effect| matches!(effect, Effect::Call { .. }))
}

/// Whether an effect on its user makes them harder to kill, and no worse at casting.
pub fn fortifies(knowledge: &Knowledge, effect: &Effect) -> bool {
    let &Effect::Inflict { status, .. } = effect else {
        return false;
    };
    let status = &knowledge.content[status];
    let raises = |wanted| {
        status
            .modifiers
            .iter()
            .any(|(stat, amount)| stat == wanted && amount > 0)
    };
    let slows = status
        .modifiers
        .iter()
        .any(|(stat, amount)| stat == Stat::Speed && amount < 0);
    status.helpful
        && status.hinders.is_none()
        && (raises(Stat::Armour) || raises(Stat::Speed) || raises(Stat::Evasion))
        && !raises(Stat::Clumsiness)
        && !slows
}
