//! What the bot makes of the spells that do something other than wound.

use super::{gambling::Peril, supplies::spells_in_hand};
use crate::{
    content::{
        Ability, CastStyle, Content, Effect, Element, Hindrance, Id, PowerKind, Shape, SpellDef,
        Stat, StatusDef, Trait,
    },
    engine::{
        Action, Uid,
        view::{Attack, Contact, Foe, Knowledge},
    },
    features::{
        abilities::view::blast::caught_by, awareness::view::threats::threats,
        casting::spells::styled_potency, statuses::rules::inflict_chance,
    },
    grid::Cell,
};

/// It spends a turn on anything but harm only when this share of its health is at stake.
const SERIOUS: f64 = 0.2;
/// And on an enchantment only with at least this chance.
const LIKELY: f64 = 0.5;
/// It casts for scouting only with this much stamina.
const FRESH: i32 = 75;
/// And no more often than once in this many turns.
const SCOUTS_EVERY: u64 = 25;

/// What a spell is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Harm,
    Disable,
    Silence,
    Cloud,
    Repel,
    Cover,
    Soak,
    Abjure,
    Call,
    Guard,
    Brawl,
    Sense,
    Probe,
    Light,
    Sneak,
    Aid,
    Remedy,
    Escape,
    Shielding,
    Errand,
}

impl Use {
    /// `None` for a spell that it would not know what to do with.
    pub fn of(content: &Content, ability: &Ability) -> Option<Self> {
        use Effect::*;
        let is_own = ability.shape == Shape::Caster;
        let is_everyones = matches!(ability.shape, Shape::Around { .. });
        ability.effects.iter().find_map(|&effect| {
            Some(match effect {
                Damage { .. } if !is_everyones => Self::Harm,
                Inflict { status, .. } if is_own => Self::of_status(&content[status])?,
                Heal(_) | Refresh(_) => Self::Aid,
                Cure(_) if is_own || is_everyones => Self::Remedy,
                Cure(_) => Self::Aid,
                Inflict { status, .. } if content[status].helpful => Self::Aid,
                Inflict { status, .. } if content[status].hinders == Some(Hindrance::Silenced) => {
                    Self::Silence
                }
                Inflict { .. } | Lull { .. } | Polymorph { .. } | Tame { .. } if !is_everyones => {
                    Self::Disable
                }
                Cloud { kind, .. } if content[kind].hides => Self::Cover,
                Cloud { .. } => Self::Cloud,
                SetTerrain { to, .. } if content[to].conducts.is_some() => Self::Soak,
                SetTerrain { .. } => Self::Cover,
                Blink { .. } | Teleport if is_own => Self::Escape,
                Teleport | Push { .. } | Swap => Self::Repel,
                Abjure => Self::Abjure,
                Call { .. } => Self::Call,
                Probe => Self::Probe,
                Illuminate(_) => Self::Light,
                Shield { .. } | TieOff | Still | BreakShield => Self::Shielding,
                Travel | Store(_) | Amnesia => Self::Errand,
                _ => return None,
            })
        })
    }

    fn of_status(status: &StatusDef) -> Option<Self> {
        let raises = |wanted: &[Stat]| {
            status
                .modifiers
                .iter()
                .any(|(stat, amount)| wanted.contains(&stat) && amount > 0)
        };
        Some(match status.hinders {
            Some(Hindrance::Berserk) => Self::Brawl,
            _ if raises(&[Stat::Stealth, Stat::Masking]) => Self::Sneak,
            _ if status.form.is_some() => Self::Brawl,
            _ if status.detects.is_some()
                || raises(&[Stat::Telepathy, Stat::Infravision, Stat::SeeInvisible]) =>
            {
                Self::Sense
            }
            _ if raises(&[Stat::Armour, Stat::Speed, Stat::Evasion]) => Self::Guard,
            _ if raises(&[Stat::ResistPoison]) => Self::Remedy,
            _ => return None,
        })
    }

    /// How many spells of this use are worth a place in its head.
    pub fn wanted(self) -> usize {
        match self {
            Self::Harm | Self::Shielding | Self::Errand => usize::MAX,
            Self::Disable | Self::Aid | Self::Call | Self::Escape | Self::Guard => 2,
            _ => 1,
        }
    }
}

fn in_hand(knowledge: &Knowledge, wanted: Use) -> impl Iterator<Item = Id<SpellDef>> {
    spells_in_hand(knowledge, move |it| {
        Use::of(&knowledge.content, it) == Some(wanted)
    })
}

/// The strongest such spell that would change something about the bot itself.
fn on_itself(knowledge: &Knowledge, wanted: Use) -> Option<Action> {
    let is_new = |&spell: &Id<SpellDef>| {
        !knowledge.content[spell].ability.effects.iter().any(
            |it| matches!(*it, Effect::Inflict { status, .. } if knowledge.me.statuses.has(status)),
        )
    };
    in_hand(knowledge, wanted)
        .filter(is_new)
        .max_by_key(|&it| knowledge.content[it].level)
        .map(|it| Action::Cast(it, None))
}

/// The strongest such spell that would reach a cell, and neither the bot nor a friend.
fn at(
    knowledge: &Knowledge,
    wanted: Use,
    cell: Cell,
    suits: impl Fn(Id<SpellDef>) -> bool,
) -> Option<Action> {
    let is_safe = |&spell: &Id<SpellDef>| {
        let ability = &knowledge.content[spell].ability;
        let area = knowledge.footprint(ability.shape, cell).area;
        // Clouds drift.
        let drifts_here =
            wanted == Use::Cloud && area.iter().any(|it| it.steps_to(knowledge.here()) <= 1);
        area.contains(&cell)
            && !drifts_here
            && caught_by(knowledge, ability, cell).is_empty()
            && suits(spell)
    };
    let spell = in_hand(knowledge, wanted)
        .filter(is_safe)
        .max_by_key(|&it| knowledge.content[it].level)?;
    Some(Attack::plain(spell).at(knowledge.here(), cell))
}

/// The foes on whom it has spent a turn in this way, so that it does not do so twice.
#[derive(Debug, Default)]
pub struct Tricks {
    tried_on: Vec<Uid>,
    scouted_on: Option<u64>,
}

impl Tricks {
    /// Something better than a wound, in a fight that could go badly.
    pub fn in_a_fight(
        &mut self,
        knowledge: &Knowledge,
        foes: &[Contact],
        own_harm: f64,
    ) -> Option<Action> {
        let me = &*knowledge.me;
        let mana = me.holding?.mana;
        let is_blind_in_the_dark = foes
            .iter()
            .all(|it| it.foe.is_none() && !knowledge.floor.sees(it.cell))
            && !self.tried_on.contains(me.uid);
        if let Some(light) = is_blind_in_the_dark
            .then(|| on_itself(knowledge, Use::Light))
            .flatten()
        {
            self.tried_on.push(*me.uid);
            return Some(light);
        }
        (Peril::of(knowledge, own_harm).share_at_stake >= SERIOUS).then_some(())?;
        // The last of its mana is better spent on a body that can fight without any.
        let is_running_dry = 3 * mana <= me.stats[Stat::Capacity]
            && me.stamina.percent() < knowledge.content.rules.source.certain_from;
        let has_form = me
            .statuses
            .ids()
            .any(|it| knowledge.content[it].form.is_some());
        let brawl = || {
            (is_running_dry && !has_form)
                .then(|| on_itself(knowledge, Use::Brawl))
                .flatten()
        };
        let foe = foes
            .iter()
            .filter_map(|it| it.foe)
            .filter(|it| !self.tried_on.contains(&it.uid) && !it.is_below(60))
            .max_by_key(|it| knowledge.believed(*it).level);
        let trick = foe.and_then(|foe| Some((foe.uid, against(knowledge, foe, foes.len())?)));
        self.tried_on.extend(trick.map(|it| it.0));
        trick.map(|it| it.1).or_else(brawl)
    }

    /// While it is still fresh, it now and then looks ahead or goes quietly.
    pub fn scout(&mut self, knowledge: &Knowledge) -> Option<Action> {
        let is_fresh = knowledge.me.holding.is_some()
            && knowledge.me.stamina.percent() >= FRESH
            && threats(knowledge).is_empty();
        let turn = knowledge.clock.turn;
        (is_fresh && self.scouted_on.is_none_or(|it| turn >= it + SCOUTS_EVERY)).then_some(())?;
        self.scouted_on = Some(turn);
        on_itself(knowledge, Use::Sense).or_else(|| on_itself(knowledge, Use::Sneak))
    }
}

fn against(knowledge: &Knowledge, foe: Foe, foes: usize) -> Option<Action> {
    let (content, believed, gap) = (
        &*knowledge.content,
        knowledge.believed(foe),
        knowledge.here().steps_to(foe.cell),
    );
    let when = |holds: bool, wanted| {
        holds
            .then(|| at(knowledge, wanted, foe.cell, |_| true))
            .flatten()
    };
    let would_take = |spell: Id<SpellDef>| {
        let power = styled_potency(content, spell, knowledge.me.stats, CastStyle::Plain);
        let is_likely = |chance| {
            inflict_chance(&content.rules.casting, chance, power, &believed).fraction() >= LIKELY
        };
        content[spell]
            .ability
            .effects
            .iter()
            .any(|&effect| match effect {
                Effect::Inflict { status, chance, .. } => {
                    is_likely(chance)
                        && !believed.immune.contains(&status)
                        && (gap > 1 || content[status].hinders != Some(Hindrance::Snared))
                }
                Effect::Lull { chance } => {
                    is_likely(chance) && foes > 1 && !believed.has(Trait::ResistsSleep)
                }
                Effect::Tame { only, chance, .. } => {
                    is_likely(chance)
                        && believed.has(only)
                        && !believed.has(Trait::Unique)
                        && !foe.is_spawned
                }
                Effect::Polymorph { chance, .. } => {
                    is_likely(chance) && !believed.has(Trait::Unique)
                }
                _ => false,
            })
    };
    let speaks = believed
        .powers
        .iter()
        .any(|&it| content[it].kind == PowerKind::Spell);
    let shoots = believed.has(Trait::Archer) || foe.holding.is_some();
    let has_lightning = || {
        knowledge.me.stats.spells.iter().any(|&it| {
            content[it]
                .ability
                .effects
                .iter()
                .any(|it| it.element() == Some(Element::Lightning))
        })
    };
    when(foe.is_spawned && foes > 2, Use::Abjure)
        .or_else(|| when(speaks, Use::Silence))
        .or_else(|| when(gap == 1 && foes > 1, Use::Repel))
        .or_else(|| when(gap > 2 && foes > 1, Use::Cloud))
        .or_else(|| when(gap > 3 && shoots && foes > 1, Use::Cover))
        .or_else(|| when(gap > 3 && foes > 2 && has_lightning(), Use::Soak))
        .or_else(|| at(knowledge, Use::Disable, foe.cell, would_take))
}

/// Ends what burns or poisons it.
pub fn remedy(knowledge: &Knowledge) -> Option<Action> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let ill = me
        .statuses
        .0
        .iter()
        .find(|it| it.1 > 2 && !content[it.0].each_turn.is_empty() && !content[it.0].helpful)?
        .0;
    let ends_it = |effect: &Effect| match *effect {
        Effect::Cure(status) => status == ill,
        Effect::Inflict { status, .. } => {
            content[status].wards.contains(&ill) && !me.statuses.has(status)
        }
        _ => false,
    };
    in_hand(knowledge, Use::Remedy)
        .find(|&it| content[it].ability.effects.iter().any(ends_it))
        .map(|it| Action::Cast(it, None))
}

/// Between fights, whatever a companion would be the better for, but for plain healing.
pub fn aid_a_companion(knowledge: &Knowledge) -> Option<Action> {
    let content = &*knowledge.content;
    knowledge
        .creatures
        .companions()
        .into_iter()
        .filter(|it| !it.is_spawned)
        .find_map(|friend| {
            let helps = |effect: &Effect| match *effect {
                Effect::Cure(status) => friend.statuses.has(status),
                Effect::Refresh(_) => friend
                    .stamina
                    .is_some_and(|it| 2 * it.percent() < it.ceiling()),
                Effect::Inflict { status, .. } => {
                    friend.is_below(50) && !friend.statuses.has(status)
                }
                _ => false,
            };
            at(knowledge, Use::Aid, friend.cell, |it| {
                content[it].ability.effects.iter().any(helps)
            })
        })
}
