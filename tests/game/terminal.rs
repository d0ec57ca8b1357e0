//! `play`: the game in words.

use rand::seq::IndexedRandom;
use sourcebound::{
    internals::{session::Storage, *},
    prelude::*,
};
use tempfile::TempDir;

use crate::{support::*, typed::answers};

struct Talk(Terminal);

impl Talk {
    fn open(storage: Storage, show: Show) -> Self {
        let launch = Launch {
            settings: read_settings(storage.home()),
            storage,
            seed: Some(1),
            report: None,
        };
        let files = reload::Installation::load(&Sources::built_in()).unwrap();
        let mut terminal = Terminal::open(Sources::built_in(), files, launch, show).unwrap();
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
        light close bar link cut go look list odds map talk shop shoot throw equip remove drop embrace release help back about type again 1 2 3 99 0 yes";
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
    let begin = || {
        Talk::open(
            Storage::Nothing,
            Show::Game(Box::new(origin("tower_accepted"))),
        )
    };
    let (mut talk, mut turns, mut games) = (begin(), 0, 1);
    for _ in 0..400 * effort("FUZZ", 1) {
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
            .filter(|_| !talk.0.is_over())
        {
            Some(passed) => turns += passed,
            None => (talk, games) = (begin(), games + 1),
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
