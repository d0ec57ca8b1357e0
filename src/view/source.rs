//! Where the character stands with the Source, in words.

use super::{Knowledge, describe::Card};
use crate::{
    content::{Effect, Sex, Stat, Tone, counted},
    model::*,
    rules::{capacity::from_practice, casting::knows_weave, embrace::shields},
};

/// The odds of the next embrace, or why there are none.
pub fn source_summary(knowledge: &Knowledge) -> (Tone, String) {
    let reach = knowledge.reach();
    let why_not = match knowledge.embrace_odds() {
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
    if knowledge.reach().is_none() {
        return Card::new("Stamina").line(
            Tone::Faint,
            "Fighting tires you and rest restores you. Only channelers are hindered by it.",
        );
    }
    let (tone, summary) = source_summary(knowledge);
    let costs = format!(
        "Casting a whole pool of mana costs {}, and a failed embrace {}. None return while you hold the {}.",
        counted(rules.pool_cost, "point"),
        rules.failure_cost,
        rules.name
    );
    Card::new(format!("Stamina and the {}", rules.name))
        .line(tone, summary)
        .line(
            Tone::Plain,
            format!("From {}% up, an embrace always holds.", rules.certain_from),
        )
        .line(
            Tone::Plain,
            format!("From {}% down, it can burn you out.", rules.burnout_from),
        )
        .line(
            Tone::Plain,
            format!("At {}% or less, you cannot try.", rules.exhausted_at),
        )
        .line(Tone::Faint, costs)
}

/// What the character's capacity is made of.
pub fn mana_card(knowledge: &Knowledge) -> Card {
    let (rules, me) = (&knowledge.content.rules, &*knowledge.me);
    let mut parts = vec![
        format!("{} + level + Spellcasting", rules.source.base_capacity),
        format!(
            "+{}% from casting at foes, of {}% at most",
            from_practice(&rules.capacity, *me.prowess),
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
        me.prowess
            .ceiling
            .map(|ceiling| format!("never over {ceiling}, without the spark")),
    );
    parts.extend(
        (me.prowess.kept < 100).then(|| format!("{}% kept since burning out", me.prowess.kept)),
    );
    parts.extend(
        (me.stats[Stat::CapacityPercent] != 0)
            .then(|| format!("then {:+}%", me.stats[Stat::CapacityPercent])),
    );
    let about = format!(
        "You have no mana until you embrace the {0}, and then it fills. At zero the {0} slips away.",
        rules.source.name,
    );
    Card::new(format!("Capacity {}", me.stats[Stat::Capacity]))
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

impl Knowledge<'_, '_> {
    /// `None` unless the character is shielded and knows how to break out.
    pub fn chance_to_break(&self) -> Option<Chance> {
        let shield = self
            .me
            .shielded
            .filter(|_| knows_weave(&self.content, self.me.stats, Effect::BreakShield))?;
        Some(shields::break_chance(
            &self.content.rules.shields,
            self.me.stats.level,
            shield,
        ))
    }

    /// The turns until a shield has been held long enough to still its victim.
    pub fn turns_to_stilling(&self, shield: &Shielded) -> i32 {
        (self.content.rules.shields.stilling_turns - shield.held_for).max(0)
    }
}
