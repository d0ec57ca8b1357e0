//! Where the character stands with the Source, in words.

use super::{Knowledge, describe::Card};
use crate::{content::Tone, model::Refusal};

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
        Err(Refusal::BurntOut) => "burnt out".into(),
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
    Card::new("Stamina and the Source")
        .line(tone, summary)
        .line(Tone::Plain, format!("From {}% up, an embrace always holds.", rules.certain_from))
        .line(Tone::Plain, format!("From {}% down, it can burn you out.", rules.burnout_from))
        .line(Tone::Plain, format!("At {}% or less, you cannot try.", rules.exhausted_at))
        .line(Tone::Faint, format!(
            "Casting a whole pool of mana costs {} points, and a failed embrace {}. None return while you hold the Source.",
            rules.pool_cost, rules.failure_cost,
        ))
}
