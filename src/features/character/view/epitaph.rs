//! How a run ended.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{character_card, character_standing};
use crate::{
    content::counted,
    engine::{
        FloorId, GameMode, Outcome, is_default,
        view::{Knowledge, Log, fill, names},
    },
    features::{
        challenges::{components::Challenges, view::challenge_names},
        story::view::with_facts,
    },
};

const LAST_WORDS: usize = 12;

/// A finished run in a few words. It holds text and no ids, so it outlives any change of content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Epitaph {
    pub name: String,
    /// "Westlander Scout · level 3".
    pub standing: String,
    pub won: bool,
    /// "Slain by a wolf on depth 2".
    pub fate: String,
    pub deepest: i32,
    pub turns: u64,
    pub kills: u32,
    pub seed: u64,
    pub mode: GameMode,
    /// The names of its challenges, and the percent that they add to its score.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub challenge_bonus: u32,
    /// What came of it all, for a run that was won.
    pub epilogue: Vec<String>,
    /// Says when, if the files were changed during the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alteration: Option<String>,
    /// The file that its bones were written to.
    pub bones: Option<String>,
}

impl Epitaph {
    /// `None` while the run goes on.
    pub fn of(
        knowledge: &Knowledge,
        bones: Option<String>,
        alteration: Option<String>,
    ) -> Option<Self> {
        let (run, depth) = (&knowledge.run, knowledge.run.floor.depth());
        let fate = match run.outcome.as_ref()? {
            Outcome::Won => format!("Mended the seal on depth {depth}"),
            Outcome::Died(killer) => {
                let place = if matches!(run.floor, FloorId::Town | FloorId::World(..)) {
                    format!("in {}", knowledge.scenery().name)
                } else {
                    format!("on depth {depth}")
                };
                format!("Slain by {} {place}", killer.phrase(&knowledge.content))
            }
        };
        let won = run.outcome == Some(Outcome::Won);
        let passages = knowledge
            .content
            .campaign
            .epilogue
            .iter()
            .filter(|(when, _)| won && with_facts(knowledge, |facts| facts.meets(when)));
        let name = &knowledge.me.character.name;
        Some(Self {
            mode: run.mode,
            challenges: challenge_names(knowledge),
            challenge_bonus: knowledge
                .me
                .get::<Challenges>()
                .map_or(0, |it| it.bonus(&knowledge.content)),
            alteration,
            epilogue: passages
                .map(|(_, text)| fill(text, false, &[("name", name)]))
                .collect(),
            name: knowledge.me.character.name.clone(),
            standing: character_standing(knowledge),
            won,
            fate,
            deepest: run.deepest,
            turns: knowledge.clock.turn,
            kills: run.kills,
            seed: run.seed,
            bones,
        })
    }

    /// Depth counts for most. A win adds more, and more again for being quick.
    pub fn score(&self) -> u64 {
        let victory = if self.won {
            5_000 + 30_000_u64.saturating_sub(self.turns) / 5
        } else {
            0
        };
        let plain =
            250 * u64::from(self.deepest.unsigned_abs()) + 5 * u64::from(self.kills) + victory;
        plain.saturating_mul(100 + u64::from(self.challenge_bonus)) / 100
    }

    /// "Score 1080, with 35% for Failing Seal, Hunted".
    pub fn score_line(&self) -> String {
        match self.challenges.is_empty() {
            true => format!("Score {}", self.score()),
            false => format!(
                "Score {}, with {}% for {}",
                self.score(),
                self.challenge_bonus,
                self.challenges.join(", ")
            ),
        }
    }

    /// "412 turns · 9 slain · deepest floor 2 · seed 7".
    pub fn tally(&self) -> String {
        let mode = if self.mode == GameMode::Standard {
            String::new()
        } else {
            format!(" · {:?}", self.mode).to_lowercase()
        };
        format!(
            "{} · {} slain · deepest floor {} · seed {}{mode}{}",
            counted(self.turns, "turn"),
            self.kills,
            self.deepest,
            self.seed,
            if self.alteration.is_some() {
                " · altered"
            } else {
                ""
            }
        )
    }

    /// The text of the morgue file.
    pub fn morgue(&self, knowledge: &Knowledge, log: &Log) -> String {
        let (content, me) = (&*knowledge.content, &*knowledge.me);
        let sections: [(&str, Vec<String>); 9] = [
            ("Afterwards", self.epilogue.clone()),
            (
                "Quests",
                me.journal
                    .quests
                    .iter()
                    .map(|(&quest, stage)| format!("{}: {stage:?}", content[quest].name))
                    .collect(),
            ),
            (
                "Character",
                character_card(knowledge)
                    .lines
                    .into_iter()
                    .map(|(_, line)| line)
                    .collect(),
            ),
            (
                "Spells",
                me.stats
                    .spells
                    .iter()
                    .map(|&spell| content[spell].name.clone())
                    .collect(),
            ),
            (
                "Equipment",
                me.equipment
                    .slots
                    .values()
                    .map(|&item| names::item(content, &knowledge.unidentified, item))
                    .collect(),
            ),
            (
                "Pack",
                me.pack
                    .iter()
                    .map(|(_, item)| names::item(content, &knowledge.unidentified, item))
                    .collect(),
            ),
            (
                "Last messages",
                log.latest(LAST_WORDS).map(ToString::to_string).collect(),
            ),
            ("Mods", content.mods.clone()),
            ("Altered", Vec::from_iter(self.alteration.clone())),
        ];
        let mut text = format!(
            "{}\n{}.\n{}\n{}\n",
            self.name,
            self.fate,
            self.tally(),
            self.score_line()
        );
        for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            text += &format!("\n{heading}\n  {}\n", lines.join("\n  "));
        }
        text
    }
}
