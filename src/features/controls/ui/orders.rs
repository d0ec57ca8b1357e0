//! Which feature answers each key, and the buttons and slots of the hotbar.

use bevy::prelude::*;
use itertools::Itertools;

use super::{modes::Controls, requests::Attempt};
use crate::{
    content::{Look, Order, Tone},
    engine::{
        Action,
        view::{Attack, Card, Knowledge},
    },
    widgets::{Choice, Page},
};

type Answer = Box<dyn Fn(&Knowledge, &Controls) -> Option<Choice> + Send + Sync>;
type ButtonLabel = fn(&Knowledge) -> Option<&'static str>;

/// It is told what is being aimed.
type Slots = fn(&Knowledge, Attack) -> Vec<HotSlot>;
type Question = fn(&Knowledge, Action) -> Option<Page>;

/// The small buttons stand in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ButtonGroup {
    Routine,
    Gear,
    Abilities,
    Looking,
    Pages,
    Menu,
    Offers,
    Stairs,
    Underfoot,
    Doors,
}

impl ButtonGroup {
    /// Those that come and go have a row of their own, so that the rest, and the map, stay put.
    pub fn comes_and_goes(self) -> bool {
        self >= Self::Offers
    }
}

#[derive(Resource, Default)]
pub struct Orders {
    answers: Vec<(Order, Answer)>,
    buttons: Vec<(ButtonGroup, Order, ButtonLabel)>,
    slots: Vec<(SlotGroup, Slots)>,
    questions: Vec<Question>,
}

impl Orders {
    /// What an order comes to: the first answer that any feature gives.
    pub fn answer(
        &self,
        order: Order,
        knowledge: &Knowledge,
        controls: &Controls,
    ) -> Option<Choice> {
        self.answers
            .iter()
            .filter(|it| it.0 == order)
            .find_map(|(_, answer)| answer(knowledge, controls))
    }

    pub fn is_answered(&self, order: Order) -> bool {
        self.answers.iter().any(|it| it.0 == order)
    }

    pub fn slots(&self, group: SlotGroup, knowledge: &Knowledge, aimed: Attack) -> Vec<HotSlot> {
        self.slots
            .iter()
            .filter(|it| it.0 == group)
            .flat_map(|(_, slots)| slots(knowledge, aimed))
            .collect()
    }

    /// The page that some feature opens in place of an action.
    pub fn question(&self, knowledge: &Knowledge, action: Action) -> Option<Page> {
        self.questions.iter().find_map(|ask| ask(knowledge, action))
    }

    /// Those that apply just now.
    pub fn buttons(&self, knowledge: &Knowledge) -> Vec<(ButtonGroup, Order, &'static str)> {
        let buttons = self.buttons.iter().sorted_by_key(|it| it.0);
        buttons
            .filter_map(|&(group, order, label)| Some((group, order, label(knowledge)?)))
            .collect()
    }
}

pub trait AddOrder {
    /// Answers an order of `assets/keys.ron`. `None` leaves it to the later features.
    fn add_order(
        &mut self,
        order: Order,
        answer: impl Fn(&Knowledge, &Controls) -> Option<Choice> + Send + Sync + 'static,
    ) -> &mut Self;

    /// Shows a button for an order, whenever `label` gives it one.
    fn add_button(&mut self, group: ButtonGroup, order: Order, label: ButtonLabel) -> &mut Self;

    /// Adds large buttons to the hotbar.
    fn add_slots(&mut self, group: SlotGroup, slots: Slots) -> &mut Self;

    /// Opens a page in place of an action, whenever `ask` gives one.
    fn add_question(&mut self, ask: Question) -> &mut Self;

    fn add_action_order(&mut self, order: Order, action: Action) -> &mut Self {
        self.add_order(order, move |_, _| Some(Choice::of(Attempt(action))))
    }

    fn add_page_order(&mut self, order: Order, page: Page) -> &mut Self {
        self.add_order(order, move |_, _| Some(Choice::open(page.clone())))
    }
}

impl AddOrder for App {
    fn add_slots(&mut self, group: SlotGroup, slots: Slots) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Orders>()
            .slots
            .push((group, slots));
        self
    }

    fn add_question(&mut self, ask: Question) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Orders>()
            .questions
            .push(ask);
        self
    }

    fn add_order(
        &mut self,
        order: Order,
        answer: impl Fn(&Knowledge, &Controls) -> Option<Choice> + Send + Sync + 'static,
    ) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Orders>()
            .answers
            .push((order, Box::new(answer)));
        self
    }

    fn add_button(&mut self, group: ButtonGroup, order: Order, label: ButtonLabel) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Orders>()
            .buttons
            .push((group, order, label));
        self
    }
}

/// The hotbar's large buttons stand in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SlotGroup {
    /// With nothing here, the window puts its own button for fighting.
    First,
    Numbered,
    Last,
}

/// A large button.
#[derive(Clone, PartialEq)]
pub struct HotSlot {
    pub order: Order,
    pub icon: Option<Look>,
    pub name: String,
    /// What it costs and its odds, in full and in brief.
    pub detail: (Tone, String, String),
    pub tip: Card,
    pub is_ready: bool,
}
