//! Content that passes `check` cannot panic or hang the game.

mod mutate;

use std::{env, panic};

use rand::{Rng, RngExt, seq::IteratorRandom};
use sourcebound::{
    internals::{
        session::{Opening, Storage},
        *,
    },
    prelude::*,
};

use crate::support::*;

/// `MUTANTS=100..400 cargo test mutants` tries other seeds.
fn seeds() -> std::ops::Range<u64> {
    let given = env::var("MUTANTS").unwrap_or_else(|_| "0..4".into());
    let (from, to) = given.split_once("..").unwrap();
    from.parse().unwrap()..to.parse().unwrap()
}

/// Asks for everything that the window could show.
fn look_at_everything(it: &Knowledge) {
    let content = &*it.content;
    character_card(it);
    membership_card(it);
    source_summary(it);
    for spell in content.spells.ids() {
        spell_card(it, spell);
    }
    for item in content.items.ids() {
        item_card(it, Item::plain(item, 1));
    }
    content.quests.ids().for_each(|id| drop(quest_card(it, id)));
    content
        .talents
        .ids()
        .for_each(|id| drop(talent_card(it, id)));
    content
        .gods
        .ids()
        .for_each(|id| drop(god_card(content, id)));
    let attacks = it
        .me
        .stats
        .spells
        .iter()
        .take(2)
        .map(|&spell| Attack::plain(spell))
        .chain([Attack::Melee]);
    for contact in it.creatures.everyone().into_iter().take(3) {
        attacks
            .clone()
            .for_each(|attack| drop(cell_card(it, contact.cell, attack)));
        contact.foe.map(|foe| recall(Describer::of(it), foe.known));
    }
}

/// A short visit to some floor, with things that the bot would take hours to come upon.
fn visit(game: &mut Game, rng: &mut impl Rng) -> Option<()> {
    let content = game.world().resource::<Content>().clone();
    let place = match content
        .worlds
        .ids()
        .choose_stable(rng)
        .filter(|_| rng.random_bool(0.15))
    {
        Some(world) => Wish::World(world),
        None => Wish::Floor(rng.random_range(0..=content.last_depth())),
    };
    game.act(Action::Wish(place))
        .act(Action::Wish(Wish::Growth));
    for _ in 0..5 {
        let (spell, item) = (
            content.spells.ids().choose_stable(rng)?,
            content.items.ids().choose_stable(rng)?,
        );
        for wish in [
            Wish::Restore,
            Wish::Monster(content.monsters.ids().choose_stable(rng)?, None),
            Wish::Spell(spell),
            Wish::Item(item),
        ] {
            game.act(Action::Wish(wish));
        }
        let (aim, index) = game.ask(|it| {
            (
                it.creatures.contacts().first().map(|it| it.cell),
                it.me.pack.find(item),
            )
        });
        let index = index.unwrap_or(PackIndex(0));
        let talent = content.talents.ids().choose_stable(rng)?;
        for action in [
            Action::Cast(spell, aim),
            Action::CastAs(spell, aim, CastStyle::ToTheLimit),
            Action::CastAs(spell, aim, CastStyle::Ward),
            Action::UseTalent(talent, aim),
            Action::Study(index),
            Action::Use(index, aim),
            Action::Read(index, aim),
            Action::Equip(index),
        ] {
            game.act(action);
        }
    }
    game.autoplay(&mut Bot::default(), 30)
        .ask(look_at_everything);
    Some(())
}

fn play(content: &Content, seed: u64, rng: &mut impl Rng) -> Game {
    let mut game = Game::with(content.clone());
    let (species, background) = (
        content.species.ids().choose_stable(rng).unwrap(),
        content.backgrounds.ids().choose_stable(rng).unwrap(),
    );
    let origin = Origin::new(
        "Mutant",
        [Sex::Female, Sex::Male][seed as usize % 2],
        species,
        background,
    );
    session::start(
        game.world(),
        seed,
        Opening::Game(&origin),
        &Storage::Nothing,
    );
    game.autoplay(&mut Bot::default(), 200);
    session::start(
        game.world(),
        seed,
        Opening::Game(&Origin {
            mode: GameMode::Sandbox,
            ..origin
        }),
        &Storage::Nothing,
    );
    // The files also change under the run, both ways.
    for content in [content, content, &CONTENT, content, content, content] {
        reload::adopt(game.world(), content).unwrap();
        visit(&mut game, rng);
    }
    game
}

#[test]
fn content_that_passes_check_can_be_played() {
    let (mut mutator, mut failures) = (mutate::Mutator::new(), Vec::new());
    for seed in seeds() {
        let mut rng = Stream::Runs.generator(seed, &[]);
        let (content, root, changes) = mutator.mutant([0.2, 0.7][seed as usize / 2 % 2], &mut rng);
        println!("seed {seed}: {changes} changes");
        assert!(
            changes > 50 && content.fingerprint != CONTENT.fingerprint,
            "seed {seed} kept only {changes} changes"
        );
        let turns = panic::catch_unwind(panic::AssertUnwindSafe(|| {
            play(&content, seed, &mut rng).number("turn")
        }));
        if !turns.is_ok_and(|turns| turns > 0) {
            failures.push((seed, root.keep()));
        }
    }
    assert_eq!(failures, []);
}
