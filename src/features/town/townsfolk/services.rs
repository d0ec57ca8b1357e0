//! Healers, and companions for hire.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{Resident, Townsfolk};
use crate::{
    content::{MonsterDef, Service},
    engine::*,
    features::{
        combat::wounds::healing_limit,
        embrace::components::{BurntOut, Strain},
        story::boons::{cure_burnout, take_item},
    },
};

#[derive(QueryData)]
pub struct Patient {
    entity: Entity,
    stats: &'static Stats,
    health: &'static Health,
    ally: Option<&'static Ally>,
    is_player: Has<Player>,
    burnt_out: Has<BurntOut>,
    strain: Option<&'static Strain>,
}

impl Townsfolk<'_, '_> {
    /// The player and their companions.
    fn party(&self) -> impl Iterator<Item = PatientItem<'_, '_>> {
        self.patients
            .iter()
            .filter(|it| it.is_player || it.ally.is_some_and(|ally| ally.is_companion()))
    }

    fn limit(&self, healer: &MonsterDef, patient: &Stats) -> i32 {
        healing_limit(
            &self.progress.content.rules.healing,
            healer.sex(),
            patient.sex,
        )
    }

    /// The percent of their capacity that this healer's cure would leave the player.
    pub fn kept_after_cure(&self, healer: &MonsterDef) -> i32 {
        let usual = self.progress.content.rules.capacity.kept_after_cure;
        usual.min(self.limit(healer, self.progress.me.stats))
    }

    pub(super) fn check_service(
        &self,
        resident: Resident,
        service: &Service,
        request: Request,
    ) -> Result<(), Refusal> {
        let (content, me) = (&*self.progress.content, &*self.progress.me);
        match (service, request) {
            (Service::Healer, Request::Heal) => {
                let is_ill = me.statuses.ids().any(|status| !content[status].helpful);
                let is_hurt = self
                    .party()
                    .any(|it| it.health.is_below(self.limit(resident.kind, it.stats)));
                ensure(is_ill || is_hurt, Refusal::NoNeed)
            }
            (Service::Healer, Request::CureBurnout) => {
                ensure(self.party().any(|it| it.burnt_out), Refusal::NoNeed)?;
                ensure(
                    me.pack.find(content.rules.burnout.remedy).is_some(),
                    Refusal::NoRemedy,
                )
            }
            (Service::Healer, Request::EaseStrain) => {
                ensure(
                    self.party().any(|it| {
                        it.is_player && !it.burnt_out && it.strain.is_some_and(|it| it.0 > 0)
                    }),
                    Refusal::NoNeed,
                )?;
                ensure(resident.kind.sex() != me.stats.sex, Refusal::SameSex)
            }
            (Service::Companion, Request::Hire) => {
                let mut bonds = self.party().filter_map(|it| it.ally);
                ensure(
                    bonds.all(|ally| ally.bond != Bond::Hired),
                    Refusal::HasACompanion,
                )
            }
            _ => Err(Refusal::NobodyToAsk),
        }
    }
}

pub(super) fn grant(
    commands: &mut Commands,
    townsfolk: &Townsfolk,
    entity: Entity,
    resident: Resident,
    request: Request,
) {
    let (content, me) = (&*townsfolk.progress.content, &*townsfolk.progress.me);
    match request {
        Request::Heal => {
            for PatientItem {
                entity,
                stats,
                health,
                ..
            } in townsfolk.party()
            {
                let current = health
                    .current
                    .max(health.share(townsfolk.limit(resident.kind, stats)));
                commands
                    .entity(entity)
                    .insert(Health { current, ..*health });
            }
            let boons = me
                .statuses
                .0
                .iter()
                .copied()
                .filter(|&(status, _)| content[status].helpful);
            commands.entity(me.entity).insert(Statuses(boons.collect()));
        }
        Request::CureBurnout => {
            let kept = townsfolk.kept_after_cure(resident.kind);
            let (player, remedy) = (me.entity, content.rules.burnout.remedy);
            commands.queue(move |world: &mut World| _ = take_item(world, player, remedy));
            for PatientItem { entity, .. } in townsfolk.party() {
                commands.queue(move |world: &mut World| _ = cure_burnout(world, entity, kept));
            }
        }
        Request::EaseStrain => {
            _ = commands
                .entity(me.entity)
                .entry::<Strain>()
                .and_modify(|mut it| it.0 = it.0.saturating_sub(1))
        }
        Request::Hire => _ = commands.entity(entity).insert(Ally::new(Bond::Hired)),
        _ => {}
    }
}
