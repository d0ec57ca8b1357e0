//! Recall: what is remembered of a kind of monster, in sentences.

use bevy::prelude::*;
use itertools::Itertools;
use strum::VariantArray;

use crate::{
    content::{
        Carrier, Content, Cunning, Effect, Element, Habitat, Id, Line, Mind, PowerDef, PowerKind,
        Stat, Tone, Trait, capitalised, counted, with_article,
    },
    engine::{
        Deed, Fact, NORMAL_SPEED, Potency, Stats, stats_of_kind, trigger_potency,
        view::{Card, Describer, Recollection, names},
    },
    features::{
        abilities::powers, awareness::noticing::can_be_lulled, bosses::view::weakness,
        combat::melee,
    },
};

/// A monster regenerates to speak of from this percent of the usual rate.
const REGENERATES_FROM: i32 = 200;

pub fn recall(describer: Describer, known: Recollection) -> Card {
    recall_with(
        describer,
        known,
        stats_of_kind(describer.content, known.kind),
    )
}

/// Of one creature whose stats are not those of its kind.
pub fn recall_with(describer: Describer, known: Recollection, stats: Stats) -> Card {
    let writer = Writer {
        content: describer.content,
        describer,
        known,
        stats,
    };
    let paragraphs = [
        (Tone::Faint, vec![known.kind.description.clone()]),
        (Tone::Plain, [writer.nature(), writer.looks()].concat()),
        (Tone::Ghostly, writer.history()),
        (Tone::Warning, writer.defences()),
        (Tone::Danger, writer.blow()),
        (Tone::Source, writer.magic()),
        (Tone::Warning, writer.triggers()),
        (
            Tone::Good,
            Vec::from_iter(weakness(known).map(str::to_owned)),
        ),
        (Tone::Good, [writer.senses(), writer.ways()].concat()),
        (Tone::Faint, writer.gaps()),
    ];
    let card = Card::new(format!(
        "{} (listed under {})",
        capitalised(&known.kind.name),
        known.kind.letter()
    ));
    paragraphs
        .into_iter()
        .fold(card, |card, (tone, sentences)| {
            card.line(tone, sentences.join(" "))
        })
}

/// "a, b and c".
fn joined(mut things: Vec<String>, conjunction: &str) -> Option<String> {
    let last = things.pop()?;
    Some(if things.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", things.join(", "))
    })
}

fn times(count: u32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

struct Writer<'a> {
    content: &'a Content,
    describer: Describer<'a>,
    known: Recollection<'a>,
    stats: Stats,
}

impl Writer<'_> {
    /// "It flies and sheds light."
    fn it(&self, predicates: impl IntoIterator<Item = String>) -> Option<String> {
        let predicates = joined(predicates.into_iter().collect(), "and")?;
        Some(format!(
            "{} {predicates}.",
            capitalised(names::pronouns(self.known.kind)[0])
        ))
    }

    /// "Its breath carries far."
    fn its(&self, rest: &str) -> String {
        format!(
            "{} {rest}.",
            capitalised(names::pronouns(self.known.kind)[1])
        )
    }

    fn traits(&self, wordings: &[(Trait, &str)]) -> Vec<String> {
        let known = wordings.iter().filter(|&&(it, _)| self.known.is(it));
        known.map(|&(_, words)| words.into()).collect()
    }

    fn nature(&self) -> Vec<String> {
        let kind = self.known.kind;
        let adjectives = [
            (Trait::Unique, "unique"),
            (Trait::Evil, "evil"),
            (Trait::WarmBlooded, "warm-blooded"),
            (Trait::Undead, "undead"),
        ];
        let noun = self
            .traits(&[(Trait::Animal, "animal"), (Trait::Demon, "demon")])
            .pop();
        let mut words = self.traits(&adjectives);
        if words.is_empty() && noun.is_none() && !self.known.knows_nature() {
            return Vec::new();
        }
        words.push(noun.unwrap_or_else(|| "creature".into()));
        let sort = words.join(" ");
        let mut sort = if self.known.is(Trait::Unique) {
            format!("is a {sort}")
        } else {
            format!("is {}", with_article(&sort))
        };
        if self.known.knows_nature() {
            sort += &format!(" of level {}", self.stats.level);
            sort += &match kind.found {
                Habitat { weight: 0, .. } => String::new(),
                Habitat { from, to, .. } if from == to => format!(", found on depth {from}"),
                Habitat { from, to, .. } => format!(", found on depths {from} to {to}"),
            };
        }
        self.it([sort]).into_iter().collect()
    }

    fn looks(&self) -> Vec<String> {
        let (kind, speed) = (self.known.kind, self.stats[Stat::Speed]);
        let mut ways = self.traits(&[
            (Trait::Rooted, "never moves"),
            (Trait::Flying, "flies over hazards and traps"),
            (Trait::Invisible, "is invisible"),
            (Trait::MimicsTerrain, "looks like the ground until it stirs"),
            (
                Trait::MultiHued,
                "flickers through the colours of what it breathes",
            ),
        ]);
        if speed != NORMAL_SPEED {
            let pace = if speed > NORMAL_SPEED { "fast" } else { "slow" };
            ways.insert(
                0,
                format!("is {pace} (speed {speed}, where {NORMAL_SPEED} is usual)"),
            );
        }
        ways.extend(kind.shines.map(|_| "shines even in shadow".into()));
        ways.extend(
            (kind.group.max() > 1)
                .then(|| format!("comes in groups of up to {}", kind.group.max())),
        );
        let escorts = joined(
            kind.escorts
                .iter()
                .map(|&(_, escort)| self.content[escort].one())
                .collect(),
            "or",
        );
        let escorts =
            escorts.map(|escorts| self.its(&format!("escort is never without {escorts}")));
        let hint = self
            .content
            .hint_of(kind)
            .map(|hint| self.its(&format!("colour warns of {}", hint.words())));
        self.it(ways)
            .into_iter()
            .chain(escorts)
            .chain(hint)
            .collect()
    }

    fn history(&self) -> Vec<String> {
        let (kind, lore) = (self.known.kind, self.known.lore);
        let (slain, slew) = (lore.count(Deed::Slain), lore.count(Deed::Slew));
        let mut sentences = vec![match slain {
            0 if kind.is(Trait::Unique) => format!(
                "You have never slain {}.",
                names::pronouns(self.known.kind)[2]
            ),
            0 => "You have slain none.".into(),
            _ if kind.is(Trait::Unique) => {
                format!(
                    "You have slain {} {}.",
                    names::pronouns(self.known.kind)[2],
                    times(slain)
                )
            }
            _ => format!("You have slain {slain}."),
        }];
        let vengeance = if slain == 0 { ", unavenged" } else { "" };
        sentences.extend(
            self.it((slew > 0).then(|| format!("has been your death {}{vengeance}", times(slew)))),
        );
        if self.known.knows_nature() {
            sentences.push(format!(
                "A kill is worth {} experience, divided by your experience value.",
                kind.experience
            ));
        }
        let all_drops = kind.drops.as_ref().map_or(0, |drops| {
            drops.count.max() as u32 + drops.always.len() as u32
        });
        let most = if lore.knows(&Fact::Probed) {
            all_drops
        } else {
            lore.most_drops
        };
        let quality = if kind.drops.as_ref().is_some_and(|drops| drops.deeper > 0) {
            " from deeper down"
        } else {
            ""
        };
        sentences.extend(self.it(match most {
            0 => None,
            1 => Some(format!("may carry something{quality}")),
            _ => Some(format!("may carry as many as {most} things{quality}")),
        }));
        sentences
    }

    fn defences(&self) -> Vec<String> {
        let (known, stats) = (self.known, &self.stats);
        let mut build = Vec::from_iter(known.knows(Fact::Toughness).then(|| {
            format!(
                "has {} health, {} armour and {} evasion",
                stats[Stat::Health],
                stats[Stat::Armour],
                stats[Stat::Evasion]
            )
        }));
        let toughness = self.it(build.drain(..));
        build.extend(self.traits(&[(Trait::Evasive, "dodges most blows, missiles and bolts")]));
        let regenerates =
            known.knows(Fact::Regeneration) && stats[Stat::Regeneration] >= REGENERATES_FROM;
        build.extend(regenerates.then(|| "regenerates quickly".into()));
        let elements = |wanted: &dyn Fn(i32, i32) -> bool, with_share: bool| {
            let known = Element::VARIANTS
                .iter()
                .filter(|&&it| it.stat().is_some() && known.knows_element(it));
            let words = |it: &Element| match with_share {
                true => format!("{} ({}%)", it.words(), 100 - stats.takes(*it)),
                false => it.words(),
            };
            joined(
                known
                    .filter(|it| wanted(stats.takes(**it), it.usually_taken()))
                    .map(words)
                    .collect(),
                "and",
            )
        };
        let verdicts = [
            (
                "is hurt badly by",
                elements(&|taken, usual| taken > usual, false),
            ),
            (
                "resists",
                elements(&|taken, usual| 0 < taken && taken < usual, true),
            ),
            (
                "is unharmed by",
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
        immune.extend(is_sleepless.then(|| "put to sleep".into()));
        let immune = self.it(joined(immune, "or").map(|list| format!("is never {list}")));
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

    fn blow(&self) -> Vec<String> {
        let (known, stats) = (self.known, &self.stats);
        let is_measured = known.knows(Fact::BlowStrength);
        let blow = stats
            .blow
            .as_ref()
            .filter(|_| is_measured || known.knows(Fact::Blow))
            .map(|blow| {
                let victim = if known.kind.serves.is_some() {
                    "your foes"
                } else {
                    "you"
                };
                let mut words = format!("{} {victim}", blow.verb);
                if is_measured {
                    let potency = melee::blow_potency(&self.content.rules.combat, stats, false);
                    words += &format!(" for {}", self.describer.effect(blow.damage(), potency));
                    words += if blow.never_misses {
                        ", and never misses"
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
                    format!("{words} (also: {})", sides.join("; "))
                }
            });
        let fumes = known.kind.cloud.filter(|_| known.knows(Fact::Cloud));
        let fumes = fumes.map(|fumes| format!("goes about in {}", self.content[fumes.kind].name));
        self.it(blow).into_iter().chain(self.it(fumes)).collect()
    }

    fn magic(&self) -> Vec<String> {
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
                names::power(power, known.kind),
                self.effects(&ability.effects, potency).join("; "),
            );
            // The numbers of a breath would give its health away.
            let is_measured = power.kind != PowerKind::Breath || known.knows(Fact::Toughness);
            let warning = if power.wind_up {
                "after a turn's warning: "
            } else {
                ""
            };
            if is_measured {
                format!("{name} ({warning}{effects})")
            } else {
                name
            }
        };
        let powers = joined(
            stats
                .powers
                .iter()
                .copied()
                .chain(known.kind.all_powers())
                .unique()
                .filter(|&id| known.knows_power(id))
                .map(power)
                .collect(),
            "or",
        );
        let spells = stats.spells.iter().filter(|&&id| known.knows_spell(id));
        let spells = joined(spells.map(|&id| content[id].name.clone()).collect(), "and");
        let mut habits = Vec::new();
        if known.knows(Fact::Habits) && !(stats.powers.is_empty() && stats.spells.is_empty()) {
            let frequency = stats[Stat::Frequency];
            habits
                .extend((frequency > 0).then(|| format!("tries a power on {frequency}% of turns")));
            habits.extend(self.traits(&[(Trait::Archer, "shoots on most other turns")]));
            habits.extend((stats.powers.len() + stats.spells.len() > 1).then(|| {
                match known.kind.cunning {
                    Cunning::Unskilled => "chooses at random".into(),
                    Cunning::Ordinary => "chooses with some sense".into(),
                    Cunning::Skilled => "chooses well, knowing what you resist".into(),
                }
            }));
        }
        let marks = self.traits(&[
            (Trait::BreathesPowerfully, "breath loses little with range"),
            (
                Trait::Morgul,
                self.content.messages.words(Line("MorgulLore")),
            ),
            (Trait::Udun, self.content.messages.words(Line("UdunLore"))),
        ]);
        let sentences = [
            self.it(powers.map(|powers| format!("can {powers}"))),
            self.it(spells.map(|spells| format!("channels, and weaves {spells}"))),
            self.it(habits),
        ];
        sentences
            .into_iter()
            .flatten()
            .chain(marks.iter().map(|mark| self.its(mark)))
            .collect()
    }

    fn triggers(&self) -> Vec<String> {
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

    fn senses(&self) -> Vec<String> {
        let (known, senses) = (self.known, self.known.kind.senses);
        let mut abilities = Vec::new();
        if known.knows(Fact::Senses) {
            abilities.push(match senses.sleep {
                0 => "never sleeps".into(),
                1..150 => "sleeps lightly".into(),
                150..350 => "sleeps soundly".into(),
                350..1_000 => "sleeps deeply".into(),
                _ => "can hardly be woken".into(),
            });
            abilities.push(format!("hears to {}", counted(senses.hearing, "cell")));
            abilities.push(format!(
                "sees {} into the dark",
                counted(senses.dark_sight, "cell")
            ));
            let warmth = self.stats[Stat::Infravision];
            abilities.extend((warmth > 0).then(|| {
                format!(
                    "sees warmth {} off, through smoke too",
                    counted(warmth, "cell")
                )
            }));
            abilities.extend(
                (senses.scent > 0)
                    .then(|| format!("follows a scent {} old", counted(senses.scent, "turn"))),
            );
            let source = &self.content.rules.source.name;
            abilities.extend((senses.channeling > 0).then(|| {
                format!(
                    "feels the {source} held {} away",
                    counted(senses.channeling, "cell")
                )
            }));
        }
        let mind = known.knows(Fact::Mind).then_some(match known.kind.mind {
            Mind::Normal => "mind is open to telepathy",
            Mind::Strange => "mind is strange, and telepathy seldom finds it",
            Mind::Mindless => "kind has no mind for telepathy to find",
        });
        self.it(abilities)
            .into_iter()
            .chain(mind.map(|mind| self.its(mind)))
            .collect()
    }

    fn ways(&self) -> Vec<String> {
        let mut ways = self.traits(&[
            (Trait::Breeds, "breeds explosively"),
            (Trait::Pack, "surrounds you with its pack"),
            (Trait::Links, "links in circles"),
            (Trait::LaysWards, "lays wards"),
            (Trait::Guards, "keeps to a post"),
            (Trait::Patrols, "patrols"),
            (Trait::Immovable, "cannot be pushed"),
            (Trait::BindsEscort, "has an escort that dies with it"),
            (Trait::HuntsCompanions, "goes for companions first"),
            (Trait::Erratic, "moves erratically"),
            (Trait::OpensDoors, "opens doors"),
            (Trait::BashesDoors, "bashes down doors"),
            (Trait::PassesWalls, "passes through walls"),
            (Trait::Swims, "swims"),
        ]);
        let flees_below = self.known.kind.flees_below;
        ways.extend(
            (flees_below > 0 && self.known.knows(Fact::Cowardice))
                .then(|| format!("flees below {flees_below}% health")),
        );
        self.it(ways).into_iter().collect()
    }

    /// These are the same whatever the truth is, so they give nothing away.
    fn gaps(&self) -> Vec<String> {
        let [it, its, _] = names::pronouns(self.known.kind);
        let gaps = [
            (Fact::Toughness, format!("how tough {it} is")),
            (Fact::BlowStrength, format!("how hard {it} hits")),
            (Fact::Senses, format!("how keen {its} senses are")),
        ];
        let unknown = gaps
            .into_iter()
            .filter(|(fact, _)| !self.known.knows(fact.clone()))
            .map(|(_, gap)| gap);
        joined(unknown.collect(), "or")
            .map(|gaps| format!("You do not yet know {gaps}."))
            .into_iter()
            .collect()
    }
}
