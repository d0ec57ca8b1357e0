//! The sentences on how a monster finds its prey and gets about.

use super::Writer;
use crate::{
    content::{Mind, Stat, Trait, say, text},
    engine::Fact,
};

impl Writer<'_> {
    pub(super) fn senses(&self) -> Vec<String> {
        let (known, senses) = (self.known, self.known.kind.senses);
        let mut abilities = Vec::new();
        if known.knows(Fact::Senses) {
            abilities.push(match senses.sleep {
                0 => text!(self.content, "monster_memory.never_sleeps").into(),
                1..150 => text!(self.content, "monster_memory.sleeps_lightly").into(),
                150..350 => text!(self.content, "monster_memory.sleeps_soundly").into(),
                350..1_000 => text!(self.content, "monster_memory.sleeps_deeply").into(),
                _ => text!(self.content, "monster_memory.can_hardly_be").into(),
            });
            abilities.push(say!(
                self.content,
                "monster_memory.hears_to_cells",
                cells = senses.hearing
            ));
            abilities.push(say!(
                self.content,
                "monster_memory.sees_cells_into",
                cells = senses.dark_sight
            ));
            let warmth = self.stats[Stat::Infravision];
            abilities.extend((warmth > 0).then(|| {
                say!(
                    self.content,
                    "monster_memory.sees_warmth_cells",
                    cells = warmth
                )
            }));
            abilities.extend((senses.scent > 0).then(|| {
                say!(
                    self.content,
                    "monster_memory.follows_scent_turns",
                    turns = senses.scent
                )
            }));
            let source = &self.content.rules.source.name;
            abilities.extend((senses.channeling > 0).then(|| {
                say!(
                    self.content,
                    "monster_memory.feels_held_cells",
                    source,
                    cells = senses.channeling
                )
            }));
        }
        let mind = known.knows(Fact::Mind).then_some(match known.kind.mind {
            Mind::Normal => text!(self.content, "monster_memory.mind_is_open"),
            Mind::Strange => text!(self.content, "monster_memory.mind_is_strange"),
            Mind::Mindless => text!(self.content, "monster_memory.kind_has_no"),
        });
        self.it(abilities)
            .into_iter()
            .chain(mind.map(|mind| self.its(mind)))
            .collect()
    }

    pub(super) fn ways(&self) -> Vec<String> {
        let mut ways = self.traits(&[
            (
                Trait::Breeds,
                text!(self.content, "monster_memory.breeds_explosively"),
            ),
            (
                Trait::Pack,
                text!(self.content, "monster_memory.surrounds_you_with"),
            ),
            (
                Trait::Links,
                text!(self.content, "monster_memory.links_in_circles"),
            ),
            (
                Trait::LaysWards,
                text!(self.content, "monster_memory.lays_wards"),
            ),
            (
                Trait::Guards,
                text!(self.content, "monster_memory.keeps_to_post"),
            ),
            (
                Trait::Patrols,
                text!(self.content, "monster_memory.patrols"),
            ),
            (
                Trait::Immovable,
                text!(self.content, "monster_memory.cannot_be_pushed"),
            ),
            (
                Trait::BindsEscort,
                text!(self.content, "monster_memory.has_escort_that"),
            ),
            (
                Trait::HuntsCompanions,
                text!(self.content, "monster_memory.goes_for_companions"),
            ),
            (
                Trait::Erratic,
                text!(self.content, "monster_memory.moves_erratically"),
            ),
            (
                Trait::OpensDoors,
                text!(self.content, "monster_memory.opens_doors"),
            ),
            (
                Trait::BashesDoors,
                text!(self.content, "monster_memory.bashes_down_doors"),
            ),
            (
                Trait::PassesWalls,
                text!(self.content, "monster_memory.passes_through_walls"),
            ),
            (Trait::Swims, text!(self.content, "monster_memory.swims")),
        ]);
        let flees_below = self.known.kind.flees_below;
        ways.extend(
            (flees_below > 0 && self.known.knows(Fact::Cowardice)).then(|| {
                say!(
                    self.content,
                    "monster_memory.flees_below_health",
                    flees_below
                )
            }),
        );
        self.it(ways).into_iter().collect()
    }
}
