//! How a run ended.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{character_card, character_standing};
use crate::{
    content::{Content, say, text},
    engine::{
        FloorId, GameMode, Outcome, is_default,
        view::{Knowledge, Log, names},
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
            Outcome::Won => say!(knowledge, "character.mended_seal_on", depth),
            Outcome::Died(killer) => {
                let place = if matches!(run.floor, FloorId::Town | FloorId::World(..)) {
                    say!(
                        knowledge,
                        "character.in_scenery",
                        place = knowledge.scenery().name
                    )
                } else {
                    say!(knowledge, "character.on_depth", depth)
                };
                say!(
                    knowledge,
                    "character.slain_by",
                    killer = killer.phrase(&knowledge.content),
                    place
                )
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
                .map(|(_, text)| knowledge.language().fill(text, false, &[("name", name)]))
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
    pub fn score_line(&self, content: &Content) -> String {
        match self.challenges.is_empty() {
            true => say!(content, "character.score_score", score = self.score()),
            false => say!(
                content,
                "character.score_with_for",
                score = self.score(),
                challenge_bonus = self.challenge_bonus,
                challenges = self.challenges.join(", ")
            ),
        }
    }

    /// "412 turns · 9 slain · deepest floor 2 · seed 7".
    pub fn tally(&self, content: &Content) -> String {
        let mode = if self.mode == GameMode::Standard {
            String::new()
        } else {
            format!(" · {}", content.language().label(self.mode)).to_lowercase()
        };
        say!(
            content,
            "character.turns_slain_deepest",
            turns = self.turns,
            kills = self.kills,
            deepest = self.deepest,
            seed = self.seed,
            mode,
            detail = if self.alteration.is_some() {
                text!(content, "character.altered_2")
            } else {
                ""
            }
        )
    }

    /// The text of the morgue file.
    pub fn morgue(&self, knowledge: &Knowledge, log: &Log) -> String {
        let (content, me) = (&*knowledge.content, &*knowledge.me);
        let sections: [(&str, Vec<String>); 9] = [
            (
                text!(content, "character.afterwards"),
                self.epilogue.clone(),
            ),
            (
                text!(content, "character.quests"),
                me.journal
                    .quests
                    .iter()
                    .map(|(&quest, stage)| {
                        format!(
                            "{}: {}",
                            content[quest].name,
                            content.language().label(*stage)
                        )
                    })
                    .collect(),
            ),
            (
                text!(content, "character.character"),
                character_card(knowledge)
                    .lines
                    .into_iter()
                    .map(|(_, line)| line)
                    .collect(),
            ),
            (
                text!(content, "character.spells"),
                me.stats
                    .spells
                    .iter()
                    .map(|&spell| content[spell].name.clone())
                    .collect(),
            ),
            (
                text!(content, "character.equipment"),
                me.equipment
                    .slots
                    .values()
                    .map(|&item| names::item(content, &knowledge.unidentified, item).into())
                    .collect(),
            ),
            (
                text!(content, "character.pack"),
                me.pack
                    .iter()
                    .map(|(_, item)| names::item(content, &knowledge.unidentified, item).into())
                    .collect(),
            ),
            (
                text!(content, "character.last_messages"),
                log.latest(LAST_WORDS).map(ToString::to_string).collect(),
            ),
            (text!(content, "character.mods"), content.mods.clone()),
            (
                text!(content, "character.altered"),
                Vec::from_iter(self.alteration.clone()),
            ),
        ];
        let mut text = format!(
            "{}\n{}.\n{}\n{}\n",
            self.name,
            self.fate,
            self.tally(content),
            self.score_line(content)
        );
        for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            text += &format!("\n{heading}\n  {}\n", lines.join("\n  "));
        }
        text
    }
}
