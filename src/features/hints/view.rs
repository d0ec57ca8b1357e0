//! Which mechanics matter just now.

use crate::{
    content::{Element, ItemDef, Occasion, Sense, Stairs, TerrainDef},
    engine::{
        Elite, FloorId, Leading,
        view::{Attack, Knowledge},
    },
    features::{
        abilities::view::talents_and_devices,
        awareness::{
            components::Dormant,
            view::{awareness_of, is_at_peace, threats::threats},
        },
        circles::view::can_link,
        embrace::{
            components::{BurntOut, Shielded},
            view::{embrace_odds, own_strain, source_reach},
        },
        forms::view::risk_of_form,
        ghosts::components::Ghost,
        knacks::view::knacks_on_offer,
        packs::view::{leadership, sees_a_feud},
        pursuers::view::pursuer_at,
    },
};

const BADLY_HURT_BELOW: i32 = 40;
const NOTICEABLY_WORN: i32 = 88;

pub fn calls_for(knowledge: &Knowledge, occasion: Occasion) -> bool {
    let (me, content) = (&*knowledge.me, &*knowledge.content);
    let foes = || {
        knowledge
            .creatures
            .contacts()
            .into_iter()
            .filter_map(|contact| contact.foe)
    };
    let odds = || {
        embrace_odds(knowledge)
            .ok()
            .filter(|_| me.holding.is_none())
    };
    let carries = |is_it: &dyn Fn(&ItemDef, bool) -> bool| {
        me.pack
            .iter()
            .any(|(_, item)| is_it(&content[item.kind], knowledge.unidentified.hides(item.kind)))
    };
    let sees = |is_it: &dyn Fn(&TerrainDef) -> bool| {
        let mut seen = knowledge
            .floor
            .sight
            .cells_in_view
            .iter()
            .filter(|&&it| knowledge.floor.sees(it));
        seen.any(|&it| knowledge.floor.terrain(it).is_some_and(is_it))
    };
    let is_below = matches!(knowledge.run.floor, FloorId::Dungeon(_));
    match occasion {
        Occasion::BadlyHurt => me.health.is_below(BADLY_HURT_BELOW),
        Occasion::BurnoutPossible => odds().is_some_and(|it| it.of_burnout().is_possible()),
        Occasion::Marked => knowledge.floor.is_marked(knowledge.here()),
        Occasion::BurntOut => me.get::<BurntOut>().is_some(),
        Occasion::EnemyCircle => foes().any(|it| it.get::<Leading>().is_some()),
        Occasion::EnemyWard => knowledge.floor.wards().any(|it| it.1.foe.is_some()),
        Occasion::HardFight => me.holding.is_some() && threats(knowledge).len() > 1,
        Occasion::Strained => own_strain(knowledge).0 > 0,
        Occasion::Worn => me.stamina.ceiling() < NOTICEABLY_WORN,
        Occasion::Watched => me
            .library
            .watched
            .keys()
            .any(|&it| me.library.has_watched(it, content)),
        Occasion::CanLink => is_below && can_link(knowledge),
        Occasion::Shielded => me.get::<Shielded>().is_some(),
        Occasion::Ghost => {
            foes().any(|it| it.get::<Ghost>().is_some() && it.get::<Dormant>().is_none())
        }
        Occasion::Grave => foes().any(|it| it.get::<Dormant>().is_some()),
        Occasion::Boss => foes().any(|it| it.known.kind.boss.is_some()),
        Occasion::Pursued => pursuer_at(knowledge).is_some(),
        Occasion::Tolerated => foes().any(is_at_peace),
        Occasion::NaturalEnemies => sees_a_feud(knowledge),
        Occasion::Elite => foes().any(|it| it.get::<Elite>().is_some()),
        Occasion::Leader => foes().any(|it| leadership(knowledge, it).is_some()),
        Occasion::Foe => is_below && !threats(knowledge).is_empty(),
        Occasion::FoeForAChanneler => {
            calls_for(knowledge, Occasion::Foe)
                && source_reach(knowledge).is_some()
                && !me.stats.spells.is_empty()
        }
        Occasion::Sleeper => is_below && foes().any(|foe| awareness_of(foe).is_asleep()),
        Occasion::EmbraceUncertain => odds().is_some_and(|it| !it.of_holding().is_certain()),
        Occasion::Holding => me.holding.is_some() && threats(knowledge).is_empty(),
        Occasion::Heard => knowledge
            .creatures
            .contacts()
            .iter()
            .any(|it| it.sense == Sense::Hearing),
        Occasion::NoMagic => {
            source_reach(knowledge).is_some() && knowledge.floor.is_no_magic(knowledge.here())
        }
        Occasion::Mechanism => sees(&|it| it.is_mechanism()),
        Occasion::Flammable => {
            is_below
                && sees(&|it| {
                    it.is_ground()
                        && it
                            .reacts
                            .get(&Element::Fire)
                            .is_some_and(|it| it.catches > 0)
                })
        }
        Occasion::Hidden => {
            sees(&|it| it.hides)
                || knowledge
                    .floor
                    .clouds()
                    .any(|(_, it)| content[it.kind].hides)
        }
        Occasion::Knack => !knacks_on_offer(knowledge).is_empty() && threats(knowledge).is_empty(),
        Occasion::Overreach => risks_overreach(knowledge),
        Occasion::UntriedGear => me.pack.iter().any(|it| it.1.make.hidden),
        Occasion::UnreadBook => carries(&|kind, is_unknown| is_unknown && kind.book.is_some()),
        Occasion::UnknownRelic => carries(&|kind, is_unknown| is_unknown && kind.relic.is_some()),
        Occasion::SpareGear => {
            is_below && carries(&|kind, is_unknown| !is_unknown && kind.slot.is_some())
        }
        Occasion::Companion => !knowledge.creatures.companions().is_empty(),
        Occasion::Dungeon => is_below,
        Occasion::Stairs => {
            is_below
                && knowledge
                    .floor
                    .map
                    .tiles()
                    .any(|(_, tile)| content[tile].leads(Stairs::Down))
        }
        Occasion::Town => knowledge.run.floor == FloorId::Town,
    }
}

fn risks_overreach(knowledge: &Knowledge) -> bool {
    let is_risky = |talent| risk_of_form(knowledge, &knowledge.content[talent]).is_possible();
    let mut attacks = talents_and_devices(knowledge).into_iter();
    attacks.any(|it| matches!(it, Attack::Talent(talent) if is_risky(talent)))
}
