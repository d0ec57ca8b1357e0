//! What a typed line means.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    aiming, choosing, is_playing, naming, pages, pages::PageReader, queries, reply::Reply,
};
use crate::{
    content::{Content, Language, Order, closest, say, text},
    engine::{
        Action, Item,
        view::{Attack, Knowledge, consult, consult_with, names, refusal_words},
    },
    features::{
        abilities::view::ranged_attack,
        controls::ui::{
            key_commands::KeyCommands,
            orders::Orders,
            requests::{Attempt, ClickCell},
        },
        items::ui::readables::reading_choice,
    },
    grid::Cell,
    play::{
        narration::ways_on,
        paths::path,
        typed::{Letters, map_rows},
    },
    widgets::{Choice, GiveOrder, Menus},
    window::{Exit, Leave},
};

/// The words that, alone on a line, do what a key of the window does.
const ORDERS: [(&str, Order); 31] = [
    ("explore", Order::Explore),
    ("fight", Order::Fight),
    ("attack", Order::Fight),
    ("rest", Order::Rest),
    ("wait", Order::Wait),
    ("down", Order::Descend),
    ("up", Order::Ascend),
    ("get", Order::PickUp),
    ("pack", Order::Pack),
    ("inventory", Order::Pack),
    ("spells", Order::Spells),
    ("cast", Order::Spells),
    ("talents", Order::Talents),
    ("use", Order::Talents),
    ("skills", Order::Skills),
    ("knacks", Order::Knacks),
    ("character", Order::Character),
    ("journal", Order::Journal),
    ("recall", Order::Bestiary),
    ("messages", Order::Messages),
    ("memorise", Order::Memorise),
    // With no cursor on a monster, this order opens the page of things to read.
    ("read", Order::Recall),
    ("pray", Order::Pray),
    ("orders", Order::Bid),
    ("light", Order::CoverLight),
    ("close", Order::CloseDoor),
    ("bar", Order::BarDoor),
    ("link", Order::Link),
    ("cut", Order::Cut),
    ("go", Order::Find),
    ("menu", Order::Cancel),
];

/// Every other command.
const VERBS: [&str; 29] = [
    "look", "list", "ways", "status", "odds", "map", "talk", "shop", "shoot", "throw", "equip",
    "remove", "drop", "embrace", "release", "wish", "again", "back", "help", "quit", "l",
    "examine", "exits", "drink", "wear", "wield", "cancel", "enter", "mend",
];

/// `Move(East)`, and the few actions of a scenario that have no brackets and are no command too.
pub fn is_scenario_line(line: &str) -> bool {
    let line = line.trim().trim_end_matches(',');
    let is_bare_action = [
        "Descend",
        "Ascend",
        "PickUp",
        "Gather",
        "ToggleLight",
        "BreakShield",
        "EnterGateway",
        "Wake",
        "Mend",
    ]
    .contains(&line);
    is_bare_action
        || (line.ends_with(')')
            && line
                .split('(')
                .next()
                .is_some_and(|it| !it.trim().contains(' ')))
}

pub fn interpret(
    world: &mut World,
    reader: &mut PageReader,
    letters: &Letters,
    as_typed: &str,
) -> Reply {
    let line = as_typed
        .to_lowercase()
        .trim_end_matches(['.', '!', ',', ' '])
        .split_whitespace()
        .join(" ");
    let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
    let (language, page) = (
        world.resource::<Content>().language().clone(),
        pages::open_page(world),
    );
    let reply = match (verb, &page) {
        ("quit" | "save", _) if rest.is_empty() => Ok(Reply::choose(Leave(Exit::Quit))),
        ("help" | "?", _) if rest.is_empty() => Ok(Reply::Say(help(world, &language))),
        ("" | "again", Some(_)) => Ok(Reply::Say(reader.again())),
        (_, Some((_, menu))) if let Some(choice) = choosing::answer(&language, menu, &line) => {
            Ok(Reply::Do(vec![choice]))
        }
        (_, Some((page, menu))) => {
            // A question has to be answered, but any other page gives way to a command.
            let gives_way = page.can_be_left && is_playing(world) && is_command(verb);
            let on_page = match gives_way && !choosing::claims(page, menu, &line) {
                true => Ok(None),
                false => choosing::interpret(&language, reader, page, menu, &line, as_typed),
            };
            on_page.and_then(|reply| match reply {
                Some(reply) => Ok(reply),
                None if gives_way => {
                    in_play(world, letters, verb, rest).map(|it| after_closing_pages(reader, it))
                }
                None => Err(say!(language, "terminal.not_on_this_page", typed = line)),
            })
        }
        (_, None) => {
            while_aiming(world, &line).unwrap_or_else(|| in_play(world, letters, verb, rest))
        }
    };
    reply.unwrap_or_else(|cause| Reply::Say(vec![cause]))
}

fn after_closing_pages(reader: &mut PageReader, reply: Reply) -> Reply {
    let close = Choice::new(|world| world.resource_mut::<Menus>().close_all());
    match reply {
        Reply::Do(choices) => {
            reader.forget();
            Reply::Do([vec![close], choices].concat())
        }
        words => words,
    }
}

fn command_words() -> impl Iterator<Item = &'static str> {
    ORDERS
        .into_iter()
        .map(|it| it.0)
        .chain(VERBS)
        .chain(naming::direction_words())
}

fn is_command(verb: &str) -> bool {
    command_words().any(|it| it == verb) || naming::direction(verb).is_some()
}

fn help(world: &World, language: &Language) -> Vec<String> {
    let own = [
        text!(language, "terminal.help_moving"),
        text!(language, "terminal.help_looking"),
        text!(language, "terminal.help_fighting"),
        text!(language, "terminal.help_things"),
        text!(language, "terminal.help_people"),
        text!(language, "terminal.help_lists"),
        text!(language, "terminal.help_more"),
    ];
    let added = world
        .resource::<KeyCommands>()
        .0
        .iter()
        .map(|it| format!("{}: {}", it.title.to_lowercase(), it.explanation));
    own.into_iter().map(String::from).chain(added).collect()
}

/// `None` if nothing is being aimed, or the line is some other command.
fn while_aiming(world: &mut World, line: &str) -> Option<Result<Reply, String>> {
    aiming::aimed(world)?;
    let order = match line {
        "back" | "cancel" => Order::Cancel,
        "deep" | "deeper" => Order::Deepen,
        "ward" => Order::Ward,
        "limit" => return aiming::restyle(world, line).map(Ok),
        "" | "again" => return Some(Ok(Reply::Say(aiming::prompt(world)))),
        _ => {
            let found = consult(world, |it| naming::target(it, without_at(line)))?;
            let verb = line.split(' ').next()?;
            return (found.is_ok() || !is_command(verb))
                .then(|| found.map(|it| Reply::choose(ClickCell(it))));
        }
    };
    Some(Ok(Reply::choose(GiveOrder(order))))
}

fn in_play(world: &mut World, letters: &Letters, verb: &str, rest: &str) -> Result<Reply, String> {
    let line = [verb, rest].join(" ");
    let added = world
        .resource::<KeyCommands>()
        .0
        .iter()
        .find(|it| it.title.to_lowercase() == line.trim());
    if let Some(command) = added {
        return Ok(Reply::choose(Attempt(command.action)));
    }
    if let Some(way) = naming::direction(&line).or(naming::direction(rest).filter(|_| verb == "go"))
    {
        return Ok(Reply::choose(GiveOrder(Order::Go(way))));
    }
    if verb == "recall" && !rest.is_empty() {
        return queries::recall_by_name(world, rest).map(Reply::Say);
    }
    let reply = consult_with::<(Knowledge, Res<Orders>), _>(world, |(knowledge, orders)| {
        match ORDERS
            .into_iter()
            .find(|it| it.0 == verb && rest.is_empty())
        {
            Some((_, order)) => by_order(&knowledge, &orders, order),
            None => by_verb(&knowledge, &orders, letters, verb, rest),
        }
    });
    reply.unwrap_or(Ok(Reply::Say(Vec::new())))
}

/// A command ends any aiming, as if the window's cursor had been put away first.
fn by_order(knowledge: &Knowledge, orders: &Orders, order: Order) -> Result<Reply, String> {
    let choice = orders
        .answer(order, knowledge, &default())
        .ok_or(text!(knowledge, "terminal.not_now"))?;
    Ok(lowering_aim(choice))
}

fn lowering_aim(choice: Choice) -> Reply {
    Reply::Do(vec![aiming::lower(), choice])
}

fn by_verb(
    knowledge: &Knowledge,
    orders: &Orders,
    letters: &Letters,
    verb: &str,
    rest: &str,
) -> Result<Reply, String> {
    let (language, me) = (knowledge.language(), &knowledge.me);
    let name = |item: Item| {
        String::from(names::item(
            &knowledge.content,
            &knowledge.unidentified,
            item,
        ))
    };
    let needed = || {
        Some(rest)
            .filter(|it| !it.is_empty())
            .ok_or_else(|| say!(language, "terminal.name_something", verb))
    };
    let in_pack = || {
        me.pack
            .iter()
            .map(|(index, item)| (name(item), index))
            .collect_vec()
    };
    let carried = || naming::pick(language, needed()?, &in_pack());
    let worn = || {
        let slots = me
            .equipment
            .slots
            .iter()
            .map(|(&slot, &item)| (name(item), slot));
        naming::pick(language, needed()?, &slots.collect_vec())
    };
    let attempt = |action| Ok(Reply::choose(Attempt(action)));
    let aimed_at = without_at(rest);
    match verb {
        "" | "again" | "look" | "l" | "examine" => {
            queries::look(knowledge, aimed_at).map(Reply::Say)
        }
        "list" => Ok(Reply::Say(queries::list(knowledge))),
        "ways" | "exits" => Ok(Reply::Say(ways_on(knowledge))),
        "status" => Ok(Reply::Say(queries::status(knowledge))),
        "odds" => queries::odds(knowledge, rest).map(Reply::Say),
        "map" => Ok(Reply::Say(
            map_rows(knowledge, letters)
                .iter()
                .map(|it| it.trim_end().into())
                .collect(),
        )),
        "cast" => aiming::cast(knowledge, rest),
        "use" | "throw" | "drink" => aiming::use_thing(knowledge, verb, needed()?),
        "shoot" => aiming::attack(
            knowledge,
            ranged_attack(knowledge).map_err(|it| refusal_words(&knowledge.content, it))?,
            aimed_at,
        ),
        "fight" | "attack" => Ok(lowering_aim(Choice::of(ClickCell(naming::target(
            knowledge, rest,
        )?)))),
        "go" | "talk" | "shop" => Ok(lowering_aim(Choice::of(ClickCell(beside_if_solid(
            knowledge,
            naming::place(knowledge, needed()?)?,
        ))))),
        "equip" | "wear" | "wield" => attempt(Action::Equip(carried()?)),
        "drop" if carried().is_err() && worn().is_ok() => {
            Err(text!(language, "terminal.remove_it_first").into())
        }
        "drop" => attempt(Action::Drop(carried()?)),
        "read" => {
            let (index, target) = aiming::pick_with_target(knowledge, needed()?, &in_pack())?;
            let is_scroll = me
                .pack
                .get(index)
                .is_some_and(|it| knowledge.content[it.kind].scroll);
            match reading_choice(knowledge, index, naming::any_target(knowledge, &target)?) {
                // There is no cursor to aim it with.
                _ if is_scroll => aiming::use_attack(knowledge, Attack::Use(index), &target),
                Some(choice) => Ok(lowering_aim(choice)),
                None => attempt(Action::Read(index, None)),
            }
        }
        "remove" => attempt(Action::Unequip(worn()?)),
        "enter" => attempt(Action::EnterGateway),
        "mend" if queries::can_mend(knowledge) => by_order(knowledge, orders, Order::Descend),
        "mend" => Err(text!(language, "terminal.not_now").into()),
        "embrace" => attempt(Action::Embrace),
        "release" => attempt(Action::Release),
        "wish" => by_order(knowledge, orders, Order::Sandbox),
        "back" | "cancel" => Ok(lowering_aim(Choice::new(|_| {}))),
        "help" => {
            let words = rest.to_owned();
            let search = Choice::new(move |world| world.resource_mut::<Menus>().search(&words));
            Ok(Reply::Do(vec![Choice::of(GiveOrder(Order::Help)), search]))
        }
        _ if verb.parse::<usize>().is_ok() => Err(text!(language, "terminal.no_list").into()),
        _ if is_command(verb) => Err(say!(language, "terminal.takes_no_more", verb)),
        _ => Err(match closest(verb, command_words()) {
            Some(other) => say!(language, "terminal.no_command_but", verb, other),
            None => say!(language, "terminal.no_command", verb),
        }),
    }
}

/// A lever or a brazier is walked up to, and a second command walks into it.
fn beside_if_solid(knowledge: &Knowledge, cell: Cell) -> Cell {
    let is_far_and_solid = knowledge.here().steps_to(cell) > 1
        && knowledge.floor.terrain(cell).is_some_and(|it| it.solid);
    let way = is_far_and_solid.then(|| path(knowledge, |it| it.steps_to(cell) == 1));
    way.flatten()
        .and_then(|it| it.last().copied())
        .unwrap_or(cell)
}

/// "at rat" is "rat".
fn without_at(words: &str) -> &str {
    (words.split_once(' ').filter(|it| it.0 == "at")).map_or(words, |it| it.1)
}
