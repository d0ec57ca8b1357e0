//! `play`: the game in words.

use rand::seq::IndexedRandom;
use serde_json::json;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{support::*, typed::answers};

struct Talk(Terminal);

impl Talk {
    fn open(storage: Storage, show: Show) -> Self {
        Self::open_from(Sources::built_in(), storage, show)
    }

    fn open_from(sources: Sources, storage: Storage, show: Show) -> Self {
        let launch = Launch {
            settings: read_settings(storage.home()),
            storage,
            seed: Some(1),
            report: None,
        };
        let files = reload::Installation::load(&sources).unwrap();
        let mut terminal = Terminal::open(sources, files, launch, show).unwrap();
        terminal.greeting();
        Self(terminal)
    }

    fn scene(fields: &str) -> Self {
        let scenario = Scenario::parse(&format!("({fields})"), &CONTENT).unwrap();
        Self::open(Storage::Nothing, Show::Scenario(Box::new(scenario)))
    }

    fn say(&mut self, line: &str) -> String {
        self.0.answer(line).join("\n")
    }

    #[track_caller]
    fn hear(&mut self, line: &str, wanted: &str) -> &mut Self {
        let answer = self.say(line);
        assert!(
            answer.contains(wanted),
            "{line:?} was answered with:\n{answer}"
        );
        self
    }

    fn turn(&mut self) -> u64 {
        self.0.world().resource::<Clock>().turn
    }
}

const DUMMIES: &str = r#"map: ["....b", "@..a>"], creatures: {'a': (kind: "training_dummy"), 'b': (kind: "training_dummy")},
    player: (level: 9, spells: ["magic_dart"], items: ["healing_salve", "sword"], studied: ["training_dummy"])"#;

#[test]
fn asking_says_who_is_where_the_odds_and_the_ways_on_and_takes_no_time() {
    let mut talk = Talk::scene(DUMMIES);
    talk.hear("look", "Training dummy, 3 east")
        .hear("list", "1 north and 4 east")
        .hear("ways", "Open: north, east, north-east.")
        .hear("ways", "The way down is 4 east.")
        .hear("look dummy 2", "1 north and 4 east")
        .hear("look salve", "salve")
        .hear("odds", "Magic Dart")
        .hear("recall dummy", "Straw, sacking")
        .hear("status", "Level 9")
        .hear("help", "cast shock at wolf")
        .hear("help embrace", "1. ")
        .hear("about 1", "Source");
    assert_eq!(talk.turn(), 0);
}

#[test]
fn a_slip_gets_a_suggestion_and_takes_no_time() {
    let mut talk = Talk::scene(DUMMIES);
    talk.hear("exlpore", "Did you mean explore?")
        .hear("cast magic dart at dumy", "Did you mean dummy?")
        .hear("equip swrod", "Did you mean sword?")
        .hear("drop", "Give a name")
        .hear("Mve(East)", "Move");
    assert_eq!(talk.turn(), 0);
}

#[test]
fn a_spell_is_aimed_by_name_by_number_or_by_itself() {
    let hurt = |lines: &[&str]| {
        let mut talk = Talk::scene(DUMMIES);
        lines.iter().for_each(|it| _ = talk.say(it));
        ['a', 'b'].map(|letter| {
            let dummy = Scenario::creature(talk.0.world(), letter).unwrap();
            let health = talk.0.world().get::<Health>(dummy).unwrap();
            health.current() < health.max()
        })
    };
    assert_eq!(hurt(&["cast dart"; 3]), [true, false]);
    assert_eq!(
        hurt(&["Cast Magic Dart at the training dummy 2."; 3]),
        [false, true]
    );
    assert_eq!(
        hurt(&["spells", "1", "2", "spells", "1", "2", "spells", "1", "2"]),
        [false, true]
    );
    assert_eq!(hurt(&["spells", "1", "back", "wait"]), [false, false]);
}

#[test]
fn it_asks_before_a_harmful_step_as_the_window_does() {
    let mut talk = Talk::scene(r#"map: ["@^."], player: (level: 27)"#);
    talk.hear("e", "Are you sure?").say("no");
    assert_eq!(talk.turn(), 0);
    talk.say("east");
    talk.hear("yes", "Health");
    assert_eq!(talk.turn(), 1);
}

#[test]
fn a_character_can_be_made_go_shopping_choose_a_road_and_be_saved() {
    let home = TempDir::new().unwrap();
    let storage = || Storage::Everything(Home::at(home.path()));
    let mut talk = Talk::open(storage(), Show::Title);
    assert!(!talk.say("again").contains("Tutorial"));
    talk.hear("new game", "1. ")
        .hear("type Siân", "Siân")
        .hear("background scout", "Scout");
    talk.hear("begin", "Lastwatch")
        .hear("shop junk dealer", "Buy")
        .hear("buy", "gold")
        .hear("1", "You buy");
    talk.say("quit");
    assert!(talk.0.is_over());
    drop(talk);
    Talk::open(storage(), Show::Title)
        .hear("again", "Siân")
        .hear("continue", "Health");

    Talk::scene(r#"map: ["@>"], depth: 4, actions: [Move(East)]"#)
        .hear("down", "2. The Ways")
        .hear("about 1", "flooded")
        .hear("the ways", "depth 5, in the Ways");
}

#[test]
fn the_program_plays_from_a_pipe_and_reads_out_no_marks() {
    let lines = answers(
        &folder(&[("unused", "")]),
        "play --seed 2",
        b"down\r\ndown\nexplore\nodds\ncharacter\njournal\n1\n",
    );
    let text = lines.join("\n");
    assert!(
        text.contains("You go down to depth 1") && !text.contains(['·', '☐', '☑', '×']),
        "{text}"
    );
}

#[test]
fn no_string_of_commands_breaks_it() {
    let verbs = "n e s w explore fight rest down up get pack spells cast use talents skills knacks character journal recall read pray orders \
        light close bar link cut go look list odds map talk shop shoot throw equip remove drop embrace release enter mend drink search messages help back about type again 1 2 3 99 0 yes";
    let objects = [
        "",
        "",
        "",
        "1",
        "2",
        "0",
        "a",
        "at",
        "s at 3 east",
        "rat deep",
        "deep dart at me",
        "255 north 255 west",
        "99999999999999999999",
        "ß",
        "(",
        "Wait(1)",
        "{name}",
    ];
    let (verbs, rng) = (
        Vec::from_iter(verbs.split(' ')),
        &mut Stream::Runs.generator(1, &[]),
    );
    // Few strings of commands get out of the town, so every other game begins among foes and things to use.
    let begin = |game: u32| match game % 2 {
        0 => Talk::open(
            Storage::Nothing,
            Show::Game(Box::new(origin("tower_accepted"))),
        ),
        _ => Talk::scene(
            r#"map: ["c@.a+>", "6.L.a^"], depth: 4, terrain: {'L': "lever"},
            creatures: {'a': (kind: "wolf", status: [Asleep]), 'c': (kind: "hedge_wife", status: [Companion])},
            player: (level: 12, spells: ["magic_dart", "blink"], items: ["firepot", "tome_of_destruction", "healing_salve", "sword"])"#,
        ),
    };
    let (mut talk, mut turns, mut games) = (begin(0), 0, 1);
    for command in 1..=400 * effort("FUZZ", 1) {
        let before = talk.turn();
        talk.say(&format!(
            "{} {}",
            verbs.choose(rng).unwrap(),
            objects.choose(rng).unwrap()
        ));
        assert_eq!(audit(talk.0.world()), Ok(()));
        // The title's own scene is at turn 0.
        match talk
            .turn()
            .checked_sub(before)
            .filter(|_| !talk.0.is_over() && command % 200 != 0)
        {
            Some(passed) => turns += passed,
            None => (talk, games) = (begin(games), games + 1),
        }
    }
    println!("{turns} turns in {games} games");
    assert!(turns > 0);
}

#[test]
fn looking_at_a_pursuer_says_what_stirs_it() {
    Talk::scene(r#"map: ["@.."], depth: 5, route: ["the_ways"]"#)
        .hear("look black wind", "light uncovered");
}

#[test]
fn a_name_with_a_number_or_a_small_word_in_it_is_understood_and_a_small_word_alone_is_not() {
    let mut talk = Talk::scene(
        r#"map: ["@a"], creatures: {'a': (kind: "training_dummy")},
        player: (level: 9, knacks: ["hold_at_bay"], equipment: ["spear"], items: ["hungry_sword", "sword"], makes: {"sword": (quality: 1)})"#,
    );
    for nothing in ["drop the", "drop -"] {
        talk.say(nothing);
    }
    assert_eq!(talk.turn(), 0);
    talk.say("use hold at bay at dummy");
    assert_eq!(talk.turn(), 1);
    talk.hear("drop sword +1", "+1");
}

#[test]
fn a_scroll_is_read_by_name() {
    let mut talk = Talk::scene(r#"map: ["@......"], player: (items: ["scroll_of_elsewhere"])"#);
    talk.say("read elsewhere");
    assert_eq!(talk.turn(), 1);
}

#[test]
fn a_page_stays_open_after_an_action_that_is_mistyped_and_gives_way_to_any_command() {
    let mut talk = Talk::scene(DUMMIES);
    talk.say("pack");
    talk.say("Mvoe(East)");
    talk.hear("again", "Pack").say("wield sword");
    assert_eq!(talk.turn(), 1);
}

#[test]
fn reading_a_book_that_is_known_lists_its_spells_as_the_window_does() {
    let mut talk = Talk::scene(
        r#"map: ["@."], player: (skills: {"spellcasting": 5}, items: ["book_of_frost", "sword"])"#,
    );
    talk.hear("read frost", "Freeze").say("back");
    talk.say("read sword");
    assert_eq!(talk.turn(), 0);
}

#[test]
fn a_command_word_chooses_an_entry_only_if_the_entry_begins_with_it() {
    let mut talk = Talk::scene(r#"map: ["@", "."], player: (items: ["healing_salve", "sword"])"#);
    talk.say("pack");
    talk.say("s");
    assert_eq!(
        talk.turn(),
        1,
        "a step south, and not the salve or the sword"
    );
    talk.say("pack");
    talk.say("sword");
    talk.hear("drop", "You drop");
}

#[test]
fn a_list_that_can_be_searched_gives_way_to_a_command_and_says_when_nothing_is_found() {
    let mut talk = Talk::scene(DUMMIES);
    talk.hear("help zzz", "nothing in this list")
        .hear("qqq", "nothing in this list")
        .hear("about 1", "nothing in this list")
        .hear("search wait", "1. ")
        .hear("look dummy", "3 east");
    assert_eq!(talk.turn(), 0);
    talk.say("wait");
    assert_eq!(talk.turn(), 1);
    talk.hear("1", "No list is open");
}

#[test]
fn the_messages_that_are_read_out_are_the_latest() {
    let mut talk = Talk::scene(DUMMIES);
    for _ in 0..15 {
        talk.say("equip sword");
        talk.say("remove sword");
    }
    talk.say("drop salve");
    let said = talk.say("messages");
    assert!(
        said.contains("You drop") && !said.contains("\n1. ") && !said.contains(".,"),
        "{said}"
    );
}

#[test]
fn a_thing_is_not_used_in_a_way_that_was_not_meant() {
    let mut talk = Talk::scene(
        r#"map: ["@..a"], creatures: {'a': (kind: "training_dummy")},
        player: (level: 9, spells: ["heal"], equipment: ["sword"], items: ["healing_salve", "firepot"])"#,
    );
    talk.hear("drink firepot", "You cannot drink that")
        .hear("throw salve at dummy", "You cannot throw that")
        .hear("use salve at dummy", "takes no target")
        .hear("drop sword", "Say remove");
    assert_eq!(talk.turn(), 0);
    talk.hear("use salve on me", "salve");
    assert_eq!(talk.turn(), 1);
}

#[test]
fn a_draw_can_be_named_first_or_at_the_prompt_and_the_tome_takes_a_target() {
    let mut talk = Talk::scene(DUMMIES);
    talk.say("spells");
    talk.say("1");
    let (deep, limit) = (talk.say("deep"), talk.say("limit"));
    assert!(
        deep.contains("Strain") && limit.contains("Strain") && deep != limit,
        "{deep}\n{limit}"
    );
    talk.say("cast deep dart at dummy");
    assert!(talk.turn() > 0);

    let mut talk = Talk::scene(
        r#"map: ["@a..b"], creatures: {'a': (kind: "training_dummy"), 'b': (kind: "wolf")}, player: (items: ["tome_of_destruction"])"#,
    );
    talk.hear("read tome at dumy", "Did you mean dummy?")
        .say("read tome at dummy");
    talk.say("yes");
    let recording = json!(session::recording(talk.0.world())).to_string();
    let read = json!(Action::Read(PackIndex(0), Some(Cell::new(1, 0))));
    assert!(recording.contains(&read.to_string()), "{recording}");
}

#[test]
fn wards_traps_and_a_mark_underfoot_can_be_asked_about() {
    let mut talk = Talk::scene(
        r#"map: ["@...a"], creatures: {'a': (kind: "training_dummy")},
        player: (level: 27, intelligence: 99, mana: 40, spells: ["magic_dart"], items: ["spike_trap_kit"])"#,
    );
    talk.say("cast dart at 2 east ward");
    talk.say("use spike");
    talk.hear("list", "Ward of Magic Dart, 2 east")
        .hear("list", "trap, here")
        .hear("look ward", "2 east");
    let world = talk.0.world();
    let dummy = Scenario::creature(world, 'a').unwrap();
    world.entity_mut(dummy).insert(Gathering {
        action: Action::Wait,
        turn: 0,
        from: Cell::new(4, 0),
        cells: vec![Cell::new(0, 0)],
        victim: None,
        follows: false,
    });
    for question in ["look", "ways", "status"] {
        talk.hear(question, "about to strike where you stand");
    }
}

#[test]
fn repeats_ticks_and_question_marks_are_put_into_words() {
    for (shown, said) in [
        ("It bites. ×2", "It bites. That is 2 times."),
        ("☐ Mend the seal", "not ticked: Mend the seal"),
        (
            "2–11 damage · outlined ?",
            "2 to 11 damage, outlined, chance unknown",
        ),
        ("Its blow: ?", "Its blow: unknown"),
    ] {
        assert_eq!(narration::spoken(CONTENT.language(), shown), said);
    }
}

#[test]
fn a_stray_letter_or_a_name_that_fits_two_entries_chooses_neither() {
    let mut talk =
        Talk::scene(r#"map: ["@."], player: (items: ["healing_salve", "sword", "hungry_sword"])"#);
    talk.say("pack");
    talk.hear("h", "does not name one entry")
        .hear("swo", "does not name one entry")
        .hear("hungry", "Equip");

    Talk::scene(r#"map: ["@>"], depth: 4, actions: [Move(East)]"#)
        .hear("down", "2. The Ways")
        .hear("ways", "depth 5, in the Ways");
}

#[test]
fn the_name_the_seed_and_the_challenges_of_a_new_character_can_be_set() {
    let home = TempDir::new().unwrap();
    let mut talk = Talk::open(Storage::Everything(Home::at(home.path())), Show::Title);
    assert!(!talk.say("new game").contains("mouse"));
    talk.hear("name Bob", "Name, Bob")
        .hear("seed 7", "Seed, 7")
        .hear("seed 1", "Seed, 1")
        .hear("seed 42", "Seed, 42")
        .hear("challenges", "No Hirelings")
        .say("back");
    talk.say("begin");
    assert_eq!(talk.0.world().resource::<Run>().seed, 42);
}

#[test]
fn landmarks_are_listed_and_the_way_through_a_doorway_or_to_mend_the_seal_is_named() {
    let mut talk = Talk::scene(r#"map: ["@.6.", "+.L."], depth: 6, terrain: {'L': "lever"}"#);
    talk.hear("list", "Lever, 1 south and 2 east")
        .hear("list", "doorway")
        .hear("mend", "cannot be done")
        .hear("s", "Open door: south")
        .hear("go doorway", "Say enter")
        .say("enter");
    talk.say("yes");
    assert!(matches!(
        talk.0.world().resource::<Run>().floor,
        FloorId::World(..)
    ));

    let mut talk = Talk::scene(
        r#"map: ["@.S"], depth: 20, terrain: {'S': "seal"}, player: (slain: ["orrhuzael_the_warden"])"#,
    );
    talk.hear("ways", "The seal is 2 east")
        .hear("mend", "cannot be done")
        .hear("go seal", "Say mend")
        .say("mend");
    assert!(talk.0.world().resource::<Run>().mended > 0);
}

#[test]
fn a_question_takes_y_and_n_in_any_language() {
    for language in ["en", "de"] {
        let sources = Sources::built_in().in_language(Some(language.into()));
        let scenario = Scenario::parse(
            r#"(map: ["..", "@^"], player: (level: 27))"#,
            &load_content(&sources).unwrap(),
        );
        let mut talk = Talk::open_from(
            sources,
            Storage::Nothing,
            Show::Scenario(Box::new(scenario.unwrap())),
        );
        talk.say("e");
        talk.say("n");
        assert_eq!(talk.turn(), 0, "n is no, and not north");
        talk.say("e");
        talk.say("y");
        assert_eq!(talk.turn(), 1);
    }
}
