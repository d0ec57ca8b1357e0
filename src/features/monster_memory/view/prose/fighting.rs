//! The sentences on how a monster fights: its defences, its blow and its powers.

use itertools::Itertools;
use strum::VariantArray;

use super::Writer;
use crate::{
    content::{
        Carrier, Cunning, Effect, Element, Id, Line, PowerDef, PowerKind, Stat, Trait, capitalised,
        say, text,
    },
    engine::{
        Fact, Potency, trigger_potency,
        view::{all_of, names, one_of},
    },
    features::{abilities::powers, awareness::rousing::can_be_lulled, combat::melee},
};

/// A monster regenerates to speak of from this percent of the usual rate.
const REGENERATES_FROM: i32 = 200;

impl Writer<'_> {
    pub(super) fn defences(&self) -> Vec<String> {
        let (known, stats) = (self.known, &self.stats);
        let mut build = Vec::from_iter(known.knows(Fact::Toughness).then(|| {
            say!(
                self.content,
                "monster_memory.has_health_armour",
                health = stats[Stat::Health],
                armour = stats[Stat::Armour],
                evasion = stats[Stat::Evasion]
            )
        }));
        let toughness = self.it(build.drain(..));
        build.extend(self.traits(&[(
            Trait::Evasive,
            text!(self.content, "monster_memory.dodges_most_blows"),
        )]));
        let regenerates =
            known.knows(Fact::Regeneration) && stats[Stat::Regeneration] >= REGENERATES_FROM;
        build.extend(
            regenerates.then(|| text!(self.content, "monster_memory.regenerates_quickly").into()),
        );
        let elements = |wanted: &dyn Fn(i32, i32) -> bool, with_share: bool| {
            let known = Element::VARIANTS
                .iter()
                .filter(|&&it| it.stat().is_some() && known.knows_element(it));
            let words = |it: &Element| match with_share {
                true => format!(
                    "{} ({}%)",
                    it.words(self.content.language()),
                    100 - stats.takes(*it)
                ),
                false => it.words(self.content.language()),
            };
            all_of(
                self.content,
                known
                    .filter(|it| wanted(stats.takes(**it), it.usually_taken()))
                    .map(words),
            )
        };
        let verdicts = [
            (
                text!(self.content, "monster_memory.is_hurt_badly"),
                elements(&|taken, usual| taken > usual, false),
            ),
            (
                text!(self.content, "monster_memory.resists"),
                elements(&|taken, usual| 0 < taken && taken < usual, true),
            ),
            (
                text!(self.content, "monster_memory.is_unharmed_by"),
                elements(&|taken, usual| taken == 0 && usual > 0, false),
            ),
        ];
        let verdicts = verdicts
            .into_iter()
            .filter_map(|(verb, list)| self.it([format!("{verb} {}", list?)]));
        let immune = stats
            .immune
            .iter()
            .filter(|&&status| known.knows_status(status));
        let mut immune: Vec<_> = immune
            .map(|&status| self.content[status].name.clone())
            .collect();
        let is_sleepless = known.knows(Fact::Sleep) && !can_be_lulled(known.kind);
        immune.extend(
            is_sleepless.then(|| text!(self.content, "monster_memory.put_to_sleep").into()),
        );
        let immune = self.it(one_of(self.content, immune)
            .map(|list| say!(self.content, "monster_memory.is_never", list)));
        toughness
            .into_iter()
            .chain(self.it(build))
            .chain(verdicts)
            .chain(immune)
            .collect()
    }

    fn effects(&self, effects: &[Effect], potency: Potency) -> Vec<String> {
        effects
            .iter()
            .map(|&effect| self.describer.effect(effect, potency))
            .collect()
    }

    pub(super) fn blow(&self) -> Vec<String> {
        let (known, stats) = (self.known, &self.stats);
        let is_measured = known.knows(Fact::BlowStrength);
        let blow = stats
            .blow
            .as_ref()
            .filter(|_| is_measured || known.knows(Fact::Blow))
            .map(|blow| {
                let victim = if known.kind.serves.is_some() {
                    text!(self.content, "monster_memory.your_foes")
                } else {
                    text!(self.content, "monster_memory.you")
                };
                let mut words = format!("{} {victim}", blow.verb);
                if is_measured {
                    let potency = melee::blow_potency(&self.content.rules.combat, stats, false);
                    words += &say!(
                        self.content,
                        "monster_memory.for_effect",
                        effect = self.describer.effect(blow.damage(), potency)
                    );
                    words += if blow.never_misses {
                        text!(self.content, "monster_memory.and_never_misses")
                    } else {
                        ""
                    };
                }
                let sides = self.effects(
                    &blow.effects,
                    melee::side_potency(&self.content.rules, stats),
                );
                if sides.is_empty() {
                    words
                } else {
                    say!(
                        self.content,
                        "monster_memory.words_also_sides",
                        words,
                        sides = sides.join("; ")
                    )
                }
            });
        let fumes = known.kind.cloud.filter(|_| known.knows(Fact::Cloud));
        let fumes = fumes.map(|fumes| {
            say!(
                self.content,
                "monster_memory.goes_about_in",
                name = self.content[fumes.kind].name
            )
        });
        self.it(blow).into_iter().chain(self.it(fumes)).collect()
    }

    pub(super) fn magic(&self) -> Vec<String> {
        let (content, known, stats) = (self.content, self.known, &self.stats);
        let power = |id: Id<PowerDef>| {
            let power = &content[id];
            let strength = if power.wind_up {
                content.rules.gathering.strength
            } else {
                100
            };
            let potency = powers::potency(&content.rules, power.kind, stats, stats[Stat::Health])
                .times(strength);
            let known_traits = stats.traits.iter().filter(|&it| known.is(it)).collect();
            let ability = powers::corrupted(
                &content.rules.monsters,
                &power.ability,
                power.kind,
                known_traits,
            );
            let (name, effects) = (
                names::power(content, power, known.kind),
                self.effects(&ability.effects, potency).join("; "),
            );
            // The numbers of a breath would give its health away.
            let is_measured = power.kind != PowerKind::Breath || known.knows(Fact::Toughness);
            let warning = if power.wind_up {
                text!(content, "monster_memory.after_turns_warning")
            } else {
                ""
            };
            if is_measured {
                format!("{name} ({warning}{effects})")
            } else {
                name
            }
        };
        let powers = one_of(
            content,
            stats
                .powers
                .iter()
                .copied()
                .chain(known.kind.all_powers())
                .unique()
                .filter(|&id| known.knows_power(id))
                .map(power),
        );
        let spells = stats.spells.iter().filter(|&&id| known.knows_spell(id));
        let spells = all_of(content, spells.map(|&id| &content[id].name));
        let mut habits = Vec::new();
        if known.knows(Fact::Habits) && !(stats.powers.is_empty() && stats.spells.is_empty()) {
            let frequency = stats[Stat::Frequency];
            habits.extend(
                (frequency > 0).then(|| say!(content, "monster_memory.tries_power_on", frequency)),
            );
            habits.extend(self.traits(&[(
                Trait::Archer,
                text!(content, "monster_memory.shoots_on_most"),
            )]));
            habits.extend((stats.powers.len() + stats.spells.len() > 1).then(|| {
                match known.kind.cunning {
                    Cunning::Unskilled => text!(content, "monster_memory.chooses_at_random").into(),
                    Cunning::Ordinary => text!(content, "monster_memory.chooses_with_some").into(),
                    Cunning::Skilled => {
                        text!(content, "monster_memory.chooses_well_knowing").into()
                    }
                }
            }));
        }
        let marks = self.traits(&[
            (
                Trait::BreathesPowerfully,
                text!(content, "monster_memory.breath_loses_little"),
            ),
            (
                Trait::Morgul,
                self.content.messages.words(Line("MorgulLore")),
            ),
            (Trait::Udun, self.content.messages.words(Line("UdunLore"))),
        ]);
        let sentences = [
            self.it(powers.map(|powers| say!(content, "monster_memory.can_powers", powers))),
            self.it(
                spells.map(|spells| say!(content, "monster_memory.channels_and_weaves", spells))
            ),
            self.it(habits),
        ];
        sentences
            .into_iter()
            .flatten()
            .chain(marks.iter().map(|mark| self.its(mark)))
            .collect()
    }

    pub(super) fn triggers(&self) -> Vec<String> {
        let known = self
            .content
            .triggers_of(Carrier::Monster(self.known.id))
            .filter(|(id, _)| self.known.knows(Fact::Trigger(id.1)));
        let phrases = known.filter_map(|(id, _)| {
            self.describer
                .trigger(id, trigger_potency(self.content, &self.stats))
        });
        phrases.map(|it| format!("{}.", capitalised(&it))).collect()
    }
}
