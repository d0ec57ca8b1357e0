//! Beginning to gather, keeping hold of it, and letting it go.

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;

use super::marking::Marker;
use crate::{
    content::{Ability, CastStyle, Content, Hindrance, PowerKind, Shape},
    engine::{
        AbilityUsed, Acting, Action, AddRule, Ally, Clock, CurrentAction, Dead, EventKind,
        GameEvent, Gathering, Holding, Leading, Map, Monster, Occupancy, Position, SaveComponent,
        Sight, Stage, Stats, Uid, When, ranges,
    },
    features::awareness::components::Awareness,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    let is_weave_or_power =
        |action: Action| action.is_cast() || matches!(action, Action::UsePower(..));
    app.save_checked_component::<Gathering>("gathering", |it| {
        ranges::within("a time", ranges::TIME, [it.turn])
    })
    // Among the checks, so that nothing has been paid yet.
    .add_rule(Stage::Check, When::action(is_weave_or_power), begin)
    .add_rule(Stage::Perform, When::action(is_weave_or_power), strengthen)
    .add_rule(
        Stage::Notice,
        When::always().while_any::<Gathering>(),
        keep_or_lose,
    );
}

/// The ability of an action that a foe must gather first.
fn must_be_gathered<'a>(
    content: &'a Content,
    action: Action,
    stats: &Stats,
    leads: bool,
) -> Option<&'a Ability> {
    if let Action::UsePower(index, _) = action {
        let power = &content[*stats.powers.get(index)?];
        return power.is_gathered().then_some(&power.ability);
    }
    let (spell, _, style) = action.casting()?;
    let ability = content.weave(spell, style);
    let is_strong =
        content[spell].level >= content.rules.gathering.from_level || style.is_deep() || leads;
    let is_attack = ability.shape != Shape::Caster
        && style != CastStyle::Ward
        && ability
            .effects
            .iter()
            .any(|it| it.can_be_unwelcome(content));
    (is_strong && is_attack).then_some(ability)
}

/// Smoke and tall growth hide only the player, as they do from every other monster.
#[derive(SystemParam)]
struct Eyes<'w> {
    content: Res<'w, Content>,
    map: Res<'w, Map>,
    sight: Res<'w, Sight>,
}

impl Eyes<'_> {
    fn see(&self, from: Cell, victim: Cell) -> bool {
        match victim == self.sight.origin {
            true => self.sight.clear.has(from),
            false => self
                .map
                .has_line_of_sight(from, victim, self.content.rules.detection.sight),
        }
    }
}

fn aimed_at(action: Action, cell: Cell) -> Action {
    match (action, action.casting()) {
        (Action::UsePower(index, _), _) => Action::UsePower(index, cell),
        (_, Some((spell, _, style))) => Action::cast(spell, Some(cell), style),
        _ => action,
    }
}

fn begin(
    mut commands: Commands,
    mut acting: Acting,
    eyes: Eyes,
    clock: Res<Clock>,
    occupancy: Res<Occupancy>,
    foes: Query<
        (&Position, &Stats, Has<Leading>),
        (With<Monster>, Without<Ally>, Without<Gathering>),
    >,
    victims: Query<&Uid>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((&Position(from), stats, leads)) = foes.get(actor) else {
        return;
    };
    let Some(ability) = must_be_gathered(&eyes.content, action, stats, leads) else {
        return;
    };
    let aim = action.aimed_cell(from).unwrap_or(from);
    let victim = occupancy
        .at(aim)
        .filter(|_| aim != from && eyes.see(from, aim))
        .and_then(|it| victims.get(it).ok().copied());
    let follows =
        victim.is_some() && action.is_cast() && matches!(ability.shape, Shape::Gaze { .. });
    let marker = Marker {
        map: &eyes.map,
        occupancy: &occupancy,
        shape: ability.shape,
        from,
        victim: aim,
    };
    let aim = if follows {
        aim
    } else {
        marker.aim_with_a_way_out()
    };
    let (action, cells) = (
        aimed_at(action, aim),
        if follows {
            vec![aim]
        } else {
            marker.cells(aim)
        },
    );
    commands.entity(actor).insert(Gathering {
        action,
        turn: clock.turn,
        from,
        cells,
        victim,
        follows,
    });
    acting.report(match action {
        Action::UsePower(index, _)
            if eyes.content[stats.powers[index]].kind != PowerKind::Breath =>
        {
            EventKind::WoundUp(stats.powers[index])
        }
        _ => EventKind::Gathered(action.casting().map(|it| it.0)),
    });
    acting.cut_short();
}

/// The time that it took makes it stronger, and the marks leave nothing to dodge.
fn strengthen(
    acting: Acting,
    content: Res<Content>,
    mut used: MessageMutator<AbilityUsed>,
    gatherers: Query<&Gathering>,
) {
    let Some((actor, gathering)) = acting
        .get()
        .and_then(|(actor, _)| Some((actor, gatherers.get(actor).ok()?)))
    else {
        return;
    };
    // A miscast has no aim.
    for used in used
        .read()
        .filter(|it| it.user == actor.into() && it.aim.is_some())
    {
        used.potency = used.potency.times(content.rules.gathering.strength);
        used.ability.never_misses = true;
        used.only_on = Some(gathering.cells.clone());
    }
}

fn keep_or_lose(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    eyes: Eyes,
    current: Res<CurrentAction>,
    clock: Res<Clock>,
    mut gatherers: Query<(
        Entity,
        &Uid,
        &Position,
        &Stats,
        &Awareness,
        &mut Gathering,
        Has<Holding>,
        Has<Ally>,
    )>,
    victims: Query<(&Uid, &Position), (With<Stats>, Without<Dead>)>,
    slain: Query<(), With<Dead>>,
) {
    for (creature, _, at, stats, mind, mut gathering, holds, is_tamed) in
        gatherers.iter_mut().sorted_by_key(|it| *it.1)
    {
        let has_acted = matches!(*current, CurrentAction::Act(act) if act.actor == creature);
        if slain.contains(creature) || (has_acted && clock.turn > gathering.turn) {
            commands.entity(creature).remove::<Gathering>();
            continue;
        }
        let victim = gathering.victim.map(|uid| {
            victims
                .iter()
                .find(|it| *it.0 == uid)
                .map(|it| it.1.0)
                .filter(|&it| eyes.see(at.0, it))
        });
        let is_shaken = [
            Hindrance::Stunned,
            Hindrance::Confused,
            Hindrance::Paralysed,
            Hindrance::Blind,
        ]
        .iter()
        .any(|&it| stats.is(it));

        let is_hushed = stats.is(Hindrance::Silenced)
            && matches!(gathering.action, Action::UsePower(index, _) if stats.powers.get(index).is_some_and(|&it| content[it].is_spoken()));
        let is_disturbed =
            is_shaken || is_hushed || mind.is_asleep() || is_tamed || at.0 != gathering.from;
        if is_disturbed || victim == Some(None) || (gathering.action.is_cast() && !holds) {
            commands.entity(creature).remove::<Gathering>();
            events.write(EventKind::LostWeave.of(creature));
        } else if let Some(cell) = victim
            .flatten()
            .filter(|&it| gathering.follows && gathering.cells != [it])
        {
            gathering.cells = vec![cell];
            gathering.action = aimed_at(gathering.action, cell);
        }
    }
}
