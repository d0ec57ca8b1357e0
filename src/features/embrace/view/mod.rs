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
    content::{CastStyle, Content, Effect, Hindrance, Sex, Stat, Tone, say, text},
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

/// "strain 18%", or at the edge "burnout 18%".
pub fn strain_odds(knowledge: &Knowledge, style: CastStyle) -> String {
    let outcome = if own_strain(knowledge).is_at_the_edge() {
        text!(knowledge, "embrace.burnout")
    } else {
        text!(knowledge, "embrace.strain_2")
    };
    format!("{outcome} {}", risk_of_strain(knowledge, style))
}

/// What strain is, and how it goes.
pub fn strain_card(knowledge: &Knowledge) -> Card {
    let rules = &knowledge.content.rules.drawing;
    let backlash = Describer::of(knowledge)
        .effects(&rules.backlash, Potency::PLAIN)
        .join(", ");
    Card::new(say!(
        knowledge,
        "embrace.strain_of",
        strain = own_strain(knowledge).0,
        name = Strain::BURNS_OUT
    ))
    .line(
        Tone::Warning,
        say!(
            knowledge,
            "embrace.drawing_deep_to",
            chance = strain_odds(knowledge, CastStyle::Deep),
            second_chance = strain_odds(knowledge, CastStyle::ToTheLimit)
        ),
    )
    .line(
        Tone::Plain,
        say!(
            knowledge,
            "embrace.strain_hurts_at",
            backlash,
            capacity_per_strain = rules.capacity_per_strain
        ),
    )
    .line(Tone::Faint, text!(knowledge, "embrace.rest_does_not"))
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
            return (
                tone,
                say!(knowledge, "embrace.next_embrace_burnout", holds, burns),
            );
        }
        Err(Refusal::NoMagic) => text!(knowledge, "embrace.no_magic_here").into(),
        Err(Refusal::BurntOut) => text!(knowledge, "embrace.burnt_out_or").into(),
        Err(Refusal::Shielded) => say!(
            knowledge,
            "embrace.shield_of",
            points = reach.map_or(0, |reach| reach.shield)
        ),
        Err(Refusal::Exhausted) => text!(knowledge, "embrace.exhausted").into(),
        Err(_) => {
            return (
                Tone::Faint,
                text!(knowledge, "embrace.you_cannot_channel").into(),
            );
        }
    };
    (
        Tone::Danger,
        say!(knowledge, "embrace.cannot_embrace", why_not),
    )
}

/// What stamina means to this character.
pub fn stamina_card(knowledge: &Knowledge) -> Card {
    let rules = &knowledge.content.rules.source;
    if source_reach(knowledge).is_none() {
        return Card::new(text!(knowledge, "embrace.stamina")).line(
            Tone::Faint,
            say!(
                knowledge,
                "embrace.fighting_tires_you",
                safe_from = knowledge.content.rules.forms.safe_from
            ),
        );
    }
    let (tone, summary) = source_summary(knowledge);
    let wear = say!(
        knowledge,
        "embrace.of_what_casting",
        share = knowledge.content.rules.wear.share,
        ceiling = knowledge.me.stamina.ceiling()
    );
    let costs = say!(
        knowledge,
        "embrace.spending_all_your",
        points = rules.pool_cost,
        failure_cost = rules.failure_cost,
        source = rules.name
    );
    Card::new(say!(knowledge, "embrace.stamina_and", source = rules.name))
        .line(tone, summary)
        .line(
            Tone::Plain,
            say!(
                knowledge,
                "embrace.from_up_embrace",
                certain_from = rules.certain_from
            ),
        )
        .line(
            Tone::Plain,
            say!(
                knowledge,
                "embrace.from_down_it",
                burnout_from = rules.burnout_from
            ),
        )
        .line(
            Tone::Plain,
            say!(
                knowledge,
                "embrace.at_or_less",
                exhausted_at = rules.exhausted_at
            ),
        )
        .line(Tone::Warning, wear)
        .line(Tone::Faint, costs)
}

/// What the character's capacity is made of.
pub fn mana_card(knowledge: &Knowledge) -> Card {
    let (rules, me) = (&knowledge.content.rules, &*knowledge.me);
    let mut parts = vec![
        say!(
            knowledge,
            "embrace.level_spellcasting",
            base_capacity = rules.source.base_capacity
        ),
        say!(
            knowledge,
            "embrace.from_casting_at",
            from_practice = from_practice(&rules.capacity, *me.own::<CapacityChanges>()),
            most_from_practice = rules.capacity.most_from_practice
        ),
    ];
    parts.extend((me.character.sex == Sex::Male).then(|| {
        say!(
            knowledge,
            "embrace.saidin_bonus_for",
            saidin_bonus = rules.capacity.saidin_bonus,
            half = knowledge.content.half(Sex::Male).name
        )
    }));
    parts.extend(
        me.own::<CapacityChanges>()
            .ceiling
            .map(|ceiling| say!(knowledge, "embrace.never_over_without", ceiling)),
    );
    parts.extend((me.own::<CapacityChanges>().kept < 100).then(|| {
        say!(
            knowledge,
            "embrace.kept_since_burning",
            kept = me.own::<CapacityChanges>().kept
        )
    }));
    parts.extend((me.stats[Stat::CapacityPercent] != 0).then(|| {
        say!(
            knowledge,
            "embrace.then_capacity_percent",
            capacity_percent = format!("{:+}", me.stats[Stat::CapacityPercent])
        )
    }));
    parts.extend((own_strain(knowledge).0 > 0).then(|| {
        say!(
            knowledge,
            "embrace.from_strain",
            capacity_per_strain =
                rules.drawing.capacity_per_strain * i32::from(own_strain(knowledge).0)
        )
    }));
    parts.extend(
        me.get::<Leading>()
            .map(|_| text!(knowledge, "embrace.plus_your_circles").into()),
    );
    let about = say!(knowledge, "embrace.you_have_no", source = rules.source.name);
    Card::new(say!(
        knowledge,
        "embrace.maximum_mana_capacity",
        capacity = me.stats[Stat::Capacity]
    ))
    .facts(Tone::Plain, parts)
    .line(Tone::Faint, about)
}

/// "2 held, 2 tied".
pub fn shield_points(content: &Content, shield: &Shielded) -> String {
    say!(
        content,
        "embrace.held_tied",
        held_points = shield.held_points(),
        tied_points = shield.tied_points()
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
