//! Noting how the player fights, so that their ghost can do the same.

use std::{cmp::Reverse, collections::BTreeMap};

use bevy::{ecs::query::QueryData, prelude::*};
use itertools::Itertools;

use super::{
    components::{Ghost, Habits},
    form,
};
use crate::{
    content::{
        Content, FirstMove, Gift, Id, ItemDef, Life, MAX_LEVEL, Manner, MonsterDef, Skill, Slot,
        TalentDef,
    },
    engine::{
        AbilityUsed, Acting, Action, AddRule, Ally, Channeler, Character, Clock, Dead, Equipment,
        EventKind, GameEvent, Monster, Pack, Player, Potency, Sensed, Stage, Stats, Uid, When,
        on_action, on_event,
    },
    features::{
        abilities::components::{Cooldowns, Cooling},
        factions::components::Membership,
    },
};

/// A move after so many turns without one opens a new fight.
const TURNS_BETWEEN_FIGHTS: u64 = 12;
/// A companion who died no longer ago than this died with the player.
const DIED_TOGETHER_WITHIN: u64 = 60;
/// A death by poison, fire or a fall is laid to a foe that drew blood no longer ago than this.
const TO_BLAME_WITHIN: u64 = 20;

pub(super) fn add_rules(app: &mut App) {
    app.add_rule(
        Stage::Perform,
        on_action!(Action::UseTalent(..)),
        recall_talent,
    )
    .add_rule(Stage::Aftermath, When::news(), note_moves)
    .add_rule(
        Stage::Aftermath,
        on_event!(EventKind::Hurt(_)),
        note_last_foe,
    )
    .add_rule(
        Stage::Aftermath,
        When::someone_is_dead(),
        note_lost_companion,
    );
}

fn move_of(action: Action) -> Option<FirstMove> {
    match action {
        Action::Attack(_) => Some(FirstMove::Strike),
        Action::Shoot(_) | Action::UsePower(..) => Some(FirstMove::Shoot),
        Action::UseTalent(talent, _) => Some(FirstMove::Talent(talent)),
        _ => action.casting().map(|it| FirstMove::Cast(it.0)),
    }
}

fn note_moves(
    mut commands: Commands,
    acting: Acting,
    clock: Res<Clock>,
    sensed: Res<Sensed>,
    player: Single<Entity, With<Player>>,
    mut ghosts: Query<&mut Ghost>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Some(made) = move_of(action) else {
        return;
    };
    if let Ok(mut ghost) = ghosts.get_mut(actor)
        && !ghost.has_opened
    {
        ghost.has_opened = true;
    }
    if actor == *player && sensed.has_strangers {
        let (turn, is_deep) = (
            clock.turn,
            action.casting().is_some_and(|it| it.2.is_deep()),
        );
        commands
            .entity(actor)
            .entry::<Habits>()
            .or_default()
            .and_modify(move |mut it| count_move(&mut it, made, is_deep, turn));
    }
}

fn count_move(habits: &mut Habits, made: FirstMove, is_deep: bool, turn: u64) {
    let count = |times: &mut u32| *times = times.saturating_add(1);
    if habits
        .fought_on
        .replace(turn)
        .is_none_or(|last| turn.saturating_sub(last) >= TURNS_BETWEEN_FIGHTS)
    {
        match habits.openings.iter_mut().find(|it| it.0 == made) {
            Some((_, times)) => count(times),
            None => habits.openings.push((made, 1)),
        }
    }
    match made {
        FirstMove::Cast(spell) => count(habits.casts.entry(spell).or_default()),
        FirstMove::Talent(talent) => count(habits.talents.entry(talent).or_default()),
        FirstMove::Strike | FirstMove::Shoot => {}
    }
    if is_deep {
        count(&mut habits.deep_draws);
    }
}

fn note_last_foe(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    clock: Res<Clock>,
    player: Single<Entity, With<Player>>,
    foes: Query<&Monster, Without<Ally>>,
) {
    let attackers = events.read().filter_map(|event| match event.kind {
        EventKind::Hurt(wound) if event.subject == *player => {
            foes.get(wound.cause.creature()?).ok()
        }
        _ => None,
    });
    if let Some(&Monster(kind)) = attackers.last() {
        let foe = Some((kind, clock.turn));
        commands
            .entity(*player)
            .entry::<Habits>()
            .or_default()
            .and_modify(move |mut it| it.last_foe = foe);
    }
}

fn note_lost_companion(
    mut commands: Commands,
    clock: Res<Clock>,
    player: Single<Entity, With<Player>>,
    slain: Query<(&Uid, &Monster, &Ally), With<Dead>>,
) {
    if let Some((_, kind, _)) = slain
        .iter()
        .filter(|it| it.2.travels())
        .min_by_key(|it| *it.0)
    {
        let loss = Some((kind.0, clock.turn));
        commands
            .entity(*player)
            .entry::<Habits>()
            .or_default()
            .and_modify(move |mut it| it.lost_companion = loss);
    }
}

/// A talent that came with some shape does not outlast it, and a ghost has no piety to pay for a god's.
fn can_recall(talent: &TalentDef) -> bool {
    !matches!(talent.from, Gift::Status(_) | Gift::God { .. })
}

/// Whether a ghost still has a talent that its bones name. One that came with a knack goes with that.
pub fn recalls(content: &Content, ghost: &Ghost, talent: &TalentDef) -> bool {
    match talent.from {
        Gift::Knack(knack) => form::knacks(content, ghost).contains(&knack),
        _ => can_recall(talent),
    }
}

pub fn recalled_potency(content: &Content, ghost: &Stats) -> Potency {
    Potency {
        accuracy: ghost.aim(),
        ..Potency::of_power(content.rules.growth.power_per_skill * ghost.level)
    }
}

fn recall_talent(
    mut commands: Commands,
    mut acting: Acting,
    mut used: MessageWriter<AbilityUsed>,
    content: Res<Content>,
    clock: Res<Clock>,
    ghosts: Query<&Stats, With<Ghost>>,
) {
    if let Some((ghost, Action::UseTalent(id, aim))) = acting.get()
        && let Ok(stats) = ghosts.get(ghost)
    {
        // It has no stamina to spend on a form, so it waits a turn for each point.
        let (turns, clock) = (content[id].cooldown.max(content[id].stamina), *clock);
        acting.report(EventKind::RecalledTalent(id));
        used.write(AbilityUsed {
            user: ghost.into(),
            ability: content[id].ability.clone(),
            aim,
            potency: recalled_potency(&content, stats),
            leaves: None,
            only_on: None,
        });
        commands
            .entity(ghost)
            .entry::<Cooldowns>()
            .or_default()
            .and_modify(move |mut it| it.start(Cooling::Talent(id), turns, &clock));
    }
}

/// What bones are made from.
#[derive(QueryData)]
pub(super) struct Living {
    character: &'static Character,
    stats: &'static Stats,
    equipment: &'static Equipment,
    pack: &'static Pack,
    habits: Option<&'static Habits>,
    membership: Option<&'static Membership>,
    channels: Has<Channeler>,
}

impl LivingItem<'_, '_> {
    pub(super) fn lately_lost_companion(&self, turn: u64) -> Option<Id<MonsterDef>> {
        self.habits?
            .lost_companion
            .filter(|it| turn.saturating_sub(it.1) <= DIED_TOGETHER_WITHIN)
            .map(|it| it.0)
    }

    pub(super) fn foe_to_blame(&self, turn: u64) -> Option<Id<MonsterDef>> {
        self.habits?
            .last_foe
            .filter(|it| turn.saturating_sub(it.1) <= TO_BLAME_WITHIN)
            .map(|it| it.0)
    }

    pub(super) fn life(&self, content: &Content, depth: i32, killer: String) -> Life {
        let Self {
            character,
            habits,
            equipment,
            channels,
            ..
        } = *self;
        let habits = habits.cloned().unwrap_or_default();
        let schools = character
            .skills
            .trained()
            .filter(|(skill, _)| skill.is_school() && channels);
        let spells: Vec<_> = character
            .spells
            .iter()
            .copied()
            .filter(|_| channels)
            .take(Life::MAX_SPELLS)
            .collect();
        let attacks: u64 = habits
            .casts
            .iter()
            .filter(|it| content[*it.0].ability.does_damage())
            .map(|it| u64::from(*it.1))
            .sum();
        let worn = equipment.slots.values().map(|it| it.kind);
        let is_a_keepsake = |&it: &Id<ItemDef>| {
            (content[it].slot.is_some() || content[it].relic.is_some()) && !content[it].unique
        };
        let belongings = equipment
            .slots
            .values()
            .copied()
            .chain(self.pack.iter().map(|it| it.1));
        let possession = belongings
            .filter(|it| is_a_keepsake(&it.kind))
            .max_by_key(|it| (content[it.kind].price, it.make.quality));

        Life {
            name: character.name.clone(),
            sex: character.sex,
            species: character.species,
            realm: schools
                .min_by_key(|&(_, level)| -level)
                .map(|(school, _)| school),
            level: self.stats.level,
            depth,
            weapon: equipment.kind_in(Slot::Weapon),
            manner: manner_of(character, channels),
            killer,
            last_foe: None,
            opening: habits
                .openings
                .iter()
                .min_by_key(|it| Reverse(it.1))
                .map(|it| it.0),
            favourites: most_used(&habits.casts, |it| spells.contains(&it)),
            spells,
            talents: most_used(&habits.talents, |it| can_recall(&content[it])),
            daring: (100 * u64::from(habits.deep_draws))
                .checked_div(attacks)
                .map(|it| it.min(100) as u8),
            gear: worn
                .filter(|&it| content[it].weapon.is_none())
                .take(Life::MAX_GEAR)
                .collect(),
            makes: equipment
                .slots
                .values()
                .filter(|it| it.make != default())
                .map(|it| (it.kind, it.make))
                .collect(),
            knacks: character
                .knacks
                .iter()
                .copied()
                .take(MAX_LEVEL as usize)
                .collect(),
            possession: possession.map(|it| it.kind),
            possession_make: possession.map(|it| it.make).unwrap_or_default(),
            companion: None,
            faction: self.membership.map(|it| it.faction),
        }
    }
}

fn most_used<T>(counts: &BTreeMap<Id<T>, u32>, is_kept: impl Fn(Id<T>) -> bool) -> Vec<Id<T>> {
    counts
        .iter()
        .sorted_by_key(|it| Reverse(*it.1))
        .map(|it| *it.0)
        .filter(|&it| is_kept(it))
        .take(Life::MAX_FAVOURITES)
        .collect()
}

/// The way of fighting that a character trained most; the earlier of equals.
fn manner_of(character: &Character, channels: bool) -> Manner {
    let skill = |skill| character.skills.get(skill);
    let casts = channels && !character.spells.is_empty();
    let manners = [
        (
            Manner::Caster,
            if casts {
                skill(Skill::Spellcasting)
            } else {
                -1
            },
        ),
        (
            Manner::Melee,
            skill(Skill::Blades).max(skill(Skill::Bludgeons)),
        ),
        (Manner::Archer, skill(Skill::Archery)),
        (Manner::Stalker, skill(Skill::Stealth)),
    ];
    manners
        .into_iter()
        .min_by_key(|&(_, level)| -level)
        .map_or(Manner::Melee, |(manner, _)| manner)
}
