//! Companions: their orders, their growth, and who comes along when the player leaves a floor.

use bevy::prelude::*;
use itertools::Itertools;

use crate::{
    content::{CompanionRules, Content, Effect},
    engine::*,
    features::awareness::components::Awareness,
    grid::Cell,
};

pub fn plugin(app: &mut App) {
    app.add_stat_modifier(add_levels_gained)
        .add_rule(Stage::Check, on_action!(Action::Bid(..)), check)
        .add_rule(Stage::Perform, on_action!(Action::Bid(..)), bid)
        .add_rule(Stage::Effects, on_effect!(Effect::Join), join)
        .add_rule(
            Stage::Aftermath,
            When::always().while_any::<Ally>(),
            keep_pace,
        );
}

/// Whether an ally on `at` would leave the floor with a player on `here`.
pub fn comes_along(
    rules: &CompanionRules,
    ally: Ally,
    at: Cell,
    here: Cell,
    sight: &Sight,
) -> bool {
    ally.travels()
        && ally.duty != Duty::Hold
        && (sight.in_view.has(at) || at.steps_to(here) <= rules.follows_from)
}

/// Lays the levels that a companion has gained over its kind's stats.
fn add_levels_gained(content: &Content, ally: &Ally, stats: &mut Stats) {
    let gained = (ally.level - stats.level).max(0);
    for (stat, amount) in content.rules.companions.every_three_levels.iter() {
        stats[stat] += amount * gained / 3;
    }
    stats.level += gained;
    if !stats.spells.is_empty() {
        stats.train_magic(stats.level);
    }
}

type Quarries<'w, 's> = Query<
    'w,
    's,
    (&'static Uid, &'static Position, &'static Perceived),
    (With<Monster>, Without<Ally>),
>;

fn quarry(quarries: &Quarries, cell: Cell) -> Option<Uid> {
    quarries
        .iter()
        .find(|(_, at, perceived)| at.0 == cell && perceived.now.is_full())
        .map(|(&uid, ..)| uid)
}

fn check(mut acting: Acting, allies: Query<&Ally>, quarries: Quarries) {
    if let Some((_, Action::Bid(bidding))) = acting.get() {
        let is_aimless =
            matches!(bidding, Bidding::Attack(cell) if quarry(&quarries, cell).is_none());
        acting.require(
            ensure(
                allies.iter().any(|ally| ally.is_companion()),
                Refusal::NoCompanion,
            )
            .and(ensure(!is_aimless, Refusal::NoTarget)),
        );
    }
}

fn bid(mut acting: Acting, mut allies: Query<&mut Ally>, quarries: Quarries) {
    let Some((_, Action::Bid(bidding))) = acting.get() else {
        return;
    };
    let duty = match bidding {
        Bidding::Follow => Duty::Follow,
        Bidding::Hold => Duty::Hold,
        Bidding::KeepBack => Duty::KeepBack,
        Bidding::Attack(cell) => quarry(&quarries, cell).map_or(Duty::Follow, Duty::Attack),
    };
    allies
        .iter_mut()
        .filter(|ally| ally.is_companion())
        .for_each(|mut ally| ally.duty = duty);
    acting.report(EventKind::Bade(bidding));
}

fn join(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    monsters: Query<Option<&Ally>, (With<Monster>, Without<Identity>, Without<Dead>)>,
) {
    for target in impacts
        .read()
        .filter(|it| it.effect == Effect::Join)
        .map(|it| it.target)
        .unique()
    {
        if monsters
            .get(target)
            .is_ok_and(|ally| ally.is_none_or(|it| !it.is_companion()))
        {
            commands
                .entity(target)
                .insert((Ally::new(Bond::Freed), Awareness::Unaware));
            events.write(EventKind::Joined.of(target));
        }
    }
}

/// The hired and the freed rise to the player's level, and anyone whose quarry is gone goes back to following.
fn keep_pace(
    player: Single<&Stats, With<Player>>,
    mut allies: Query<&mut Ally>,
    living: Query<&Uid, (With<Monster>, Without<Dead>)>,
) {
    for mut ally in &mut allies {
        if matches!(ally.bond, Bond::Hired | Bond::Freed) && ally.level < player.level {
            ally.level = player.level;
        }
        if matches!(ally.duty, Duty::Attack(quarry) if living.iter().all(|&uid| uid != quarry)) {
            ally.duty = Duty::Follow;
        }
    }
}
