//! What the bot makes of a boss's room, its strongbox, and a grave.

use crate::{
    content::{Hindrance, Stat, TerrainDef, TriggerOccasion},
    engine::{Action, Item, view::Knowledge},
    features::{
        awareness::view::threats::threats, bosses::view::BossSighting, story::view::with_facts,
    },
    grid::Cell,
    play::paths::{path, step_towards},
};

/// In a fight it goes no farther than this to use something against a boss.
const WORTH_THE_WALK: usize = 5;
/// Such a thing is no use against a boss that is farther from it than this.
const WITHIN_THE_ROOM: i32 = 9;
/// It disturbs no ghost below this percent of its health.
const FIT_FOR_A_DUEL: i32 = 90;

/// Uses the nth of a cell's uses, or takes a step towards it.
fn use_or_approach(knowledge: &Knowledge, cell: Cell, place: usize) -> Option<Action> {
    let here = knowledge.here();
    match here.steps_to(cell) {
        1 => Some(Action::Operate(here.direction_to(cell)?, place as u8)),
        _ => step_towards(knowledge, |it| it.steps_to(cell) == 1),
    }
}

/// As the omens hint, something in a boss's room can be turned against it. The bot saves that until the fight has turned nasty.
pub fn use_the_room(knowledge: &Knowledge, boss: Option<BossSighting>) -> Option<Action> {
    let boss = boss.filter(|it| it.phase.number > 1 || knowledge.me.health.is_below(60))?;
    let is_reeling = knowledge
        .creatures
        .contact_at(boss.cell)
        .and_then(|it| it.foe)
        .is_some_and(|it| it.is(Hindrance::Paralysed));
    (!is_reeling && !threats(knowledge).is_empty()).then_some(())?;
    let signals = |terrain: &TerrainDef| {
        terrain.triggers.iter().any(|it| {
            matches!(it.on, TriggerOccasion::Used(_))
                && it.when.is_empty()
                && it.signals().next().is_some()
        })
    };
    let is_of_use = |cell: Cell| {
        cell.is_within(WITHIN_THE_ROOM, boss.cell)
            && knowledge.floor.terrain(cell).is_some_and(signals)
    };
    let cell = knowledge.here().nearest(
        knowledge
            .here()
            .disc(WORTH_THE_WALK as i32 + 1)
            .filter(|&it| is_of_use(it)),
    )?;
    let is_near = knowledge.here().steps_to(cell) == 1
        || path(knowledge, |it| it.steps_to(cell) == 1)
            .is_some_and(|it| it.len() <= WORTH_THE_WALK);
    is_near
        .then(|| use_or_approach(knowledge, cell, 0))
        .flatten()
}

/// Takes whichever gift it has earned would improve its gear most.
pub fn claim_reward(knowledge: &Knowledge) -> Option<Action> {
    let content = &*knowledge.content;
    let mut boxes = knowledge
        .floor
        .map
        .tiles()
        .filter(|it| content[it.1].triggers.iter().any(|it| it.gift().is_some()));
    boxes.find_map(|(cell, tile)| {
        let worth = |deed| {
            let trigger = content[tile]
                .triggers_on(TriggerOccasion::Used(deed))
                .next()?;
            let gift = trigger.gift().filter(|_| {
                !trigger.once
                    && trigger.cooldown == 0
                    && with_facts(knowledge, |it| it.meets(&trigger.when))
            })?;
            Some(super::gear::gain(knowledge, Item::one(gift)).unwrap_or(0))
        };
        let best = content[tile]
            .uses()
            .enumerate()
            .filter_map(|(place, deed)| Some((worth(deed)?, place)))
            .max()?;
        use_or_approach(knowledge, cell, best.1)
    })
}

/// It leaves this until the rest of the floor is done, by when the ghost may have been avenged.
pub fn open_grave(knowledge: &Knowledge) -> Option<Action> {
    let grave = knowledge
        .floor
        .map
        .find(|it| it == knowledge.content.ghosts.grave)?;
    let can_mend = knowledge.me.stats[Stat::Regeneration] > 0;
    match knowledge.me.health.is_below(FIT_FOR_A_DUEL) {
        true => can_mend.then_some(Action::Wait),
        false => use_or_approach(knowledge, grave, 0),
    }
}
