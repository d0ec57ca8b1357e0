//! The names that the JSON reports and scenarios' expectations give to events.

use std::borrow::Cow;
use strum::VariantArray;

use bevy::prelude::*;

use crate::{
    content::{Content, MISCAST_TIERS, Omen, Sense},
    model::{
        Arrival, Cause, EmbraceOutcome,
        EventKind::{self, *},
        GameEvent, Refusal, Request, SourceLoss, Wound,
    },
};

/// Declares a function that names some events, and the list of the names that it gives.
macro_rules! names {
    ($function:ident, $list:ident { $($event:pat => $name:literal,)* }) => {
        const $list: &[&str] = &[$($name,)*];

        fn $function(kind: &EventKind) -> Option<&'static str> {
            match kind {
                $($event => Some($name),)*
                _ => None,
            }
        }
    };
}

names! {
    of_a_monster, OF_MONSTERS {
        RoseAsGhost => "ghost.risen",
        WasLaidToRest(_) | WillReturn(_) => "ghost.slain",
        Died => "monster.slain",
        Woke => "monster.woke",
        LostTrail => "monster.lost_trail",
        WasShielded => "monster.shielded",
        WasStilled => "monster.stilled",
        WasLeashed => "monster.leashed",
        ShieldWasTied => "monster.tied_off",
        WanderedIn => "monster.wandered_in",
        Followed => "monster.followed",
        Bred => "monster.bred",
        WasSummoned => "monster.summoned",
        WasProbed => "monster.probed",
        SprangTrap(_) => "trap.sprung",
    }
}

names! {
    of_the_players_blow, OF_BLOWS {
        Hurt(Wound { cause: Cause::Blow(_), .. }) => "melee.hit",
        Hurt(Wound { cause: Cause::Ambush(_), .. }) => "melee.ambush",
    }
}

names! {
    of_the_player, OF_THE_PLAYER {
        LeftBones(_) => "ghost.written",
        Embraced(EmbraceOutcome::Held) => "embrace.held",
        Embraced(EmbraceOutcome::Failed) => "embrace.failed",
        Embraced(EmbraceOutcome::Blocked) => "embrace.blocked",
        Embraced(EmbraceOutcome::Burnout) => "embrace.burnout",
        Refused(Refusal::NoMagic) => "embrace.no_magic",
        Refused(Refusal::BurntOut) => "embrace.burnt_out",
        Refused(Refusal::Shielded) => "embrace.shielded",
        Refused(Refusal::Exhausted) => "embrace.exhausted",
        Refused(Refusal::CannotMemorise(_)) => "memorise.refused",
        Refused(_) => "action.refused",
        LostSource(SourceLoss::Released) => "source.released",
        LostSource(SourceLoss::Slipped) => "source.slipped",
        LostSource(SourceLoss::CutOff) => "source.cut_off",
        Memorised(_) => "memorise.learned",
        FailedToMemorise(_) => "memorise.failed",
        LostTheThread => "memorise.interrupted",
        Forgot(_) => "spell.forgotten",
        Read(_) => "book.read",
        Crumbled(_) => "book.crumbled",
        BurntBook(_) => "book.burnt",
        LostToFire(_) => "scroll.burnt",
        TomeGaveSpell(_) => "tome.spell",
        TomeWasDestroyed => "tome.destroyed",
        Converted(_) => "god.joined",
        WasForsaken(_) => "god.lost",
        Mutated(_) => "player.mutated",
        FailedToCast(_) => "cast.failed",
        Missed(_) => "melee.missed",
        Used(_) => "item.used",
        RaisedSkill(..) => "skill.raised",
        SetTrap(_) => "trap.set",
        LockedDoor => "door.locked",
        BarredDoor => "door.barred",
        PickedLock(_) => "door.picked",
        BrokeDoor(_) => "door.broken",
        BrokeShield => "shield.broken",
        ShieldWithstood => "shield.withstood",
        WasShielded => "shield.closed",
        WasStilled => "player.stilled",
        WasLeashed => "player.leashed",
        ChanneledUnbidden(_) => "spark.unbidden",
        Sickened(_) => "spark.sickened",
        Succumbed => "spark.died",
        BecameWilder => "spark.survived",
        TaintDeepened => "taint.deepened",
        LoosedWeave(_) => "taint.loosed",
        Travelled => "gateway.opened",
        OpenedWell => "well.opened",
        Identified(_) => "relic.identified",
        StudyWentWrong(_) => "relic.mishap",
        Swore(_) => "oath.sworn",
        Arrived(Arrival::Dream) => "dream.entered",
        Healed(1..) => "player.healed",
        WasGranted(Request::Hire, _) => "town.hired",
        WasGranted(Request::Join, _) => "town.joined",
        WasGranted(Request::HandIn(_), _) => "faction.handed_in",
        WasGranted(Request::Atone, _) => "faction.atoned",
        WasPromoted(_, 1) => "town.trained",
        WasPromoted(..) => "faction.promoted",
        WasLetGo(_) => "faction.let_go",
        WasRetained(_) => "faction.retained",
        WasOutlawed(_) => "faction.outlawed",
        StoleBook(_) => "faction.robbed",
        Bought(..) => "shop.bought",
        Sold(_) => "shop.sold",
        BrokeBlock => "block.broken",
        TouchedWaystone => "waystone.touched",
        Arrived(Arrival::Abroad) => "world.entered",
        FeltSealWeaken => "seal.weakened",
        WasRevived(_) => "player.revived",
        Stored(_) => "spell.stored",
        WasGranted(Request::CureBurnout, _) => "town.cured",
        Fell => "player.fell",
        Equipped(_) => "item.equipped",
        Arrived(Arrival::Discovery) => "floor.reached",
        Died => "player.died",
        Won => "player.won",
    }
}

/// The family of the events that plugins add.
pub const CUSTOM: &str = "custom";

/// What an event is counted as, if it is.
pub fn name_of(event: &GameEvent, player: Entity) -> Option<Cow<'static, str>> {
    let (family, member) = match (&event.kind, event.subject == player) {
        (Custom(event, _), _) => (CUSTOM, event.name.into()),
        (kind @ Hurt(wound), _) if wound.cause.creature() == Some(player) => {
            return of_the_players_blow(kind).map(Cow::from);
        }
        (WasSensed(sense), false) => ("sensed", sense.id()),
        (kind, false) => return of_a_monster(kind).map(Cow::from),
        (Refused(Refusal::AlreadyHolding), _) => return None,
        (TomeWentWrong(omen), _) => ("tome", omen_id(*omen)),
        (Miscast { tier, .. }, _) => ("miscast", tier.to_string()),
        (Cast(spell) | Recited(spell), _) => ("cast", spell.to_string()),
        (UsedTalent(talent), _) => ("talent", talent.to_string()),
        (EndedQuest(quest), _) => ("quest", quest.to_string()),
        (kind, true) => return of_the_player(kind).map(Cow::from),
    };
    Some(format!("{family}.{member}").into())
}

/// Every name that [`name_of`] can give.
pub fn all(content: &Content) -> Vec<String> {
    let fixed = [OF_MONSTERS, OF_BLOWS, OF_THE_PLAYER].concat();
    (fixed.into_iter().map(str::to_owned))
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
