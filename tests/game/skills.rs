//! Experience, the pool, and spending it by hand or by plan.

use sourcebound::{internals::*, prelude::*};

use crate::{support::*, trial::*};

fn kill_worth(base: i32, player: &str) -> Trial {
    trial("@a")
        .monster(&format!("health: 1, experience: {base}"))
        .state("Asleep")
        .player(player)
}

#[test]
fn a_kill_gives_its_base_value_divided_by_the_experience_value() {
    // Level 14 begins at value 51, which needs 5 × 50².
    for (level, before, gained) in [("level: 1", 0, 5_100), ("level: 14", 12_500, 100)] {
        let mut game = kill_worth(5_100, level).script("Attack(East)").play();
        assert_eq!(game.number("experience.total"), before + gained);
    }
}

#[test]
fn thirty_five_typical_kills_a_floor_give_the_levels_of_the_design() {
    let (rules, mut earned) = (&CONTENT.rules.growth, Experience::default());
    let levels = (1..=20).map(|depth: i64| {
        for _ in 0..35 {
            earned.pool +=
                experience::POINT * 30 * depth * depth / experience::value(rules, earned);
        }
        experience::level(rules, earned)
    });
    assert_eq!(
        levels.skip(4).step_by(5).collect::<Vec<_>>(),
        [7, 13, 19, 26]
    );
}

#[test]
fn raising_a_skill_takes_no_time_and_changes_neither_value_nor_level() {
    let mut game = trial("@").player("level: 5, pool: 100").play();
    let standing = |game: &mut Game| {
        [
            "experience.value",
            "experience.total",
            "player.level",
            "turn",
        ]
        .map(|path| game.number(path))
    };
    let before = standing(&mut game);
    game.repeat(3, Action::RaiseSkill(Skill::Stealth));
    assert_eq!(standing(&mut game), before);
    assert_eq!(
        (
            game.number("skills.stealth"),
            game.number("experience.pool")
        ),
        (3, 100 - 10 - 20 - 30)
    );
}

#[test]
fn by_hand_a_skill_stops_at_the_ceiling_or_the_bottom_of_the_pool() {
    let raised = |player| {
        trial("@")
            .player(player)
            .script(&r#"Raise("blades"), "#.repeat(30))
            .play()
    };
    let mut poor = raised("level: 20, pool: 35");
    assert!(
        poor.number("skills.blades") == 2 && poor.saw(EventKind::Refused(Refusal::PoolTooSmall))
    );
    let mut young = raised("level: 1, pool: 2000");
    assert_eq!(
        young.number("skills.blades"),
        young.number("player.level") + 2
    );
    assert!(
        young.saw(EventKind::Refused(Refusal::SkillAtCeiling))
            && young.number("experience.pool") > 0
    );
    assert_eq!(raised("level: 27, pool: 9000").number("skills.blades"), 27);
}

#[test]
fn the_plan_spends_after_a_kill_unless_it_is_by_hand_and_can_be_changed() {
    let skills = |script| {
        let mut game = kill_worth(30, r#"level: 1, background: "border_guard""#)
            .script(script)
            .play();
        (
            game.get("skills").to_string(),
            game.number("experience.pool"),
        )
    };
    let by_plan = (
        r#"{"armour":1,"blades":1,"dodging":1,"spellcasting":1}"#.to_owned(),
        0,
    );
    assert_eq!(skills("Attack(East)"), by_plan);
    assert_eq!(
        skills("FollowPlan(false), Attack(East)"),
        (r#"{"spellcasting":1}"#.into(), 30)
    );
    assert_eq!(
        skills("FollowPlan(false), Attack(East), FollowPlan(true)"),
        by_plan
    );
    let edited = r#"Plan("armour", false), Plan("dodging", false), Plan("bludgeons", false), Plan("perception", false),
        Plan("wizardry", true), Attack(East)"#;
    assert_eq!(
        skills(edited),
        (r#"{"blades":1,"spellcasting":1,"wizardry":1}"#.into(), 10)
    );
}

#[test]
fn every_caster_starts_with_intelligence_16_spellcasting_3_a_school_at_3_and_a_damaging_spell() {
    for background in CONTENT
        .backgrounds
        .values()
        .filter(|background| background.channels)
    {
        assert!(
            CONTENT
                .species
                .values()
                .all(|species| species.intelligence + background.intelligence >= 16)
        );
        assert_eq!(background.skills.get(Skill::Spellcasting), 3);
        let schools = Skill::Conjurations..=Skill::Poison;
        assert!(
            background
                .skills
                .trained()
                .any(|(skill, level)| schools.contains(&skill) && level == 3)
        );
        let mut game = trial("@").play();
        assert!(game.ask(|it| {
            background
                .spells
                .iter()
                .copied()
                .any(|spell| it.ability(Attack::plain(spell)).unwrap().does_damage())
        }));
    }
}

#[test]
fn by_level_six_a_channeler_has_gained_two_points_of_intelligence_and_one_of_strength() {
    // Level 6 begins at value 21, which needs 5 × 20².
    let mut game = kill_worth(2_000, "level: 1, strength: 10, intelligence: 16")
        .script("Attack(East)")
        .play();
    let grown = game.of::<Character>('@');
    assert_eq!(
        (
            game.number("player.level"),
            grown.intelligence,
            grown.strength
        ),
        (6, 18, 11)
    );
}

#[test]
fn what_the_plan_cannot_use_goes_to_the_spare_skills_but_not_to_one_struck_out_or_that_spoils_a_test()
 {
    let spent = |player: &str, first: &str| {
        scene(&format!(
            r#"map: ["@"], player: (pool: 46100, {player}), actions: [{first} FollowPlan(true)]"#
        ))
    };
    let mut game = spent("", "");
    // The plan has five skills, and there are seven more spare ones. Each takes 10 × (1 + … + 27) in all.
    assert_eq!(
        [
            game.number("skills.spellcasting"),
            game.number("skills.perception")
        ],
        [27; 2]
    );
    assert_eq!(game.number("experience.pool"), 46_100 - 12 * 3_780 + 10);
    let has = |mut game: Game, skill: &str| game.get("skills").get(skill).is_some_and(|it| it != 0);
    assert!(!has(spent("", r#"Plan("dodging", false),"#), "dodging"));
    assert!(!has(spent("standing: Enrolled", ""), "stealth"));
}

#[test]
fn nobody_starts_with_a_spell_that_their_people_cannot_learn() {
    for (species, people) in CONTENT.species.iter() {
        for school in [
            "necromancy",
            "transmutations",
            "spirit",
            "poison",
            "summonings",
        ] {
            let skills = vec![serde_json::from_value(school.into()).unwrap()];
            let spells = Origin {
                species,
                skills,
                ..origin("adventurer")
            }
            .outfit(&CONTENT)
            .spells;
            assert!(
                !spells.is_empty() && spells.iter().all(|it| !people.cannot_learn.contains(it)),
                "{species} {school}"
            );
        }
    }
}
