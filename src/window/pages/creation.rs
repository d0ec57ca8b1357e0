//! Making a character.

use bevy::prelude::*;
use jiff::Timestamp;
use strum::VariantArray;

use super::{origin_card::origin_card, requests::BeginRun};
use crate::{
    content::{
        BackgroundDef, ChallengeDef, Content, Id, MAX_NAME_CHARS, Sex, Skill, SpeciesDef, Tone,
        plain_name, say, text,
    },
    engine::{
        GameMode, daily_seed, trigger_now,
        view::{Card, Describer},
    },
    features::{
        challenges::view::challenges_title, character::origin::Origin, growth::view::skill_uses,
    },
    widgets::{
        Alternative, Choice, Entry, KeyPress, Menu, Page, PageStyle, entry_keys, refresh_page,
    },
    window::launch::{Launch, TextOnly, fresh_seed},
};

/// Any number of this many digits fits a seed.
const SEED_DIGITS: usize = 19;
const SEED_ROW: usize = 5;

/// The character being made.
#[derive(Resource, Debug)]
pub struct Draft {
    /// What the player has typed. While it is empty, a suggestion stands in for it.
    typed: String,
    /// Digits. While there are none, the seed is left to chance.
    seed: String,
    /// With the suggested name.
    origin: Origin,
}

/// One change to the draft.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Pick {
    Letter(char),
    Erase,
    Suggestion,
    Digit(char),
    EraseDigit,
    AnySeed,
    Sex(Sex),
    Species(Id<SpeciesDef>),
    Background(Id<BackgroundDef>),
    /// Takes a skill, or gives it back.
    Skill(Skill),
    Mode(GameMode),
    /// Takes a challenge, or gives it back.
    Challenge(Id<ChallengeDef>),
}

impl Pick {
    /// Whatever is typed on this page goes into the name, unless the cursor is on the seed.
    pub fn typed(key: &KeyPress, row: usize) -> Option<Self> {
        match (row == SEED_ROW, key.code == KeyCode::Backspace) {
            (true, true) => Some(Self::EraseDigit),
            (true, false) => key.menu_key().filter(char::is_ascii_digit).map(Self::Digit),
            (false, true) => Some(Self::Erase),
            (false, false) => key.character().map(Self::Letter),
        }
    }
}

impl Draft {
    pub fn origin(&self) -> Origin {
        let name = Some(plain_name(&self.typed)).filter(|name| !name.is_empty());
        Origin {
            name: name.unwrap_or_else(|| self.origin.name.clone()),
            ..self.origin.clone()
        }
    }

    /// `None` where it is left to the command line or to chance.
    pub fn seed(&self) -> Option<u64> {
        let today = || daily_seed(Timestamp::now());
        (self.origin.mode == GameMode::Daily)
            .then(today)
            .or(self.seed.parse().ok())
    }

    fn suggest(&mut self, content: &Content) {
        let origin = &mut self.origin;
        let mut names: Vec<_> = content[origin.species]
            .names
            .of(origin.sex)
            .iter()
            .map(|name| plain_name(name))
            .collect();
        names.retain(|name| !name.is_empty() && *name != origin.name);
        if !names.is_empty() {
            origin.name = names.swap_remove(fresh_seed() as usize % names.len());
        }
    }
}

pub fn creation_page() -> Page {
    let page = Page::new("Creation", |world| {
        begin_draft(world);
        creation_menu(world)
    });
    page.style(PageStyle::Form)
        .width(Page::WIDEST)
        .on_key(|_, key, row| Pick::typed(key, row).map(picking))
}

fn free_skills_page() -> Page {
    Page::new("FreeSkills", |world| free_skills_menu(world))
        .width(Page::WIDEST)
        .columns(3)
}

fn challenges_page() -> Page {
    Page::new("Challenges", |world| challenges_menu(world)).width(Page::WIDE)
}

fn picking(pick: Pick) -> Choice {
    Choice::new(move |world| make_pick(world, pick))
}

fn beginning() -> Choice {
    Choice::new(|world| {
        let draft = world.resource::<Draft>();
        let request = BeginRun(draft.origin(), draft.seed());
        trigger_now(world, request);
    })
}

/// Offers the last character made again, or else the recommended start.
fn begin_draft(world: &mut World) {
    if !world.contains_resource::<Draft>() {
        let content = world.resource::<Content>();
        let start = &content.rules.start;
        let origin = Origin::new(
            text!(world.resource::<Content>(), "creation.wanderer"),
            Sex::Female,
            start.species,
            start.background,
        );
        let mut draft = Draft {
            typed: String::new(),
            seed: String::new(),
            origin,
        };
        draft.suggest(content);
        world.insert_resource(draft);
    }
}

fn make_pick(world: &mut World, pick: Pick) {
    let content = world.resource::<Content>().clone();
    let mut draft = world.resource_mut::<Draft>();
    match pick {
        Pick::Letter(letter) if draft.typed.chars().count() < MAX_NAME_CHARS => {
            draft.typed.push(letter)
        }
        Pick::Digit(digit) if draft.seed.len() < SEED_DIGITS => draft.seed.push(digit),
        Pick::Letter(_) | Pick::Digit(_) => {}
        Pick::Erase => drop(draft.typed.pop()),
        Pick::EraseDigit => drop(draft.seed.pop()),
        Pick::Suggestion => draft.typed.clear(),
        Pick::AnySeed => draft.seed.clear(),
        Pick::Sex(sex) => draft.origin.sex = sex,
        Pick::Species(species) => draft.origin.species = species,
        Pick::Background(background) => draft.origin.background = background,
        Pick::Mode(mode) => draft.origin.mode = mode,
        Pick::Challenge(challenge) => {
            let taken = &mut draft.origin.challenges.0;
            if !taken.remove(&challenge) {
                taken.insert(challenge);
            }
        }
        Pick::Skill(skill) => {
            let origin = &mut draft.origin;
            match origin.skills.contains(&skill) {
                true => origin.skills.retain(|&it| it != skill),
                false => origin.skills.push(skill),
            }
            if !origin.skills.is_empty() {
                origin.skills = origin.chosen_skills(&content);
            }
        }
    }
    if matches!(pick, Pick::Suggestion | Pick::Sex(_) | Pick::Species(_)) {
        draft.suggest(&content);
    }
    refresh_page(world);
}

fn option(label: &str, is_taken: bool, pick: Pick) -> Alternative {
    Alternative::new(label, is_taken, picking(pick))
}

fn creation_menu(world: &World) -> Menu {
    let (content, draft) = (world.resource::<Content>(), world.resource::<Draft>());
    let origin = &draft.origin;
    let backgrounds = content.backgrounds.iter().map(|(id, background)| {
        let mark = if id == content.rules.start.background {
            " ★"
        } else {
            ""
        };
        Alternative {
            icon: Some(*background.look.of(origin.sex)),
            ..option(
                &format!(
                    "{}{mark}",
                    content.background_wording(id, origin.sex, origin.species).0
                ),
                id == origin.background,
                Pick::Background(id),
            )
        }
    });
    let species = content
        .species
        .iter()
        .map(|(id, species)| option(&species.name, id == origin.species, Pick::Species(id)));
    let sexes = [
        (Sex::Female, text!(content, "creation.woman")),
        (Sex::Male, text!(content, "creation.man")),
    ]
    .map(|(sex, label)| option(label, sex == origin.sex, Pick::Sex(sex)));
    let modes = [
        GameMode::Standard,
        GameMode::Forgiving,
        GameMode::Daily,
        GameMode::Sandbox,
    ]
    .map(|mode| {
        option(
            content.language().label(mode),
            mode == origin.mode,
            Pick::Mode(mode),
        )
    });
    let name = if draft.typed.is_empty() {
        origin.name.clone()
    } else {
        format!("{}▏", draft.typed)
    };
    let seed = draft
        .seed()
        .or(world.resource::<Launch>().seed)
        .map_or(text!(content, "creation.any").into(), |seed| {
            seed.to_string()
        });
    let (onward, last_row) = match content[origin.background].free {
        true => (
            Choice::open(free_skills_page()),
            text!(content, "creation.choose_your_skills"),
        ),
        false => (beginning(), text!(content, "creation.begin_descent")),
    };
    let card = Some(origin_card(Describer::of_world(world), origin));
    let field = |label: &str, options| Entry {
        label: label.into(),
        options,
        choice: Some(onward.clone()),
        card: card.clone(),
        ..default()
    };
    let about = |text: &str| Some(Card::default().line(Tone::Plain, text));
    let taken = match origin.challenges.is_empty() {
        true => text!(content, "creation.none").into(),
        false => challenges_title(content, &origin.challenges),
    };
    let challenges = Entry {
        card: about(text!(content, "creation.harder_terms_for")),
        choice: Some(Choice::open(challenges_page())),
        ..field(
            text!(content, "creation.challenges"),
            vec![Alternative::new(
                &taken,
                true,
                Choice::open(challenges_page()),
            )],
        )
    };
    let of_keys = |words| {
        if world.contains_resource::<TextOnly>() {
            ""
        } else {
            words
        }
    };
    Menu {
        title: text!(content, "creation.who_goes_down").into(),
        intro: Card::default().line(
            Tone::Faint,
            of_keys(text!(content, "creation.choose_with_arrows")),
        ),
        entries: vec![
            field(text!(content, "creation.background"), backgrounds.collect()),
            field(text!(content, "creation.people"), species.collect()),
            field(text!(content, "creation.sex"), sexes.into()),
            Entry {
                takes_text: true,
                ..field(
                    text!(content, "creation.name"),
                    vec![option(&name, true, Pick::Suggestion)],
                )
            },
            Entry {
                card: about(&terms(content, origin.mode)),
                ..field(text!(content, "creation.mode"), modes.into())
            },
            Entry {
                card: about(text!(content, "creation.type_number_here")),
                takes_text: true,
                ..field(
                    text!(content, "creation.seed"),
                    vec![option(&seed, true, Pick::AnySeed)],
                )
            },
            challenges,
            Entry {
                tone: Tone::Good,
                detail: of_keys(text!(content, "creation.enter")).into(),
                ..field(last_row, Vec::new())
            },
        ],
        ..default()
    }
}

fn terms(content: &Content, mode: GameMode) -> String {
    match mode {
        GameMode::Standard => text!(content, "creation.death_is_final").into(),
        GameMode::Sandbox => text!(content, "creation.for_trying_content").into(),
        GameMode::Daily => text!(content, "creation.todays_date_decides").into(),
        GameMode::Forgiving => say!(
            content,
            "creation.death_returns_you",
            lost_on_revival = content.campaign.gold.lost_on_revival
        ),
    }
}

fn challenges_menu(world: &World) -> Menu {
    let (content, taken) = (
        world.resource::<Content>(),
        &world.resource::<Draft>().origin.challenges,
    );
    let entry = |((id, challenge), key): ((_, &ChallengeDef), _)| Entry {
        detail: format!("+{}%", challenge.score),
        card: Some(Card::default().line(Tone::Plain, &challenge.description)),
        ..Entry::check_box(
            key,
            &challenge.name,
            taken.0.contains(&id),
            picking(Pick::Challenge(id)),
        )
    };
    let entries = content.challenges.iter().zip(entry_keys()).map(entry);
    Menu {
        title: challenges_title(content, taken),
        intro: Card::default().line(Tone::Faint, text!(content, "creation.each_lasts_whole")),
        entries: entries
            .chain([Entry::new(
                '.',
                text!(content, "creation.done"),
                Choice::back(),
            )])
            .collect(),
        ..default()
    }
}

fn free_skills_menu(world: &World) -> Menu {
    let (content, origin) = (
        world.resource::<Content>(),
        &world.resource::<Draft>().origin,
    );
    let most = content.campaign.free_start.skills;
    let entry = |&skill: &Skill| Entry {
        card: Some(Card::default().line(Tone::Plain, skill_uses(content, skill))),
        ..Entry::check_box(
            None,
            &skill.title(content.language()),
            origin.skills.contains(&skill),
            picking(Pick::Skill(skill)),
        )
    };
    let begin = Entry {
        tone: Tone::Good,
        ..Entry::new('b', text!(content, "creation.begin_descent"), beginning())
    };
    let lines = origin_card(Describer::of_world(world), origin)
        .lines
        .into_iter()
        .skip(2)
        .collect();
    Menu {
        title: say!(
            content,
            "creation.skills_of_chosen",
            count = origin.skills.len(),
            most
        ),
        intro: Card {
            title: String::new(),
            lines,
        },
        entries: [begin]
            .into_iter()
            .chain(Skill::VARIANTS.iter().map(entry))
            .collect(),
        ..default()
    }
}
