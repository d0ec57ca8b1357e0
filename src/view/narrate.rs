//! Turns the events that the character witnesses into lines of the log.

use bevy::{ecs::system::SystemParam, prelude::*};
use rand::seq::IndexedRandom;

use super::{
    Log, names,
    template::{conjugate, fill},
    witness::Witness,
};
use crate::{content::Line, model::*};

pub fn log_plugin(app: &mut App) {
    app.init_resource::<Log>()
        .add_systems(Turn, narrate.in_set(Step::Witness));
}

/// A message, and what to fill it with.
struct Telling {
    line: Line,
    actor: Entity,
    target: Option<Entity>,
    thing: String,
    verb: String,
    amount: i32,
}

impl Telling {
    fn new(line: Line, actor: Entity) -> Self {
        Self {
            line,
            actor,
            target: None,
            thing: String::new(),
            verb: String::new(),
            amount: 0,
        }
    }

    fn thing(self, thing: impl Into<String>) -> Self {
        Self {
            thing: thing.into(),
            ..self
        }
    }

    fn verb(self, verb: impl Into<String>) -> Self {
        Self {
            verb: verb.into(),
            ..self
        }
    }

    fn amount(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    fn target(self, target: Entity) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }
}

#[derive(SystemParam)]
struct Narrator<'w, 's> {
    witness: Witness<'w, 's>,
    run: Res<'w, Run>,
    known: Res<'w, KnownMap>,
}

fn narrate(mut events: MessageReader<GameEvent>, narrator: Narrator, mut log: ResMut<Log>) {
    let witness = &narrator.witness;
    for event in events.read() {
        let tellings = [narrator.tell(event), narrator.speech(event)];
        for Telling {
            line,
            actor,
            target,
            thing,
            verb,
            amount,
        } in tellings.into_iter().flatten()
        {
            let is_you = actor == *witness.player;
            let (tone, template) = witness.content.messages.get(line);
            let values = [
                ("actor", &*witness.name(actor)),
                (
                    "target",
                    &target
                        .map(|target| witness.name(target))
                        .unwrap_or_default(),
                ),
                ("thing", &thing),
                ("verb", conjugate(&verb, is_you)),
                ("amount", &amount.to_string()),
            ];
            log.push(tone, fill(template, is_you, &values), witness.clock.turn);
        }
    }
}

impl Narrator<'_, '_> {
    fn tell(&self, event: &GameEvent) -> Option<Telling> {
        use EventKind::*;
        let (witness, subject) = (&self.witness, event.subject);
        let is_you = subject == *witness.player;
        let say = |line| Telling::new(line, subject);
        let bearing = || names::bearing(witness.cell(*witness.player), witness.cell(subject));
        // These few are known even when their subject is not seen.
        match &event.kind {
            Hurt(wound) => self.wound(subject, *wound),
            Missed(target) => Some(say(Line::Misses).target(*target)),
            Died if !is_you && witness.senses(subject) => Some(say(Line::Dies)),
            WasSensed(Sense::Hearing) => Some(say(Line::Heard).thing(bearing())),
            WasSensed(Sense::Light) => Some(say(Line::Glimpsed).thing(bearing())),
            WasSensed(Sense::Infravision) => Some(say(Line::WarmthFelt).thing(bearing())),
            RoseAsGhost => Some(say(Line::GhostRises)),
            WasLaidToRest(bones) => Some(say(Line::GhostVanishes).thing(bones.name())),
            WillReturn(bones) => Some(say(Line::GhostWillReturn).thing(bones.name())),
            kind if witness.watches(subject) => self
                .of_anyone(subject, kind)
                .or_else(|| self.of_the_source(subject, kind))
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
        let telling = match cause {
            Cause::Blow(attacker) | Cause::Ambush(attacker) if amount == 0 => {
                blow(Line::Glances, attacker)
            }
            Cause::Ambush(attacker) if attacker == player => blow(Line::YouAmbush, attacker),
            Cause::Blow(attacker) if attacker == player => blow(Line::YouHit, attacker),
            Cause::Blow(attacker) | Cause::Ambush(attacker) => blow(Line::HitsYou, attacker),
            Cause::Status(status) if victim == player && amount > 0 => {
                Some(Telling::new(Line::YouSuffer, victim).thing(&witness.content[status].name))
            }
            Cause::Ability(_) if !witness.senses(victim) && !witness.watches(victim) => None,
            Cause::Ability(_) if amount == 0 => say(Line::Unharmed),
            Cause::Ability(_) if victim == player => say(Line::YouAreHurt),
            Cause::Ability(_) => say(Line::IsHurt),
            Cause::Status(_) => None,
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
            Evaded => say(Line::Evades),
            Healed(0) | Refreshed(0) => say(Line::NoChange),
            Healed(amount) => say(Line::Healed).amount(amount),
            UsedPower(index) => {
                say(Line::UsesPower).verb(&witness.stats(subject)?.powers.get(index)?.does)
            }
            GainedStatus(status) if content[status].helpful => {
                say(Line::BoonGained).thing(&content[status].name)
            }
            GainedStatus(status) => say(Line::StatusGained).thing(&content[status].name),
            LostStatus(status) => say(Line::StatusLost).thing(&content[status].name),
            Resisted => say(Line::Resists),
            Blinked => say(Line::Blinks),
            WasPushed => say(Line::Pushed),
            Illuminated => say(Line::Illuminates),
            Woke => say(Line::Wakes),
            FellAsleep => say(Line::FallsAsleep),
            BeganHunting => say(Line::Notices),
            LostTrail => say(Line::LosesTrail),
            Fled => say(Line::Flees),
            WasSighted => {
                let (kind, ghost) = witness.recognises(subject)?;
                say(Line::Sighted).thing(names::indefinite(kind, ghost))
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
            Embraced(EmbraceOutcome::Held) if subject == *self.witness.player => Line::Held,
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
                .thing(&content.region_at(depth).name)
                .amount(depth)
        };
        let about = |line, item| say(line).thing(names::item(content, item));
        Some(match *kind {
            Refused(refusal) => say(refusal_line(refusal)?),
            Arrived(Arrival::Start) => place(Line::Welcome),
            Arrived(Arrival::Discovery) => place(Line::Descended),
            Arrived(Arrival::Return) => place(Line::Returned),
            Won => say(Line::Won),
            Died => say(Line::YouDie),
            Stepped => {
                let cell = self.witness.cell(player);
                let stairs = self
                    .known
                    .tile(cell)
                    .map(|tile| &content[tile])
                    .filter(|it| it.stairs.is_some());
                let items = self
                    .known
                    .items_at(cell)
                    .map(|item| names::item(content, item));
                let here: Vec<_> = stairs
                    .map(|it| it.name.clone())
                    .into_iter()
                    .chain(items)
                    .collect();
                (!here.is_empty()).then(|| say(Line::ItemHere).thing(here.join(", ")))?
            }
            PickedUp(item) => about(Line::PickedUp, item),
            Dropped(item) => about(Line::Dropped, item),
            Equipped(kind) => about(Line::Equipped, Item::one(kind)),
            Unequipped(kind) => about(Line::Unequipped, Item::one(kind)),
            Used(kind) => {
                about(Line::Used, Item::one(kind)).verb(&content[kind].usable.as_ref()?.verb)
            }
            CoveredLight => say(Line::LightCovered),
            UncoveredLight => say(Line::LightUncovered),
            ReachedLevel(level) => say(Line::LevelGained).amount(level),
            RaisedSkill(skill, level) => say(Line::SkillRaised).thing(skill.title()).amount(level),
            LearntSpell(spell) => say(Line::SpellLearnt).thing(&content[spell].name),
            _ => return None,
        })
    }

    /// A ghost speaks when it comes into view.
    fn speech(&self, event: &GameEvent) -> Option<Telling> {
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

/// `None` where there is nothing worth saying.
pub fn refusal_line(refusal: Refusal) -> Option<Line> {
    Some(match refusal {
        Refusal::AlreadyHolding => return None,
        Refusal::NoMagic => Line::NoMagic,
        Refusal::BurntOut => Line::BurntOut,
        Refusal::Shielded => Line::Shielded,
        Refusal::Exhausted => Line::Exhausted,
        Refusal::CannotChannel => Line::CannotChannel,
        Refusal::NotHolding => Line::NotHolding,
        Refusal::UnknownSpell => Line::UnknownSpell,
        Refusal::TooConfused => Line::TooConfused,
        Refusal::NoTarget => Line::NoTarget,
        Refusal::Obstructed => Line::Obstructed,
        Refusal::NoStairs => Line::NoStairs,
        Refusal::NoDoor => Line::NoDoor,
        Refusal::DoorwayOccupied => Line::DoorwayOccupied,
        Refusal::NothingHere => Line::NothingHere,
        Refusal::PackFull => Line::PackFull,
        Refusal::NoSuchItem => Line::NoSuchItem,
        Refusal::NoLauncher => Line::NoLauncher,
        Refusal::NoAmmunition => Line::NoAmmunition,
        Refusal::NoLight => Line::NoLight,
    })
}
