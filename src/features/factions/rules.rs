//! A faction's hold on its members: the test, ranks, reporting in, and its claim on objects of power.

use bevy::prelude::*;

use super::components::Membership;
use crate::{
    content::{
        CapacityRules, Content, FactionDef, Id, ItemDef, Skill, SkillLevels, Standing, TheWeak,
    },
    engine::*,
    features::embrace::components::{Calling, CapacityChanges, Schooling},
};

pub fn plugin(app: &mut App) {
    app.add_rule(
        Stage::Consequences,
        When::round_ends().only_if(is_campaign),
        demand_reports,
    )
    .add_rule(
        Stage::Consequences,
        on_event!(EventKind::Dropped(_)).only_if(is_campaign),
        lift_claims,
    )
    .add_rule(
        Stage::Consequences,
        When::holds(is_campaign.and_eager(news_reaches_player())),
        claim_objects,
    );
}

/// The most capacity that someone of this calling can be trained to.
pub fn capacity_ceiling(rules: &CapacityRules, calling: Calling) -> Option<i32> {
    match calling {
        Calling::Spark => None,
        Calling::DualChanneler => Some(rules.dual_channeler_ceiling),
        Calling::DualFighter => Some(rules.dual_fighter_ceiling),
        Calling::Mundane => Some(rules.learner_ceiling),
    }
}

/// The percent of someone's magic, fighting and stealth skills that is magic.
pub fn share_of_magic(skills: &SkillLevels) -> i32 {
    let magic = skills.total(Skill::is_magic);
    100 * magic
        / (magic + skills.total(Skill::is_fighting) + skills.total(Skill::is_sneaking)).max(1)
}

/// `None` for a pass.
pub fn fate_in_test<'a>(faction: &'a FactionDef, skills: &SkillLevels) -> Option<&'a TheWeak> {
    (share_of_magic(skills) < faction.test).then_some(&faction.the_weak)
}

/// The turns that a member has left in which to show themselves in the town.
pub fn turns_to_report(content: &Content, membership: &Membership, clock: &Clock) -> Option<u64> {
    let allowed = content[membership.faction].reports_within as u64;
    (allowed > 0).then(|| (membership.reported_on + allowed).saturating_sub(clock.round))
}

/// Ends a pupil's training. Even those who fail can channel afterwards, and are safe from the sickness.
pub fn put_to_the_test(world: &mut World, player: Entity) -> Option<EventKind> {
    let content = world.resource::<Content>().clone();
    let mut pupil = world.entity_mut(player);
    let (mut schooling, mut character) = (
        *pupil.get::<Schooling>()?,
        pupil.get::<Character>()?.clone(),
    );
    let faction = pupil
        .get::<Membership>()
        .filter(|_| schooling.standing == Standing::Enrolled)?
        .faction;
    (schooling.standing, schooling.sickens_in) =
        match fate_in_test(&content[faction], &character.skills) {
            None => (Standing::Trained, None),
            Some(TheWeak::LetGo) => (Standing::Released, None),
            Some(TheWeak::Kept(_)) => (Standing::Retained, None),
            Some(TheWeak::SentBack) => return None,
        };
    character.skills.set(
        Skill::Spellcasting,
        character.skills.get(Skill::Spellcasting).max(1),
    );
    pupil.get_mut::<CapacityChanges>()?.ceiling =
        capacity_ceiling(&content.rules.capacity, schooling.calling);
    pupil.insert((schooling, Channeler(character.sex), character));
    match schooling.standing {
        Standing::Released => pupil
            .take::<Membership>()
            .map(|_| EventKind::WasLetGo(faction)),
        Standing::Retained => Some(EventKind::WasRetained(faction)),
        _ => promote(world, player),
    }
}

pub fn promote(world: &mut World, player: Entity) -> Option<EventKind> {
    let content = world.resource::<Content>().clone();
    world
        .get::<Schooling>(player)
        .filter(|it| it.standing == Standing::Trained)?;
    let mut member = world
        .get_mut::<Membership>(player)
        .filter(|it| it.rank + 1 < content[it.faction].ranks.len())?;
    member.rank += 1;
    Some(EventKind::WasPromoted(member.faction, member.rank))
}

/// A member who stays away is sent for, and then outlawed.
fn demand_reports(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    run: Res<Run>,
    clock: Res<Clock>,
    member: Single<(Entity, &mut Membership, &mut Journal)>,
) {
    let (player, mut membership, mut journal) = member.into_inner();
    if run.floor == FloorId::Town {
        membership.reported_on = clock.round;
    }
    let (faction, notice) = (membership.faction, content.campaign.time.warns_within);
    let event = match turns_to_report(&content, &membership, &clock) {
        Some(0) if journal.outlawed_by.insert(faction) => EventKind::WasOutlawed(faction),
        Some(left @ 1..) if left == notice as u64 => EventKind::WasSentFor(faction, notice),
        _ => return,
    };
    events.write(event.of(player));
}

fn possessions(pack: &Pack, equipment: &Equipment) -> impl Iterator<Item = Item> {
    pack.iter()
        .map(|(_, item)| item)
        .chain(equipment.slots.values().copied())
}

/// How many of a kind are carried or worn.
pub fn count_held(pack: &Pack, equipment: &Equipment, kind: Id<ItemDef>) -> i32 {
    possessions(pack, equipment)
        .filter(|it| it.kind == kind)
        .map(|it| it.count)
        .sum()
}

/// How many a member's faction wants, of so many of a kind that they hold.
pub fn claim_on(
    content: &Content,
    membership: &Membership,
    journal: &Journal,
    kind: Id<ItemDef>,
    held: i32,
) -> i32 {
    let is_claimed =
        content[membership.faction].claims_objects() && content[kind].is_object_of_power();
    i32::from(is_claimed) * (held - journal.entitled_to.get(&kind).unwrap_or(&0)).max(0)
}

/// What is put down again is not held against a member. What is sold or used up still is.
fn lift_claims(
    mut commands: Commands,
    mut events: MessageReader<GameEvent>,
    content: Res<Content>,
    member: Single<(Entity, &mut Membership, &Pack, &Equipment, &Journal)>,
) {
    let (player, mut membership, pack, equipment, journal) = member.into_inner();
    for event in events.read() {
        if let EventKind::Dropped(Item { kind, count, .. }) = event.kind
            && let Some(&owed) = membership.owed.get(&kind)
        {
            let claim = |held| claim_on(&content, &membership, journal, kind, held);
            let kept = count_held(pack, equipment, kind);
            let left = owed - (claim(kept + count) - claim(kept));
            if left > 0 {
                membership.owed.insert(kind, left);
            } else {
                membership.owed.remove(&kind);
                commands
                    .write_message(EventKind::WasFreedOfClaim(membership.faction, kind).of(player));
            }
        }
    }
}

/// A faction that claims objects of power knows of any that a member takes up, unless it was a gift.
fn claim_objects(
    mut events: MessageWriter<GameEvent>,
    content: Res<Content>,
    member: Single<(Entity, &mut Membership, &Pack, &Equipment, &Journal)>,
) {
    let (player, mut membership, pack, equipment, journal) = member.into_inner();
    let faction = membership.faction;
    if !content[faction].claims_objects() {
        return;
    }

    for kind in possessions(pack, equipment)
        .map(|it| it.kind)
        .filter(|&it| content[it].is_object_of_power())
    {
        let taken = claim_on(
            &content,
            &membership,
            journal,
            kind,
            count_held(pack, equipment, kind),
        );
        if taken > *membership.owed.get(&kind).unwrap_or(&0) {
            membership.owed.insert(kind, taken);
            events.write(EventKind::WasClaimed(faction, kind).of(player));
        }
    }
}

fn is_campaign(run: Res<Run>) -> bool {
    run.is_campaign
}
