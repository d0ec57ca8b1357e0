//! The character's situation in short sentences that read well aloud.

use itertools::Itertools;

use super::{activity::path_to_explore, paths::path_to_stairs};
use crate::{
    content::{Language, Stairs, Stat, capitalised, say, text},
    engine::{
        Action,
        view::{Attack, Contact, Knowledge, all_of, names, status_lines},
    },
    features::{
        awareness::view::{state_of_mind, threats::threats},
        detection::view::name_of_mark,
        dungeon::seal::is_last_floor,
        embrace::view::{source_reach, source_summary},
        examine::view::{forecasts::forecast_blow_of, odds_against},
        gathering::view::gathered_by,
        terrain::view::risk::risk_of,
    },
    grid::{Cell, Direction},
};

/// After an action, no more foes than this are named.
const MOST_NAMED: usize = 5;

/// Turns the marks that save room on a screen into what a voice can say.
pub fn spoken(language: &Language, text: &str) -> String {
    let repeated = text.rsplit_once(" ×").filter(|(message, count)| {
        message.ends_with(['.', '!', '”']) && count.parse::<u32>().is_ok()
    });
    let text = match repeated {
        Some((message, count)) => say!(language, "narration.repeated", message, count),
        None => text.into(),
    };
    let unknown = format!(":{}", text!(language, "narration.unknown"));
    let words = [
        (" · ", ", "),
        ("☑", text!(language, "narration.ticked")),
        ("☐", text!(language, "narration.unticked")),
        ("–", text!(language, "narration.to")),
        ("×", text!(language, "narration.times")),
        (": ?", &unknown),
        (" ?", text!(language, "narration.unknown_chance")),
        (" ★", text!(language, "narration.recommended")),
        ("▏", ""),
    ];
    words
        .into_iter()
        .fold(text, |text, (mark, word)| text.replace(mark, word))
}

/// "beside you to the north", "2 north and 3 east".
pub fn whereabouts(knowledge: &Knowledge, cell: Cell) -> String {
    let (content, here) = (&*knowledge.content, knowledge.here());
    let leg = |to: Cell| {
        let (steps, way) = (here.steps_to(to), names::bearing(content, here, to));
        (steps > 0).then(|| say!(content, "narration.steps_way", steps, way))
    };
    match here.steps_to(cell) {
        0 => text!(content, "examine.here").into(),
        1 => say!(
            content,
            "narration.beside_you",
            way = names::bearing(content, here, cell)
        ),
        _ => {
            let corners = [Cell::new(here.x, cell.y), Cell::new(cell.x, here.y)];
            all_of(content, corners.into_iter().filter_map(leg)).unwrap_or_default()
        }
    }
}

pub fn name_of(knowledge: &Knowledge, contact: &Contact) -> String {
    let sensed = || name_of_mark(&knowledge.content, contact.sense).into();
    contact
        .foe
        .map_or_else(sensed, |it| names::bare(it.known.kind, it.identity))
}

/// "Wolf, 3 east, hunting, 60% health."
pub fn creature(knowledge: &Knowledge, contact: &Contact) -> String {
    let mut facts = vec![
        name_of(knowledge, contact),
        whereabouts(knowledge, contact.cell),
    ];
    if let Some(foe) = contact.foe.filter(|it| !it.is_resident()) {
        let health_percent = foe.health_percent();
        facts.push(state_of_mind(foe).into());
        facts.extend(
            (health_percent < 100)
                .then(|| say!(knowledge, "examine.health_percent_health", health_percent)),
        );
        facts.extend(
            gathered_by(knowledge, foe).map(|value| say!(knowledge, "examine.preparing", value)),
        );
    }
    sentence(&facts.join(", "))
}

pub fn sentence(words: &str) -> String {
    let stop = if words.ends_with(['.', '!', '?', '”', ':']) {
        ""
    } else {
        "."
    };
    format!("{}{stop}", capitalised(words))
}

/// What these attacks would do to a creature, and what its blow would do in return.
pub fn odds(knowledge: &Knowledge, contact: &Contact, attacks: &[Attack]) -> Vec<String> {
    let Some(foe) = contact.foe.filter(|it| it.ally.is_none()) else {
        return Vec::new();
    };
    let its = capitalised(&names::pronouns(&knowledge.content, foe.known.kind)[1]);
    let theirs = forecast_blow_of(knowledge, foe).map(|it| {
        say!(
            knowledge,
            "examine.its_blow_odds",
            its,
            odds = it.in_words(&knowledge.content)
        )
    });
    let yours = attacks
        .iter()
        .filter_map(|&it| odds_against(knowledge, it, foe));
    yours.chain(theirs).map(|it| sentence(&it)).collect()
}

pub fn health(knowledge: &Knowledge) -> String {
    let health = knowledge.me.health;
    say!(
        knowledge,
        "narration.health",
        current = health.current,
        most = health.max
    )
}

/// Mana while the Source is held, and otherwise the odds of reaching it.
pub fn source(knowledge: &Knowledge) -> Option<String> {
    source_reach(knowledge)?;
    Some(match knowledge.me.holding {
        Some(holding) => say!(
            knowledge,
            "narration.mana",
            mana = holding.mana,
            most = knowledge.me.stats[Stat::Capacity]
        ),
        None => sentence(&source_summary(knowledge).1),
    })
}

/// Statuses, and the lines of the window's sidebar.
pub fn conditions(knowledge: &Knowledge) -> Vec<String> {
    let statuses = knowledge
        .me
        .statuses
        .ids()
        .map(|it| knowledge.content[it].name.clone());
    let lines = status_lines(knowledge).into_iter().map(|it| it.card.title);
    statuses.chain(lines).map(|it| sentence(&it)).collect()
}

fn safe_steps(knowledge: &Knowledge) -> String {
    let is_safe = |&way: &Direction| {
        let cell = knowledge.here() + way;
        knowledge.floor.is_passable(cell)
            && knowledge
                .creatures
                .contact_at(cell)
                .is_none_or(Contact::is_friend)
            && risk_of(knowledge, Action::Move(way)).is_none()
    };
    match Vec::from_iter(Direction::ALL.into_iter().filter(is_safe))[..] {
        [] => text!(knowledge, "narration.no_step").into(),
        ref all if all.len() == Direction::ALL.len() => {
            text!(knowledge, "narration.open_all_round").into()
        }
        ref some => say!(
            knowledge,
            "narration.open_ways",
            ways = some
                .iter()
                .map(|&it| knowledge.language().label(it))
                .join(", ")
        ),
    }
}

/// What is beside the character and is more than floor or wall: doors, hazards and things to use.
fn neighbours(knowledge: &Knowledge) -> Vec<String> {
    let notable = |way: Direction| {
        let terrain = knowledge.floor.terrain(knowledge.here() + way)?;
        let is_notable = terrain.hazard.is_some()
            || terrain.opens_to.or(terrain.closes_to).is_some()
            || terrain.uses().next().is_some();
        is_notable.then(|| (&terrain.name, knowledge.language().label(way)))
    };
    let by_name = Direction::ALL
        .into_iter()
        .filter_map(notable)
        .into_group_map();
    let each = by_name.into_iter().sorted();
    each.map(|(name, ways)| sentence(&format!("{name}: {}", ways.join(", "))))
        .collect()
}

/// A warning, if the character's own cell is marked.
pub fn danger_underfoot(knowledge: &Knowledge) -> Option<String> {
    let is_marked = knowledge.floor.is_marked(knowledge.here());
    is_marked.then(|| text!(knowledge, "narration.step_aside").into())
}

/// The steps that are open, and where the stairs and the unexplored lie.
pub fn ways_on(knowledge: &Knowledge) -> Vec<String> {
    let end_of = |path: Option<Vec<Cell>>| Some(whereabouts(knowledge, *path?.last()?));
    let stairs = |way| match knowledge.floor.stairs_underfoot() == Some(way) {
        true => Some(whereabouts(knowledge, knowledge.here())),
        false => end_of(path_to_stairs(knowledge, way)),
    };
    let far = [
        stairs(Stairs::Down).map(
            |place| match is_last_floor(&knowledge.content, &knowledge.run) {
                true => say!(knowledge, "narration.seal", place),
                false => say!(knowledge, "narration.way_down", place),
            },
        ),
        stairs(Stairs::Up).map(|place| say!(knowledge, "narration.way_up", place)),
        end_of(path_to_explore(knowledge, &[]))
            .map(|place| say!(knowledge, "narration.unexplored", place)),
    ];
    let near = danger_underfoot(knowledge)
        .into_iter()
        .chain([safe_steps(knowledge)])
        .chain(neighbours(knowledge));
    near.chain(far.into_iter().flatten()).collect()
}

/// Says what has changed, and leaves out what it has said already.
#[derive(Default)]
pub struct Narrator {
    said: Vec<String>,
}

impl Narrator {
    /// `has_travelled` is whether the character has just come a long way, and needs their bearings.
    pub fn news(&mut self, knowledge: &Knowledge, has_travelled: bool) -> Vec<String> {
        let (foes, threats) = (knowledge.creatures.contacts(), threats(knowledge));
        let mut now = vec![health(knowledge)];
        now.extend(source(knowledge).into_iter().chain(conditions(knowledge)));
        now.extend(
            foes.iter()
                .take(MOST_NAMED)
                .map(|it| creature(knowledge, it)),
        );
        now.extend((foes.len() > MOST_NAMED).then(|| {
            say!(
                knowledge,
                "narration.more_foes",
                count = foes.len() - MOST_NAMED
            )
        }));
        now.extend(
            threats
                .first()
                .into_iter()
                .flat_map(|it| odds(knowledge, it, &[Attack::Melee])),
        );
        let danger = danger_underfoot(knowledge);
        match has_travelled && threats.is_empty() {
            _ if danger.is_some() => {}
            true => now.extend(ways_on(knowledge)),
            false => now.extend(
                [safe_steps(knowledge)]
                    .into_iter()
                    .chain(neighbours(knowledge)),
            ),
        }
        let mut news = Vec::from_iter(now.iter().filter(|it| !self.said.contains(it)).cloned());
        if let Some(danger) = danger {
            news.extend([danger, safe_steps(knowledge)]);
        }
        self.said = now;
        news
    }
}
