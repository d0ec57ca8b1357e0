//! What each event is counted as, in the JSON reports and in scenarios' expectations.

use std::borrow::Cow;

use bevy::prelude::*;
use strum::VariantArray;

use crate::{
    content::{Content, MISCAST_TIERS, Omen, Sense},
    engine::{Cause, EventKind, GameEvent, Refusal},
};

/// The family of the events that plugins add.
pub const CUSTOM: &str = "custom";

const REFUSED: &str = "action.refused";
const HIT: &str = "melee.hit";
const AMBUSH: &str = "melee.ambush";

/// What an event is counted as, if it is.
pub fn name_of(event: &GameEvent, player: Entity) -> Option<Cow<'static, str>> {
    use EventKind::*;
    let mut features = crate::features::EVENT_NAMES.iter();
    let (family, member) = match (&event.kind, event.subject == player) {
        (Custom(event, _), _) => (CUSTOM, event.name.into()),
        (Hurt(wound), _) if wound.cause == Cause::Blow(player) => return Some(HIT.into()),
        (Hurt(wound), _) if wound.cause == Cause::Ambush(player) => return Some(AMBUSH.into()),
        (Stepped | Hurt(_) | Refused(Refusal::AlreadyHolding), _) => return None,
        (WasSensed(sense), false) => ("sensed", sense.id()),
        (kind, false) => {
            return features
                .find_map(|it| (it.of_a_monster)(kind))
                .map(Cow::from);
        }
        (TomeWentWrong(omen), _) => ("tome", omen_id(*omen)),
        (Miscast { tier, .. }, _) => ("miscast", tier.to_string()),
        (Cast(spell) | Recited(spell), _) => ("cast", spell.to_string()),
        (UsedTalent(talent), _) => ("talent", talent.to_string()),
        (EndedQuest(quest), _) => ("quest", quest.to_string()),
        (kind, true) => {
            let name = features.find_map(|it| (it.of_the_player)(kind));
            return name
                .or(matches!(kind, Refused(_)).then_some(REFUSED))
                .map(Cow::from);
        }
    };
    Some(format!("{family}.{member}").into())
}

/// Every name that [`name_of`] can give.
pub fn all(content: &Content) -> Vec<String> {
    let fixed = crate::features::EVENT_NAMES.iter().flat_map(|it| it.all);
    (fixed
        .chain(&[REFUSED, HIT, AMBUSH])
        .map(|&it| it.to_owned()))
    .chain(
        Sense::VARIANTS
            .iter()
            .map(|it| format!("sensed.{}", it.id())),
    )
    .chain(
        Omen::VARIANTS
            .iter()
            .map(|&it| format!("tome.{}", omen_id(it))),
    )
    .chain((0..MISCAST_TIERS).map(|it| format!("miscast.{it}")))
    .chain(content.spells.ids().map(|it| format!("cast.{it}")))
    .chain(content.talents.ids().map(|it| format!("talent.{it}")))
    .chain(content.quests.ids().map(|it| format!("quest.{it}")))
    .collect()
}

fn omen_id(omen: Omen) -> String {
    format!("{omen:?}").to_lowercase()
}
