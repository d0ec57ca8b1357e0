//! Whether a snapshot from a file is one that play could have made. The checksum catches accidents;
//! this catches a save that was edited. Every range is far wider than play or a mod can reach,
//! and narrow enough that no arithmetic overflows.

use std::ops::RangeInclusive;

use super::{FloorSnapshot, Live, Record, Snapshot};
use crate::{grid::Area, model::*};

type Bounds = RangeInclusive<i64>;
type Verdict = Result<(), String>;

const DEPTH: Bounds = 0..=100;
const LEVEL: Bounds = 0..=1_000;
const AMOUNT: Bounds = 0..=10_000_000;
const SIGNED: Bounds = -10_000_000..=10_000_000;
const ENERGY: Bounds = -100_000..=1_000;
const POWER: Bounds = -100_000..=100_000;
const TIME: Bounds = 0..=2_000_000_000;
const EXPERIENCE: Bounds = 0..=1 << 50;

fn within<N: TryInto<i64>>(
    what: &str,
    bounds: Bounds,
    numbers: impl IntoIterator<Item = N>,
) -> Verdict {
    let fits = |number: N| number.try_into().is_ok_and(|it| bounds.contains(&it));
    require(numbers.into_iter().all(fits), || {
        format!("{what} is out of range")
    })
}

fn require(holds: bool, flaw: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(flaw()) }
}

fn check_floor_id(floor: FloorId) -> Verdict {
    let least = i64::from(matches!(floor, FloorId::Dungeon(_)));
    within("a depth", least..=*DEPTH.end(), [floor.depth()])
}

impl Snapshot {
    /// Says what is wrong with it, if anything.
    pub fn check(&self) -> Verdict {
        let Live {
            run,
            clock,
            rng,
            uids,
            bones,
            players,
            floor,
            ..
        } = &self.live;
        check_floor_id(run.floor)?;
        within("the deepest floor", DEPTH, [run.deepest])?;
        within("the seal's mending", AMOUNT, [run.mended])?;
        within("a count", TIME, [run.kills, run.revivals, uids.issued()])?;
        within("the time", TIME, [clock.turn, clock.round])?;
        require(clock.is_in_step(), || "the clock is out of step".into())?;
        require(rng.is_alive(), || "the dice never change".into())?;
        bones.0.iter().try_for_each(Bones::check)?;
        floor.check()?;
        let [player] = players.as_slice() else {
            return Err(format!("it has {} players", players.len()));
        };
        require(player.is_a_player(), || "the player is incomplete".into())?;
        player.check(floor.layout.tiles.area())?;
        self.stored.iter().try_for_each(|(id, stored)| {
            check_floor_id(*id)?;
            stored.floor.check()
        })
    }
}

impl FloorSnapshot {
    fn check(&self) -> Verdict {
        let area = self.layout.tiles.area();
        let layers = [
            self.layout.daylit.area(),
            self.known.area(),
            self.scent.0.area(),
        ];
        require(layers == [area; 3], || {
            "a floor's maps differ in size".into()
        })?;
        within("a count", AMOUNT, [self.births.0])?;
        let items = self.known.items.iter();
        within("a count", AMOUNT, items.map(|it| it.item.count))?;
        let traps = self.known.traps.iter();
        within("a trap's power", POWER, traps.map(|(_, it)| it.power))?;
        self.entities.iter().try_for_each(|record| {
            require(
                record.player.is_none() && record.character.is_none(),
                || "it has a second player".into(),
            )?;
            record.check(area)
        })
    }
}

impl Record {
    fn is_a_player(&self) -> bool {
        self.player.is_some()
            && self.character.is_some()
            && self.experience.is_some()
            && self.pack.is_some()
            && self.equipment.is_some()
            && self.stamina.is_some()
            && self.monster.is_none()
    }

    fn check(&self, area: Area) -> Verdict {
        let is_placed = match self.position {
            Some(at) => area.contains(at.0),
            None => self.player.is_none() && self.monster.is_none(),
        };
        require(is_placed, || "something is off the map".into())?;
        self.check_body()?;
        self.check_magic()?;
        self.check_person()?;
        self.check_things()
    }

    fn check_body(&self) -> Verdict {
        within("energy", ENERGY, self.energy.map(|it| it.0))?;
        let health = self.health.iter();
        within(
            "health",
            SIGNED,
            health.flat_map(|it| [it.current, it.max, it.mending]),
        )?;
        let statuses = self.statuses.iter().flat_map(|it| &it.0);
        within("a duration", SIGNED, statuses.map(|it| it.1))?;
        let mind = self.awareness.and_then(|it| match it {
            Awareness::Asleep { depth } => Some(depth),
            Awareness::Searching { patience, .. } => Some(patience),
            Awareness::Hunting { cold_for, .. } => Some(cold_for),
            Awareness::Unaware | Awareness::Fleeing { .. } => None,
        });
        within("a state of mind", AMOUNT, mind)?;
        let perceived = self.perceived.iter();
        let times = perceived.flat_map(|it| [it.last_sensed, it.last_sighted, it.last_attacked]);
        within("a time", TIME, times.flatten())?;
        within("a level", LEVEL, self.ally.map(|it| it.level))?;
        self.ghost.iter().try_for_each(|it| it.bones.check())
    }

    fn check_magic(&self) -> Verdict {
        within("stamina", 0..=100, self.stamina.map(Stamina::percent))?;
        within("mana", AMOUNT, self.holding.map(|it| it.mana))?;
        let wells = self.wells.iter().flat_map(|it| it.stores.values());
        within("mana", AMOUNT, wells.copied())?;
        within("the taint", 0..=1 << 30, self.taint.map(|it| it.0))?;
        if let Some(prowess) = self.prowess {
            within("practice", 0..=1 << 30, [prowess.practice])?;
            within("strength in the Power", 0..=100, [prowess.kept])?;
            within("strength in the Power", AMOUNT, prowess.ceiling)?;
        }
        if let Some(schooling) = self.schooling {
            within("a count", LEVEL, [schooling.sicknesses])?;
            within("a duration", SIGNED, schooling.sickens_in)?;
        }
        let begun = [
            self.memorising.map(|it| it.turns),
            self.weaving.map(|it| it.turns),
        ];
        within("a duration", AMOUNT, begun.into_iter().flatten())?;
        let gateway = self.gateway.iter();
        gateway
            .flat_map(|it| [it.stands.0, it.leads_to.0])
            .chain(self.weaving.map(|it| it.to))
            .chain(self.abroad.map(|it| it.0))
            .try_for_each(check_floor_id)
    }

    fn check_person(&self) -> Verdict {
        if let Some(character) = &self.character {
            let attributes = [character.strength, character.intelligence];
            within("an attribute", -1_000..=20_000, attributes)?;
            within("piety", SIGNED, character.faith.map(|it| it.piety))?;
        }
        let experience = self.experience.iter().flat_map(|it| [it.spent, it.pool]);
        let practice = self.library.iter().flat_map(|it| it.practice.values());
        within(
            "experience",
            EXPERIENCE,
            experience.chain(practice.copied()),
        )?;
        let manuals = self.library.iter().flat_map(|it| it.manuals.values());
        let earned = self.journal.iter().flat_map(|it| it.entitled_to.values());
        let owed = self.membership.iter().flat_map(|it| it.owed.values());
        within(
            "a count",
            SIGNED,
            manuals.chain(earned).chain(owed).copied(),
        )?;
        if let Some(membership) = &self.membership {
            within("a rank", LEVEL, [membership.rank])?;
            within("a time", TIME, [membership.reported_on])?;
        }
        within("gold", 0..=Purse::MOST.into(), self.purse.map(|it| it.0))
    }

    fn check_things(&self) -> Verdict {
        let carried = self.pack.iter().flat_map(Pack::iter).map(|(_, item)| item);
        let worn = self.equipment.iter().flat_map(|it| it.slots.values());
        let wares = || self.stock.iter().flat_map(|it| &it.wares);
        let items = carried
            .chain(worn.copied())
            .chain(wares().map(|it| it.lot))
            .chain(self.item);
        within("a count", AMOUNT, items.map(|it| it.count))?;
        within("a count", AMOUNT, wares().map(|it| it.left))?;
        within(
            "a price",
            0..=Purse::MOST.into(),
            wares().map(|it| it.price),
        )?;
        within("a depth", DEPTH, self.stock.as_ref().map(|it| it.depth))?;
        let powers = [self.cloud.map(|it| it.power), self.trap.map(|it| it.power)];
        within("a hazard's power", POWER, powers.into_iter().flatten())?;
        let durations = [
            self.cloud.map(|it| it.rounds),
            self.phantom.map(|it| it.rounds),
        ];
        within("a duration", SIGNED, durations.into_iter().flatten())
    }
}
