//! Gold, and what it buys.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

fn shop(keeper: &str, player: &str, actions: &str) -> Game {
    scene(&format!(
        r#"map: ["@a"], depth: 0, creatures: {{'a': (kind: "{keeper}")}}, player: ({player}), actions: [{actions}]"#
    ))
}

#[test]
fn gold_is_pocketed_in_passing_even_with_a_full_pack() {
    let items: Vec<_> = CONTENT.items.ids().take(26).collect();
    let mut game = scene(&format!(
        r#"map: ["@g."], items: {{'g': "gold"}}, player: (items: {items:?}), actions: [Move(East)]"#
    ));
    assert_eq!(
        (game.number("gold"), game.loot().len(), game.number("turn")),
        (1, 0, 1)
    );
}

#[test]
fn a_staple_can_be_bought_four_times_and_only_with_the_gold() {
    let script = ["Ask(East, Buy(0))"; 5].join(", ");
    let mut rich = shop("junk_dealer", "gold: 500", &script);
    assert_eq!(
        (
            rich.number("pack.healing_salve"),
            rich.number("gold"),
            rich.number("turn")
        ),
        (4, 420, 4)
    );
    assert!(rich.saw(EventKind::Refused(Refusal::SoldOut)));
    let mut poor = shop("junk_dealer", "gold: 39", &script);
    assert_eq!(
        (poor.number("pack.healing_salve"), poor.number("gold")),
        (1, 19)
    );
    assert!(poor.saw(EventKind::Refused(Refusal::TooPoor)));
}

#[test]
fn a_shop_pays_its_share_takes_the_unknown_for_a_trinket_and_leaves_tokens_alone() {
    let sold = |keeper, kind: &str, more| {
        shop(
            keeper,
            &format!(r#"items: ["{kind}"], {more}"#),
            &format!(r#"Ask(East, Sell("{kind}"))"#),
        )
        .number("gold")
    };
    assert_eq!(sold("junk_dealer", "kings_ransom", ""), 1_250);
    assert_eq!(
        [
            sold("guildmaster", "kings_ransom", ""),
            sold("guildmaster", "kings_ransom", "guild: true")
        ],
        [0, 2_250]
    );
    assert_eq!(
        sold("junk_dealer", "oath_rod", r#"unknown: ["oath_rod"]"#),
        45 / 4
    );
    assert_eq!(sold("junk_dealer", "novices_ring", ""), 0);
}

#[test]
fn nothing_bought_can_be_sold_or_handed_in_at_a_profit() {
    let shops: Vec<_> = CONTENT
        .monsters
        .values()
        .filter_map(|it| {
            if let Some(Service::Shop(shop)) = &it.serves {
                Some(shop)
            } else {
                None
            }
        })
        .collect();
    let best_offer = shops
        .iter()
        .map(|it| it.pays)
        .chain(CONTENT.factions.values().map(|it| it.pays_for_objects))
        .max();
    assert!(shops.len() == 5 && best_offer < shops.iter().map(|it| it.asks).min());
}

#[test]
fn the_jewellers_trinket_is_an_object_of_power_three_times_in_ten_and_never_looks_it() {
    let mut game = shop("jeweller", "", "");
    let mut cards = std::collections::BTreeSet::new();
    let true_ones = game.count(400, |game| {
        let wares = game.of::<Stock>('a').wares;
        cards.insert(game.ask_in_town(|it, townsfolk| {
            let (keeper, request) = (
                townsfolk.resident(Direction::East).unwrap().1,
                Request::Buy(wares.len() - 1),
            );
            (
                request_card(it, townsfolk, keeper, request).to_string(),
                townsfolk.price(keeper, request),
            )
        }));
        wares.last().unwrap().lot.kind.as_str() != "trinket"
    });
    assert_rate(true_ones, 400, 0.3);
    assert_eq!(cards.len(), 1);
}

#[test]
fn stock_keeps_until_you_have_been_two_floors_deeper() {
    let mut game = shop("junk_dealer", "gold: 500", "Ask(East, Buy(0))");
    let mut left_after = |deepest| {
        game.world().resource_mut::<Run>().deepest = deepest;
        game.act(Action::Wait).of::<Stock>('a').wares[0].left
    };
    assert_eq!([1, 2].map(&mut left_after), [3, 4]);
}

#[test]
fn a_companion_and_a_cure_cost_more_at_a_higher_level() {
    let paid = |keeper, request, level| {
        2_000
            - shop(
                keeper,
                &format!("level: {level}, gold: 2000, burnt_out: true, items: [\"lifebloom\"]"),
                &format!("Ask(East, {request})"),
            )
            .number("gold")
    };
    assert_eq!(
        [
            paid("hedge_wife", "Hire", 1),
            paid("hedge_wife", "Hire", 10),
            paid("yellow_sister", "CureBurnout", 10)
        ],
        [50, 140, 350]
    );
}

#[test]
fn two_of_the_jewellers_stocks_in_five_have_a_manual_or_the_tome() {
    let is_rare = |ware: &Ware| {
        matches!(
            CONTENT[ware.lot.kind].book,
            Some(Book::Manual(_) | Book::Tome)
        )
    };
    let stocked =
        shop("jeweller", "", "").count(400, |game| game.of::<Stock>('a').wares.iter().any(is_rare));
    assert_rate(stocked, 400, 0.4);
}
