//! What the game's own monsters must add up to.

use std::collections::BTreeSet;

use sourcebound::{internals::*, prelude::Effect};

use crate::support::*;

fn roaming() -> impl Iterator<Item = &'static MonsterDef> {
    CONTENT
        .monsters
        .values()
        .filter(|monster| monster.found.weight > 0 && monster.serves.is_none())
}

/// A name for each attribute that a monster has.
fn attributes(monster: &MonsterDef) -> BTreeSet<String> {
    let variant = |effect: &Effect| {
        format!("{effect:?}")
            .split([' ', '('])
            .next()
            .unwrap()
            .to_owned()
    };
    let mut found: BTreeSet<_> = monster.traits.iter().map(|it| format!("{it:?}")).collect();
    found.extend([
        format!("{:?}", monster.mind),
        format!("{:?}", monster.cunning),
    ]);
    found.extend(
        monster
            .modifiers
            .iter()
            .map(|(stat, amount)| format!("{stat:?}{}", if amount > 0 { '+' } else { '-' })),
    );
    found.extend(
        monster
            .immune
            .iter()
            .map(|status| format!("immune {status}")),
    );
    for power in monster.powers.iter().map(|&power| &CONTENT[power]) {
        let target = if power.ability.shape == Shape::Caster {
            "self"
        } else {
            "other"
        };
        found.insert(format!("{:?}", power.kind));
        found.extend(
            power
                .ability
                .effects
                .iter()
                .map(|effect| format!("{} {target}", variant(effect))),
        );
    }
    let flags = [
        ("shines", monster.shines.is_some()),
        ("cloud", monster.cloud.is_some()),
        ("group", monster.group.max() > 1),
        ("escorts", !monster.escorts.is_empty()),
        (
            "hoard",
            monster
                .drops
                .as_ref()
                .is_some_and(|drops| drops.count.max() > 1 && drops.deeper > 0),
        ),
        ("vigilant", monster.senses.sleep == 0),
        ("hardly wakes", monster.senses.sleep >= 1_000),
        ("scent", monster.senses.scent > 0),
        ("feels channeling", monster.senses.channeling > 0),
        ("flees", monster.flees_below > 0),
        ("channels", monster.channels.is_some()),
        (
            "hue",
            CONTENT
                .rules
                .monsters
                .hues
                .values()
                .any(|&hue| hue == monster.look.1),
        ),
        (
            "never misses",
            monster.blow.as_ref().is_some_and(|blow| blow.never_misses),
        ),
        (
            "side effects",
            monster
                .blow
                .as_ref()
                .is_some_and(|blow| !blow.effects.is_empty()),
        ),
    ];
    found.extend(
        flags
            .into_iter()
            .filter(|&(_, has)| has)
            .map(|(name, _)| name.into()),
    );
    found
}

#[test]
fn there_are_ninety_monsters_and_ten_uniques_each_with_its_own_sprite_and_description() {
    let count = roaming().count();
    assert!(
        count >= 90
            && roaming()
                .filter(|monster| monster.is(Trait::Unique))
                .count()
                >= 10
    );
    assert_eq!(
        roaming()
            .map(|monster| monster.look.0)
            .collect::<BTreeSet<_>>()
            .len(),
        count
    );
    assert_eq!(
        roaming()
            .map(|monster| &monster.description)
            .collect::<BTreeSet<_>>()
            .len(),
        count
    );
}

#[test]
fn no_monster_is_only_a_stronger_copy_of_another() {
    let mut seen = BTreeSet::new();
    for monster in roaming() {
        assert!(
            seen.insert((attributes(monster), &monster.powers)),
            "{}",
            monster.name
        );
    }
}

#[test]
fn every_attribute_is_borne_by_at_least_two_monsters() {
    let wanted = "Invisible, WarmBlooded, MultiHued, MimicsTerrain, Normal, Strange, Mindless, shines, hue, group, escorts, \
        Breeds, hoard, Regeneration+, Evasive, cloud, OpensDoors, BashesDoors, PassesWalls, Flying, Swims, Pack, \
        HurtByLight+, HurtByRockRemover+, ResistFire-, ResistCold-, ResistEdged+, ResistBlunt+, ResistFire+, ResistCold+, \
        ResistLightning+, ResistAcid+, ResistPoison+, ResistDeath+, ResistDark+, ResistSound+, immune frightened, \
        immune slowed, immune stunned, immune confused, ResistsSleep, vigilant, hardly wakes, scent, feels channeling, flees, \
        Missile, Breath, Damage other, Inflict other, Blink self, Teleport self, Blink other, Teleport other, Beckon other, \
        Heal self, Cure self, Refresh self, Inflict self, Heal other, Summon self, channels, Unskilled, Ordinary, Skilled, \
        BreathesPowerfully, Archer, Morgul, Udun, never misses, side effects, Animal, Demon, Undead, Evil, Armour+, Standoff+";
    for attribute in wanted.split(", ") {
        assert!(
            roaming()
                .filter(|monster| attributes(monster).contains(attribute))
                .count()
                >= 2,
            "{attribute}"
        );
    }
}

#[test]
fn a_typical_monster_of_depth_d_is_worth_about_forty_d_squared() {
    for depth in 1..=20 {
        let floors = (0..8).flat_map(|seed| {
            generate(&CONTENT, seed, Road::MAIN, FloorId::Dungeon(depth)).monsters
        });
        let worths: Vec<_> = floors
            .map(|it| &CONTENT[it.kind])
            .filter(|it| !it.is(Trait::Unique))
            .map(|it| it.experience)
            .collect();
        let share = f64::from(worths.iter().sum::<i32>())
            / worths.len() as f64
            / f64::from(40 * depth * depth);
        assert!((0.7..1.3).contains(&share), "{share:.2} on depth {depth}");
    }
}

#[test]
fn the_whole_recall_of_every_monster_is_sentences_with_nothing_left_to_learn() {
    let (mut game, mut memory) = (Game::with(CONTENT.clone()), MonsterMemory::default());
    for (id, monster) in CONTENT.monsters.iter() {
        memory.study(id, monster);
        let card = recall(
            Describer::of_world(game.world()),
            Recollection::of(&CONTENT, &memory, id),
        );
        for (_, line) in &card.lines {
            assert!(
                line.starts_with(char::is_uppercase) && line.ends_with('.') && !line.contains("  "),
                "{card}"
            );
            assert!(!line.contains("not yet know"), "{card}");
        }
    }
}

#[test]
fn a_colour_or_a_trait_that_a_monster_does_not_live_up_to_is_refused() {
    for (fields, cause) in [
        (
            r##"look: ("monsters/rat", "#ff6a3c")"##,
            "its colour stands for fire",
        ),
        (
            r##"look: ("monsters/rat", "#ffffff"), traits: [Archer]"##,
            "Archer needs a missile",
        ),
        (
            r##"look: ("monsters/rat", "#ffffff"), powers: ["arrow"]"##,
            "no `frequency`",
        ),
        (
            r##"look: ("monsters/rat", "#ffffff"), traits: [Unique, Breeds]"##,
            "a unique cannot breed",
        ),
    ] {
        let file =
            format!(r#"{{"imp": (name: "imp", description: "", level: 1, health: 1, {fields})}}"#);
        assert!(
            modded(&[("data/monsters.ron", &file)])
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}

#[test]
fn a_probe_counts_every_sort_of_thing_that_a_monster_can_leave() {
    // Up to four at random, her circlet and a guarded book.
    let mut game = scene(
        r#"map: ["@.a"], player: (studied: ["ilmarethe_the_unbound"]), creatures: {'a': (kind: "ilmarethe_the_unbound")}"#,
    );
    let card = game
        .ask(|it| recall_of(it, it.creatures.contacts()[0].foe.unwrap()))
        .to_string();
    assert!(card.contains("as many as 6 things"), "{card}");
}
