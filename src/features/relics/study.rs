//! Ter'angreal: finding out what one is for, by trying it or by studying it. Untried gear can be studied too.

use bevy::prelude::*;

use crate::{
    content::{Content, Effect, Id, ItemDef, RelicRules, Shape, Skill},
    engine::*,
    features::statuses::rules::power_of_level,
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Check,
        on_action!(Action::Study(..) | Action::Use(..) | Action::Equip(..)),
        check,
    )
    .add_rule(
        Stage::Prepare,
        on_action!(Action::Use(..)),
        try_unknown_relic,
    )
    .add_rule(Stage::Perform, on_action!(Action::Study(..)), study_relic);
}

/// The odds of channeling Spirit into an unknown ter'angreal. The rest of the time nothing happens.
#[derive(Clone, Copy, Debug)]
pub struct StudyOdds {
    pub reveals: Chance,
    pub goes_wrong: Chance,
    /// This is part of going wrong.
    pub burnout: Chance,
}

pub fn study_odds(rules: &RelicRules, stats: &Stats) -> StudyOdds {
    let (spirit, wizardry) = (
        stats.skills.get(Skill::Spirit),
        stats.skills.get(Skill::Wizardry),
    );
    let risk = (rules.goes_wrong - rules.safer_per_wizardry * wizardry).max(rules.least_risk);
    let reveals =
        rules.reveals + rules.reveals_per_spirit * spirit + rules.reveals_per_wizardry * wizardry;
    let weight = |counts: &dyn Fn(&[Effect]) -> bool| {
        rules
            .mishaps
            .iter()
            .filter(|it| counts(&it.effects))
            .map(|it| it.weight)
            .sum()
    };
    let burns = Chance::of(
        weight(&|effects| effects.contains(&Effect::BurnOut)),
        weight(&|_| true),
    );
    StudyOdds {
        reveals: Chance::percent(reveals.min(100 - risk)),
        goes_wrong: Chance::percent(risk),
        burnout: Chance::percent(risk).and(burns),
    }
}

/// Whether an unknown kind of item does anything for someone who just tries it.
pub fn works_untaught(content: &Content, kind: Id<ItemDef>) -> bool {
    let item = &content[kind];
    item.relic.is_none_or(|relic| relic.needs.is_none())
        && item
            .usable
            .as_ref()
            .is_some_and(|usable| usable.ability.shape == Shape::Caster)
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    carriers: Query<(&Pack, &Stats)>,
) {
    let Some((
        actor,
        action @ (Action::Study(index) | Action::Use(index, _) | Action::Equip(index)),
    )) = acting.get()
    else {
        return;
    };
    let Ok((pack, stats)) = carriers.get(actor) else {
        return;
    };
    let kind = pack.get(index).map(|item| item.kind);
    let is_unknown =
        kind.is_some_and(|kind| unidentified.hides(kind) && content[kind].relic.is_some());
    let relic = kind
        .filter(|_| !is_unknown)
        .and_then(|kind| content[kind].relic);
    acting.require(match action {
        Action::Study(_) => ensure(
            is_unknown || pack.get(index).is_some_and(|it| it.make.hidden),
            Refusal::NoSuchItem,
        ),
        Action::Equip(_) => ensure(!is_unknown, Refusal::NoSuchItem),
        _ => ensure(
            relic.is_none_or(|it| it.answers_to(&stats.skills)),
            Refusal::WrongPower,
        ),
    });
}

/// Using something unknown either shows what it is by working, or wastes the turn.
fn try_unknown_relic(
    mut acting: Acting,
    content: Res<Content>,
    mut unidentified: ResMut<Unidentified>,
    packs: Query<&Pack>,
) {
    if let Some((actor, Action::Use(index, _))) = acting.get()
        && let Some(Item { kind, .. }) = packs.get(actor).ok().and_then(|pack| pack.get(index))
        && unidentified.hides(kind)
    {
        if works_untaught(&content, kind) {
            unidentified.reveal(kind);
            acting.report(EventKind::Identified(kind));
        } else {
            acting.report(EventKind::NothingHappened);
            acting.cut_short();
        }
    }
}

fn study_relic(
    mut acting: Acting,
    mut impacts: MessageWriter<Impact>,
    content: Res<Content>,
    mut unidentified: ResMut<Unidentified>,
    mut rng: ResMut<PlayRng>,
    mut scholars: Query<(&mut Pack, &Stats)>,
) {
    if let Some((actor, Action::Study(index))) = acting.get()
        && let Ok((mut pack, stats)) = scholars.get_mut(actor)
        && let Some(Item { kind, .. }) = pack.get(index)
    {
        let rules = &content.rules.relics;
        let odds = study_odds(rules, stats);
        let outcome = Chance::roll_either(odds.reveals, odds.goes_wrong, &mut rng.0);
        let mishaps = rules
            .mishaps
            .iter()
            .enumerate()
            .map(|(index, mishap)| (index, mishap.weight));
        if outcome == Some(true)
            && let Some(item) = pack.reveal(index)
        {
            acting.report(EventKind::Appraised(item));
        } else if outcome == Some(true) {
            unidentified.reveal(kind);
            acting.report(EventKind::Identified(kind));
        } else if let Some(index) = outcome.and_then(|_| weighted(mishaps, &mut rng.0)) {
            acting.report(EventKind::StudyWentWrong(index));
            let potency = Potency::of_power(power_of_level(&content.rules.casting, stats.level));
            impacts.write_batch(Impact::each(
                &rules.mishaps[index].effects,
                actor,
                potency,
                Cause::Ability(actor),
            ));
        } else {
            acting.report(EventKind::NothingHappened);
        }
    }
}
