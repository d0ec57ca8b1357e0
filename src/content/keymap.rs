//! Which key gives which order: `assets/keys.ron`, and the player's own choices over it.

use std::collections::{BTreeMap, HashMap};

use bevy::input::keyboard::KeyCode;
use serde::{Deserialize, Serialize};

use super::{Language, Order, wording::snake_case};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Binding {
    /// Whichever key types this character, so that it works on any layout.
    Typed(char),
    /// The key in this place on the keyboard, whatever it types.
    Key(KeyCode),
}

impl Binding {
    /// A letter's or a digit's key is the same key as the character, on most layouts.
    fn on_a_us_keyboard(self) -> Self {
        match self.short_name().as_bytes() {
            &[typed] if matches!(self, Self::Key(_)) => {
                Self::Typed(typed.to_ascii_lowercase().into())
            }
            _ => self,
        }
    }

    /// As a button shows it.
    pub fn label(self, language: &Language) -> String {
        let named = match self {
            Self::Key(code) => language.find(&format!("key.{}", snake_case(code))),
            Self::Typed(_) => None,
        };
        named.map_or_else(|| self.short_name(), str::to_owned)
    }

    fn short_name(self) -> String {
        match self {
            Self::Typed(character) => character.to_string(),

            Self::Key(code) => {
                let name = format!("{code:?}");
                ["Digit", "Key", "Arrow"]
                    .iter()
                    .find_map(|prefix| name.strip_prefix(prefix))
                    .unwrap_or(&name)
                    .to_owned()
            }
        }
    }
}

/// Menus cannot do without these.
const ESSENTIAL: [Order; 2] = [Order::Confirm, Order::Cancel];

type Bindings = BTreeMap<Order, Vec<Binding>>;

/// All the keys of each order that the player has changed.
pub type Rebound = Vec<(Order, Vec<Binding>)>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeysFile {
    keys: Bindings,
    vi_keys: Bindings,
}

fn flattened<'a>(
    keys: impl IntoIterator<Item = (&'a Order, &'a Vec<Binding>)>,
) -> Vec<(Binding, Order)> {
    keys.into_iter()
        .flat_map(|(&order, bindings)| bindings.iter().map(move |&it| (it, order)))
        .collect()
}

impl KeysFile {
    /// What is wrong with it: in which field, with which orders, and why.
    pub(super) fn flaws(&self) -> Vec<(&'static str, Vec<Order>, String)> {
        let mut flaws = Vec::new();
        for (field, keys) in [("keys", &self.keys), ("vi_keys", &self.vi_keys)] {
            if keys.contains_key(&Order::Spell(0)) {
                flaws.push((
                    field,
                    vec![Order::Spell(0)],
                    "spells are counted from 1".into(),
                ));
            }
            let mut bound = HashMap::new();
            for (binding, order) in flattened(keys) {
                if let Some(other) = bound
                    .insert(binding.on_a_us_keyboard(), order)
                    .filter(|&other| other != order)
                {
                    let cause = format!("{binding:?} is bound to both {other:?} and {order:?}");
                    flaws.push((field, vec![order, other], cause));
                }
            }
        }
        for order in ESSENTIAL
            .into_iter()
            .filter(|order| self.keys.get(order).is_none_or(Vec::is_empty))
        {
            flaws.push((
                "keys",
                vec![order],
                format!("{order:?} needs a key, since menus cannot do without it"),
            ));
        }
        flaws
    }

    pub fn keymap(&self, vi_keys: bool, rebound: &Rebound, language: &Language) -> Keymap {
        let mut keymap = Keymap(flattened(&self.keys), language.clone());
        let is_rebound =
            |order| !ESSENTIAL.contains(&order) && rebound.iter().any(|&(it, _)| it == order);
        keymap.0.retain(|&(_, order)| !is_rebound(order));
        keymap.take(flattened(
            rebound.iter().map(|(order, bindings)| (order, bindings)),
        ));
        if vi_keys {
            let mut vi = flattened(&self.vi_keys);
            vi.retain(|(binding, _)| {
                !rebound
                    .iter()
                    .any(|(_, chosen)| chosen.first() == Some(binding))
            });
            keymap.take(vi);
        }
        keymap
    }
}

#[derive(Clone, Debug)]
pub struct Keymap(Vec<(Binding, Order)>, Language);

impl Keymap {
    /// Gives keys to orders, taking each from whatever had it.
    fn take(&mut self, keys: Vec<(Binding, Order)>) {
        for (binding, order) in keys {
            if self.can_spare(binding) {
                self.0.retain(|&(other, _)| other != binding);
                self.0.push((binding, order));
            }
        }
    }

    pub fn can_spare(&self, binding: Binding) -> bool {
        self.order(binding)
            .is_none_or(|order| !ESSENTIAL.contains(&order))
    }

    pub fn order(&self, pressed: Binding) -> Option<Order> {
        self.0
            .iter()
            .find(|&&(binding, _)| binding == pressed)
            .map(|&(_, order)| order)
    }

    /// The order of the key that types this on a US keyboard, whether it is bound by character or by place.
    pub fn order_typing(&self, typed: char) -> Option<Order> {
        let wanted = if typed == ' ' {
            Binding::Key(KeyCode::Space)
        } else {
            Binding::Typed(typed)
        };
        self.0
            .iter()
            .find(|(binding, _)| binding.on_a_us_keyboard() == wanted)
            .map(|&(_, order)| order)
    }

    pub fn bindings(&self, order: Order) -> impl Iterator<Item = Binding> {
        self.0
            .iter()
            .filter(move |&&(_, bound)| bound == order)
            .map(|&(binding, _)| binding)
    }

    /// The name of the first key bound to `order`.
    pub fn label(&self, order: Order) -> String {
        self.bindings(order)
            .next()
            .map_or("–".into(), |it| it.label(&self.1))
    }

    /// The orders that can be given other keys.
    pub fn rebindable() -> impl Iterator<Item = Order> {
        Order::all().filter(|order| !ESSENTIAL.contains(order))
    }

    /// Puts `new` in place of the first key of `order`. An order that would be left with no key gets
    /// the old one in exchange. Otherwise a step keeps its arrow as well.
    pub fn rebind(&self, rebound: &mut Rebound, order: Order, new: Binding) {
        let mut set = |order, bindings| {
            rebound.retain(|&(other, _)| other != order);
            rebound.push((order, bindings));
        };
        let without_new = |order| self.bindings(order).filter(move |&it| it != new);
        let old = self.bindings(order).next();
        let mut is_exchanged = false;
        if let Some(loser) = self.order(new).filter(|&other| other != order) {
            let mut left: Vec<_> = without_new(loser).collect();
            is_exchanged = left.is_empty();
            left.extend(old.filter(|_| is_exchanged));
            set(loser, left);
        }
        let is_spared =
            |it| !is_exchanged && matches!((order, it), (Order::Go(_), Binding::Key(_)));
        let is_kept = |it| Some(it) != old || is_spared(it);
        set(
            order,
            [new]
                .into_iter()
                .chain(without_new(order).filter(|&it| is_kept(it)))
                .collect(),
        );
    }
}
