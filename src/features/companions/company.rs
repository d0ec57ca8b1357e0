//! What company costs, and the bond with a Warder.

use bevy::prelude::*;

use crate::{content::Content, engine::*};

pub fn plugin(app: &mut App) {
    app.register_required_components::<Player, Company>()
        .save_component::<Warder>("warder")
        .add_stat_modifier(add_company)
        .add_stat_modifier(|content, _: &Warder, stats| {
            stats.add(&content.rules.companions.warder.gives_them)
        })
        .add_rule(Stage::Check, on_action!(Action::BondWarder(_)), check)
        .add_rule(Stage::Perform, on_action!(Action::BondWarder(_)), bond)
        .add_rule(Stage::Aftermath, When::someone_is_dead(), mourn)
        .add_rule(Stage::Consequences, When::always(), count_company);
}

fn add_company(content: &Content, company: &Company, stats: &mut Stats) {
    let rules = &content.rules.companions;
    (0..company.companions).for_each(|_| stats.add(&rules.each_costs));
    if company.has_warder {
        stats.add(&rules.warder.gives_you);
    }
}

fn count_company(
    mut company: Single<&mut Company>,
    allies: Query<(&Ally, Has<Warder>), Without<Dead>>,
) {
    let companions = || allies.iter().filter(|it| it.0.travels());
    company.set_if_neq(Company {
        companions: companions().count() as i32,
        has_warder: companions().any(|it| it.1),
    });
}

/// The bond is woven, so one of the two must channel, and it must be given freely.
pub fn check_bond(
    content: &Content,
    company: Company,
    statuses: &Statuses,
    ally: Ally,
    either_channels: bool,
) -> Result<(), Refusal> {
    ensure(!company.has_warder, Refusal::HasAWarder)?;
    ensure(
        !statuses.has(content.rules.companions.warder.grief.0),
        Refusal::Grieving,
    )?;
    ensure(
        either_channels && matches!(ally.bond, Bond::Hired | Bond::Freed),
        Refusal::CannotBond,
    )
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    occupancy: Res<Occupancy>,
    player: Single<(&Company, &Statuses, Has<Channeler>)>,
    allies: Query<(&Ally, Has<Channeler>)>,
) {
    if let Some((_, Action::BondWarder(cell))) = acting.get() {
        let (&company, statuses, channels) = *player;
        let ally = occupancy.at(cell).and_then(|it| allies.get(it).ok());
        acting.require(
            ally.ok_or(Refusal::NoCompanion)
                .and_then(|(&ally, they_channel)| {
                    check_bond(&content, company, statuses, ally, channels || they_channel)
                }),
        );
    }
}

fn bond(mut commands: Commands, mut acting: Acting, occupancy: Res<Occupancy>) {
    if let Some((_, Action::BondWarder(cell))) = acting.get()
        && let Some(companion) = occupancy.at(cell)
    {
        commands.entity(companion).insert(Warder);
        acting.events.write(EventKind::BecameWarder.of(companion));
    }
}

/// The pass has applied its effects already, so the shock is dealt here.
fn mourn(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    mut rng: ResMut<PlayRng>,
    player: Single<(Entity, &mut Health, &mut Statuses), (With<Player>, Without<Dead>)>,
    _slain: Populated<(), (With<Warder>, With<Dead>)>,
) {
    let (rules, (player, mut health, mut statuses)) =
        (&content.rules.companions.warder, player.into_inner());
    let ((grief, turns), amount) = (
        rules.grief,
        (health.current * rules.death_takes / 100).min(health.current - 1),
    );
    health.current -= amount;
    statuses.prolong(grief, turns.roll(&mut rng.0));
    let wound = Wound {
        amount,
        cause: Cause::Status(grief),
    };
    events.write_batch(
        [
            EventKind::LostWarder,
            EventKind::GainedStatus(grief),
            EventKind::Hurt(wound),
        ]
        .map(|it| it.of(player)),
    );
}
