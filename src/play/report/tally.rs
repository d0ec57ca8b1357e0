//! Counting events under the names that the JSON reports give them.

use std::{borrow::Cow, collections::BTreeMap};

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    model::{
        Arrival, Cause, EmbraceOutcome, EventKind, GameEvent, Refusal, Request, SourceLoss, Wound,
    },
    rules::run,
};

/// How often each kind of event has happened, by its name in the reports.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally(pub BTreeMap<String, u64>);

impl Tally {
    pub fn count(&mut self, world: &mut World, events: &[GameEvent]) {
        if events.iter().all(|it| it.kind == EventKind::Stepped) {
            return;
        }
        let Some(player) = run::player(world) else {
            return;
        };
        for name in events.iter().filter_map(|event| name_of(event, player)) {
            *self.0.entry(name.into_owned()).or_default() += 1;
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (name, count) in &other.0 {
            *self.0.entry(name.clone()).or_default() += count;
        }
    }

    pub fn get(&self, name: &str) -> u64 {
        self.0.get(name).copied().unwrap_or(0)
    }
}

/// What the JSON reports count an event as, if they do: they hold the player's events and ghosts'.
fn name_of(event: &GameEvent, player: Entity) -> Option<Cow<'static, str>> {
    use EventKind::*;
    let name = match (&event.kind, event.subject == player) {
        (RoseAsGhost, _) => "ghost.risen",
        (WasLaidToRest(_) | WillReturn(_), _) => "ghost.slain",
        (LeftBones(_), _) => "ghost.written",
        (Died, false) => "monster.slain",
        (Woke, false) => "monster.woke",
        (LostTrail, false) => "monster.lost_trail",
        (WasShielded, false) => "monster.shielded",
        (WasStilled, false) => "monster.stilled",
        (WasLeashed, false) => "monster.leashed",
        (ShieldWasTied, false) => "monster.tied_off",
        (WanderedIn, false) => "monster.wandered_in",
        (Followed, false) => "monster.followed",
        (Bred, false) => "monster.bred",
        (WasSummoned, false) => "monster.summoned",
        (WasProbed, false) => "monster.probed",
        (SprangTrap(_), false) => "trap.sprung",
        (WasSensed(sense), false) => return Some(format!("sensed.{}", sense.id()).into()),
        (
            Hurt(Wound {
                cause: Cause::Blow(by),
                ..
            }),
            _,
        ) if *by == player => "melee.hit",
        (
            Hurt(Wound {
                cause: Cause::Ambush(by),
                ..
            }),
            _,
        ) if *by == player => "melee.ambush",
        (_, false) => return None,
        (Embraced(EmbraceOutcome::Held), _) => "embrace.held",
        (Embraced(EmbraceOutcome::Failed), _) => "embrace.failed",
        (Embraced(EmbraceOutcome::Blocked), _) => "embrace.blocked",
        (Embraced(EmbraceOutcome::Burnout), _) => "embrace.burnout",
        (Refused(Refusal::NoMagic), _) => "embrace.no_magic",
        (Refused(Refusal::BurntOut), _) => "embrace.burnt_out",
        (Refused(Refusal::Shielded), _) => "embrace.shielded",
        (Refused(Refusal::Exhausted), _) => "embrace.exhausted",
        (Refused(Refusal::AlreadyHolding), _) => return None,
        (Refused(Refusal::CannotMemorise(_)), _) => "memorise.refused",
        (Refused(_), _) => "action.refused",
        (LostSource(SourceLoss::Released), _) => "source.released",
        (LostSource(SourceLoss::Slipped), _) => "source.slipped",
        (LostSource(SourceLoss::CutOff), _) => "source.cut_off",
        (Memorised(_), _) => "memorise.learned",
        (FailedToMemorise(_), _) => "memorise.failed",
        (LostTheThread, _) => "memorise.interrupted",
        (Forgot(_), _) => "spell.forgotten",
        (Read(_), _) => "book.read",
        (Crumbled(_), _) => "book.crumbled",
        (BurntBook(_), _) => "book.burnt",
        (LostToFire(_), _) => "scroll.burnt",
        (TomeGaveSpell(_), _) => "tome.spell",
        (TomeWasDestroyed, _) => "tome.destroyed",
        (TomeWentWrong(omen), _) => {
            return Some(format!("tome.{omen:?}").to_lowercase().into());
        }
        (Miscast { tier, .. }, _) => return Some(format!("miscast.{tier}").into()),
        (Converted(_), _) => "god.joined",
        (WasForsaken(_), _) => "god.lost",
        (Mutated(_), _) => "player.mutated",
        (Cast(spell) | Recited(spell), _) => return Some(format!("cast.{spell}").into()),
        (FailedToCast(_), _) => "cast.failed",
        (Missed(_), _) => "melee.missed",
        (Used(_), _) => "item.used",
        (UsedTalent(talent), _) => return Some(format!("talent.{talent}").into()),
        (RaisedSkill(..), _) => "skill.raised",
        (SetTrap(_), _) => "trap.set",
        (LockedDoor, _) => "door.locked",
        (BarredDoor, _) => "door.barred",
        (PickedLock(_), _) => "door.picked",
        (BrokeDoor(_), _) => "door.broken",
        (BrokeShield, _) => "shield.broken",
        (ShieldWithstood, _) => "shield.withstood",
        (WasShielded, _) => "shield.closed",
        (WasStilled, _) => "player.stilled",
        (WasLeashed, _) => "player.leashed",
        (ChanneledUnbidden(_), _) => "spark.unbidden",
        (Sickened(_), _) => "spark.sickened",
        (Succumbed, _) => "spark.died",
        (BecameWilder, _) => "spark.survived",
        (TaintDeepened, _) => "taint.deepened",
        (LoosedWeave(_), _) => "taint.loosed",
        (Travelled, _) => "gateway.opened",
        (OpenedWell, _) => "well.opened",
        (Identified(_), _) => "relic.identified",
        (StudyWentWrong(_), _) => "relic.mishap",
        (Swore(_), _) => "oath.sworn",
        (Arrived(Arrival::Dream), _) => "dream.entered",
        (Healed(1..), _) => "player.healed",
        (WasGranted(Request::Hire, _), _) => "town.hired",
        (WasGranted(Request::Join, _), _) => "town.joined",
        (WasGranted(Request::HandIn(_), _), _) => "faction.handed_in",
        (WasGranted(Request::Atone, _), _) => "faction.atoned",
        (WasPromoted(_, 1), _) => "town.trained",
        (WasPromoted(..), _) => "faction.promoted",
        (WasLetGo(_), _) => "faction.let_go",
        (WasRetained(_), _) => "faction.retained",
        (WasOutlawed(_), _) => "faction.outlawed",
        (StoleBook(_), _) => "faction.robbed",
        (Bought(..), _) => "shop.bought",
        (Sold(_), _) => "shop.sold",
        (EndedQuest(quest), _) => return Some(format!("quest.{quest}").into()),
        (BrokeBlock, _) => "block.broken",
        (TouchedWaystone, _) => "waystone.touched",
        (Arrived(Arrival::Abroad), _) => "world.entered",
        (FeltSealWeaken, _) => "seal.weakened",
        (WasRevived(_), _) => "player.revived",
        (Stored(_), _) => "spell.stored",
        (WasGranted(Request::CureBurnout, _), _) => "town.cured",
        (Fell, _) => "player.fell",
        (Equipped(_), _) => "item.equipped",
        (Arrived(Arrival::Discovery), _) => "floor.reached",
        (Died, _) => "player.died",
        (Won, _) => "player.won",
        _ => return None,
    };
    Some(name.into())
}
