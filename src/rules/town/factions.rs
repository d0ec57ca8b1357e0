//! Factions: joining, the test, ranks and guarded books, their hold on members, and the ways round it.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Townsfolk;
use crate::{
    content::{
        CapacityRules, Content, FactionDef, Id, ItemDef, Skill, SkillLevels, Standing, TheWeak,
    },
    model::*,
    rules::story::boons::{edit, hand_over, take},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (
            call_to_account.run_if(round_ends),
            claim_objects.run_if(awaits_player),
        )
            .chain()
            .in_set(Step::Claim)
            .run_if(|run: Res<Run>| run.is_campaign),
    );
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

/// The percent of someone's magic, fighting and stealth skills that is magic.
pub fn share_of_magic(skills: &SkillLevels) -> i32 {
    let magic = skills.total(Skill::is_magic);
    100 * magic
        / (magic + skills.total(Skill::is_fighting) + skills.total(Skill::is_sneaking)).max(1)
}

/// `None` for a pass.
fn fate<'a>(faction: &'a FactionDef, skills: &SkillLevels) -> Option<&'a TheWeak> {
    (share_of_magic(skills) < faction.test).then_some(&faction.the_weak)
}

/// The turns that a member has left in which to show themselves in the town.
pub fn turns_to_report(content: &Content, membership: &Membership, clock: &Clock) -> Option<u64> {
    let allowed = content[membership.faction].reports_within as u64;
    (allowed > 0).then(|| (membership.reported_on + allowed).saturating_sub(clock.round))
}

impl Townsfolk<'_, '_> {
    fn membership_of(&self, faction: Id<FactionDef>) -> Option<&Membership> {
        self.progress
            .me
            .membership
            .filter(|it| it.faction == faction)
    }

    /// What the player's faction would do with them if they failed its test now.
    pub fn fate_in_the_test(&self) -> Option<&TheWeak> {
        let me = &*self.progress.me;
        fate(
            &self.progress.content[me.membership?.faction],
            &me.character.skills,
        )
    }

    pub(super) fn faction_offers(&self, faction: Id<FactionDef>) -> Vec<Request> {
        let content = &*self.progress.content;
        let mut offers = vec![
            if self.membership_of(faction).is_some() {
                Request::Learn
            } else {
                Request::Join
            },
            Request::Identify,
        ];
        offers.extend((self.debt_to(faction) > 0).then_some(Request::Atone));
        let objects = self.progress.possessions().filter(|&kind| {
            content[faction].claims_objects() && content[kind].is_object_of_power()
        });
        offers.extend(objects.map(Request::HandIn));
        offers.extend(self.book_to_steal(faction).map(|_| Request::Steal));
        offers.dedup();
        offers
    }

    /// The fine of an outlaw, and the price of whatever a member has kept from the faction.
    pub(super) fn debt_to(&self, faction: Id<FactionDef>) -> i32 {
        let content = &*self.progress.content;
        let kept = self
            .membership_of(faction)
            .into_iter()
            .flat_map(|it| &it.owed);
        let fine = self
            .progress
            .me
            .journal
            .outlawed_by
            .contains(&faction)
            .then_some(content[faction].fine.max(1));
        kept.map(|(&kind, count)| self.appraise(kind).max(1).saturating_mul(*count))
            .chain(fine)
            .fold(0, i32::saturating_add)
    }

    /// A faction's price for an object. Unknown ones all go at the mean, which gives nothing away.
    pub(super) fn appraise(&self, kind: Id<ItemDef>) -> i32 {
        let content = &*self.progress.content;
        if !self.guises.hides(kind) {
            return content[kind].price;
        }
        let relics = content.items.values().filter(|it| it.relic.is_some());
        let (total, count) =
            relics.fold((0, 0), |(total, count), it| (total + it.price, count + 1));
        total / i32::max(count, 1)
    }

    pub(super) fn check_standing_with(&self, faction: Id<FactionDef>) -> Result<(), Refusal> {
        ensure(
            !self.progress.me.journal.outlawed_by.contains(&faction),
            Refusal::Outlawed,
        )?;
        ensure(
            self.membership_of(faction)
                .is_none_or(|it| it.owed.is_empty()),
            Refusal::Withholding,
        )
    }

    /// The guarded books that the player's rank opens, and that they have not had.
    pub fn books_due(&self, faction: Id<FactionDef>) -> Vec<Id<ItemDef>> {
        let rank = self.membership_of(faction).map(|it| it.rank);
        self.books_unhad(faction)
            .filter(|&(opens_at, _)| Some(opens_at) <= rank)
            .map(|(_, book)| book)
            .collect()
    }

    fn books_unhad(&self, faction: Id<FactionDef>) -> impl Iterator<Item = (usize, Id<ItemDef>)> {
        self.progress.content[faction]
            .books()
            .filter(|(_, book)| !self.progress.me.library.given.contains(book))
    }

    /// The least guarded book that the player has no right to, and the chance of getting away with it.
    pub fn book_to_steal(&self, faction: Id<FactionDef>) -> Option<(Id<ItemDef>, Chance)> {
        let rules = &self.progress.content.campaign.theft;
        let rank = self.membership_of(faction).map(|it| it.rank);
        let (opens_at, book) = self
            .books_unhad(faction)
            .find(|&(opens_at, _)| Some(opens_at) > rank)?;
        let knack = self.progress.me.character.skills.total(Skill::is_sneaking);
        let percent = rules.chance + rules.per_skill * knack - rules.per_rank * opens_at as i32;
        Some((book, Chance::percent(percent.min(rules.best))))
    }

    pub(super) fn check_faction(
        &self,
        faction: Id<FactionDef>,
        request: Request,
    ) -> Result<(), Refusal> {
        let (content, me) = (&*self.progress.content, &*self.progress.me);
        match request {
            Request::Join => {
                ensure(
                    content[faction].suits(me.character.sex, me.character.species),
                    Refusal::NotAdmitted,
                )?;
                ensure(me.schooling.standing != Standing::Released, Refusal::LetGo)?;
                ensure(me.membership.is_none(), Refusal::NoNeed)?;
                self.check_standing_with(faction)
            }
            Request::Learn => {
                self.membership_of(faction).ok_or(Refusal::NotAMember)?;
                self.check_standing_with(faction)?;
                ensure(!self.books_due(faction).is_empty(), Refusal::NoNeed)
            }
            Request::Identify => {
                self.check_standing_with(faction)?;
                ensure(
                    me.pack.iter().any(|(_, item)| self.guises.hides(item.kind)),
                    Refusal::NoNeed,
                )
            }
            Request::Atone => ensure(self.debt_to(faction) > 0, Refusal::NoNeed),
            Request::HandIn(_) => ensure(
                self.faction_offers(faction).contains(&request),
                Refusal::NoSuchItem,
            ),
            Request::Steal => {
                ensure(
                    !me.journal.outlawed_by.contains(&faction),
                    Refusal::Outlawed,
                )?;
                ensure(self.book_to_steal(faction).is_some(), Refusal::NoNeed)
            }
            _ => Err(Refusal::NobodyToAsk),
        }
    }
}

pub(super) fn grant(
    commands: &mut Commands,
    townsfolk: &Townsfolk,
    faction: Id<FactionDef>,
    request: Request,
) {
    let me = &*townsfolk.progress.me;
    let (player, round) = (me.entity, townsfolk.progress.clock.round);
    let (due, theft) = (
        townsfolk.books_due(faction),
        townsfolk.book_to_steal(faction),
    );
    let carried: Vec<_> = me.pack.iter().map(|(_, item)| item.kind).collect();
    commands.queue(move |world: &mut World| {
        let mut events = Vec::new();
        let give = |world: &mut World, book| {
            edit(world, player, |library: &mut Library| {
                library.given.insert(book)
            });
            hand_over(world, player, Item::one(book));
        };
        match request {
            Request::Join => {
                edit(world, player, |it: &mut Schooling| {
                    (it.standing, it.forsworn) =
                        (Standing::Enrolled, it.calling == Calling::Mundane)
                });
                world.entity_mut(player).insert(Membership {
                    faction,
                    rank: 0,
                    reported_on: round,
                    owed: default(),
                });
            }
            Request::Learn => {
                due.iter().for_each(|&book| give(world, book));
                events.extend(due.into_iter().map(EventKind::WasGiven));
            }
            Request::Identify => {
                let mut guises = world.resource_mut::<Guises>();
                events.extend(
                    carried
                        .into_iter()
                        .filter(|&kind| guises.reveal(kind))
                        .map(EventKind::Identified),
                );
            }
            Request::Atone => {
                edit(world, player, |journal: &mut Journal| {
                    journal.outlawed_by.remove(&faction)
                });
                let settle = |it: &mut Membership| {
                    (it.faction == faction).then(|| std::mem::take(&mut it.owed))
                };
                let kept = edit(world, player, settle).flatten().unwrap_or_default();
                edit(world, player, |journal: &mut Journal| {
                    for (kind, count) in kept {
                        *journal.entitled_to.entry(kind).or_default() += count;
                    }
                });
            }
            Request::HandIn(kind) => {
                take(world, player, kind);
                if edit(world, player, |it: &mut Membership| {
                    strike_off(&mut it.owed, kind)
                }) != Some(true)
                {
                    edit(world, player, |it: &mut Journal| {
                        strike_off(&mut it.entitled_to, kind)
                    });
                }
                events.push(EventKind::GaveUp(kind));
            }
            Request::Steal => match theft
                .filter(|(_, chance)| chance.roll(&mut world.resource_mut::<PlayRng>().0))
            {
                Some((book, _)) => {
                    give(world, book);
                    events.push(EventKind::StoleBook(book));
                }
                None => {
                    edit(world, player, |journal: &mut Journal| {
                        journal.outlawed_by.insert(faction)
                    });
                    events.extend([EventKind::WasCaught, EventKind::WasOutlawed(faction)]);
                }
            },
            _ => {}
        }
        world.write_message_batch(events.into_iter().map(|event| event.of(player)));
    });
}

/// Lowers a count by one, if it is there.
fn strike_off(counts: &mut BTreeMap<Id<ItemDef>, i32>, kind: Id<ItemDef>) -> bool {
    let was_there = counts.get_mut(&kind).map(|count| *count -= 1).is_some();
    counts.retain(|_, count| *count > 0);
    was_there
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
    (schooling.standing, schooling.sickens_in) = match fate(&content[faction], &character.skills) {
        None => (Standing::Trained, None),
        Some(TheWeak::LetGo) => (Standing::Released, None),
        Some(TheWeak::Kept(_)) => (Standing::Retained, None),
        Some(TheWeak::SentBack) => return None,
    };
    character.skills.set(
        Skill::Spellcasting,
        character.skills.get(Skill::Spellcasting).max(1),
    );
    pupil.get_mut::<Prowess>()?.ceiling = ceiling(&content.rules.capacity, schooling.calling);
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
fn call_to_account(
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
    let possessions = pack
        .iter()
        .map(|(_, item)| item)
        .chain(equipment.slots.values().copied());
    let mut held = BTreeMap::<_, i32>::new();
    for item in possessions.filter(|it| content[it.kind].is_object_of_power()) {
        *held.entry(item.kind).or_default() += item.count;
    }
    for (kind, count) in held {
        let taken = count - journal.entitled_to.get(&kind).unwrap_or(&0);
        if taken > *membership.owed.get(&kind).unwrap_or(&0) {
            membership.owed.insert(kind, taken);
            events.write(EventKind::WasClaimed(faction, kind).of(player));
        }
    }
}
