//! Gold: finding it, and what shops give for it.

use bevy::prelude::*;

use super::{Resident, Townsfolk};
use crate::{
    content::{BookShares, Content, Id, MonsterDef, Service, Shop, digest},
    engine::*,
    features::{
        dungeon::generation::stock::{random_book, random_item},
        factions::components::Membership,
        gear::finds::{price_of, with_random_make},
        town::components::{Stock, Ware},
    },
};

/// A shop draws for each of its places this many times before it leaves one empty.
const DRAWS: usize = 20;

pub fn plugin(app: &mut App) {
    app.add_handler(reprice)
        .add_rule(Stage::Effects, When::always(), move_gold_to_purse)
        .add_rule(
            Stage::Consequences,
            When::holds(resource_changed::<Run>.or_eager(there_is_news)),
            restock_shops,
        );
}

/// Gold underfoot is taken in passing, less any tithe.
fn move_gold_to_purse(
    mut commands: Commands,
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    current: Res<CurrentAction>,
    player: Single<
        (Entity, &Position, &mut Purse, Option<&Membership>),
        (Without<Dreaming>, Without<Dead>),
    >,
    items: Query<(Entity, &Position, &Item)>,
) {
    let (player, here, mut purse, membership) = player.into_inner();
    if matches!(*current, CurrentAction::Act(_) | CurrentAction::Mishap)
        && !current.was_spent_by(player)
    {
        return;
    }
    let mut found = 0;
    for (pile, _, item) in items
        .iter()
        .filter(|&(_, at, item)| at == here && item.kind == content.campaign.gold.coin)
    {
        found = (found + item.count).min(Purse::MOST);
        commands.entity(pile).despawn();
    }
    if found > 0 {
        let tithe = membership.map_or(0, |it| found * content[it.faction].tithe / 100);
        purse.gain(found - tithe);
        events.write(
            EventKind::FoundGold {
                kept: found - tithe,
                tithe,
            }
            .of(player),
        );
    }
}

fn restock_shops(
    mut commands: Commands,
    content: Res<Content>,
    run: Res<Run>,
    keepers: Query<(Entity, &Monster, Option<&Stock>), With<Ally>>,
) {
    for (keeper, &Monster(kind), stock) in &keepers {
        if let Some(Service::Shop(shop)) = &content[kind].serves
            && stock.is_none_or(|stock| {
                run.deepest >= stock.depth + content.campaign.gold.restock_after
            })
        {
            commands
                .entity(keeper)
                .insert(lay_in(&content, &run, kind, shop));
        }
    }
}

/// No more than a purse can hold.
fn asking(content: &Content, shop: &Shop, lot: Item) -> i32 {
    let price = price_of(content, lot) * i64::from(shop.asks) / 100;
    price.min(Purse::MOST.into()) as i32
}

/// Brings the prices of what is in stock up to date with the content.
fn reprice(world: &mut World, _: FloorRestored) {
    let content = world.resource::<Content>().clone();
    for (monster, mut stock) in world.query::<(&Monster, &mut Stock)>().iter_mut(world) {
        let Some(Service::Shop(shop)) = &content[monster.0].serves else {
            continue;
        };
        for ware in stock.wares.iter_mut().filter(|it| !it.was_sold) {
            let lot = if ware.is_trinket {
                Item::one(content.campaign.gold.trinket)
            } else {
                ware.lot
            };
            ware.price = asking(&content, shop, lot);
        }
    }
}

fn lay_in(content: &Content, run: &Run, keeper: Id<MonsterDef>, shop: &Shop) -> Stock {
    let rules = &content.campaign.gold;
    let keys = [
        digest(keeper.as_str().bytes()),
        run.deepest as u64,
        run.floor.depth() as u64,
    ];
    let rng = &mut Stream::Shops.generator(run.seed, &keys);
    let depth = (run.deepest + shop.deeper).clamp(1, content.last_depth());
    let ware = |lot: Item, left| Ware {
        lot,
        left,
        price: asking(content, shop, lot),
        is_trinket: false,
        was_sold: false,
    };

    let staples = shop
        .staples
        .iter()
        .filter(|&&kind| content[kind].found.weight_at(depth) > 0 && content[kind].price > 0);
    let mut wares: Vec<_> = staples
        .map(|&kind| ware(Item::plain(kind, content[kind].stack.max()), rules.lots))
        .collect();
    for _ in 0..shop.others.roll(rng) {
        let suits = |item: &Item| {
            let kind = &content[item.kind];
            let is_fine = kind.slot.is_some() || kind.book.is_some() || kind.relic.is_some();
            kind.price > 0
                && (is_fine || !shop.finery)
                && wares.iter().all(|it| it.lot.kind != item.kind)
        };
        let drawn = (0..DRAWS)
            .filter_map(|_| random_item(content, run.road.at(depth), rng))
            .find(suits);
        wares.extend(drawn.map(|lot| {
            let mut lot = with_random_make(content, lot, depth, rng);
            lot.make.hidden = false;
            ware(lot, 1)
        }));
    }
    if Chance::percent(shop.rare_books).roll(rng) {
        let shares = BookShares {
            spellbooks: 0,
            ..content.books.shares
        };
        let book = random_book(content, run.road.at(depth), shares, rng)
            .filter(|&kind| content[kind].price > 0 && wares.iter().all(|it| it.lot.kind != kind));
        wares.extend(book.map(|kind| ware(Item::one(kind), 1)));
    }
    if shop.true_trinkets > 0 {
        let objects = content.items.iter().map(|(id, it)| {
            (
                id,
                it.found.weight_at(depth)
                    * i32::from(
                        it.is_object_of_power()
                            && it.found.admits(content.region_id_at(run.road.at(depth))),
                    ),
            )
        });
        let truth = Chance::percent(shop.true_trinkets)
            .roll(rng)
            .then(|| weighted(objects, rng))
            .flatten();
        let bauble = ware(Item::one(rules.trinket), 1);
        wares.push(Ware {
            lot: truth.map_or(bauble.lot, Item::one),
            is_trinket: true,
            ..bauble
        });
    }
    Stock {
        depth: run.deepest,
        wares,
    }
}

impl Townsfolk<'_, '_> {
    /// The stack that a request offers to a shop, if it offers one that is carried.
    pub fn for_sale(&self, request: Request) -> Option<(PackIndex, Item)> {
        let pack = self.progress.me.pack;
        let index = match request {
            Request::Sell(kind) => pack.find(kind)?,
            Request::SellStack(index) => index,
            _ => return None,
        };
        Some((index, pack.get(index)?))
    }

    /// What a shop pays for a stack. The unknown goes as a trinket.
    pub(super) fn offer_for(&self, shop: &Shop, stack: Item) -> i32 {
        let content = &*self.progress.content;
        let taken_for = match self.unidentified.hides(stack.kind) {
            true => Item::plain(content.campaign.gold.trinket, stack.count),
            false => stack,
        };
        (price_of(content, taken_for) * i64::from(shop.pays) / 100).min(Purse::MOST.into()) as i32
    }

    pub(super) fn check_trade(
        &self,
        resident: Resident,
        shop: &Shop,
        request: Request,
    ) -> Result<(), Refusal> {
        let (content, pack) = (&*self.progress.content, self.progress.me.pack);
        ensure(self.progress.meets(&shop.only), Refusal::NotAMember)?;
        match request {
            Request::Buy(index) => {
                let ware = resident
                    .wares
                    .get(index)
                    .filter(|ware| ware.left > 0)
                    .ok_or(Refusal::SoldOut)?;
                // Room on an existing stack would tell what a trinket is.
                let has_room = if ware.is_trinket {
                    pack.load(content) < content.rules.start.pack_size
                } else {
                    pack.has_room_for(ware.lot, content)
                };
                ensure(has_room, Refusal::PackFull)
            }
            Request::Sell(_) | Request::SellStack(_) => {
                let (_, stack) = self.for_sale(request).ok_or(Refusal::NoSuchItem)?;
                ensure(self.offer_for(shop, stack) > 0, Refusal::Worthless)
            }
            _ => Err(Refusal::NobodyToAsk),
        }
    }
}

pub(super) fn grant(
    commands: &mut Commands,
    townsfolk: &Townsfolk,
    keeper: Entity,
    resident: Resident,
    request: Request,
    price: i32,
) {
    let player = townsfolk.progress.me.entity;
    match request {
        Request::Buy(index) => {
            let ware = resident.wares[index];
            commands.queue(move |world: &mut World| {
                edit(world, keeper, |stock: &mut Stock| match ware.was_sold {
                    true => _ = stock.wares.remove(index),
                    false => stock.wares[index].left -= 1,
                });
                // The keeper can tell nothing new of these.
                match ware.is_trinket || ware.was_sold {
                    true => _ = edit(world, player, |pack: &mut Pack| pack.add(ware.lot)),
                    false => hand_over(world, player, ware.lot),
                }
                world.write_message(EventKind::Bought(ware.lot, price).of(player));
            });
        }
        _ if let Some((index, _)) = townsfolk.for_sale(request) => {
            commands.queue(move |world: &mut World| {
                let sold = edit(world, player, |pack: &mut Pack| pack.take(index, i32::MAX));
                if let Some(lot) = sold.flatten() {
                    let ware = Ware {
                        lot,
                        left: 1,
                        price: -price,
                        is_trinket: false,
                        was_sold: true,
                    };
                    edit(world, keeper, |stock: &mut Stock| stock.wares.push(ware));
                    world.write_message(EventKind::Sold(lot).of(player));
                }
            })
        }
        _ => {}
    }
}
