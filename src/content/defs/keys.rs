//! Which key gives which command: `assets/keys.ron`.

use std::collections::{BTreeMap, HashMap};

use bevy::input::keyboard::KeyCode;
use serde::Deserialize;

use crate::grid::Direction;

/// Something that a player can ask for with a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Order {
    Go(Direction),
    Wait,
    /// Readies or fires the nth spell, counted from 1.
    Spell(u8),
    Spells,
    Embrace,
    Explore,
    Fight,
    Shoot,
    Rest,
    Descend,
    Ascend,
    PickUp,
    CloseDoor,
    BarDoor,
    Talents,
    Bid,
    Memorise,
    Pray,
    Journal,
    Skills,
    Recall,
    RecallByLetter,
    Bestiary,
    Options,
    CoverLight,
    Pack,
    Character,
    Look,
    Messages,
    Help,
    Sandbox,
    ZoomIn,
    ZoomOut,
    Confirm,
    Cancel,
}

impl Order {
    /// The orders that the help page lists.
    pub const EXPLAINED: &[Self] = &[
        Self::Embrace,
        Self::Explore,
        Self::Spell(1),
        Self::Rest,
        Self::Spells,
        Self::Wait,
        Self::Fight,
        Self::Descend,
        Self::Shoot,
        Self::Ascend,
        Self::Look,
        Self::PickUp,
        Self::CoverLight,
        Self::Pack,
        Self::CloseDoor,
        Self::Character,
        Self::BarDoor,
        Self::Skills,
        Self::Talents,
        Self::Messages,
        Self::Recall,
        Self::Bestiary,
        Self::RecallByLetter,
        Self::Options,
        Self::Bid,
        Self::Memorise,
        Self::Pray,
        Self::Journal,
        Self::Cancel,
    ];

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Go(_) => "Step, or move the cursor.",
            Self::Wait => "Rest for one turn.",
            Self::Spell(_) => "A digit readies a spell, and the same digit fires it.",
            Self::Spells => "List all your spells.",
            Self::Embrace => "Embrace or release the Source, or break a shield.",
            Self::Explore => "Explore and gather until something happens.",
            Self::Fight => "Fight the nearest foe; while aiming, the next target.",
            Self::Shoot => "Ready a shot or a throw, and again to let fly.",
            Self::Rest => "Rest until healed, with the Source released.",
            Self::Descend => "Take the stairs down or a doorway, or travel to them.",
            Self::Ascend => "Take the stairs up or travel to them; wake.",
            Self::PickUp => "Pick up what is underfoot.",
            Self::CloseDoor => "Close a door, or with some Burglary lock it.",
            Self::BarDoor => "Bar a closed door with a spike.",
            Self::Talents => "Use a talent or a device.",
            Self::Bid => "Tell your companions what to do.",
            Self::Skills => "Spend experience, by hand or by plan.",
            Self::Recall => "Read; while looking or aiming, recall that monster.",
            Self::Journal => "Read your journal of quests.",
            Self::Memorise => "Memorise a spell from a book.",
            Self::Pray => "Pray at an altar, or see what your god gives.",
            Self::RecallByLetter => "Recall a monster by its letter.",
            Self::Bestiary => "Read of every monster that you have met.",
            Self::Options => "Choose how many health bars show, and where.",
            Self::CoverLight => "Cover or uncover your light.",
            Self::Pack => "Use, equip and drop things.",
            Self::Character => "See your numbers.",
            Self::Look => "Look around, and travel anywhere known.",
            Self::Messages => "Read back through the messages.",
            Self::Help => "Read how to play.",
            Self::Sandbox => "In a sandbox run, make a monster, take an item or go anywhere.",
            Self::ZoomIn => "Zoom in.",
            Self::ZoomOut => "Zoom out.",
            Self::Confirm => "Confirm.",
            Self::Cancel => "Cancel, or open the menu.",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Binding {
    /// Whichever key types this character, so that it works on any layout.
    Typed(char),
    /// The key in this place on the keyboard, whatever it types.
    Key(KeyCode),
}

#[derive(Clone, Debug)]
pub struct Keymap(Vec<(Binding, Order)>);

type Bindings = BTreeMap<Order, Vec<Binding>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeysFile {
    keys: Bindings,
    use_vi_keys: bool,
    vi_keys: Bindings,
}

fn flattened(keys: &Bindings) -> Vec<(Binding, Order)> {
    keys.iter()
        .flat_map(|(&order, bindings)| bindings.iter().map(move |&it| (it, order)))
        .collect()
}

impl KeysFile {
    /// What is wrong with it: in which field, with which orders, and why.
    pub(in crate::content) fn flaws(&self) -> Vec<(&'static str, Vec<Order>, String)> {
        let mut flaws = Vec::new();
        for (field, keys) in [("keys", &self.keys), ("vi_keys", &self.vi_keys)] {
            let mut bound = HashMap::new();
            for (binding, order) in flattened(keys) {
                if let Some(other) = bound.insert(binding, order).filter(|&other| other != order) {
                    let cause = format!("{binding:?} is bound to both {other:?} and {order:?}");
                    flaws.push((field, vec![order, other], cause));
                }
            }
        }
        for order in [Order::Confirm, Order::Cancel] {
            if self.keys.get(&order).is_none_or(Vec::is_empty) {
                flaws.push((
                    "keys",
                    vec![order],
                    format!("{order:?} needs a key, since menus cannot do without it"),
                ));
            }
        }
        flaws
    }
}

impl From<KeysFile> for Keymap {
    fn from(file: KeysFile) -> Self {
        let mut keymap = Self(flattened(&file.keys));
        if file.use_vi_keys {
            let vi = Self(flattened(&file.vi_keys));
            keymap.0.retain(|&(binding, _)| vi.order(binding).is_none());
            keymap.0.extend(vi.0);
        }
        keymap
    }
}

impl Keymap {
    pub fn order(&self, pressed: Binding) -> Option<Order> {
        self.0
            .iter()
            .find(|&&(binding, _)| binding == pressed)
            .map(|&(_, order)| order)
    }

    /// The name of the first key bound to `order`, as a button shows it.
    pub fn label(&self, order: Order) -> String {
        match self.0.iter().find(|&&(_, bound)| bound == order) {
            Some((Binding::Typed(character), _)) => character.to_string(),
            Some((Binding::Key(KeyCode::Escape), _)) => "Esc".into(),
            Some((Binding::Key(code), _)) => {
                let name = format!("{code:?}");
                ["Digit", "Key", "Arrow"]
                    .iter()
                    .find_map(|prefix| name.strip_prefix(prefix))
                    .unwrap_or(&name)
                    .to_owned()
            }
            None => "–".into(),
        }
    }
}
