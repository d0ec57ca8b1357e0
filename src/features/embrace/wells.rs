//! Wells: a store of mana that works where the Source cannot be felt.

use bevy::prelude::*;

use super::components::Wells;
use crate::{content::Content, engine::*};

/// Using a well opens it, or closes it if it is open.
pub fn open_and_close(
    mut acting: Acting,
    content: Res<Content>,
    mut carriers: Query<(&Pack, &mut Wells)>,
) {
    if let Some((actor, Action::Use(index, _))) = acting.get()
        && let Ok((pack, mut wells)) = carriers.get_mut(actor)
        && let Some(Item { kind, .. }) = pack.get(index)
        && let Some(store @ 1..) = content[kind].relic.map(|relic| relic.well)
    {
        wells.stores.entry(kind).or_insert(store);
        wells.open = Some(kind).filter(|&kind| wells.open != Some(kind));
        let event = if wells.open.is_some() {
            EventKind::OpenedWell
        } else {
            EventKind::ClosedWell
        };
        acting.report(event);
    }
}

/// Where there is no magic a holder's mana is the open well's. Anywhere else, wells refill.
pub fn draw_and_refill(
    current: Res<CurrentAction>,
    content: Res<Content>,
    areas: Query<&NoMagicArea>,
    mut carriers: Query<(&Position, &Pack, &mut Wells, Option<&mut Holding>)>,
) {
    for (at, pack, mut wells, holding) in &mut carriers {
        if wells.stores.is_empty() {
            continue;
        }
        wells.open = wells.open.filter(|&kind| pack.find(kind).is_some());
        let is_no_magic = areas.iter().any(|area| area.contains(at.0));
        if !is_no_magic && current.ends_round() {
            for (&kind, mana) in &mut wells.stores {
                *mana = (*mana + 1).min(content[kind].relic.map_or(0, |relic| relic.well));
            }
        }
        if let Some(mut holding) = holding.filter(|holding| holding.from_well)
            && let Some(store) = wells.mana()
        {
            holding.mana = store;
        }
    }
}
