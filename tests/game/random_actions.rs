//! Any action at all, legal or not, breaks nothing.

use rand::{Rng, RngExt, seq::IteratorRandom};
use sourcebound::{
    internals::{session::Storage, *},
    prelude::{Direction, *},
};

use crate::support::*;

const ACTIONS_A_GAME: u64 = 1_000;

fn any<T>(dice: &mut impl Rng, options: impl IntoIterator<Item = T>) -> T {
    options.into_iter().choose_stable(dice).unwrap()
}

fn any_request(dice: &mut impl Rng) -> Request {
    let item = any(dice, CONTENT.items.ids());
    let requests = [
        Request::Heal,
        Request::CureBurnout,
        Request::EaseStrain,
        Request::TakeFromCache(any(dice, CONTENT.items.ids())),
        Request::RobCache(CONTENT.item("well").unwrap()),
        Request::Join,
        Request::Learn,
        Request::Identify,
        Request::Hire,
        Request::Atone,
        Request::HandIn(item),
        Request::Steal,
        Request::Buy(dice.random_range(0..20)),
        Request::Sell(item),
        Request::SellStack(PackIndex(dice.random_range(0..8))),
        Request::Improve(any(dice, CONTENT.items.values().filter_map(|it| it.slot))),
        Request::MoveProperty(PackIndex(dice.random_range(0..8)), dice.random_range(0..4)),
        Request::Quest(any(dice, CONTENT.quests.ids())),
        Request::Say(any(dice, CONTENT.topics.ids())),
    ];
    any(dice, requests)
}

fn any_wish(dice: &mut impl Rng, aim: Option<Cell>) -> Wish {
    let wishes = [
        Wish::Monster(any(dice, CONTENT.monsters.ids()), aim),
        Wish::Item(any(dice, CONTENT.items.ids())),
        Wish::Item(any(dice, CONTENT.items.ids())),
        Wish::Spell(any(dice, CONTENT.spells.ids())),
        Wish::Floor(dice.random_range(-2..25)),
        Wish::World(any(dice, CONTENT.worlds.ids())),
        Wish::Reveal(dice.random()),
        Wish::Restore,
    ];
    any(dice, wishes)
}

fn any_action(dice: &mut impl Rng, here: Cell) -> Action {
    let cell = match dice.random_range(0..20) {
        0 => Cell::new(dice.random(), dice.random()),
        _ => Cell::new(
            here.x + dice.random_range(-6..=6),
            here.y + dice.random_range(-6..=6),
        ),
    };
    let aim = dice.random_ratio(4, 5).then_some(cell);
    let (way, index) = (
        any(dice, Direction::ALL),
        PackIndex(dice.random_range(0..28)),
    );
    let background = any(dice, CONTENT.backgrounds.ids());
    let (spell, skill) = (
        any(dice, CONTENT.spells.ids()),
        *any(dice, &CONTENT[background].plan),
    );
    let biddings = [
        Bidding::Follow,
        Bidding::Hold,
        Bidding::KeepBack,
        Bidding::Attack(cell),
    ];
    let actions = [
        Action::Move(way),
        Action::Wait,
        Action::Attack(way),
        Action::Open(way),
        Action::Close(way),
        Action::Lock(way),
        Action::Bar(way),
        Action::Descend,
        Action::Ascend,
        Action::PickUp,
        Action::Gather,
        Action::GatherOnly(Pickup::default()),
        Action::Arrange(index.0 as u8, None),
        Action::Arrange(
            index.0 as u8,
            Some(Shortcut::Spell(any(dice, CONTENT.spells.ids()))),
        ),
        Action::Drop(index),
        Action::Equip(index),
        Action::Unequip(any(dice, CONTENT.items.values().filter_map(|it| it.slot))),
        Action::Use(index, aim),
        Action::Use(index, aim),
        Action::Shoot(cell),
        Action::ToggleLight,
        Action::Embrace,
        Action::Release,
        Action::Cast(spell, aim),
        Action::Cast(spell, aim),
        Action::Cast(spell, aim),
        Action::UsePower(index.0, cell),
        Action::UseTalent(any(dice, CONTENT.talents.ids()), aim),
        Action::BreakShield,
        Action::CastAs(
            spell,
            aim,
            any(
                dice,
                [
                    CastStyle::Plain,
                    CastStyle::Deep,
                    CastStyle::ToTheLimit,
                    CastStyle::Ward,
                ],
            ),
        ),
        Action::Cut(cell),
        Action::Link,
        Action::BondWarder(cell),
        Action::TakeKnack(any(dice, CONTENT.knacks.ids())),
        Action::Travel(dice.random_range(-1..22)),
        Action::EnterGateway,
        Action::Study(index),
        Action::DescendInto(any(dice, CONTENT.regions.ids())),
        Action::Swear(any(dice, CONTENT.oaths.ids())),
        Action::Wake,
        Action::Read(index, aim),
        Action::Memorise(spell),
        Action::Forget(spell),
        Action::Loose(cell),
        Action::Pray,
        Action::BurnBook(index),
        Action::Ask(way, any_request(dice)),
        Action::Bid(any(dice, biddings)),
        Action::RaiseSkill(skill),
        Action::PlanSkill(skill, dice.random()),
        Action::FollowPlan(dice.random()),
        Action::Avoid(cell),
        Action::Wish(any_wish(dice, aim)),
    ];
    any(dice, actions)
}

/// A character who can try nearly everything, somewhere in the dungeon or the town.
fn well_provided(dice: &mut impl Rng) -> String {
    let spells: Vec<_> = CONTENT.spells.ids().collect();
    let items = CONTENT.items.ids().sample(dice, 24);
    let (depth, stairs, takes) = match dice.random_range(0..20) {
        0 | 19 => (1, '<', "Ascend"),
        depth => (depth, '>', "Descend"),
    };
    format!(
        r#"map: ["@{stairs}"], depth: {depth}, campaign: true, mode: {}, actions: [Move(East), {takes}],
        player: (level: 20, intelligence: 30, sex: {}, gold: 5000, pool: 5000, spells: {spells:?}, items: {items:?},
        skills: {{"spellcasting": 20, "burglary": 9, "holy_alliance": 9, "blood_dominion": 9}})"#,
        any(dice, ["Standard", "Forgiving", "Sandbox"]),
        any(dice, ["Female", "Male"]),
    )
}

/// Quests that follow each kind of condition as it comes and goes, so that the audit finds any
/// that can change unannounced.
fn with_watchful_quests() -> Content {
    let conditions = [
        "Depth(12)",
        "Level(21)",
        "Kills(3)",
        r#"Slain("trolloc")"#,
        r#"Carries("healing_salve")"#,
        r#"Done("the_shawl")"#,
        r#"Said("gift_of_gold")"#,
        r#"Asked("fox_folk", 1)"#,
        r#"Passed("land_of_the_snakes")"#,
        r#"Member("black_tower")"#,
        "Rank(1)",
        "Standing(Enrolled)",
        r#"Follows("sif_muna")"#,
        "Channels",
        "Blocked",
        "BurntOut",
        "InGuild",
        "Outlawed",
        "Sworn",
        "HasCompanion",
        "SaidinCleansed",
        "Weakenings(1)",
        "Revived",
        "Cleared",
    ];
    let quest = |(index, goal)| {
        format!(
            r#""watch_{index}": (name: "W", to: "gate_captain", brief: "W.", goals: [{goal}], thanks: "W."),"#
        )
    };
    let quests: String = conditions.into_iter().enumerate().map(quest).collect();
    modded(&[("data/quests.ron", &format!("{{{quests}}}"))]).unwrap()
}

/// `ACTIONS=1000000` takes more than the usual number.
#[test]
fn random_actions_among_the_bots_break_nothing() {
    let (wanted, mut taken, mut refused) = (effort("ACTIONS", 12_000), 0, 0);
    let content = with_watchful_quests();
    let mut game = Game::with(content.clone());
    for seed in 0.. {
        let mut dice = Stream::Cosmetic.generator(seed, &[]);
        game.world().insert_resource(content.clone());
        game = game.scene(&well_provided(&mut dice));
        game.again(seed, &Storage::Nothing);
        let mut bot = Bot::default();
        for _ in 0..ACTIONS_A_GAME.min(wanted - taken) {
            let Some(here) = game.ask(|it| it.run.outcome.is_none().then(|| it.here())) else {
                break;
            };
            let action = any_action(&mut dice, here);
            let events = act(game.world(), action);
            let is_refusal = |event: &GameEvent| matches!(event.kind, EventKind::Refused(_));
            refused += u64::from(events.iter().any(is_refusal));
            taken += 1;
            assert_eq!(audit(game.world()), Ok(()), "seed {seed}, {action:?}");
            // The bot brings it to stairs, shops and fights, which chance seldom would.
            if dice.random_ratio(1, 3) {
                bot.play(game.world());
                assert_eq!(audit(game.world()), Ok(()), "seed {seed}, the bot");
            }
        }
        // Whatever play comes to must be a save that opens.
        let world = game.world();
        assert_eq!(
            Snapshot::capture(world).check(world.resource()),
            Ok(()),
            "{seed}"
        );
        if taken == wanted {
            println!("{taken} actions in {} games, {refused} refused", seed + 1);
            break;
        }
    }
    assert!((taken / 10..taken * 9 / 10).contains(&refused), "{refused}");
}
