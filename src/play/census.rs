//! Which content turns up in play, so that whatever never does can be found.

use bevy::{platform::collections::HashSet, prelude::*};
use serde::Serialize;

use crate::{
    content::{Content, Id, ItemDef, MonsterDef, QuestDef, SpellDef, Table, VaultDef},
    engine::{Character, Equipment, EventKind, Item, Monster, Pack, Present, RecentEvents},
    features::town::components::Stock,
};

pub fn census_plugin(app: &mut App) {
    app.init_resource::<Census>()
        .add_observer(count_monster)
        .add_observer(count_item)
        .add_systems(Present, (count_holdings, count_events).chain());
}

/// Everything that has been on the player's floor, whether or not they came upon it.
#[derive(Resource, Default)]
pub struct Census {
    monsters: HashSet<Id<MonsterDef>>,
    spells: HashSet<Id<SpellDef>>,
    items: HashSet<Id<ItemDef>>,
    vaults: HashSet<Id<VaultDef>>,
    quests: HashSet<Id<QuestDef>>,
}

/// The ids that a [`Census`] lacks, in the order of their files.
#[derive(Debug, Serialize)]
pub struct Absentees {
    pub monsters: Vec<&'static str>,
    pub spells: Vec<&'static str>,
    pub items: Vec<&'static str>,
    pub vaults: Vec<&'static str>,
    pub quests: Vec<&'static str>,
}

impl Census {
    pub fn add(&mut self, other: &Self) {
        self.monsters.extend(&other.monsters);
        self.spells.extend(&other.spells);
        self.items.extend(&other.items);
        self.vaults.extend(&other.vaults);
        self.quests.extend(&other.quests);
    }

    /// A spell has appeared if it was known, cast, or in a book that appeared.
    pub fn absentees(&self, content: &Content) -> Absentees {
        let books = self.items.iter().flat_map(|&item| &content[item].book);
        let written = books.flat_map(|book| book.spells());
        let spells = self.spells.iter().chain(written).copied().collect();
        Absentees {
            monsters: missing(&content.monsters, &self.monsters),
            spells: missing(&content.spells, &spells),
            items: missing(&content.items, &self.items),
            vaults: missing(&content.vaults, &self.vaults),
            quests: missing(&content.quests, &self.quests),
        }
    }
}

fn missing<T>(table: &Table<T>, found: &HashSet<Id<T>>) -> Vec<&'static str> {
    let absent = table.ids().filter(|id| !found.contains(id));
    absent.map(Id::as_str).collect()
}

fn count_monster(add: On<Add, Monster>, monsters: Query<&Monster>, mut census: ResMut<Census>) {
    census
        .monsters
        .extend(monsters.get(add.entity).map(|it| it.0));
}

fn count_item(add: On<Add, Item>, items: Query<&Item>, mut census: ResMut<Census>) {
    census.items.extend(items.get(add.entity).map(|it| it.kind));
}

fn count_holdings(
    mut census: ResMut<Census>,
    characters: Query<&Character, Changed<Character>>,
    packs: Query<&Pack, Changed<Pack>>,
    equipment: Query<&Equipment, Changed<Equipment>>,
    shops: Query<&Stock, Changed<Stock>>,
) {
    let carried = packs.iter().flat_map(Pack::iter).map(|(_, item)| item);
    let worn = equipment.iter().flat_map(|it| it.slots.values()).copied();
    let for_sale = shops.iter().flat_map(|it| &it.wares).map(|it| it.lot);
    let items = carried.chain(worn).chain(for_sale);
    census.items.extend(items.map(|it| it.kind));
    let known = characters.iter().flat_map(|it| &it.spells);
    census.spells.extend(known);
}

fn count_events(mut census: ResMut<Census>, recent: Res<RecentEvents>) {
    for event in &recent.0 {
        match event.kind {
            EventKind::FeltOmen(vault) => _ = census.vaults.insert(vault),
            EventKind::BeganQuest(quest) => _ = census.quests.insert(quest),
            EventKind::Cast(spell) | EventKind::Recited(spell) => _ = census.spells.insert(spell),
            _ => {}
        }
    }
}
