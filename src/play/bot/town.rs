//! The bot's business in the town.

use crate::{
    content::MonsterDef,
    model::{Action, Calling, FloorId, Request},
    play::activity::step_towards,
    rules::town::requests,
    view::{Foe, Knowledge},
};

/// It climbs back to the town from no deeper than this.
const WORTH_THE_CLIMB: i32 = 3;

fn wants(knowledge: &Knowledge, resident: &MonsterDef, request: Request) -> bool {
    let is_other_sex = resident.sex() != knowledge.me.stats.sex;
    let suits = match request {
        Request::Heal | Request::CureBurnout => is_other_sex,
        Request::Hire => is_other_sex && resident.channels.is_some(),
        Request::Join => knowledge.townsfolk.calling() != Calling::Mundane,
        _ => true,
    };
    suits && knowledge.townsfolk.verdict(resident, request).is_ok()
}

/// Goes to the nearest of the townsfolk who has something for it, and asks.
pub fn run_errands(knowledge: &Knowledge) -> Option<Action> {
    let errand = |friend: Foe| {
        let kind = friend.known.kind;
        let offered = requests(kind.serves.as_ref().filter(|_| friend.is_resident())?);
        Some((
            friend.cell,
            *offered
                .iter()
                .find(|&&request| wants(knowledge, kind, request))?,
        ))
    };
    let (cell, request) = knowledge.friends().into_iter().find_map(errand)?;
    let here = knowledge.here();
    match here.direction_to(cell).filter(|_| here.steps_to(cell) == 1) {
        Some(way) => Some(Action::Ask(way, request)),
        None => step_towards(knowledge, |near| near == cell),
    }
}

/// Whether training or a cure is waiting, and near enough to go back for.
pub fn is_homesick(knowledge: &Knowledge) -> bool {
    let mut townsfolk = knowledge
        .content
        .town
        .people
        .values()
        .map(|&kind| &knowledge.content[kind]);
    let has_need = |resident| {
        [Request::Train, Request::CureBurnout]
            .into_iter()
            .any(|request| wants(knowledge, resident, request))
    };
    matches!(knowledge.run.floor, FloorId::Dungeon(..=WORTH_THE_CLIMB)) && townsfolk.any(has_need)
}
