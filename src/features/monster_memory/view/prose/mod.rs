//! Recall: what is remembered of a kind of monster, in sentences.

mod fighting;
mod habits;

use crate::{
    content::{Article, Content, Habitat, Phrase, Stat, Tone, Trait, capitalised, say, text},
    engine::{
        Deed, Fact, NORMAL_SPEED, Stats, stats_of_kind,
        view::{Card, Describer, Recollection, all_of, names, one_of},
    },
    features::bosses::view::weakness,
};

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
    let card = Card::new(say!(
        describer,
        "monster_memory.listed_under",
        name = known.kind.name,
        letter = known.kind.letter()
    ));
    paragraphs
        .into_iter()
        .fold(card, |card, (tone, sentences)| {
            card.line(tone, sentences.join(" "))
        })
}

fn times(content: &Content, count: u32) -> String {
    match count {
        1 => text!(content, "monster_memory.once").into(),
        2 => text!(content, "monster_memory.twice").into(),
        _ => say!(content, "monster_memory.count_times", count),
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
        let predicates = all_of(self.content, predicates)?;
        let [it, ..] = names::pronouns(self.content, self.known.kind);
        Some(say!(
            self.content,
            "monster_memory.sentence",
            it,
            predicates
        ))
    }

    /// "Its breath carries far."
    fn its(&self, rest: &str) -> String {
        format!(
            "{} {rest}.",
            capitalised(&names::pronouns(self.content, self.known.kind)[1])
        )
    }

    fn traits(&self, wordings: &[(Trait, &str)]) -> Vec<String> {
        let known = wordings.iter().filter(|&&(it, _)| self.known.is(it));
        known.map(|&(_, words)| words.into()).collect()
    }

    fn nature(&self) -> Vec<String> {
        let kind = self.known.kind;
        let adjectives = [
            (Trait::Evil, text!(self.content, "monster_memory.evil")),
            (
                Trait::WarmBlooded,
                text!(self.content, "monster_memory.warm_blooded"),
            ),
            (Trait::Undead, text!(self.content, "monster_memory.undead")),
        ];
        let noun = self
            .traits(&[
                (Trait::Animal, text!(self.content, "monster_memory.animal")),
                (Trait::Demon, text!(self.content, "monster_memory.demon")),
            ])
            .pop();
        let words = self.traits(&adjectives);
        if words.is_empty()
            && !self.known.is(Trait::Unique)
            && noun.is_none()
            && !self.known.knows_nature()
        {
            return Vec::new();
        }
        let phrase = Phrase {
            article: Article::Indefinite,
            adjectives: words,
            noun: noun.unwrap_or_else(|| text!(self.content, "monster_memory.creature").into()),
            ..Phrase::default()
        };
        let mut sort = match self.known.is(Trait::Unique) {
            true => say!(
                self.content,
                "monster_memory.is_unique",
                sort = self.content.language().name(Phrase {
                    article: Article::Bare,
                    ..phrase
                })
            ),
            false => say!(
                self.content,
                "monster_memory.is_sort",
                sort = self.content.language().name(phrase)
            ),
        };
        if self.known.knows_nature() {
            sort += &say!(
                self.content,
                "monster_memory.of_level",
                level = self.stats.level
            );
            sort += &match kind.found {
                Habitat { weight: 0, .. } => String::new(),
                Habitat { from, to, .. } if from == to => {
                    say!(self.content, "monster_memory.found_on_depth", from)
                }
                Habitat { from, to, .. } => {
                    say!(self.content, "monster_memory.found_on_depths", from, to)
                }
            };
        }
        self.it([sort]).into_iter().collect()
    }

    fn looks(&self) -> Vec<String> {
        let (kind, speed) = (self.known.kind, self.stats[Stat::Speed]);
        let mut ways = self.traits(&[
            (
                Trait::Rooted,
                text!(self.content, "monster_memory.never_moves"),
            ),
            (
                Trait::Flying,
                text!(self.content, "monster_memory.flies_over_hazards"),
            ),
            (
                Trait::Invisible,
                text!(self.content, "monster_memory.is_invisible"),
            ),
            (
                Trait::MimicsTerrain,
                text!(self.content, "monster_memory.looks_like_ground"),
            ),
            (
                Trait::MultiHued,
                text!(self.content, "monster_memory.flickers_through_colours"),
            ),
        ]);
        if speed != NORMAL_SPEED {
            let pace = if speed > NORMAL_SPEED {
                text!(self.content, "monster_memory.fast")
            } else {
                text!(self.content, "monster_memory.slow")
            };
            ways.insert(
                0,
                say!(
                    self.content,
                    "monster_memory.is_speed_where",
                    pace,
                    speed,
                    usual = NORMAL_SPEED
                ),
            );
        }
        ways.extend(
            kind.shines
                .map(|_| text!(self.content, "monster_memory.shines_even_in").into()),
        );
        ways.extend((kind.group.max() > 1).then(|| {
            say!(
                self.content,
                "monster_memory.comes_in_groups",
                group = kind.group.max()
            )
        }));
        let escorts = one_of(
            self.content,
            kind.escorts
                .iter()
                .map(|&(_, escort)| self.content[escort].one(self.content.language())),
        );
        let escorts = escorts.map(|escorts| {
            self.its(&say!(
                self.content,
                "monster_memory.escort_is_never",
                escorts
            ))
        });
        let hint = self.content.element_of_colour(kind).map(|hint| {
            self.its(&say!(
                self.content,
                "monster_memory.colour_warns_of",
                hint = hint.words(self.content.language())
            ))
        });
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
            0 if kind.is(Trait::Unique) => say!(
                self.content,
                "monster_memory.you_have_never",
                pronoun = names::pronouns(self.content, self.known.kind)[2]
            ),
            0 => text!(self.content, "monster_memory.you_have_slain").into(),
            _ if kind.is(Trait::Unique) => {
                say!(
                    self.content,
                    "monster_memory.you_have_slain_pronoun",
                    pronoun = names::pronouns(self.content, self.known.kind)[2],
                    times = times(self.content, slain)
                )
            }
            _ => say!(self.content, "monster_memory.you_have_slain_slain", slain),
        }];
        let vengeance = if slain == 0 {
            text!(self.content, "monster_memory.unavenged")
        } else {
            ""
        };
        sentences.extend(self.it((slew > 0).then(|| {
            say!(
                self.content,
                "monster_memory.has_been_your",
                times = times(self.content, slew),
                vengeance
            )
        })));
        if self.known.knows_nature() {
            sentences.push(say!(
                self.content,
                "monster_memory.kill_is_worth",
                name = kind.experience
            ));
        }
        let all_drops = kind.drops.as_ref().map_or(0, |drops| {
            let named = drops.always.len() + drops.sometimes.len();
            drops.count.max() as u32 + named as u32 + u32::from(drops.guarded_book > 0)
        });
        let most = if lore.knows(&Fact::Probed) {
            all_drops.max(lore.most_drops)
        } else {
            lore.most_drops
        };
        let quality = if kind.drops.as_ref().is_some_and(|drops| drops.deeper > 0) {
            text!(self.content, "monster_memory.from_deeper_down")
        } else {
            ""
        };
        sentences.extend(self.it(match most {
            0 => None,
            1 => Some(say!(
                self.content,
                "monster_memory.may_carry_something",
                quality
            )),
            _ => Some(say!(
                self.content,
                "monster_memory.may_carry_as",
                most,
                quality
            )),
        }));
        sentences
    }

    /// These are the same whatever the truth is, so they give nothing away.
    fn gaps(&self) -> Vec<String> {
        let [it, its, ..] = names::pronouns(self.content, self.known.kind);
        let gaps = [
            (
                Fact::Toughness,
                say!(self.content, "monster_memory.how_tough_is", it),
            ),
            (
                Fact::BlowStrength,
                say!(self.content, "monster_memory.how_hard_hits", it),
            ),
            (
                Fact::Senses,
                say!(self.content, "monster_memory.how_keen_senses", its),
            ),
        ];
        let unknown = gaps
            .into_iter()
            .filter(|(fact, _)| !self.known.knows(fact.clone()))
            .map(|(_, gap)| gap);
        one_of(self.content, unknown)
            .map(|gaps| say!(self.content, "monster_memory.you_do_not", gaps))
            .into_iter()
            .collect()
    }
}
