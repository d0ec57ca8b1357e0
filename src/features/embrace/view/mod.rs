//! Where the character stands with the Source.

pub mod report;
pub mod risks;
mod status;
pub mod wording;

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    capacity::from_practice,
    components::{BurntOut, CapacityChanges, Shielded},
    odds::{EmbraceOdds, Reach, ReachParts, odds_at, strain_risk},
    shields,
};
use crate::{
    content::{CastStyle, Effect, Hindrance, Sex, Stat, Tone, counted},
    engine::{
        Chance, HeldBy, Leading, Potency, Refusal,
        view::{Card, Describer, Knowledge, Visible},
    },
    features::{casting::spells::knows_weave, embrace::components::Strain},
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((wording::plugin, risks::plugin, status::plugin));
}

impl Visible for Shielded {}
impl Visible for BurntOut {}
impl Visible for Strain {}

/// What cleansing saidin brings, to follow "It brings".
pub const CLEANSING_BRINGS: &str = "the end of the taint";

/// `None` for a character who cannot channel.
pub fn source_reach(knowledge: &Knowledge) -> Option<Reach> {
    let parts = knowledge
        .me
        .components
        .get_components::<ReachParts>()
        .ok()?;
    Some(parts.reach(knowledge.floor.is_no_magic(knowledge.here())))
}

pub fn own_strain(knowledge: &Knowledge) -> Strain {
    knowledge.me.get().copied().unwrap_or_default()
}

/// The risk of a strain from a cast in this style, begun now.
pub fn risk_of_strain(knowledge: &Knowledge, style: CastStyle) -> Chance {
    strain_risk(
        &knowledge.content.rules.drawing,
        style,
        *knowledge.me.stamina,
        knowledge.me.stats,
    )
}

/// "strains 18%", or at the edge "burns you out 18%".
pub fn strain_odds(knowledge: &Knowledge, style: CastStyle) -> String {
    let outcome = if own_strain(knowledge).is_at_the_edge() {
        "burnout"
    } else {
        "strain"
    };
    format!("{outcome} {}", risk_of_strain(knowledge, style))
}

/// What strain is, and how it goes.
pub fn strain_card(knowledge: &Knowledge) -> Card {
    let rules = &knowledge.content.rules.drawing;
    let backlash = Describer::of(knowledge)
        .effects(&rules.backlash, Potency::PLAIN)
        .join(", ");
    Card::new(format!("Strain: {} of {}", own_strain(knowledge).0, Strain::BURNS_OUT))
  .line(Tone::Warning, format!("Drawing deep: {}. To the limit: {}. The risk rises as your stamina falls.", strain_odds(knowledge, CastStyle::Deep), strain_odds(knowledge, CastStyle::ToTheLimit)))
  .line(Tone::Plain, format!("A strain hurts at once ({backlash}), and takes {}% of your maximum mana while it lasts. A third causes burnout.", rules.capacity_per_strain))
  .line(Tone::Faint, "Rest does not heal a strain. A new floor heals one, and so does a healer of the other sex in the town.")
}

pub fn embrace_odds(knowledge: &Knowledge) -> Result<EmbraceOdds, Refusal> {
    odds_at(
        &knowledge.content.rules.source,
        source_reach(knowledge).ok_or(Refusal::CannotChannel)?,
    )
}

/// Whether the Source is not held, and would be for certain if reached for.
pub fn can_embrace_surely(knowledge: &Knowledge) -> bool {
    knowledge.me.holding.is_none()
        && embrace_odds(knowledge).is_ok_and(|odds| odds.of_holding().is_certain())
}

/// Why no spell can be cast just now.
pub fn bar_to_casting(knowledge: &Knowledge) -> Option<Refusal> {
    let is = |hindrance, refusal| knowledge.me.stats.is(hindrance).then_some(refusal);
    let from_source = embrace_odds(knowledge)
        .err()
        .filter(|_| knowledge.me.holding.is_none());
    from_source
        .or(is(Hindrance::Confused, Refusal::TooConfused))
        .or(is(Hindrance::Berserk, Refusal::Berserk))
}

/// The odds of the next embrace, or why there are none.
pub fn source_summary(knowledge: &Knowledge) -> (Tone, String) {
    let reach = source_reach(knowledge);
    let why_not = match embrace_odds(knowledge) {
        Ok(odds) => {
            let (holds, burns) = (odds.of_holding(), odds.of_burnout());
            let tone = match (burns.is_possible(), holds.is_certain()) {
                (true, _) => Tone::Danger,
                (false, false) => Tone::Warning,
                (false, true) => Tone::Faint,
            };
            return (tone, format!("Next embrace: {holds} · burnout {burns}"));
        }
        Err(Refusal::NoMagic) => "no magic here".into(),
        Err(Refusal::BurntOut) => "burnt out or stilled".into(),
        Err(Refusal::Shielded) => format!("shield of {}", reach.map_or(0, |reach| reach.shield)),
        Err(Refusal::Exhausted) => "exhausted".into(),
        Err(_) => return (Tone::Faint, "You cannot channel".into()),
    };
    (Tone::Danger, format!("Cannot embrace: {why_not}"))
}

/// What stamina means to this character.
pub fn stamina_card(knowledge: &Knowledge) -> Card {
    let rules = &knowledge.content.rules.source;
    if source_reach(knowledge).is_none() {
        return Card::new("Stamina").line(
            Tone::Faint,
            format!("Fighting tires you and rest restores you. Weapon forms spend it, and one that leaves you below {}% risks overreaching.", knowledge.content.rules.forms.safe_from),
        );
    }
    let (tone, summary) = source_summary(knowledge);
    let wear = format!(
        "{}% of what casting takes does not come back until you reach a new floor. Rest now brings you to {}%.",
        knowledge.content.rules.wear.share,
        knowledge.me.stamina.ceiling()
    );
    let costs = format!(
        "Spending all your mana costs {}, and a failed embrace {}. None return while you hold the {}.",
        counted(rules.pool_cost, "point"),
        rules.failure_cost,
        rules.name
    );
    Card::new(format!("Stamina and the {}", rules.name))
        .line(tone, summary)
        .line(
            Tone::Plain,
            format!("From {}% up, an embrace always works.", rules.certain_from),
        )
        .line(
            Tone::Plain,
            format!("From {}% down, it can burn you out.", rules.burnout_from),
        )
        .line(
            Tone::Plain,
            format!("At {}% or less, you cannot try.", rules.exhausted_at),
        )
        .line(Tone::Warning, wear)
        .line(Tone::Faint, costs)
}

/// What the character's capacity is made of.
pub fn mana_card(knowledge: &Knowledge) -> Card {
    let (rules, me) = (&knowledge.content.rules, &*knowledge.me);
    let mut parts = vec![
        format!("{} + level + Spellcasting", rules.source.base_capacity),
        format!(
            "+{}% from casting at foes, of {}% at most",
            from_practice(&rules.capacity, *me.own::<CapacityChanges>()),
            rules.capacity.most_from_practice
        ),
    ];
    parts.extend((me.character.sex == Sex::Male).then(|| {
        format!(
            "+{}% for {}",
            rules.capacity.saidin_bonus,
            knowledge.content.half(Sex::Male).name
        )
    }));
    parts.extend(
        me.own::<CapacityChanges>()
            .ceiling
            .map(|ceiling| format!("never over {ceiling}, without the spark")),
    );
    parts.extend((me.own::<CapacityChanges>().kept < 100).then(|| {
        format!(
            "{}% kept since burning out",
            me.own::<CapacityChanges>().kept
        )
    }));
    parts.extend(
        (me.stats[Stat::CapacityPercent] != 0)
            .then(|| format!("then {:+}%", me.stats[Stat::CapacityPercent])),
    );
    parts.extend((own_strain(knowledge).0 > 0).then(|| {
        format!(
            "−{}% from strain",
            rules.drawing.capacity_per_strain * i32::from(own_strain(knowledge).0)
        )
    }));
    parts.extend(
        me.get::<Leading>()
            .map(|_| "plus your circle's mana".into()),
    );
    let about = format!(
        "You have no mana until you embrace the {0}, and then it fills. At zero the {0} slips away.",
        rules.source.name,
    );
    Card::new(format!(
        "Maximum mana (capacity) {}",
        me.stats[Stat::Capacity]
    ))
    .facts(Tone::Plain, parts)
    .line(Tone::Faint, about)
}

/// "2 held, 2 tied".
pub fn shield_points(shield: &Shielded) -> String {
    format!(
        "{} held, {} tied",
        shield.held_points(),
        shield.tied_points()
    )
}

/// `None` unless the character is shielded and knows how to break out.
pub fn chance_to_break(knowledge: &Knowledge) -> Option<Chance> {
    let shield = knowledge
        .me
        .get::<Shielded>()
        .filter(|_| knows_weave(&knowledge.content, knowledge.me.stats, Effect::BreakShield))?;
    Some(shields::break_chance(
        &knowledge.content.rules.shields,
        knowledge.me.stats.level,
        shield,
    ))
}

/// The turns until a shield has been held long enough to still its victim.
pub fn turns_to_stilling(knowledge: &Knowledge, shield: &Shielded) -> i32 {
    (knowledge.content.rules.shields.stilling_turns - shield.held_for).max(0)
}

/// From each holder of a shield, or of any other hold, to its victim, where both are perceived.
pub fn threads(knowledge: &Knowledge) -> Vec<(Cell, Cell)> {
    let (me, here) = (&*knowledge.me, knowledge.here());
    let everyone = Vec::from_iter(knowledge.creatures.placed::<Shielded>().chain([(
        *me.uid,
        here,
        me.get(),
    )]));
    let shields = everyone.iter().flat_map(|&(_, victim, shield)| {
        shield
            .into_iter()
            .flat_map(|it| &it.holders)
            .map(move |&holder| (holder, victim))
    });
    let held = shields.chain(me.get::<HeldBy>().map(|it| (it.holder, here)));
    let thread = |(holder, victim)| Some((everyone.iter().find(|it| it.0 == holder)?.1, victim));
    held.filter_map(thread).sorted_unstable().collect()
}
