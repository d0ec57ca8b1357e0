//! The arithmetic of embracing. The screen shows what these functions return, and the rules roll it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    content::{Content, SourceRules, Stat},
    grid::Cell,
    model::*,
    rules::relics::oaths::find_rod,
};

/// Everything that stands between a channeler and the Source.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub no_magic: bool,
    pub burnt_out: bool,
    pub shield: i32,
    pub stamina: i32,
    pub blocked: bool,
    /// The store of the open well, where that is all there is to draw on.
    pub well: Option<i32>,
}

/// The odds of an attempt that nothing refuses.
#[derive(Clone, Copy, Debug)]
pub struct EmbraceOdds {
    past_block: Chance,
    held: Chance,
    burnout: Chance,
}

impl EmbraceOdds {
    /// The whole attempt's chance of ending with the Source held.
    pub fn of_holding(self) -> Chance {
        self.past_block.and(self.held)
    }

    /// The whole attempt's chance of ending in burnout.
    pub fn of_burnout(self) -> Chance {
        self.past_block.and(self.burnout)
    }

    pub(super) fn roll(self, rng: &mut Generator) -> EmbraceOutcome {
        if !self.past_block.roll(rng) {
            return EmbraceOutcome::Blocked;
        }
        match Chance::roll_either(self.held, self.burnout, rng) {
            Some(true) => EmbraceOutcome::Held,
            Some(false) => EmbraceOutcome::Burnout,
            None => EmbraceOutcome::Failed,
        }
    }
}

/// The table of checks, in order. The first that fails ends the attempt.
pub fn odds(rules: &SourceRules, reach: Reach) -> Result<EmbraceOdds, Refusal> {
    ensure(!reach.no_magic, Refusal::NoMagic)?;
    ensure(!reach.burnt_out, Refusal::BurntOut)?;
    ensure(reach.shield == 0, Refusal::Shielded)?;
    ensure(reach.stamina > rules.exhausted_at, Refusal::Exhausted)?;
    let depth_of_danger = Chance::of(
        rules.burnout_from + 1 - reach.stamina,
        rules.burnout_from - rules.exhausted_at,
    );
    Ok(EmbraceOdds {
        past_block: if reach.blocked {
            Chance::percent(rules.past_block)
        } else {
            Chance::CERTAIN
        },
        held: Chance::of(
            reach.stamina - rules.exhausted_at,
            rules.certain_from - rules.exhausted_at,
        ),
        burnout: Chance::percent(rules.worst_burnout).and(depth_of_danger),
    })
}

/// The chance of burning out by casting a spell dearer than the mana left.
pub fn overdraw_risk(rules: &SourceRules, cost: i32, mana: i32, stats: &Stats) -> Chance {
    Chance::percent(rules.overdraw_risk * (cost - mana))
        .and(Chance::percent(100 - stats[Stat::OverdrawBuffer]))
}

/// The mana that an action takes, if it needs the Source at all.
pub fn mana_cost(
    content: &Content,
    guises: &Unidentified,
    pack: Option<&Pack>,
    action: Action,
) -> Option<i32> {
    let to_work = |item: Item| {
        let relic = content[item.kind]
            .relic
            .filter(|_| !guises.hides(item.kind))?;
        relic.needs.map(|_| relic.mana)
    };
    match action {
        Action::Cast(spell, _) => Some(content[spell].level),
        Action::Travel(_) => Some(0),
        Action::Study(_) => Some(content.rules.relics.study_mana),
        Action::Use(index, _) => to_work(pack?.get(index)?),
        Action::Swear(_) => to_work(find_rod(content, guises, pack?)?),
        _ => None,
    }
}

/// The thousandths of a point of stamina that a cast takes.
pub fn cast_fatigue(rules: &SourceRules, cost: i32, capacity: i32) -> i32 {
    rules.pool_cost * Stamina::POINT * cost / capacity.max(1)
}

/// Looks up any creature's [`Reach`].
#[derive(SystemParam)]
pub struct SourceAccess<'w, 's> {
    content: Res<'w, Content>,
    areas: Query<'w, 's, &'static NoMagicArea>,
    channelers: Query<
        'w,
        's,
        (
            &'static Stamina,
            Option<&'static Shielded>,
            Option<&'static Wells>,
            Has<BurntOut>,
            Has<Blocked>,
        ),
        With<Channeler>,
    >,
}

impl SourceAccess<'_, '_> {
    pub fn is_no_magic(&self, cell: Cell) -> bool {
        self.areas.iter().any(|area| area.contains(cell))
    }

    /// For a creature that stands on `at`. `None` if it is no channeler.
    pub fn reach(&self, creature: Entity, at: Cell) -> Option<Reach> {
        let (stamina, shielded, wells, burnt_out, blocked) = self.channelers.get(creature).ok()?;
        let is_dead = self.is_no_magic(at);
        let well = wells
            .and_then(Wells::mana)
            .filter(|&mana| is_dead && mana > 0);
        Some(Reach {
            no_magic: is_dead && well.is_none(),
            burnt_out,
            shield: shielded.map_or(0, Shielded::points),
            stamina: stamina.percent(),
            blocked,
            well,
        })
    }

    pub fn odds(&self, creature: Entity, at: Cell) -> Result<EmbraceOdds, Refusal> {
        odds(
            &self.content.rules.source,
            self.reach(creature, at).ok_or(Refusal::CannotChannel)?,
        )
    }
}
