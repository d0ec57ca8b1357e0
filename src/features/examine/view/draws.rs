//! What each depth of a draw would gain, beside what it would risk.

use super::{contact_card, contact_card_with, forecasts::forecast};
use crate::{
    content::{CastStyle, Id, SpellDef, Tone, say, text},
    engine::view::{Attack, Card, Describer, Knowledge},
    features::{
        casting::{
            spells::styled_potency,
            view::{spell_card, spell_card_with},
        },
        embrace::view::strain_odds,
    },
    grid::Cell,
};

/// The card of the spell being aimed, at the foe on this cell or at nobody, with a line for each draw.
pub fn aiming_card(
    knowledge: &Knowledge,
    spell: Id<SpellDef>,
    chosen: CastStyle,
    cursor: Cell,
) -> Card {
    let content = &*knowledge.content;
    let contact = knowledge
        .creatures
        .contact_at(cursor)
        .filter(|_| content[spell].ability.shape.range().is_some());
    let aimed = Attack::Cast(spell, chosen);
    if chosen == CastStyle::Ward {
        let card = match contact {
            Some(contact) => contact_card(knowledge, contact, aimed),
            None => spell_card(knowledge, spell),
        };
        let rules = &content.rules.wards;
        return card.line(
            Tone::Warning,
            say!(
                content,
                "examine.as_ward_it",
                turns = rules.frays_after,
                most = rules.most
            ),
        );
    }
    let foe = contact.and_then(|it| it.foe).filter(|it| it.ally.is_none());
    let lines = CastStyle::DRAWS.map(|style| {
        let attack = Attack::Cast(spell, style);
        let gain = match foe.and_then(|foe| forecast(knowledge, attack, foe)) {
            Some(_) if !knowledge.reaches(attack, cursor) => {
                text!(content, "examine.does_not_reach").into()
            }
            Some(odds) => odds.in_words(content),
            None => Describer::of(knowledge)
                .ability(
                    content.weave(spell, style),
                    styled_potency(content, spell, knowledge.me.stats, style),
                )
                .join(" · "),
        };
        let name = match style {
            CastStyle::Deep => text!(content, "examine.deep"),
            CastStyle::ToTheLimit => text!(content, "examine.limit"),
            _ => text!(content, "examine.plain"),
        };
        let risk = if style.is_deep() {
            strain_odds(knowledge, style)
        } else {
            text!(content, "examine.no_risk").into()
        };
        (
            if style == chosen {
                Tone::Warning
            } else {
                Tone::Faint
            },
            format!("{name} ({risk}): {gain}"),
        )
    });
    match contact {
        Some(contact) => contact_card_with(knowledge, contact, aimed, lines),
        None => spell_card_with(knowledge, spell, lines),
    }
}
