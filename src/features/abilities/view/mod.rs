//! Which attacks are to hand, and the chance that one gets under way at all.

pub mod blast;
pub mod wording;

use bevy::prelude::*;

use super::{
    components::{Cooldowns, Cooling},
    mundane,
};
use crate::{
    content::{CastStyle, Gift, Hindrance, Id, TalentDef, Tone, capitalised, say, text},
    engine::{
        Action, Chance, Item, Refusal, Stage, ensure, loaded_launcher,
        view::{AddView, Attack, Card, Describer, Knowledge, chance_past_hurdles},
    },
    features::{
        forms::view::{risk_words, terms},
        movement::steps,
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins((wording::plugin, blast::plugin))
        .add_hurdle(Stage::Check, cooldown_hurdle);
}

/// Every talent, and every device in the pack.
pub fn talents_and_devices(knowledge: &Knowledge) -> Vec<Attack> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let is_device = |item: Item| {
        content[item.kind]
            .usable
            .as_ref()
            .is_some_and(|usable| usable.recharge > 0)
            && !knowledge.unidentified.hides(item.kind)
    };
    let devices = me
        .pack
        .iter()
        .filter(|&(_, item)| is_device(item))
        .map(|(index, _)| Attack::Use(index));
    mundane::talents(content, me.character, me.statuses)
        .map(Attack::Talent)
        .chain(me.library.stored.map(|_| Attack::Stored))
        .chain(devices)
        .collect()
}

pub fn turns_until_ready(knowledge: &Knowledge, attack: Attack) -> u64 {
    let cooling = match attack {
        Attack::Talent(talent) => Some(Cooling::Talent(talent)),
        Attack::Use(index) => knowledge
            .me
            .pack
            .get(index)
            .map(|item| Cooling::Device(item.kind)),
        _ => None,
    };
    cooling.map_or(0, |cooling| {
        knowledge
            .me
            .own::<Cooldowns>()
            .turns_left(cooling, &knowledge.clock)
    })
}

/// The launcher if it is loaded, or else something that can be thrown and picked up again.
pub fn ranged_attack(knowledge: &Knowledge) -> Result<Attack, Refusal> {
    let (content, me) = (&*knowledge.content, &*knowledge.me);
    let is_throwable = |item: Item| {
        let kind = &content[item.kind];
        kind.usable.is_some() && kind.survives > 0 && !knowledge.unidentified.hides(item.kind)
    };
    loaded_launcher(content, me.pack, me.equipment)
        .map(|_| Attack::Shoot)
        .or_else(|refusal| {
            let thrown = me.pack.iter().find(|&(_, item)| is_throwable(item));
            thrown.map(|(index, _)| Attack::Use(index)).ok_or(refusal)
        })
}

/// The stack that an attack uses one of.
pub fn missiles_for(knowledge: &Knowledge, attack: Attack) -> Option<Item> {
    let me = &*knowledge.me;
    me.pack.get(match attack {
        Attack::Use(index) => index,
        Attack::Shoot => {
            loaded_launcher(&knowledge.content, me.pack, me.equipment)
                .ok()?
                .1
        }
        _ => return None,
    })
}

/// Counts everything between the key and the flight, or says why it would be refused.
pub fn chance_to_make(knowledge: &Knowledge, attack: Attack) -> Result<Chance, Refusal> {
    let (stats, here) = (knowledge.me.stats, knowledge.here());
    ensure(!stats.is(Hindrance::Paralysed), Refusal::Paralysed)?;
    if attack == Attack::Melee {
        return Ok(steps::chance_of_true_aim(stats));
    }
    let takes_aim = knowledge
        .ability(attack)
        .is_some_and(|it| it.shape.range().is_some());
    ensure(
        !(takes_aim && stats.is(Hindrance::Confused)),
        Refusal::TooConfused,
    )?;
    chance_past_hurdles(knowledge, attack.at(here, here))
}

fn cooldown_hurdle(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    let is_ready = Attack::of(action).is_none_or(|it| turns_until_ready(knowledge, it) == 0);
    ensure(is_ready, Refusal::NotReady).map(|()| Chance::CERTAIN)
}

pub fn attack_name(knowledge: &Knowledge, attack: Attack) -> String {
    let content = &knowledge.content;
    let item = |index| {
        knowledge
            .me
            .pack
            .get(index)
            .map(|item| capitalised(&content[item.kind].name))
    };
    match attack {
        Attack::Melee => text!(content, "abilities.your_blow").into(),
        Attack::Shoot => text!(content, "abilities.your_shot").into(),
        Attack::Stored => knowledge
            .me
            .library
            .stored
            .map(|spell| say!(content, "abilities.stored", spell = content[spell].name))
            .unwrap_or_default(),
        Attack::Cast(spell, style) => {
            let name = &content[spell].name;
            match style {
                CastStyle::Plain => name.clone(),
                CastStyle::Deep => say!(content, "abilities.drawn_deep", name),
                CastStyle::ToTheLimit => say!(content, "abilities.to_limit", name),
                CastStyle::Ward => say!(content, "abilities.as_ward", name),
            }
        }
        Attack::Talent(talent) => match risk_words(knowledge, &content[talent]) {
            Some(risk) => format!("{} ({risk})", content[talent].name),
            None => content[talent].name.clone(),
        },
        Attack::Use(index) => item(index).unwrap_or_default(),
    }
}

pub fn cooldown_words(knowledge: &Knowledge, attack: Attack) -> Option<String> {
    let turns = turns_until_ready(knowledge, attack);
    (turns > 0).then(|| say!(knowledge, "abilities.ready_in_turns", turns))
}

pub fn talent_card(knowledge: &Knowledge, id: Id<TalentDef>) -> Card {
    let (content, talent) = (&*knowledge.content, &knowledge.content[id]);
    let potency = mundane::talent_potency(&content.rules.growth, talent, knowledge.me.stats);
    Card::new(&talent.name)
        .facts(
            Tone::Source,
            [
                match talent.from {
                    Gift::God { cost, .. } => say!(content, "abilities.cost_piety", cost),
                    _ => say!(content, "abilities.once_in_turns", turns = talent.cooldown),
                },
                say!(
                    content,
                    "abilities.needs_no",
                    source = content.rules.source.name
                ),
            ],
        )
        .facts(
            Tone::Plain,
            Describer::of(knowledge).ability(&talent.ability, potency),
        )
        .facts(Tone::Warning, terms(content, talent))
        .facts(Tone::Danger, risk_words(knowledge, talent))
        .facts(Tone::Warning, cooldown_words(knowledge, Attack::Talent(id)))
        .line(Tone::Faint, &talent.description)
}
