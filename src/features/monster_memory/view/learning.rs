//! Turns what the character witnesses into monster memory.

use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Ability, Carrier, Effect, HazardKind, Id, Line, MonsterDef, PowerKind, Sense, Skill, Trait,
        TriggerId,
    },
    engine::{
        view::{Log, Witness},
        *,
    },
    features::{abilities::powers::corrupted, awareness::components::Awareness},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Log>()
        .save_component::<LastToWound>("last_to_wound")
        .add_rule(
            Stage::Report,
            When::holds(|sensed: Res<Sensed>| sensed.has_strangers),
            observe,
        )
        .add_rule(Stage::Report, When::news(), learn_from_events)
        .add_rule(Stage::Report, When::any_effect(), learn_from_impacts);
}

/// On the player: the kind that would be remembered as their killer if they died now.
#[derive(Component, Serialize, Deserialize)]
struct LastToWound(Id<MonsterDef>);

#[derive(SystemParam)]
struct Learner<'w, 's> {
    witness: Witness<'w, 's>,
    memory: ResMut<'w, MonsterMemory>,
    log: ResMut<'w, Log>,
    kinds: Query<'w, 's, &'static Monster, Without<Ally>>,
}

impl Learner<'_, '_> {
    /// The kind of a monster whose doings the character can follow.
    fn watched(&self, creature: Entity) -> Option<Id<MonsterDef>> {
        self.witness.recognises(creature)?;
        self.kinds.get(creature).ok().map(|monster| monster.0)
    }

    /// Says whether it was news.
    fn learn(&mut self, monster: Entity, fact: Fact) -> bool {
        self.watched(monster)
            .is_some_and(|kind| self.memory.entry(kind).learn(fact))
    }

    /// Notes a trait that has just had the chance to show, if the monster has it.
    fn notice(&mut self, monster: Entity, shown: Trait) {
        if self
            .witness
            .stats(monster)
            .is_some_and(|stats| stats.has(shown))
        {
            self.learn(monster, Fact::Trait(shown));
        }
    }

    fn tally(&mut self, monster: Entity, deed: Deed) {
        let Some(kind) = self.watched(monster) else {
            return;
        };
        self.memory.entry(kind).tally(deed);
        let content = self.witness.content.clone();
        let rules = &content.rules.memory;
        let kills = if content[kind].is(Trait::Unique) {
            1
        } else {
            rules.kills
        };
        let lessons = [
            (Deed::Slain, kills, Skill::NatureLore, Fact::Toughness),
            (Deed::Slain, kills, Skill::Perception, Fact::Senses),
            (
                Deed::Attacked,
                rules.attacks,
                Skill::NatureLore,
                Fact::Toughness,
            ),
            (
                Deed::Struck,
                rules.blows,
                Skill::NatureLore,
                Fact::BlowStrength,
            ),
            (Deed::Woke, rules.wakings, Skill::Perception, Fact::Senses),
            (Deed::UsedPower, rules.casts, Skill::Wizardry, Fact::Habits),
        ];
        for (_, needed, skill, fact) in lessons.into_iter().filter(|lesson| lesson.0 == deed) {
            let level = self
                .witness
                .stats(*self.witness.player)
                .map_or(0, |stats| stats.skills.get(skill));
            let studied = i64::from(self.memory.of(kind).count(deed))
                * i64::from(100 + rules.haste_per_skill * level);
            let is_news = studied >= i64::from(100 * needed) && self.learn(monster, fact.clone());
            if is_news && fact == Fact::Toughness && !content[kind].is(Trait::Inert) {
                self.remark(monster, Line("Measured"), "");
            }
        }
    }

    fn remark(&mut self, monster: Entity, line: Line, thing: &str) {
        let (tone, template) = self.witness.content.messages.get(line);
        let text = self.witness.language().fill(
            template,
            false,
            &[("actor", &self.witness.name(monster)), ("thing", &thing)],
        );
        self.log.push(tone, text, self.witness.clock.turn);
    }

    fn saw_magic(&mut self, monster: Entity, fact: Fact, ability: &Ability, kind: PowerKind) {
        self.learn(monster, fact);
        self.tally(monster, Deed::UsedPower);
        for corruption in [Trait::Morgul, Trait::Udun] {
            let alone = [corruption].into_iter().collect();
            if corrupted(&self.witness.content.rules.monsters, ability, kind, alone) != *ability {
                self.notice(monster, corruption);
            }
        }
        if kind == PowerKind::Breath {
            self.notice(monster, Trait::BreathesPowerfully);
        }
    }

    /// The dying see their killer plainly, whatever hid it until then.
    fn was_slain_by(&mut self, kind: Id<MonsterDef>) {
        self.memory.entry(kind).tally(Deed::Slew);
        self.memory.learn_attacks(kind, &self.witness.content[kind]);
    }
}

/// What shows just by watching.
fn observe(
    mut learner: Learner,
    current: Res<CurrentAction>,
    map: Res<Map>,
    sight: Res<Sight>,
    sensed: Res<Sensed>,
    monsters: Query<(Entity, &Monster, &Position, &Perceived, &Health, &Awareness), Without<Ally>>,
) {
    for (monster, &Monster(kind), &Position(at), perceived, health, awareness) in
        monsters.iter_many(&sensed.monsters)
    {
        let Perception::Full(sense) = perceived.now else {
            continue;
        };
        learner.memory.meet(kind);
        let shown = [
            (map.is_solid(at), Trait::PassesWalls),
            (map.hazard(at) == Some(HazardKind::Water), Trait::Swims),
            (sense == Sense::Infravision, Trait::WarmBlooded),
            (sense == Sense::NatureLore, Trait::Animal),
            (sense == Sense::HolyAlliance, Trait::Demon),
            (sense == Sense::BloodDominion, Trait::Undead),
        ];
        shown
            .into_iter()
            .filter(|&(shows, _)| shows)
            .for_each(|(_, it)| learner.notice(monster, it));
        if !current.ends_round() && sense != Sense::Telepathy {
            continue;
        }
        let has_telepathy = learner.witness.feels_minds_at(at);
        let has_cloud = learner.witness.content[kind].cloud.is_some();
        let facts = [
            // A mind that is plainly there shows as soon as it is felt; the lack of one, by its silence.
            (has_telepathy, Fact::Mind),
            (
                sight.seen.has(at) && has_cloud && !awareness.is_asleep(),
                Fact::Cloud,
            ),
            (
                !health.is_full() && current.ends_round(),
                Fact::Regeneration,
            ),
        ];
        for (_, fact) in facts.into_iter().filter(|&(shows, _)| shows) {
            learner.learn(monster, fact);
        }
    }
}

fn learn_from_events(
    mut events: MessageReader<GameEvent>,
    mut learner: Learner,
    spawned: Query<(), With<Spawned>>,
    wounded: Option<Single<&LastToWound>>,
    mut commands: Commands,
) {
    use EventKind::*;
    let before = wounded.map(|it| it.0);
    let mut last_to_wound = before;
    let (player, content) = (*learner.witness.player, learner.witness.content.clone());
    for &GameEvent { subject, ref kind } in events.read() {
        match *kind {
            Hurt(wound) if subject == player => {
                // Poison is the work of whoever struck last, and a cloud of whoever gives it off.
                let gives_off = |cloud| {
                    learner
                        .kinds
                        .iter()
                        .map(|it| it.0)
                        .filter(|&it| content[it].cloud.is_some_and(|it| it.kind == cloud))
                        .min()
                };
                last_to_wound = match wound.cause {
                    Cause::Status(status) => {
                        last_to_wound.filter(|_| status != content.rules.spark.sickness)
                    }
                    Cause::Cloud(cloud) => gives_off(cloud).or(last_to_wound),
                    Cause::Remains(kind) => Some(kind),
                    cause => cause
                        .creature()
                        .and_then(|it| learner.kinds.get(it).ok())
                        .map(|it| it.0),
                };
                if let Cause::Blow(attacker) = wound.cause {
                    learner.learn(attacker, Fact::Blow);
                }
            }
            Arrived(_) => last_to_wound = None,
            Died if subject == player => {
                if let Some(killer) = last_to_wound {
                    learner.was_slain_by(killer)
                }
            }
            Hurt(wound) if wound.cause.creature() == Some(player) => {
                learner.tally(subject, Deed::Attacked)
            }
            Missed(target) if subject == player => {
                learner.notice(target, Trait::Evasive);
                learner.tally(target, Deed::Attacked);
            }
            Evaded => {
                learner.notice(subject, Trait::Evasive);
                learner.tally(subject, Deed::Attacked);
            }
            Died => learner.tally(subject, Deed::Slain),
            Swung(_) => learner.tally(subject, Deed::Struck),
            Woke => learner.tally(subject, Deed::Woke),
            BeganHunting => learner.notice(subject, Trait::Pack),
            Triggered(TriggerId(Carrier::Monster(kind), place), _)
                if learner.watched(subject).is_some() =>
            {
                learner.memory.entry(kind).learn(Fact::Trigger(place));
            }
            Bred => learner.notice(subject, Trait::Breeds),
            FormedCircle(_) => learner.notice(subject, Trait::Links),
            LaidWard(..) => learner.notice(subject, Trait::LaysWards),
            OpenedDoor | TriedLock(_) | PickedLock(_) => learner.notice(subject, Trait::OpensDoors),
            BatteredDoor(_) | BrokeDoor(_) => learner.notice(subject, Trait::BashesDoors),
            Fled => _ = learner.learn(subject, Fact::Cowardice),
            // A probe that finds something unseen tells what it is.
            WasProbed => {
                if let Ok(&Monster(kind)) = learner.kinds.get(subject) {
                    learner.memory.entry(kind).learn(Fact::Probed);
                }
            }
            LeftLoot(count) if !spawned.contains(subject) => {
                if let Some(kind) = learner.watched(subject) {
                    let lore = learner.memory.entry(kind);
                    lore.most_drops = lore.most_drops.max(count);
                }
            }
            UsedPower(index) => {
                if let Some(&id) = learner
                    .witness
                    .stats(subject)
                    .and_then(|stats| stats.powers.get(index))
                {
                    learner.saw_magic(
                        subject,
                        Fact::Power(id.to_string()),
                        &content[id].ability,
                        content[id].kind,
                    );
                }
            }
            WoundUp(id) => _ = learner.learn(subject, Fact::Power(id.to_string())),
            Cast(id) => learner.saw_magic(
                subject,
                Fact::Spell(id.to_string()),
                &content[id].ability,
                PowerKind::Spell,
            ),
            _ => {}
        }
    }
    match last_to_wound {
        same if same == before => {}
        Some(kind) => _ = commands.entity(player).insert(LastToWound(kind)),
        None => _ = commands.entity(player).remove::<LastToWound>(),
    }
}

/// Whatever reaches a monster shows how its kind takes that.
fn learn_from_impacts(mut impacts: MessageReader<Impact>, mut learner: Learner) {
    for &Impact { target, effect, .. } in impacts.read() {
        match effect {
            Effect::Damage { element, .. } if element.stat().is_some() => {
                let taken = learner
                    .witness
                    .stats(target)
                    .map_or(0, |stats| stats.takes(element));
                let line = match taken.cmp(&element.usually_taken()) {
                    std::cmp::Ordering::Less => Some(Line("Withstands")),
                    std::cmp::Ordering::Equal => None,
                    std::cmp::Ordering::Greater => Some(Line("IsWeakTo")),
                };
                if learner.learn(target, Fact::Element(element))
                    && let Some(line) = line
                {
                    let element = element.words(learner.witness.language());
                    learner.remark(target, line, &element);
                }
            }
            Effect::Inflict { status, .. } => {
                _ = learner.learn(target, Fact::Status(status.to_string()))
            }
            Effect::Lull { .. } => _ = learner.learn(target, Fact::Sleep),
            _ => {}
        }
    }
}
