//! Picking pockets.

use bevy::prelude::*;

use super::components::PocketPicked;
use crate::{
    content::{Content, Effect, MonsterDef, Skill, SneakingRules, Trait},
    engine::*,
    features::{
        awareness::components::Awareness,
        dungeon::generation::stock::{gold_pile, random_item},
        gear::finds::with_random_make,
    },
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Check, on_action!(Action::UseTalent(..)), check)
        .add_rule(Stage::Effects, on_effect!(Effect::PickPocket), pick_pocket);
}

/// Whatever has the hands for a door has pockets too.
pub fn has_pockets(kind: &MonsterDef) -> bool {
    kind.is(Trait::OpensDoors) && !kind.is(Trait::Animal)
}

pub fn chance_to_pick(rules: &SneakingRules, thief: &Stats, victim: &Stats) -> Chance {
    let percent = rules.pocket_chance
        + rules.pocket_per_burglary * thief.skills.get(Skill::Burglary)
        - rules.pocket_per_level * victim.level;
    Chance::percent(percent.min(rules.best_pocket))
}

type Victims<'w, 's, D> = Query<
    'w,
    's,
    D,
    (
        Without<PocketPicked>,
        Without<Spawned>,
        Without<Ally>,
        Without<Dead>,
    ),
>;

fn check(
    mut acting: Acting,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    victims: Victims<&Monster>,
) {
    if let Some((_, Action::UseTalent(talent, Some(aim)))) = acting.get()
        && content[talent].ability.effects == [Effect::PickPocket]
    {
        let victim = occupancy.at(aim).and_then(|it| victims.get(it).ok());
        acting.require(ensure(
            victim.is_some_and(|it| has_pockets(&content[it.0])),
            Refusal::NoPockets,
        ));
    }
}

fn pick_pocket(
    mut commands: Commands,
    mut impacts: MessageReader<Impact>,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    mut rng: ResMut<PlayRng>,
    player: Single<(Entity, &Position, &Stats, &mut Purse), Without<Dreaming>>,
    mut victims: Victims<(&Monster, &Stats, &mut Awareness)>,
) {
    let (rules, depth, (thief, here, skill, mut purse)) = (
        &content.rules.sneaking,
        run.floor.depth(),
        player.into_inner(),
    );
    for impact in impacts
        .read()
        .filter(|it| it.effect == Effect::PickPocket && it.cause.creature() == Some(thief))
    {
        let Some((_, stats, mut mind)) = victims
            .get_mut(impact.target)
            .ok()
            .filter(|it| has_pockets(&content[it.0.0]))
        else {
            continue;
        };
        if !chance_to_pick(rules, skill, stats).roll(&mut rng.0) {
            *mind = Awareness::hunting(here.0);
            events.write(EventKind::FumbledPocket.of(thief));
            continue;
        }
        let gold = gold_pile(&content, depth, &mut rng.0).count;
        purse.gain(gold);
        commands.entity(impact.target).insert(PocketPicked);
        events.write(EventKind::PickedPocket(gold).of(thief));
        if Chance::percent(rules.pocket_holds_item).roll(&mut rng.0)
            && let Some(item) =
                random_item(&content, run.depth_on_road(), &mut rng.0).filter(|it| {
                    content[it.kind].book.is_none() && !content[it.kind].is_object_of_power()
                })
        {
            let item = with_random_make(&content, item, depth, &mut rng.0);
            events.write(EventKind::PickedUp(item).of(thief));
            commands.queue(move |world: &mut World| hand_over(world, thief, item));
        }
    }
}
