//! Which message tells of each event.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{Narrator, Telling, refusal_line};
use crate::{
    content::{Line, Sense},
    model::*,
    rules::gods,
    view::{names, template::fill},
};

impl Narrator<'_, '_> {
    pub(super) fn tell(&self, event: &GameEvent) -> Option<Telling> {
        use EventKind::*;
        let (witness, subject) = (&self.witness, event.subject);
        let is_you = subject == *witness.player;
        let say = |line| Telling::new(line, subject);
        let bearing = || names::bearing(witness.cell(*witness.player), witness.cell(subject));
        // These few are known even when their subject is not seen.
        match &event.kind {
            Hurt(wound) => self.wound(subject, *wound),
            Missed(target) => Some(say(Line::Misses).target(*target)),
            WasBumped => Some(say(Line::DoorwayOccupied)),
            Died if witness.is_friend(subject) => Some(say(Line::FriendDies)),
            Died if !is_you && witness.senses(subject) => Some(say(Line::Dies)),
            WasSensed(Sense::Hearing) => Some(say(Line::Heard).thing(bearing())),
            WasSensed(Sense::Light) => Some(say(Line::Glimpsed).thing(bearing())),
            WasSensed(Sense::Infravision) => Some(say(Line::WarmthFelt).thing(bearing())),
            WasSensed(sense) => Some(say(Line::Sensed).verb(names::sense(*sense)).thing(format!(
                "{} to the {}",
                names::mark(*sense).to_lowercase(),
                bearing()
            ))),
            TriedLock(door) if self.sight.seen.has(*door) => Some(say(Line::LockTried)),
            PickedLock(door) if self.sight.seen.has(*door) => Some(say(Line::LockPicked)),
            BatteredDoor(door) if self.sight.seen.has(*door) => Some(say(Line::DoorBattered)),
            BrokeDoor(door) if self.sight.seen.has(*door) => Some(say(Line::DoorBroken)),
            Stole(item) => {
                Some(say(Line::Steals).thing(names::item(&witness.content, &self.guises, *item)))
            }
            SprangTrap(trap) if self.sight.seen.has(witness.cell(subject)) => {
                Some(say(Line::TrapSprung).thing(&witness.content[*trap].name))
            }
            RoseAsGhost => Some(say(Line::GhostRises)),
            WasLaidToRest(bones) => Some(say(Line::GhostVanishes).thing(bones.name())),
            WillReturn(bones) => Some(say(Line::GhostWillReturn).thing(bones.name())),
            kind if witness.watches(subject) => self
                .of_anyone(subject, kind)
                .or_else(|| self.of_the_source(subject, kind))
                .or_else(|| self.of_the_power(subject, kind))
                .or_else(|| self.of_lore(subject, kind))
                .or_else(|| self.of_the_story(subject, kind))
                .or_else(|| self.of_the_player(subject, kind).filter(|_| is_you)),
            _ => None,
        }
    }

    fn wound(&self, victim: Entity, Wound { amount, cause }: Wound) -> Option<Telling> {
        let (witness, player) = (&self.witness, *self.witness.player);
        let blow = |line, attacker| {
            let verb = witness.stats(attacker)?.blow.as_ref()?.verb.as_str();
            Some(Telling::new(line, attacker).target(victim).verb(verb))
        };
        let say = |line| Some(Telling::new(line, victim));
        let of_the_party = |yours, friends| match victim == player {
            _ if amount == 0 => None,
            true => say(yours),
            false => say(friends).filter(|_| witness.is_friend(victim)),
        };
        let endures = || of_the_party(Line::YouEndure, Line::FriendEndures);
        let telling = match cause {
            Cause::Blow(attacker) | Cause::Ambush(attacker) if amount == 0 => {
                blow(Line::Glances, attacker)
            }
            Cause::Ambush(attacker) if attacker == player => blow(Line::YouAmbush, attacker),
            Cause::Blow(attacker) if attacker == player => blow(Line::YouHit, attacker),
            Cause::Blow(attacker) | Cause::Ambush(attacker) if witness.is_friend(attacker) => {
                blow(Line::FriendHits, attacker)
            }
            Cause::Blow(attacker) | Cause::Ambush(attacker) => blow(Line::HitsYou, attacker),
            Cause::Status(status) => Some(
                of_the_party(Line::YouSuffer, Line::FriendSuffers)?
                    .thing(&witness.content[status].name),
            ),
            Cause::Cloud(cloud) => Some(endures()?.thing(&witness.content[cloud].name)),
            Cause::Terrain(tile) => {
                Some(endures()?.thing(format!("the {}", witness.content[tile].name)))
            }
            Cause::Ability(_) | Cause::Trap(_)
                if !witness.senses(victim) && !witness.watches(victim) =>
            {
                None
            }
            Cause::Ability(_) | Cause::Trap(_) if amount == 0 => say(Line::Unharmed),
            Cause::Ability(_) if victim == player => say(Line::YouAreHurt),
            Cause::Ability(_) | Cause::Trap(_) => say(Line::IsHurt),
        };
        telling.map(|telling| telling.amount(amount))
    }

    fn of_anyone(&self, subject: Entity, kind: &EventKind) -> Option<Telling> {
        use EventKind::*;
        let (witness, content) = (&self.witness, &*self.witness.content);
        let say = |line| Telling::new(line, subject);
        Some(match *kind {
            OpenedDoor if subject != *witness.player => say(Line::DoorOpened),
            ClosedDoor => say(Line::DoorClosed),
            ShovedThrough => say(Line::ShovesThrough),
            Evaded => say(Line::Evades),
            Healed(0) | Refreshed(0) => say(Line::NoChange),
            Healed(amount) => say(Line::Healed).amount(amount),
            UsedPower(index) => say(Line::UsesPower)
                .verb(&content[*witness.stats(subject)?.powers.get(index)?].does),
            GainedStatus(status) if content[status].helpful => {
                say(Line::BoonGained).thing(&content[status].name)
            }
            GainedStatus(status) => say(Line::StatusGained).thing(&content[status].name),
            LostStatus(status) => say(Line::StatusLost).thing(&content[status].name),
            Resisted => say(Line::Resists),
            Blinked => say(Line::Blinks),
            Teleported => say(Line::Teleports),
            WasBeckoned => say(Line::Beckoned),
            Pounced => say(Line::Pounces),
            CouldNotMove => say(Line::CannotMove),
            Fell => say(Line::Falls),
            Bred => say(Line::Breeds),
            Vanished => say(Line::Vanishes),
            WasProbed => {
                let health = self.healths.get(subject).ok()?;
                say(Line::Probed).thing(format!("{} of {}", health.current, health.max))
            }
            WasPushed => say(Line::Pushed),
            Illuminated => say(Line::Illuminates),
            Woke => say(Line::Wakes),
            FellAsleep => say(Line::FallsAsleep),
            BeganHunting => say(Line::Notices),
            LostTrail => say(Line::LosesTrail),
            Fled => say(Line::Flees),
            WasSighted => {
                let (kind, ghost) = witness.recognises(subject)?;
                let sense = witness.sense_of(subject)?;
                let line = if sense == Sense::Light {
                    Line::Sighted
                } else {
                    Line::Sensed
                };
                say(line)
                    .thing(names::indefinite(kind, ghost))
                    .verb(names::sense(sense))
            }
            Cast(spell) => say(Line::Casts).thing(&content[spell].name),
            FailedToCast(spell) => say(Line::CastFails).thing(&content[spell].name),
            Refreshed(amount) => say(Line::Refreshed).amount(amount),
            Tired(amount) if amount > 0 => say(Line::Tired).amount(amount),
            _ => return None,
        })
    }

    fn of_the_source(&self, subject: Entity, kind: &EventKind) -> Option<Telling> {
        use EventKind::*;
        let line = match kind {
            Embraced(EmbraceOutcome::Held)
                if subject == *self.witness.player || self.witness.is_friend(subject) =>
            {
                Line::Held
            }
            Embraced(EmbraceOutcome::Held) => Line::FoeHolds,
            Embraced(EmbraceOutcome::Failed) => Line::EmbraceFailed,
            Embraced(EmbraceOutcome::Blocked) => Line::EmbraceBlocked,
            Embraced(EmbraceOutcome::Burnout) => Line::BurnsOut,
            LostSource(SourceLoss::Released) => Line::Released,
            LostSource(SourceLoss::Slipped) => Line::Slips,
            LostSource(SourceLoss::CutOff) => Line::CutOff,
            BecameSpent => Line::Spent,
            _ => return None,
        };
        let half = self
            .witness
            .content
            .half(self.witness.channeler(subject)?.0);
        Some(
            Telling::new(line, subject)
                .thing(&half.name)
                .verb(&half.verb),
        )
    }

    fn of_the_player(&self, player: Entity, kind: &EventKind) -> Option<Telling> {
        use EventKind::*;
        let content = &*self.witness.content;
        let say = |line| Telling::new(line, player);
        let depth = self.run.floor.depth();
        let place = |line| {
            say(line)
                .thing(content.scenery_at(depth).name)
                .amount(depth)
        };
        let about = |line, item| say(line).thing(names::item(content, &self.guises, item));
        Some(match *kind {
            Refused(refusal) => say(refusal_line(refusal)?),
            Arrived(Arrival::Start) => place(Line::Welcome),
            Arrived(Arrival::Discovery) => place(Line::Descended),
            Arrived(Arrival::Dream) => say(Line::DreamBegins),
            Arrived(Arrival::Waking) => say(Line::DreamEnds),
            Arrived(Arrival::Return) if depth == 0 => place(Line::InTown),
            Arrived(Arrival::Return) => place(Line::Returned),
            Won => say(Line::Won),
            Died => say(Line::YouDie),
            Stepped => {
                let cell = self.witness.cell(player);
                let stairs = self
                    .known
                    .tile(cell)
                    .filter(|&tile| {
                        content[tile].stairs.is_some()
                            || content[tile].portal.is_some()
                            || gods::god_of(content, tile).is_some()
                    })
                    .map(|tile| &content[tile]);
                let items = self
                    .known
                    .items_at(cell)
                    .map(|item| names::item(content, &self.guises, item));
                let here: Vec<_> = stairs
                    .map(|it| it.name.clone())
                    .into_iter()
                    .chain(items)
                    .collect();
                (!here.is_empty()).then(|| say(Line::ItemHere).thing(here.join(", ")))?
            }
            PickedUp(item) => about(Line::PickedUp, item),
            Dropped(item) => about(Line::Dropped, item),
            LeftLying(item, Refusal::PackFull) => about(Line::LeftForRoom, item),
            LeftLying(item, _) => about(Line::LeftForClaim, item),
            HadNoRoomFor(item) => about(Line::SetDown, item),
            Equipped(kind) => about(Line::Equipped, Item::one(kind)),
            Unequipped(kind) => about(Line::Unequipped, Item::one(kind)),
            Used(kind) => {
                about(Line::Used, Item::one(kind)).verb(&content[kind].usable.as_ref()?.verb)
            }
            UsedTalent(talent) => say(Line::TalentUsed).thing(&content[talent].name),
            SetTrap(trap) => say(Line::TrapSet).thing(&content[trap].name),
            LockedDoor => say(Line::DoorLocked),
            BarredDoor => say(Line::DoorBarred),
            RemovedRock => say(Line::RockRemoved),
            CoveredLight => say(Line::LightCovered),
            UncoveredLight => say(Line::LightUncovered),
            ReachedLevel(level) => say(Line::LevelGained).amount(level),
            RaisedSkill(skill, level) => say(Line::SkillRaised).thing(skill.title()).amount(level),
            _ => return None,
        })
    }

    /// A ghost speaks when it comes into view.
    pub(super) fn speech(&self, event: &GameEvent) -> Option<Telling> {
        (event.kind == EventKind::WasSighted).then_some(())?;
        let bones = &self.witness.recognises(event.subject)?.1?.bones;
        let lore = &self.witness.content.ghosts;
        let mut dice = Stream::Cosmetic.generator(self.run.seed, &[self.witness.clock.turn]);
        let (template, slayer) = match bones.slain_by.last() {
            Some(slayer) => (&lore.grudge, slayer.as_str()),
            None => (lore.speech.of(bones.life.sex).choose(&mut dice)?, ""),
        };
        let values = [
            ("name", bones.name()),
            ("killer", &bones.life.killer),
            ("slayer", slayer),
        ];
        Some(Telling::new(Line::GhostSpeaks, event.subject).thing(fill(template, false, &values)))
    }
}
