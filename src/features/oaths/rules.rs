//! Oaths sworn on the rod, and the keeping of them.

use bevy::prelude::*;

use crate::{
    content::{Ability, Content, Effect, Element, Forbidden, Hindrance, Shape, Slot},
    engine::*,
    features::awareness::components::Awareness,
};

pub fn plugin(app: &mut App) {
    app.add_rule(Stage::Restrict, When::any_action(), check)
        .add_rule(Stage::Perform, on_action!(Action::Swear(..)), swear);
}

/// An oath rod in the pack that is known for what it is.
pub fn find_rod(content: &Content, unidentified: &Unidentified, pack: &Pack) -> Option<Item> {
    let is_rod = |item: &Item| {
        content[item.kind]
            .relic
            .is_some_and(|relic| relic.binds_oaths)
            && !unidentified.hides(item.kind)
    };
    pack.iter().map(|(_, item)| item).find(is_rod)
}

/// Someone who may be bound, and how they stand.
pub struct Swearer<'a> {
    pub character: &'a Character,
    pub pack: &'a Pack,
    pub equipment: &'a Equipment,
    pub library: &'a Library,
    /// A monster that they perceive is hunting or attacking them.
    pub is_threatened: bool,
}

impl Swearer<'_> {
    pub fn may(&self, content: &Content, action: Action) -> bool {
        let item = match action {
            Action::Use(index, _) => self.pack.get(index).map(|item| &content[item.kind]),
            _ => None,
        };
        let usable = item.and_then(|item| item.usable.as_ref());
        let spent = usable
            .filter(|usable| usable.recharge == 0)
            .map(|usable| &usable.ability);
        let is_remedy = |it: &Ability| it.shape == Shape::Caster && content.is_aid(it);
        let is_weapon = |it: &Ability| {
            it.effects
                .iter()
                .any(|effect| effect.element().is_some_and(Element::is_physical))
        };
        let weave = match action {
            Action::Cast(spell, _) | Action::CastAs(spell, ..) => Some(&content[spell].ability),
            Action::Loose(_) => self.library.stored.map(|spell| &content[spell].ability),
            _ => usable
                .filter(|_| item.and_then(|item| item.relic?.needs).is_some())
                .map(|usable| &usable.ability),
        };
        let is_unkind = |effect: &Effect| match *effect {
            Effect::Inflict { status, .. } => !content[status].helpful,
            Effect::Damage { element, .. } => !element.is_bane(),
            Effect::Cloud { .. }
            | Effect::Torment { .. }
            | Effect::Shield { .. }
            | Effect::Still
            | Effect::Polymorph { .. } => true,
            _ => false,
        };
        let is_hostile =
            |it: &Ability| it.shape != Shape::Caster && it.effects.iter().any(is_unkind);
        !self
            .character
            .oaths
            .iter()
            .any(|&oath| match (content[oath].forbids, action) {
                (Forbidden::StrikingFirst, _) => {
                    weave.is_some_and(is_hostile) && !self.is_threatened
                }
                (Forbidden::Weapons, Action::Use(..)) => spent.is_some_and(is_weapon),
                (Forbidden::Weapons, Action::UseTalent(talent, _)) => {
                    !content[talent].weapons.is_empty()
                }
                (Forbidden::Weapons, Action::Attack(_)) => {
                    self.equipment.kind_in(Slot::Weapon).is_some()
                }
                (Forbidden::Weapons, Action::Shoot(_))
                | (Forbidden::TurningBack, Action::Ascend | Action::Travel(_)) => true,
                (Forbidden::Remedies, _) => spent.is_some_and(is_remedy),
                _ => false,
            })
    }
}

/// Whether a monster frees someone who has sworn not to strike first.
pub fn is_a_threat(awareness: Awareness, perceived: Perceived, clock: &Clock) -> bool {
    let is_attacking = perceived.now != Perception::Unseen && perceived.is_attacking(clock.turn);
    looks_a_threat(perceived.now.is_full().then_some(awareness), is_attacking)
}

/// The same, from what shows of it: its mind, if it is perceived in full.
pub fn looks_a_threat(mind: Option<Awareness>, is_attacking: bool) -> bool {
    is_attacking || matches!(mind, Some(Awareness::Hunting { .. }))
}

fn check(
    mut acting: Acting,
    content: Res<Content>,
    unidentified: Res<Unidentified>,
    clock: Res<Clock>,
    people: Query<(&Character, &Pack, &Equipment, &Library, &Stats)>,
    monsters: Query<(&Awareness, &Perceived), Without<Ally>>,
) {
    let Some((actor, action)) = acting.get() else {
        return;
    };
    let Ok((character, pack, equipment, library, stats)) = people.get(actor) else {
        return;
    };
    let threatens = |(&awareness, &perceived): (&Awareness, &Perceived)| {
        is_a_threat(awareness, perceived, &clock)
    };
    let is_threatened = !character.oaths.is_empty() && monsters.iter().any(threatens);
    let swearer = Swearer {
        character,
        pack,
        equipment,
        library,
        is_threatened,
    };
    if matches!(action, Action::Attack(_))
        && stats.is(Hindrance::Confused)
        && !swearer.may(&content, action)
    {
        // It may have been a stagger, and a refusal would roll that again for nothing.
        acting.report(EventKind::Refused(Refusal::Oathbound));
        return acting.cut_short();
    }
    acting.require(match action {
        Action::Swear(oath) => find_rod(&content, &unidentified, pack)
            .ok_or(Refusal::NoSuchItem)
            .and_then(|rod| {
                let relic = content[rod.kind].relic;
                ensure(
                    relic.is_none_or(|it| it.answers_to(&stats.skills)),
                    Refusal::WrongPower,
                )?;
                ensure(!character.oaths.contains(&oath), Refusal::NoNeed)
            }),
        // Trying something unknown must not be refused in a way that tells what it is.
        Action::Use(index, _)
            if pack
                .get(index)
                .is_some_and(|item| unidentified.hides(item.kind)) =>
        {
            Ok(())
        }
        _ => ensure(swearer.may(&content, action), Refusal::Oathbound),
    });
}

fn swear(mut acting: Acting, mut people: Query<&mut Character>) {
    if let Some((actor, Action::Swear(oath))) = acting.get()
        && let Ok(mut character) = people.get_mut(actor)
    {
        character.oaths.push(oath);
        acting.report(EventKind::Swore(oath));
    }
}
