//! The bot's business with the townsfolk, and with anyone else who will talk.

use super::{Temper, books, gear, preference::seeded_rank};
use crate::{
    content::{Ability, Boon, Effect, Id, ItemDef, Service, TheWeak, TopicDef},
    engine::{
        Action, Item, QuestStage, Request,
        view::{Foe, Knowledge},
    },
    features::{
        embrace::{
            components::{Calling, Schooling},
            view::{own_strain, source_reach},
        },
        factions::{components::Membership, rules::turns_to_report},
        town::townsfolk::{Resident, Townsfolk},
    },
    play::paths::step_towards,
};

/// How many of each supply it likes to carry.
const SALVES: i32 = 6;
const TEAS: i32 = 3;
const ESCAPES: i32 = 2;
const ARROWS: i32 = 50;
/// Gear is bought only if it is better by this much.
const WORTH_BUYING: i32 = 10;

/// The townsfolk, and whether the bot does without their company.
#[derive(Clone, Copy)]
pub struct Town<'a, 'w, 's> {
    pub folk: &'a Townsfolk<'w, 's>,
    pub is_solo: bool,
}

/// What a reckless bot asks for that a careful one would not, and the other way about.
fn whim(
    knowledge: &Knowledge,
    townsfolk: &Townsfolk,
    resident: Resident,
    request: Request,
) -> Option<bool> {
    let me = knowledge.me.character;
    let Some(Service::Trainer(faction)) = resident.kind.serves else {
        return None;
    };
    let would_have_it = knowledge.content[faction].suits(me.sex, me.species);
    let suits = match request {
        Request::Join => true,
        Request::Steal | Request::RobCache(_) | Request::Atone if !would_have_it => {
            request != Request::Atone
        }
        _ => return None,
    };
    Some(suits && townsfolk.verdict(resident, request).is_ok())
}

fn wants(knowledge: &Knowledge, town: Town, resident: Resident, request: Request) -> bool {
    let townsfolk = town.folk;
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let is_other_sex = resident.kind.sex() != me.stats.sex;
    let suits = match request {
        Request::Heal | Request::CureBurnout => is_other_sex,
        Request::Hire => !town.is_solo && is_other_sex && resident.kind.channels.is_some(),
        Request::EaseStrain => {
            own_strain(knowledge).is_at_the_edge()
                || me.purse.0 > 3 * townsfolk.price(resident, request)
        }
        Request::RobCache(_) => false,
        // These wait until the shopping is done.
        Request::Improve(_) => false,
        Request::MoveProperty(index, place) => {
            can_spare(knowledge, townsfolk.price(resident, request))
                && townsfolk.transfer(index, place).is_some_and(|it| {
                    gear::gain(knowledge, it.from).is_some_and(|gain| gain <= 0)
                        && gear::worth_of_property(knowledge, it.property) >= WORTH_BUYING
                })
        }
        Request::Identify if matches!(resident.kind.serves, Some(Service::Smith)) => {
            can_spare(knowledge, townsfolk.price(resident, request))
        }
        Request::Join => me.own::<Schooling>().calling != Calling::Mundane,
        Request::Quest(quest) => {
            !content[quest].rewards.contains(&Boon::CompleteTraining)
                || townsfolk.fate_in_the_test() != Some(&TheWeak::LetGo)
        }
        Request::Say(topic) => {
            let TopicDef {
                price, once, does, ..
            } = &content[topic];
            let is_lasting = *once || does.iter().any(|it| matches!(it, Boon::Give(_)));
            !me.journal.said.contains(&topic)
                && (*price == 0 || (is_lasting && can_spare(knowledge, 2 * price)))
        }
        Request::HandIn(kind) => {
            let is_owed = me
                .get::<Membership>()
                .is_some_and(|it| it.owed.contains_key(&kind));
            is_owed
                && (me.pack.find(kind).is_some()
                    || townsfolk.verdict(resident, Request::Atone).is_err())
        }
        Request::Atone => me
            .get::<Membership>()
            .is_none_or(|it| it.owed.keys().all(|&kind| me.pack.find(kind).is_none())),
        // Only a thief of some skill, who has a use for it and no other way to it.
        Request::Steal => match resident.kind.serves {
            Some(Service::Trainer(faction))
                if me.get::<Membership>().is_none() && source_reach(knowledge).is_some() =>
            {
                townsfolk
                    .book_to_steal(faction)
                    .is_some_and(|(_, chance)| chance.fraction() >= 0.8)
            }
            _ => false,
        },
        _ => true,
    };
    suits && townsfolk.verdict(resident, request).is_ok()
}

/// It keeps enough for a new companion and a cure.
fn can_spare(knowledge: &Knowledge, price: i32) -> bool {
    let (prices, level) = (&knowledge.content.campaign.gold, knowledge.me.stats.level);
    knowledge.me.purse.0 - price >= prices.hire.at_level(level) + prices.cure.at_level(level)
}

/// How much it wants a ware: more than 0 if at all.
fn desire(knowledge: &Knowledge, lot: Item) -> i32 {
    let kind = lot.kind;
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let has = |kind: Id<ItemDef>, does: fn(&Effect) -> bool| {
        let is_it = |it: &Ability| it.shape.range().is_none() && it.effects.iter().any(does);
        content[kind]
            .usable
            .as_ref()
            .is_some_and(|it| it.recharge == 0 && is_it(&it.ability))
    };
    let lacks = |does: fn(&Effect) -> bool, wanted| {
        let is_as_good = |item: &Item| {
            has(item.kind, does) && 2 * content[item.kind].price >= content[kind].price
        };
        has(kind, does)
            && me
                .pack
                .iter()
                .map(|(_, item)| item)
                .filter(is_as_good)
                .map(|item| item.count)
                .sum::<i32>()
                < wanted
    };
    let is_ammunition = me
        .equipment
        .definitions(content)
        .filter_map(|it| it.launcher.as_ref())
        .any(|it| it.ammunition == kind);
    let carried = me
        .pack
        .find(kind)
        .and_then(|index| me.pack.get(index))
        .map_or(0, |item| item.count);
    let heals = |it: &Effect| matches!(it, Effect::Heal(_));
    match gear::gain(knowledge, lot) {
        Some(gain @ WORTH_BUYING..) if carried == 0 => gain,
        _ if lacks(heals, SALVES / 2) => 100 + content[kind].price,
        _ if is_ammunition && carried < ARROWS => 50,
        _ if lacks(|it| *it == Effect::Teleport, ESCAPES) => 12,
        _ if lacks(heals, SALVES) => 5 + content[kind].price / 20,
        _ if source_reach(knowledge).is_some()
            && lacks(|it| matches!(it, Effect::Refresh(_)), TEAS) =>
        {
            4
        }
        _ => 0,
    }
}

fn is_surplus(knowledge: &Knowledge, stack: Item) -> bool {
    let kind = stack.kind;
    let item = &knowledge.content[kind];
    let is_a_bauble = item.slot.is_none()
        && item.usable.is_none()
        && item.book.is_none()
        && item.relic.is_none()
        && item.survives == 0
        && !item.bars_doors;
    let is_outclassed = gear::gain(knowledge, stack).is_some_and(|gain| gain <= 0);
    !knowledge.unidentified.hides(kind)
        && (is_a_bauble || is_outclassed || books::is_spent(knowledge, kind))
}

/// Goes to whoever has something for it, and asks. Talk comes first, then selling, and then the
/// best thing that any shop has. What gold is left goes to the smith.
pub fn run_errands(
    knowledge: &Knowledge,
    town: Town,
    temper: Temper,
    is_sheathed: bool,
) -> Option<Action> {
    let (here, townsfolk) = (knowledge.here(), town.folk);
    let as_resident = |friend: Foe| Some((friend.cell, townsfolk.resident_at(friend.cell)?.1));
    let is_found =
        |friend: &Foe| friend.is_resident() && knowledge.floor.map.tile(friend.cell).is_some();
    let residents: Vec<_> = knowledge
        .creatures
        .friends()
        .into_iter()
        .filter(is_found)
        .filter_map(as_resident)
        .collect();
    let talk = residents.iter().find_map(|&(cell, resident)| {
        let mut offers = townsfolk.offers(resident);
        // It decides by the seed, so that a sweep of seeds follows every branch of a story.
        offers.sort_by_cached_key(|it| match it {
            Request::Say(topic) => Some(seeded_rank(knowledge, topic.as_str())),
            _ => None,
        });
        let mut offers = offers.into_iter();
        let request = match temper {
            Temper::Careful => offers.find(|&it| wants(knowledge, town, resident, it)),
            // From the bottom, so as to take the gifts that a careful bot leaves.
            Temper::Reckless => offers.rfind(|&it| {
                whim(knowledge, townsfolk, resident, it)
                    .unwrap_or_else(|| wants(knowledge, town, resident, it))
            }),
        };
        Some((cell, request?))
    });
    let shops = || {
        residents
            .iter()
            .copied()
            // With its weapons put away, any other would seem worth buying.
            .filter(|(_, resident)| !resident.wares.is_empty() && !is_sheathed)
    };
    let sale = || {
        shops().find_map(|(cell, shop)| {
            let surplus = knowledge
                .me
                .pack
                .iter()
                .filter(|(_, item)| is_surplus(knowledge, *item));
            Some((
                cell,
                surplus
                    .map(|(index, _)| Request::SellStack(index))
                    .find(|&it| townsfolk.verdict(shop, it).is_ok())?,
            ))
        })
    };
    let purchase = || {
        let wares = shops().flat_map(|(cell, shop)| {
            shop.wares
                .iter()
                .enumerate()
                .map(move |(index, ware)| (cell, shop, index, ware))
        });
        let affordable = wares.filter(|&(_, shop, index, ware)| {
            !ware.is_trinket
                && !ware.was_sold
                && townsfolk.verdict(shop, Request::Buy(index)).is_ok()
        });
        let rated = affordable
            .map(|(cell, _, index, ware)| (desire(knowledge, ware.lot), -ware.price, cell, index));
        rated
            .filter(|it| it.0 > 0)
            .max()
            .map(|(.., cell, index)| (cell, Request::Buy(index)))
    };
    let improvement = || {
        let offers = residents.iter().flat_map(|&(cell, smith)| {
            townsfolk
                .offers(smith)
                .into_iter()
                .map(move |it| (cell, smith, it))
        });
        let affordable = offers.filter(|&(_, smith, it)| {
            matches!(it, Request::Improve(_))
                && can_spare(knowledge, townsfolk.price(smith, it))
                && townsfolk.verdict(smith, it).is_ok()
        });
        affordable
            .min_by_key(|&(_, smith, it)| townsfolk.price(smith, it))
            .map(|(cell, _, it)| (cell, it))
    };
    let (cell, request) = talk.or_else(sale).or_else(purchase).or_else(improvement)?;
    match here.direction_to(cell).filter(|_| here.steps_to(cell) == 1) {
        Some(way) => Some(Action::Ask(way, request)),
        None => step_towards(knowledge, |near| near == cell),
    }
}

/// Whether something in the town cannot wait for the next waystone: training, a cure, a new
/// companion, or a faction that has sent for it.
pub fn is_needed_in_town(knowledge: &Knowledge, town: Town) -> bool {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let trials = me.journal.quests.iter().filter(|&(&quest, &stage)| {
        stage == QuestStage::Ready
            && content[quest]
                .rewards
                .iter()
                .any(|it| matches!(it, Boon::CompleteTraining | Boon::CureBurnout))
    });
    let requests: Vec<_> = trials
        .map(|(&quest, _)| Request::Quest(quest))
        .chain([Request::CureBurnout, Request::Hire])
        .collect();
    let has_need = |&kind: &_| {
        requests
            .iter()
            .any(|&request| wants(knowledge, town, town.folk.recalled(kind), request))
    };
    let turns_left = me
        .get::<Membership>()
        .and_then(|it| turns_to_report(content, it, &knowledge.clock));
    content.town.people.values().any(has_need)
        || turns_left
            .is_some_and(|turns| (1..content.campaign.time.warns_within as u64).contains(&turns))
}
