//! The risks that are shown and confirmed before an action.

use super::{Knowledge, Risk, blast, books, describe, names, source::shield_points};
use crate::{
    content::{Boon, Conduct, HazardKind, Portal, capitalised},
    model::{Action, Calling, Potency, Refusal, Request},
    rules::{
        danger::Danger,
        embrace::{mana_cost, overdraw_risk, spark},
        gods,
        items::is_irreplaceable,
        portals,
        relics::study_odds,
    },
};

/// Everything that the player should be asked about first, if there is anything.
pub fn warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let all = [
        sickness_warning,
        burnout_warning,
        blast::blast_warning,
        blast::reach_warning,
        hazard_warning,
        parting_warning,
        vow_warning,
        portal_warning,
        loss_warning,
        books::memorising_warning,
        books::tome_warning,
        books::manual_warning,
        faith_warning,
    ];
    let warnings: Vec<_> = all
        .into_iter()
        .filter_map(|warning| warning(knowledge, action))
        .collect();
    (!warnings.is_empty()).then(|| warnings.join(" "))
}

/// The mana that an action takes, if it reaches for the Source or draws on it.
fn draw(knowledge: &Knowledge, action: Action) -> Option<i32> {
    let cost = mana_cost(
        &knowledge.content,
        &knowledge.guises,
        Some(knowledge.me.pack),
        action,
    );
    cost.or((action == Action::Embrace).then_some(0))
}

/// What to say when it is a shield that refuses an action, and the character knows how to break one.
pub fn shield_offer(knowledge: &Knowledge, action: Action) -> Option<String> {
    let is_kept_out = draw(knowledge, action).is_some()
        && knowledge.embrace_odds().err() == Some(Refusal::Shielded);
    let (shield, chance) = (
        knowledge.me.shielded.filter(|_| is_kept_out)?,
        knowledge.chance_to_break()?,
    );
    Some(format!(
        "A shield keeps you from the {}: {}. Try to break it? It breaks {chance} of the time, and each try takes a turn and {} stamina.",
        knowledge.content.rules.source.name,
        shield_points(shield),
        knowledge.content.rules.shields.break_cost,
    ))
}

fn sickness_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let rules = &knowledge.content.rules.spark;
    let would_channel = draw(knowledge, action).is_some()
        && (knowledge.me.holding.is_some() || knowledge.embrace_odds().is_ok());
    (would_channel && spark::is_at_the_crisis(rules, *knowledge.me.schooling)).then(|| {
        format!("The sickness would come with this channeling, and it kills {}% of the time. A faction in the town can hold it off.", rules.deaths)
    })
}

/// Walking into a door is choice enough, and so is a step while confused, or another stroke of a swim.
fn hazard_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let content = &*knowledge.content;
    let (deed, danger) = match knowledge.risk_of(action)? {
        Risk::Enters(danger) => ("Step".into(), danger),
        Risk::Swaps(friend, danger) => (
            format!("Put {}", names::definite(friend.known.kind, friend.ghost)),
            danger,
        ),
        Risk::Stays
        | Risk::GoesDeeper
        | Risk::CompanionStays
        | Risk::Staggers
        | Risk::BashesDoor
        | Risk::OpensCage => return None,
    };
    let (name, effects, power) = match danger {
        Danger::Ground(tile) => (
            format!("the {}", content[tile].name),
            &content[tile].hazard.as_ref()?.effects,
            0,
        ),
        Danger::Cloud(cloud) => (
            content[cloud.kind].name.clone(),
            &content[cloud.kind].effects,
            cloud.power,
        ),
    };
    let effects: Vec<_> = effects
        .iter()
        .map(|&it| describe::effect(content, it, Potency::of_power(power)))
        .collect();
    let when = if is_leap(knowledge, action) {
        "You will fall"
    } else {
        "Each turn"
    };
    Some(format!(
        "{deed} into {name}? {when}: {}.",
        effects.join(", ")
    ))
}

fn is_leap(knowledge: &Knowledge, action: Action) -> bool {
    let Some(Risk::Enters(Danger::Ground(tile))) = knowledge.risk_of(action) else {
        return false;
    };
    knowledge.content[tile]
        .hazard
        .as_ref()
        .is_some_and(|it| it.kind == HazardKind::Chasm)
}

fn parting_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let is_opening = matches!(action, Action::Travel(_)) && knowledge.me.weaving.is_none();
    (is_opening
        || is_leap(knowledge, action)
        || matches!(
            action,
            Action::Descend | Action::Ascend | Action::EnterGateway
        ))
    .then_some(())?;
    let left = *knowledge.stragglers().first()?;
    Some(format!(
        "{} will be left behind.",
        capitalised(&names::definite(left.known.kind, left.ghost))
    ))
}

fn vow_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    match action {
        Action::Swear(oath) => Some(format!(
            "“{}” This can never be unsworn.",
            knowledge.content[oath].words
        )),
        Action::Ask(_, Request::Join) if knowledge.me.schooling.calling == Calling::Mundane => {
            Some("You will belong to them for ever, and never train with a weapon again.".into())
        }
        Action::Ask(way, request @ Request::Steal) => {
            let card = describe::request(knowledge, knowledge.townsfolk.resident(way)?.1, request);
            card.lines.into_iter().next().map(|(_, odds)| odds)
        }
        Action::Ask(_, Request::Quest(quest))
            if knowledge.me.journal.quests.contains_key(&quest) =>
        {
            knowledge.content[quest]
                .rewards
                .iter()
                .find_map(|&boon| match boon {
                    Boon::Swear(oath) => vow_warning(knowledge, Action::Swear(oath)),
                    Boon::CompleteTraining => knowledge.townsfolk.fate_in_the_test().map(|_| {
                        "You have too little magic for the test, and it is taken only once.".into()
                    }),
                    _ => None,
                })
        }
        _ => None,
    }
}

fn faith_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, character) = (&*knowledge.content, knowledge.me.character);
    let faith = character.faith?;
    let god = &content[faith.god].name;
    let deed = match action {
        Action::Pray
            if knowledge
                .altar_underfoot()
                .is_some_and(|other| other != faith.god) =>
        {
            return Some(format!(
                "You will lose {god}, and your {} piety.",
                faith.piety
            ));
        }
        Action::Memorise(_) if knowledge.me.memorising.is_none() => Conduct::Memorising,
        Action::Travel(_) if knowledge.me.weaving.is_none() => Conduct::Casting,
        _ if draw(knowledge, action) > Some(0) => Conduct::Casting,
        _ => return None,
    };
    let loss = -gods::regard(content, character, deed);
    (loss > 0).then(|| {
        format!(
            "{god} will take {loss} of your {} piety for this.",
            faith.piety
        )
    })
}

fn portal_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let portal = knowledge
        .portal_underfoot()
        .filter(|_| action == Action::EnterGateway)?;
    portals::verdict(&knowledge.townsfolk.progress, portal).ok()?;
    match portal {
        Portal::Into(world) => Some(format!(
            "{} You go alone, and only once.",
            knowledge.content[world].repute
        )),
        Portal::Back => Some("If you turn back, you can never come here again.".into()),
        Portal::Waystone | Portal::Onward => None,
    }
}

/// Of what lies in a world that is about to be left for good.
fn loss_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, portal) = (&*knowledge.content, knowledge.portal_underfoot()?);
    (action == Action::EnterGateway && matches!(portal, Portal::Onward | Portal::Back))
        .then_some(())?;
    let items = knowledge.map.items.iter().map(|it| it.item);
    let lost = items.filter(|it| is_irreplaceable(content, knowledge.me.library, it.kind));
    let lost = blast::subjects(lost.map(|it| names::item(content, &knowledge.guises, it)))?;
    Some(format!("{lost} will be left here for good."))
}

/// What must be shown and confirmed before an action that could end in burnout.
pub fn burnout_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (me, rules, cost) = (
        &*knowledge.me,
        &knowledge.content.rules,
        draw(knowledge, action)?,
    );
    let mut warnings = Vec::new();
    if me.holding.is_none() {
        let odds = knowledge.embrace_odds().ok()?;
        if odds.of_burnout().is_possible() {
            warnings.push(format!(
                "At {}% stamina the {} holds {} of the time, and burns you out {} of the time.",
                me.stamina.percent(),
                rules.source.name,
                odds.of_holding(),
                odds.of_burnout(),
            ));
        }
    }
    knowledge.reach()?;
    let mana = knowledge.mana_to_hand();
    let risk = overdraw_risk(&rules.source, cost, mana, me.stats);
    if risk.is_possible() {
        warnings.push(format!("This costs {cost} mana and you have {mana}. Overdrawing burns you out {risk} of the time."));
    }
    if let Action::Study(_) = action {
        let odds = study_odds(&rules.relics, me.stats);
        warnings.push(format!(
            "Studying it shows its purpose {} of the time. It goes wrong {} of the time, and burns you out {}.",
            odds.reveals, odds.goes_wrong, odds.burnout,
        ));
    }
    (!warnings.is_empty()).then(|| warnings.join(" "))
}
