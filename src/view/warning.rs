//! The risks that are shown and confirmed before an action.

use super::{Attack, Knowledge, books, describe, names, source::shield_points};
use crate::{
    content::{Boon, Conduct, Hazard, HazardKind, Portal, Stat, TerrainDef, capitalised},
    model::{Action, Calling, Potency, Refusal, Request},
    rules::{
        embrace::{mana_cost, overdraw_risk, spark},
        gods, portals,
        relics::study_odds,
    },
};

/// Everything that the player should be asked about first, if there is anything.
pub fn warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let all = [
        sickness_warning,
        burnout_warning,
        blast_warning,
        hazard_warning,
        parting_warning,
        vow_warning,
        portal_warning,
        books::memorising_warning,
        books::tome_warning,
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

/// What a step would go into, if it is a danger to the character. That is only at the brink, and
/// not again for each step of a swim.
fn hazard_ahead<'a>(
    knowledge: &'a Knowledge,
    action: Action,
) -> Option<(&'a TerrainDef, &'a Hazard)> {
    let Action::Move(way) = action else {
        return None;
    };
    let here = knowledge.here();
    let is_a_blow = knowledge
        .contact_at(here + way)
        .is_some_and(|contact| !contact.is_friend());
    let terrain = knowledge.terrain(here + way).filter(|_| !is_a_blow)?;
    let hazard = terrain
        .hazard
        .as_ref()
        .filter(|hazard| !knowledge.me.stats.gait().is_safe_in(hazard.kind))?;
    (knowledge.map.tile(here) != knowledge.map.tile(here + way)).then_some((terrain, hazard))
}

fn hazard_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let (content, (terrain, hazard)) = (&*knowledge.content, hazard_ahead(knowledge, action)?);
    let effects: Vec<_> = hazard
        .effects
        .iter()
        .map(|&it| describe::effect(content, it, Potency::PLAIN))
        .collect();
    let when = if hazard.kind == HazardKind::Chasm {
        "You will fall"
    } else {
        "Each turn"
    };
    Some(format!(
        "Step into the {}? {when}: {}.",
        terrain.name,
        effects.join(", ")
    ))
}

fn blast_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let ability = knowledge
        .ability(Attack::of(action)?)
        .filter(|ability| ability.is_harmful())?;
    let here = knowledge.here();
    let area = knowledge
        .footprint(ability.shape, action.aimed_cell(here).unwrap_or(here))
        .area;
    let companions = knowledge
        .companions()
        .into_iter()
        .filter(|companion| area.contains(&companion.cell));
    let mut caught: Vec<_> = companions
        .map(|companion| names::definite(companion.known.kind, companion.ghost))
        .collect();
    caught.extend(area.contains(&here).then(|| "you".into()));
    (!caught.is_empty()).then(|| {
        format!(
            "{} will be caught in it.",
            capitalised(&caught.join(" and "))
        )
    })
}

fn parting_warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let is_opening = matches!(action, Action::Travel(_)) && knowledge.me.weaving.is_none();
    let is_leaping =
        hazard_ahead(knowledge, action).is_some_and(|(_, it)| it.kind == HazardKind::Chasm);
    (is_opening
        || is_leaping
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
    let fresh = knowledge.reach()?.well.unwrap_or(me.stats[Stat::Capacity]);
    let mana = me.holding.map_or(fresh, |holding| holding.mana);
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
