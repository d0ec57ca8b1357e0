//! The arithmetic of embracing. The screen shows what these functions return, and the rules roll it.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::components::{Blocked, BurntOut, Shielded, Wells};
use crate::{
    content::{CastStyle, Content, DrawingRules, SourceRules, Stat},
    engine::*,
    features::oaths::rules::find_rod,
    grid::Cell,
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

    /// Whether the roll on stamina could fail. A block is no matter of choice.
    pub fn is_a_gamble(self) -> bool {
        !self.held.is_certain()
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
pub fn odds_at(rules: &SourceRules, reach: Reach) -> Result<EmbraceOdds, Refusal> {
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

/// The chance that a cast in this style strains one who begins it with this much stamina.
pub fn strain_risk(
    rules: &DrawingRules,
    style: CastStyle,
    stamina: Stamina,
    stats: &Stats,
) -> Chance {
    let Some(draw) = rules.of(style) else {
        return Chance::NEVER;
    };
    let percent = draw.risk + (draw.risk_when_empty - draw.risk) * (100 - stamina.percent()) / 100;
    Chance::percent(percent).and(Chance::percent(
        100 - stats[Stat::OverdrawBuffer].clamp(0, 100) * rules.buffered / 100,
    ))
}

/// The mana that an action takes, if it needs the Source at all.
pub fn mana_cost(
    content: &Content,
    unidentified: &Unidentified,
    pack: Option<&Pack>,
    action: Action,
) -> Option<i32> {
    let to_work = |item: Item| {
        let relic = content[item.kind]
            .relic
            .filter(|_| !unidentified.hides(item.kind))?;
        relic.needs.map(|_| relic.mana)
    };
    match action {
        Action::Cast(spell, _) | Action::CastAs(spell, ..) => Some(content[spell].level),
        Action::Cut(_) => Some(content.rules.gathering.cut_mana),
        Action::Travel(_) | Action::Link => Some(0),
        Action::Study(_) => Some(content.rules.relics.study_mana),
        Action::Use(index, _) => to_work(pack?.get(index)?),
        Action::Swear(_) => to_work(find_rod(content, unidentified, pack?)?),
        _ => None,
    }
}

/// What a channeler's [`Reach`] is made from.
#[derive(QueryData)]
pub struct ReachParts {
    _channeler: &'static Channeler,
    stamina: &'static Stamina,
    shielded: Option<&'static Shielded>,
    wells: Option<&'static Wells>,
    burnt_out: Has<BurntOut>,
    blocked: Has<Blocked>,
}

impl ReachPartsItem<'_, '_> {
    pub fn reach(&self, is_no_magic: bool) -> Reach {
        let well = self
            .wells
            .and_then(Wells::mana)
            .filter(|&mana| is_no_magic && mana > 0);
        Reach {
            no_magic: is_no_magic && well.is_none(),
            burnt_out: self.burnt_out,
            shield: self.shielded.map_or(0, Shielded::points),
            stamina: self.stamina.percent(),
            blocked: self.blocked,
            well,
        }
    }
}

/// Looks up any creature's [`Reach`].
#[derive(SystemParam)]
pub struct SourceAccess<'w, 's> {
    content: Res<'w, Content>,
    areas: Query<'w, 's, &'static NoMagicArea>,
    channelers: Query<'w, 's, ReachParts>,
}

impl SourceAccess<'_, '_> {
    pub fn is_no_magic(&self, cell: Cell) -> bool {
        self.areas.iter().any(|area| area.contains(cell))
    }

    /// For a creature that stands on `at`. `None` if it is no channeler.
    pub fn reach(&self, creature: Entity, at: Cell) -> Option<Reach> {
        Some(
            self.channelers
                .get(creature)
                .ok()?
                .reach(self.is_no_magic(at)),
        )
    }

    pub fn odds(&self, creature: Entity, at: Cell) -> Result<EmbraceOdds, Refusal> {
        odds_at(
            &self.content.rules.source,
            self.reach(creature, at).ok_or(Refusal::CannotChannel)?,
        )
    }
}
