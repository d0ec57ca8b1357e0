//! The game's own words: what each means, and a page for those that are on the screen.

mod listing;
mod matching;
mod pointing;

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};
use itertools::Itertools;
use strum::VariantArray;

use self::matching::Form;
use crate::{
    content::{Carrier, Content, Order, Skill, Tone, capitalised, say, text},
    engine::{
        Potency,
        view::{Card, Describer, consult_with},
    },
    features::{gods::view::god_card, growth::view::skill_uses},
    widgets::{Entry, Frame, Kit, Menu, MenuRoot, Menus, Page, WORDS_PAGE, open_page},
};

pub fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Kit>.or_eager(resource_changed::<Content>);
    app.init_resource::<Glossary>().add_systems(
        Update,
        (
            compile.in_set(Frame::Restyle).run_if(is_stale),
            pointing::explain.in_set(Frame::Decorate),
        ),
    );
}

/// The terms of `assets/guide.ron`, and then the things that the data names.
#[derive(Resource, Default)]
pub struct Glossary(Vec<Meaning>);

struct Meaning {
    forms: Vec<Form>,
    card: Card,
}

impl Glossary {
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.0.iter().map(|it| &it.card)
    }

    /// Each term that a text uses, with its bytes there. Of two that overlap, only the longer counts.
    pub fn terms_in(&self, text: &str) -> Vec<(Range<usize>, &Card)> {
        let lowered = matching::lowered(text);
        let mut found = Vec::new();
        for Meaning { forms, card } in &self.0 {
            let places = forms.iter().flat_map(|it| it.places(text, &lowered));
            found.extend(places.map(|it| (it, card)));
        }
        let is_inside_another = |it: &Range<usize>| {
            found
                .iter()
                .any(|(other, _)| other != it && other.start <= it.start && it.end <= other.end)
        };
        found
            .iter()
            .filter(|it| !is_inside_another(&it.0))
            .cloned()
            .collect()
    }
}

fn compile(world: &mut World) {
    let (kit, describer) = (world.resource::<Kit>(), Describer::of_world(world));
    let content = describer.content;
    let meaning = |forms, card| Meaning { forms, card };
    let terms = kit.guide().terms.values().map(|it| {
        let forms = [&it.title]
            .into_iter()
            .chain(&it.also)
            .chain(&it.labels)
            .unique();
        let forms = forms
            .map(|form| Form::new(content.language(), form, it.labels.contains(form)))
            .collect();
        meaning(
            forms,
            Card::new(&it.title).line(Tone::Plain, kit.word(&it.meaning)),
        )
    });
    let skills = Skill::VARIANTS.iter().map(|&it| {
        meaning(
            vec![Form::new(
                content.language(),
                &it.title(content.language()),
                true,
            )],
            Card::new(say!(
                content,
                "glossary.name_a_skill",
                name = it.title(content.language())
            ))
            .line(Tone::Plain, skill_uses(content, it)),
        )
    });
    let conditions = content.statuses.iter().map(|(id, it)| {
        let card = Card::new(say!(content, "glossary.condition", name = it.name))
            .facts(Tone::Plain, describer.workings(it));
        meaning(
            vec![Form::new(
                content.language(),
                &it.name,
                is_everyday(content, &it.name),
            )],
            card.facts(
                Tone::Plain,
                describer.triggers(Carrier::Status(id), Potency::PLAIN),
            ),
        )
    });
    let properties = content.properties.values().map(|it| {
        let form = Form::new(content.language(), &it.name, is_everyday(content, &it.name));
        let card = Card::new(say!(content, "glossary.name_a_property", name = it.name));
        meaning(vec![form], card.line(Tone::Plain, &it.description))
    });
    let named = |name: &String, card: Card| {
        meaning(
            vec![Form::new(content.language(), name, !name.contains(' '))],
            card,
        )
    };
    let spells = content.spells.values().map(|it| {
        let card = Card::new(say!(content, "glossary.name_a_spell", name = it.name));
        named(
            &it.name,
            card.line(Tone::Plain, &it.description)
                .facts(Tone::Faint, describer.ability(&it.ability, Potency::PLAIN)),
        )
    });
    let talents = content.talents.values().map(|it| {
        let card = Card::new(say!(content, "glossary.name_a_talent", name = it.name));
        named(&it.name, card.line(Tone::Plain, &it.description))
    });
    // One that gives a talent has that talent's name.
    let knacks = content
        .knacks
        .values()
        .filter(|it| {
            content
                .talents
                .values()
                .all(|talent| talent.name != it.name)
        })
        .map(|it| {
            let card = Card::new(say!(content, "glossary.name_a_knack", name = it.name));
            named(&it.name, card.line(Tone::Plain, &it.description))
        });
    let gods = content.gods.iter().map(|(id, it)| {
        meaning(
            vec![Form::new(content.language(), &it.name, false)],
            god_card(content, id),
        )
    });
    let factions = content.factions.values().map(|it| {
        let ranks = it.ranks.iter().map(|it| &*it.title).collect_vec();
        let about = say!(
            content,
            "glossary.faction_that_teaches",
            ranks = ranks.join(", ")
        );
        meaning(
            vec![Form::new(
                content.language(),
                it.name
                    .trim_start_matches(text!(content, "glossary.article_before_a_name")),
                false,
            )],
            Card::new(capitalised(&it.name)).line(Tone::Plain, about),
        )
    });
    let glossary = Glossary(
        terms
            .chain(skills)
            .chain(conditions)
            .chain(properties)
            .chain(spells)
            .chain(talents)
            .chain(knacks)
            .chain(gods)
            .chain(factions)
            .filter(|it| !it.card.lines.is_empty())
            .collect(),
    );
    world.insert_resource(glossary);
}

/// Of an adjective. "Stunned" and "at death's door" can mean nothing else, but "keen" can.
fn is_everyday(content: &Content, name: &str) -> bool {
    !name.ends_with(text!(content, "glossary.ending_of_a_condition")) && !name.contains([' ', '-'])
}

/// Which text can be read: that of the open page, or with none open, all of it.
#[derive(SystemParam)]
struct Readable<'w, 's> {
    page: Query<'w, 's, Entity, With<MenuRoot>>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    spans: Query<'w, 's, &'static TextSpan>,
}

impl Readable<'_, '_> {
    /// With those of its spans, which is where the log has them.
    fn words(&self, entity: Entity, text: &Text) -> String {
        let spans = self
            .spans
            .iter_many(self.children.get(entity).into_iter().flatten());
        spans.fold(text.0.clone(), |so_far, it| so_far + &it.0)
    }

    fn includes(&self, text: Entity) -> bool {
        self.page
            .iter()
            .all(|page| self.parents.root_ancestor(text) == page)
    }
}

/// Says whether the order was for this.
pub fn explain_words(world: &mut World, order: Order) -> bool {
    let is_open = world
        .resource::<Menus>()
        .top()
        .is_some_and(|it| it.page.name == WORDS_PAGE);
    if order == Order::Explain && !is_open {
        let cards = consult_with::<(Res<Glossary>, Readable, Query<(Entity, &Text)>), _>(
            world,
            |(glossary, readable, texts)| {
                let texts = texts.iter().filter(|it| readable.includes(it.0));
                listing::rows(&glossary, texts.map(|it| readable.words(it.0, it.1)))
            },
        );
        let cards = cards.unwrap_or_default();
        open_page(
            world,
            Page::new(WORDS_PAGE, move |world| {
                words_menu(world.resource(), &cards)
            })
            .width(Page::WIDEST)
            .columns(3)
            .searchable(),
        );
    }
    order == Order::Explain
}

pub fn term_entry(card: &Card) -> Entry {
    Entry {
        card: Some(card.clone()),
        ..Entry::note(Tone::Plain, &card.title)
    }
}

fn words_menu(content: &Content, cards: &[(String, Card)]) -> Menu {
    let about = match cards {
        [] => text!(content, "glossary.none_of_games"),
        _ => text!(content, "glossary.you_can_also"),
    };
    Menu {
        title: text!(content, "glossary.words_on_this").into(),
        intro: Card::default().line(Tone::Faint, about),
        entries: cards
            .iter()
            .map(|(label, card)| Entry {
                label: label.clone(),
                ..term_entry(card)
            })
            .collect(),
        ..default()
    }
}
