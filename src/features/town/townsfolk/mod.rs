//! What the townsfolk, and any other friendly speaker, do when they are asked.

mod cache;
mod services;
mod shops;
mod smith;
mod talk;
mod trainers;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::components::{Stock, Ware};
use crate::{
    content::{Hardship, Id, MonsterDef, Service},
    engine::*,
    features::{
        challenges::components::Challenges,
        story::{boons::bestow, progress::Progress},
    },
    grid::{Cell, Direction},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(shops::plugin)
        .add_rule(Stage::Check, on_action!(Action::Ask(..)), check)
        .add_rule(Stage::Perform, on_action!(Action::Ask(..)), grant_request);
}

/// Someone who can be spoken to.
#[derive(Clone, Copy)]
pub struct Resident<'a> {
    pub id: Id<MonsterDef>,
    pub kind: &'a MonsterDef,
    pub wares: &'a [Ware],
}

/// Answers whether a request would be granted, for the rules and for the screen alike.
#[derive(SystemParam)]
pub struct Townsfolk<'w, 's> {
    pub progress: Progress<'w, 's>,
    unidentified: If<Res<'w, Unidentified>>,
    allies: Query<
        'w,
        's,
        (
            Entity,
            &'static Monster,
            &'static Position,
            &'static Ally,
            Option<&'static Stock>,
        ),
    >,
    patients: Query<'w, 's, services::Patient>,
    challenges: Query<'w, 's, &'static Challenges>,
}

impl Townsfolk<'_, '_> {
    /// Whoever stands beside the player and offers something.
    pub fn resident(&self, way: Direction) -> Option<(Entity, Resident<'_>)> {
        self.resident_at(self.progress.me.position.0 + way)
    }

    pub fn resident_at(&self, cell: Cell) -> Option<(Entity, Resident<'_>)> {
        let (entity, monster, .., stock) = self
            .allies
            .iter()
            .find(|(_, _, at, ally, _)| at.0 == cell && !ally.is_companion())?;
        Some((
            entity,
            Resident {
                wares: stock.map_or(&[], |stock| &stock.wares),
                ..self.recalled(monster.0)
            },
        ))
    }

    /// A resident as they can be thought of from afar, with nothing for sale.
    pub fn recalled(&self, id: Id<MonsterDef>) -> Resident<'_> {
        Resident {
            id,
            kind: &self.progress.content[id],
            wares: &[],
        }
    }

    /// What can be asked of a resident, granted or not, leaving trade aside.
    pub fn offers(&self, resident: Resident) -> Vec<Request> {
        let mut offers = self.errands(resident);
        match resident.kind.serves {
            Some(Service::Trainer(faction)) => offers.extend(self.faction_offers(faction)),
            Some(Service::Healer) => {
                offers.extend([Request::Heal, Request::EaseStrain, Request::CureBurnout])
            }
            Some(Service::Smith) => offers.extend(self.smiths_offers()),
            Some(Service::Companion) => offers.push(Request::Hire),
            Some(Service::Shop(_) | Service::Speaker) | None => {}
        }
        offers.extend(self.topics(resident));
        offers
    }

    /// The gold that a request takes. It is negative if the player is paid.
    pub fn price(&self, resident: Resident, request: Request) -> i32 {
        let (content, level) = (&*self.progress.content, self.progress.me.stats.level);
        match (request, &resident.kind.serves) {
            (Request::Hire, _) => content.campaign.gold.hire.at_level(level),
            (Request::CureBurnout, _) => content.campaign.gold.cure.at_level(level),
            (Request::EaseStrain, _) => content.campaign.gold.ease.at_level(level),
            (Request::Say(topic), _) => content[topic].price,
            (Request::Buy(index), _) => resident.wares.get(index).map_or(0, |ware| ware.price),
            (_, Some(Service::Smith)) => self.smiths_price(request),
            (_, Some(Service::Shop(shop))) => self
                .for_sale(request)
                .map_or(0, |it| -self.offer_for(shop, it.1)),
            (Request::HandIn(kind), &Some(Service::Trainer(faction))) => {
                -self.appraise(kind) * content[faction].pays_for_objects / 100
            }
            (Request::Atone, &Some(Service::Trainer(faction))) => self.debt_to(faction),
            _ => 0,
        }
    }

    fn is_barred(&self, request: Request) -> bool {
        let hardship = match request {
            Request::Hire => Hardship::NoHiring,
            Request::Buy(_) | Request::Sell(_) | Request::SellStack(_) => Hardship::NoTrade,
            _ => return false,
        };
        self.challenges
            .iter()
            .any(|it| it.has(&self.progress.content, hardship))
    }

    pub fn verdict(&self, resident: Resident, request: Request) -> Result<(), Refusal> {
        ensure(!self.is_barred(request), Refusal::BarredByChallenge)?;
        match (
            request,
            resident.kind.serves.as_ref().ok_or(Refusal::NobodyToAsk)?,
        ) {
            (Request::Quest(quest), _) => self.check_quest(resident, quest),
            (Request::Say(topic), _) => {
                ensure(self.can_raise(resident, topic), Refusal::NobodyToAsk)
            }
            (_, &Service::Trainer(faction)) => self.check_faction(faction, request),
            (_, Service::Shop(shop)) => self.check_trade(resident, shop, request),
            (_, Service::Smith) => self.check_smithing(request),
            (_, service) => self.check_service(resident, service, request),
        }?;
        ensure(
            self.price(resident, request) <= self.progress.me.purse.0,
            Refusal::TooPoor,
        )
    }
}

fn check(mut acting: Acting, townsfolk: Townsfolk) {
    if let Some((_, Action::Ask(way, request))) = acting.get() {
        let resident = townsfolk.resident(way).ok_or(Refusal::NobodyToAsk);
        acting.require(resident.and_then(|(_, resident)| townsfolk.verdict(resident, request)));
    }
}

fn grant_request(mut commands: Commands, mut acting: Acting, townsfolk: Townsfolk) {
    let Some((player, Action::Ask(way, request))) = acting.get() else {
        return;
    };
    let Some((entity, resident)) = townsfolk.resident(way) else {
        return;
    };
    let price = townsfolk.price(resident, request);
    acting.report(EventKind::WasGranted(request, entity));
    commands.queue(move |world: &mut World| {
        _ = edit(world, player, |purse: &mut Purse| purse.gain(-price))
    });
    match (request, &resident.kind.serves) {
        (Request::Quest(quest), _) => talk::grant_quest(&mut commands, &townsfolk, quest),
        (Request::Say(topic), _) => {
            let boons = townsfolk.progress.content[topic].does.clone();
            commands.queue(move |world: &mut World| {
                edit(world, player, |journal: &mut Journal| {
                    journal.said.insert(topic)
                });
                bestow(world, player, &boons);
            });
        }
        (_, &Some(Service::Trainer(faction))) => {
            trainers::grant(&mut commands, &townsfolk, faction, request)
        }
        (_, Some(Service::Shop(_))) => {
            shops::grant(&mut commands, &townsfolk, entity, resident, request, price)
        }
        (_, Some(Service::Smith)) => smith::grant(&mut commands, &townsfolk, request),
        _ => services::grant(&mut commands, &townsfolk, entity, resident, request),
    }
    if price < 0 {
        commands.write_message(EventKind::WasPaid(-price).of(player));
    }
}
