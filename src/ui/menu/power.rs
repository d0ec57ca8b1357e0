//! The pages for companions, Travelling and oaths.

use bevy::prelude::default;

use super::{Entry, Menu};
use crate::{
    content::{Order, Tone},
    grid::Cell,
    model::{Action, Bidding, FloorId},
    ui::input::Choice,
    view::{
        Knowledge,
        describe::{self, Card},
        names,
    },
};

pub fn orders(knowledge: &Knowledge, target: Option<Cell>) -> Menu {
    let entry =
        |key, label: &str, bidding| Entry::new(key, label, Choice::Attempt(Action::Bid(bidding)));
    let mut entries = vec![
        entry('f', "Follow me, and fight what comes", Bidding::Follow),
        entry('k', "Keep back, and only heal", Bidding::KeepBack),
        entry('h', "Hold this place", Bidding::Hold),
    ];
    if let Some(foe) = target
        .and_then(|cell| knowledge.contact_at(cell)?.foe)
        .filter(|foe| foe.ally.is_none())
    {
        entries.push(entry(
            'a',
            &format!("Attack {}", names::definite(foe.known.kind, foe.ghost)),
            Bidding::Attack(foe.cell),
        ));
    }
    let about = format!("{} An order takes no time.", Order::Bid.meaning());
    Menu {
        title: "Orders".into(),
        intro: Card::default().line(Tone::Faint, about),
        entries,
        ..default()
    }
}

pub fn destinations(knowledge: &Knowledge) -> Menu {
    let (content, rules) = (&*knowledge.content, &knowledge.content.rules.travelling);
    let entry = |(floor, key): (FloorId, char)| {
        Entry::new(
            key,
            names::place(content, floor),
            Choice::Attempt(Action::Travel(floor.depth())),
        )
    };
    let about = format!(
        "It takes {} unbroken turns and {} stamina, and you have {}. The gateway leads back here once.",
        rules.turns,
        rules.stamina,
        knowledge.me.stamina.percent(),
    );
    Menu {
        title: "Travel where?".into(),
        intro: Card::default().line(Tone::Faint, about),
        entries: knowledge
            .destinations()
            .into_iter()
            .zip('a'..)
            .map(entry)
            .collect(),
        ..default()
    }
}

pub fn oaths(knowledge: &Knowledge) -> Menu {
    let content = &*knowledge.content;
    let unsworn = content
        .oaths
        .ids()
        .filter(|oath| !knowledge.me.character.oaths.contains(oath));
    let entry = |(oath, key)| {
        let card = describe::oath(content, oath);
        let entry = Entry::new(key, &card.title, Choice::Attempt(Action::Swear(oath)));
        Entry {
            card: Some(card),
            ..entry
        }
    };
    Menu {
        title: "Swear on the rod".into(),
        intro: Card::default().line(
            Tone::Faint,
            "What you swear, you will be unable to do for the rest of your life.",
        ),
        entries: unsworn.zip('a'..).map(entry).collect(),
        ..default()
    }
}
