//! What company costs, what the bond would give, and who would be left behind.

pub mod wording;

use bevy::prelude::*;

use super::{company::check_bond, rules::comes_along};
use crate::{
    content::{Tone, capitalised, counted},
    engine::{
        Action, Channeler, Company, Refusal,
        view::{AddView, Card, Foe, Knowledge, StatusLine, describe_modifier, describe_modifiers},
    },
    features::terrain::view::is_leap,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_warning(parting_warning)
        .add_status_lines(company_line);
}

/// What the character's companions take from them, and what a Warder gives.
fn company_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (rules, company) = (
        &knowledge.content.rules.companions,
        *knowledge.me.own::<Company>(),
    );
    (company.companions > 0).then_some(())?;
    let kept = rules.after_shares(100, company.companions);
    let costs = rules
        .each_costs
        .iter()
        .map(|(stat, amount)| describe_modifier(stat, amount * company.companions));
    let bond = if company.has_warder { ", bonded" } else { "" };
    let mut card = Card::new(format!(
        "{}{bond}",
        counted(company.companions, "companion")
    ))
    .facts(
        Tone::Warning,
        [format!(
            "you earn {kept}% of the experience that you would alone"
        )]
        .into_iter()
        .chain(costs),
    );
    if company.has_warder {
        card.lines.extend(bond_card(knowledge).lines);
    }
    Some(StatusLine {
        tone: Tone::Faint,
        card,
    })
}

pub fn bond_card(knowledge: &Knowledge) -> Card {
    let (content, rules) = (
        &*knowledge.content,
        &knowledge.content.rules.companions.warder,
    );
    let (grief, turns) = rules.grief;
    let gains = |who: &str, modifiers| {
        format!(
            "{who} {}.",
            describe_modifiers(modifiers).collect::<Vec<_>>().join(", ")
        )
    };
    Card::default()
        .line(
            Tone::Good,
            format!(
                "You know every creature within {} of your Warder.",
                counted(rules.senses, "step")
            ),
        )
        .line(
            Tone::Good,
            format!(
                "{} {}",
                gains("You gain", &rules.gives_you),
                gains("They gain", &rules.gives_them)
            ),
        )
        .line(
            Tone::Danger,
            format!(
                "Their death takes {}% of your health, and leaves you {} for {}.",
                rules.death_takes,
                content[grief].name,
                counted(turns, "turn")
            ),
        )
}

pub fn can_bond(knowledge: &Knowledge, companion: Foe) -> Result<(), Refusal> {
    let me = &*knowledge.me;
    let either_channels =
        me.get::<Channeler>().is_some() || companion.known.kind.channels.is_some();
    check_bond(
        &knowledge.content,
        *me.own(),
        me.statuses,
        companion.ally.ok_or(Refusal::NoCompanion)?,
        either_channels,
    )
}

/// The companions who would be left behind if the character left the floor now.
pub fn stragglers<'a>(knowledge: &'a Knowledge) -> Vec<Foe<'a>> {
    let (rules, mut companions) = (
        &knowledge.content.rules.companions,
        knowledge.creatures.companions(),
    );
    companions.retain(|it| {
        it.ally.is_some_and(|ally| {
            ally.travels()
                && !comes_along(
                    rules,
                    ally,
                    it.cell,
                    knowledge.here(),
                    &knowledge.floor.sight,
                )
        })
    });
    companions
}

fn parting_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let is_leaving = matches!(
        action,
        Action::Descend | Action::Ascend | Action::EnterGateway
    ) || is_leap(knowledge, action);
    is_leaving.then(|| straggler_warning(knowledge))?
}

/// For whatever takes the character off the floor.
pub fn straggler_warning(knowledge: &Knowledge) -> Option<String> {
    let left = *stragglers(knowledge).first()?;
    Some(format!(
        "{} will be left behind.",
        capitalised(&left.name())
    ))
}
