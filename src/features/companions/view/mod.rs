//! What company costs and going alone gives, what the bond would give, and who would be left behind.

pub mod wording;

use bevy::prelude::*;

use super::{company::check_bond, rules::comes_along, self_reliance::SelfReliance};
use crate::{
    content::{Tone, say, text},
    engine::{
        Action, Channeler, Company, Refusal,
        view::{
            AddView, Card, Foe, Knowledge, StatusLine, describe_modifiers, describe_modifiers_times,
        },
    },
    features::terrain::view::is_leap,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(wording::plugin)
        .add_warning(parting_warning)
        .add_status_lines(company_line)
        .add_status_lines(self_reliance_line);
}

fn self_reliance_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let content = &*knowledge.content;
    let rules = &content.rules.companions.self_reliance;
    let points = knowledge.me.get::<SelfReliance>()?.points(content);
    (points > 0).then_some(())?;
    let gains = describe_modifiers_times(content, &rules.each_gives, points.into());
    let card =
        Card::new(say!(content, "companions.self_reliance", points)).facts(Tone::Good, gains);
    Some(StatusLine {
        tone: Tone::Faint,
        card,
    })
}

/// What the character's companions take from them, and what a Warder gives.
fn company_line(knowledge: &Knowledge) -> Option<StatusLine> {
    let (rules, company) = (
        &knowledge.content.rules.companions,
        *knowledge.me.own::<Company>(),
    );
    (company.companions > 0).then_some(())?;
    let kept = rules.after_shares(100, company.companions);
    let costs = describe_modifiers_times(&knowledge.content, &rules.each_costs, company.companions);
    let bond = if company.has_warder {
        text!(knowledge, "companions.bonded")
    } else {
        ""
    };
    let mut card = Card::new(format!(
        "{}{bond}",
        say!(
            knowledge,
            "count.companions",
            companions = company.companions
        )
    ))
    .facts(
        Tone::Warning,
        [say!(knowledge, "companions.you_earn_of", kept)]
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
            describe_modifiers(content, modifiers)
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    Card::default()
        .line(
            Tone::Good,
            say!(content, "companions.you_know_every", steps = rules.senses),
        )
        .line(
            Tone::Good,
            format!(
                "{} {}",
                gains(text!(content, "companions.you_gain"), &rules.gives_you),
                gains(text!(content, "companions.they_gain"), &rules.gives_them)
            ),
        )
        .line(
            Tone::Danger,
            say!(
                content,
                "companions.their_death_takes",
                death_takes = rules.death_takes,
                grief = content[grief].name,
                turns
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
        Action::Descend | Action::DescendInto(_) | Action::Ascend | Action::EnterGateway
    ) || is_leap(knowledge, action);
    is_leaving.then(|| straggler_warning(knowledge))?
}

/// For whatever takes the character off the floor.
pub fn straggler_warning(knowledge: &Knowledge) -> Option<String> {
    let left = *stragglers(knowledge).first()?;
    Some(say!(
        knowledge,
        "companions.will_be_left",
        left = left.name()
    ))
}
