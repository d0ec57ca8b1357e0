//! What the townsfolk do when they are asked.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::wounds::healing_limit;
use crate::{
    content::{CapacityRules, Content, Id, ItemDef, MonsterDef, Service, Skill, Standing},
    grid::Direction,
    model::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (check.in_set(Step::Check), grant.in_set(Step::Perform)),
    );
}

/// The player, as the townsfolk see them.
#[derive(QueryData)]
pub struct Visitor {
    position: &'static Position,
    character: &'static Character,
    stats: &'static Stats,
    health: &'static Health,
    statuses: &'static Statuses,
    pack: &'static Pack,
    schooling: &'static Schooling,
    library: &'static Library,
    channels: Has<Channeler>,
    burnt_out: Has<BurntOut>,
}

/// Answers whether a request would be granted, for the rules and for the screen alike.
#[derive(SystemParam)]
pub struct Townsfolk<'w, 's> {
    content: Res<'w, Content>,
    run: If<Res<'w, Run>>,
    guises: If<Res<'w, Guises>>,
    visitor: Single<'w, 's, Visitor>,
    allies: Query<
        'w,
        's,
        (
            Entity,
            &'static Monster,
            &'static Position,
            &'static Ally,
            &'static Stats,
            &'static Health,
        ),
    >,
    stilled: Query<'w, 's, (Entity, &'static Ally), With<BurntOut>>,
}

/// The requests that someone who offers a service will hear.
pub fn requests(service: &Service) -> &'static [Request] {
    match service {
        Service::Trainer { .. } => &[
            Request::Join,
            Request::Train,
            Request::Learn,
            Request::Identify,
        ],
        Service::Healer => &[Request::Heal, Request::CureBurnout],
        Service::Companion => &[Request::Hire],
    }
}

/// The most capacity that someone of this calling can be trained to.
pub fn ceiling(rules: &CapacityRules, calling: Calling) -> Option<i32> {
    match calling {
        Calling::Spark => None,
        Calling::DualChanneler => Some(rules.dual_channeler_ceiling),
        Calling::DualFighter => Some(rules.dual_fighter_ceiling),
        Calling::Mundane => Some(rules.learner_ceiling),
    }
}

impl Townsfolk<'_, '_> {
    /// Whoever stands beside the player and offers something.
    pub fn resident(&self, way: Direction) -> Option<(Entity, &MonsterDef)> {
        let mut residents = self
            .allies
            .iter()
            .filter(|(.., ally, _, _)| !ally.is_companion());
        let (entity, monster, ..) =
            residents.find(|(_, _, at, ..)| at.0 == self.visitor.position.0 + way)?;
        Some((entity, &self.content[monster.0]))
    }

    pub fn calling(&self) -> Calling {
        Calling::of(&self.content[self.visitor.character.background].skills)
    }

    /// The percent of their capacity that this healer's cure would leave the player.
    pub fn kept_after_cure(&self, healer: &MonsterDef) -> i32 {
        let rules = &self.content.rules;
        rules.capacity.kept_after_cure.min(healing_limit(
            &rules.healing,
            healer.sex(),
            self.visitor.stats.sex,
        ))
    }

    /// The books that a trainer would give now.
    pub fn books_due(&self, trainer: &MonsterDef) -> Vec<Id<ItemDef>> {
        let Some(Service::Trainer { gives, .. }) = &trainer.serves else {
            return Vec::new();
        };
        let is_due = |&&(level, book): &&(u8, _)| {
            i32::from(level) <= self.visitor.stats.level
                && !self.visitor.library.given.contains(&book)
        };
        gives.iter().filter(is_due).map(|&(_, book)| book).collect()
    }

    pub fn verdict(&self, resident: &MonsterDef, request: Request) -> Result<(), Refusal> {
        let (content, me) = (&*self.content, &*self.visitor);

        ensure(
            resident
                .serves
                .as_ref()
                .is_some_and(|it| requests(it).contains(&request)),
            Refusal::NobodyToAsk,
        )?;
        let standing = me.schooling.standing;
        let is_member = matches!(standing, Standing::Enrolled | Standing::Trained);
        if matches!(request, Request::Join | Request::Train | Request::Learn) {
            // Neither sex can see the other's weaves.
            ensure(
                resident.sex().is_none_or(|sex| sex == me.character.sex),
                Refusal::OtherHalf,
            )?;
            ensure(is_member || request == Request::Join, Refusal::NotAMember)?;
        }
        let is_hurt = |stats: &Stats, health: &Health| {
            health.is_below(healing_limit(
                &content.rules.healing,
                resident.sex(),
                stats.sex,
            ))
        };
        let mut companions = self
            .allies
            .iter()
            .filter(|(.., ally, _, _)| ally.is_companion());
        match request {
            Request::Heal => {
                let is_ill = me.statuses.ids().any(|status| !content[status].helpful);
                ensure(
                    is_ill
                        || is_hurt(me.stats, me.health)
                        || companions.any(|(.., stats, health)| is_hurt(stats, health)),
                    Refusal::NoNeed,
                )
            }
            Request::CureBurnout => ensure(
                me.burnt_out || self.stilled.iter().any(|(_, ally)| ally.is_companion()),
                Refusal::NoNeed,
            ),
            Request::Join => ensure(!is_member, Refusal::NoNeed),
            Request::Train => ensure(standing == Standing::Enrolled, Refusal::NoNeed).and(ensure(
                self.run.deepest >= content.rules.spark.proving_depth,
                Refusal::NotYetProven,
            )),
            Request::Learn => ensure(me.channels, Refusal::CannotChannel)
                .and(ensure(
                    !self.books_due(resident).is_empty(),
                    Refusal::NoNeed,
                ))
                .and(ensure(
                    self.books_due(resident)
                        .iter()
                        .any(|&book| me.pack.has_room_for(book, content)),
                    Refusal::PackFull,
                )),
            Request::Identify => ensure(
                me.pack.iter().any(|(_, item)| self.guises.hides(item.kind)),
                Refusal::NoNeed,
            ),
            Request::Hire => ensure(
                !companions.any(|(.., ally, _, _)| ally.bond == Bond::Hired),
                Refusal::HasACompanion,
            ),
        }
    }
}

fn check(mut acting: Acting, townsfolk: Townsfolk) {
    if let Some((_, Action::Ask(way, request))) = acting.get() {
        let resident = townsfolk.resident(way).ok_or(Refusal::NobodyToAsk);
        acting.require(resident.and_then(|(_, resident)| townsfolk.verdict(resident, request)));
    }
}

fn grant(mut commands: Commands, mut acting: Acting, townsfolk: Townsfolk) {
    let Some((player, Action::Ask(way, request))) = acting.get() else {
        return;
    };
    let Some((entity, resident)) = townsfolk.resident(way) else {
        return;
    };
    let (content, me) = (townsfolk.content.clone(), &*townsfolk.visitor);
    let (mut visitor, mut schooling) = (commands.entity(player), *me.schooling);
    acting.report(EventKind::WasGranted(request, entity));
    match request {
        Request::Heal => {
            let companions = townsfolk
                .allies
                .iter()
                .filter(|(.., ally, _, _)| ally.is_companion());
            let patients = companions.map(|(entity, .., stats, health)| (entity, stats, health));
            for (patient, stats, health) in patients.chain([(player, me.stats, me.health)]) {
                let limit = health.share(healing_limit(
                    &content.rules.healing,
                    resident.sex(),
                    stats.sex,
                ));
                commands.entity(patient).insert(Health {
                    current: health.current.max(limit),
                    ..*health
                });
            }
            let boons = me
                .statuses
                .0
                .iter()
                .copied()
                .filter(|&(status, _)| content[status].helpful);
            commands.entity(player).insert(Statuses(boons.collect()));
        }
        Request::CureBurnout => {
            let kept = if me.burnt_out {
                townsfolk.kept_after_cure(resident)
            } else {
                100
            };
            visitor
                .remove::<BurntOut>()
                .entry::<Prowess>()
                .and_modify(move |mut prowess| prowess.kept = prowess.kept * kept / 100);
            for (companion, _) in &townsfolk.stilled {
                commands.entity(companion).remove::<BurntOut>();
            }
        }
        Request::Join => {
            schooling.standing = Standing::Enrolled;
            schooling.forsworn = townsfolk.calling() == Calling::Mundane;
            visitor.insert(schooling);
        }
        Request::Train => {
            (schooling.standing, schooling.sickens_in) = (Standing::Trained, None);
            let mut character = me.character.clone();
            character.skills.set(
                Skill::Spellcasting,
                character.skills.get(Skill::Spellcasting).max(1),
            );
            let ceiling = ceiling(&content.rules.capacity, townsfolk.calling());
            visitor.insert((schooling, Channeler(character.sex), character));
            visitor
                .entry::<Prowess>()
                .and_modify(move |mut prowess| prowess.ceiling = ceiling);
        }
        Request::Learn => {
            let (mut pack, mut library, mut guises) = (
                me.pack.clone(),
                me.library.clone(),
                townsfolk.guises.clone(),
            );
            for book in townsfolk.books_due(resident) {
                if pack.has_room_for(book, &content) {
                    pack.add(Item::one(book));
                    library.given.insert(book);
                    guises.reveal(book);
                    acting.report(EventKind::WasGiven(book));
                }
            }
            visitor.insert((pack, library));
            commands.insert_resource(guises);
        }
        Request::Identify => {
            let mut guises = townsfolk.guises.clone();
            for (_, item) in me.pack.iter().filter(|(_, item)| guises.reveal(item.kind)) {
                acting.report(EventKind::Identified(item.kind));
            }
            commands.insert_resource(guises);
        }
        Request::Hire => _ = commands.entity(entity).insert(Ally::new(Bond::Hired)),
    }
}
