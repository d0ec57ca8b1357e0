//! What a mod can retune in `rules.ron`, with no change to the code.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

fn tuned(rules: &str, scene: &str) -> Game {
    Game::with(modded(&[("data/rules.ron", rules)]).unwrap()).scene(scene)
}

#[test]
fn the_failure_number_is_built_from_the_data() {
    // Skill at the spell is 2 × 1, so 72 - 5 × 2 - 1 × 20 + 3 = 45, which casts 61% of the time.
    let mut game = tuned(
        "(casting: (base_failure: 72, failure_per_skill: 5, failure_per_intelligence: 1))",
        r#"map: ["@."], player: (intelligence: 20, skills: {"conjurations": 1}, spells: ["magic_dart"])"#,
    );
    let chance = game.ask(|it| chance_to_cast(it, spell("magic_dart")));
    assert_eq!(chance.to_string(), "61%");
}

#[test]
fn with_no_severity_every_miscast_is_harmless() {
    let harmful = |severity| {
        let tally = tuned(
            &format!("(casting: (miscast_severity: {severity}))"),
            r#"map: ["@.."], player: (level: 27, mana: 20, spells: ["fireball"]), actions: [CastAt("fireball", (2, 0))]"#,
        )
        .tally(50);
        (1..4).any(|tier| tally.get(&format!("miscast.{tier}")) > 0)
    };
    assert_eq!([0, 150].map(harmful), [false, true]);
}

#[test]
fn a_monster_heals_below_the_health_that_the_data_gives() {
    let heals = |hurt_below| {
        let mut game = tuned(
            &format!("(tactics: (hurt_below: {hurt_below}))"),
            r##"map: ["@=a"], actions: [Wait(3)], creatures: {'a': (kind: "mender", hp_percent: 70, status: [Hunting])},
            powers: {"mend": (name: "mend", does: "mends", kind: Spell, ability: (shape: Caster, effects: [Heal("10")]))},
            monsters: {"mender": (name: "mender", description: "A test.", look: ("monsters/rat", "#ffffff"),
                level: 5, health: 100, modifiers: {Regeneration: -100}, frequency: 100, cunning: Skilled, powers: ["mend"])}"##,
        );
        game.health_lost('a') < 30
    };
    assert_eq!([70, 71].map(heals), [false, true]);
}

#[test]
fn the_source_goes_by_the_name_that_the_data_gives_it() {
    const RENAMED: &str = r#"(source: (name: "Deep"))"#;
    let mut game = tuned(
        RENAMED,
        r#"map: ["@._"], player: (stamina_percent: 15, spells: ["magic_dart"])"#,
    );
    let mut texts = game.ask(|it| {
        let dead_ground = cell_card(it, Cell::new(2, 0), Attack::Melee).unwrap();
        let cards = [stamina_card(it), mana_card(it), dead_ground];
        let mut texts = cards.map(|card| card.to_string()).to_vec();
        texts.push(warning(it, Action::Embrace).unwrap());
        texts
    });
    let renaming = folder(&[("data/rules.ron", RENAMED)]);
    let files = reload::Installation::load(&Sources::built_in().with_mod(renaming.path()));
    let assets = files.unwrap().assets;
    let keymap = assets.keys.keymap(false, &Vec::new(), Language::english());
    texts.extend([Order::Embrace, Order::Rest].map(|it| {
        assets
            .figures
            .word(it.meaning(Language::english()), &keymap)
    }));
    for text in texts {
        assert!(
            text.contains("the Deep") && !text.contains("Source"),
            "{text}"
        );
    }
}
