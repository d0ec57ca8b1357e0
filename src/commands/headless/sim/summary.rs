//! What came of the bot's games, as JSON and as text.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use serde::Serialize;

use crate::{
    commands::headless::print,
    content::{Fault, Id, RegionDef, counted},
    engine::StateHash,
    play::{Absentees, Census, Tally},
};

#[derive(Serialize)]
pub struct Summary {
    pub games: u64,
    pub turns: u64,
    pub seconds: f64,
    pub events: Tally,
    pub by_monster: BTreeMap<&'static str, Toll>,
    pub never_appeared: Absentees,
    pub runs: Vec<Game>,
}

#[derive(Serialize)]
pub struct Game {
    pub seed: u64,
    pub background: &'static str,
    pub species: &'static str,
    pub reckless: bool,
    pub outcome: &'static str,
    pub depth: i32,
    pub turns: u64,
    pub level: i32,
    pub killer: Option<&'static str>,
    /// The name of the place that it ended in.
    #[serde(skip)]
    pub ended_in: String,
    /// The floor that it ended on.
    pub ended_on: i32,
    pub route: Vec<Id<RegionDef>>,
    pub fights: u32,
    /// The fights in which it chose a risk with the Source.
    pub gambles: u32,
    pub burnouts: u64,
    pub kills: u32,
    /// In the order in which they were taken.
    pub knacks: Vec<&'static str>,
    /// Those whose fight began, in order.
    pub bosses_met: Vec<&'static str>,
    pub hash: StateHash,
    pub events: Tally,
    #[serde(skip)]
    pub warnings: Vec<Fault>,
    #[serde(skip)]
    pub census: Census,
    #[serde(skip)]
    pub damage: BTreeMap<&'static str, u64>,
}

/// What one kind of monster, or one other cause, did to the bot's characters.
#[derive(Default, Serialize)]
pub struct Toll {
    damage: u64,
    deaths: usize,
}

impl Toll {
    pub fn of(games: &[Game]) -> BTreeMap<&'static str, Self> {
        let mut tolls = BTreeMap::<_, Self>::new();
        for game in games {
            game.damage
                .iter()
                .for_each(|(&id, amount)| tolls.entry(id).or_default().damage += amount);
            game.killer
                .iter()
                .for_each(|&id| tolls.entry(id).or_default().deaths += 1);
        }
        tolls
    }
}

impl Summary {
    pub fn print(&self) -> Result<(), Fault> {
        let rate = self.turns as f64 / self.seconds;
        print(format_args!(
            "{}, {} in {:.1} s ({rate:.0} a second)",
            counted(self.games, "game"),
            counted(self.turns, "turn"),
            self.seconds
        ))?;
        self.print_counts("Outcomes", |game| Some(game.outcome.into()))?;
        self.print_counts("Wins", |game| {
            (game.outcome == "won").then(|| game.background.into())
        })?;
        self.print_counts("Deepest floor", |game| Some(format!("{:2}", game.depth)))?;
        self.print_counts("Deaths by region", |game| {
            game.killer.as_ref().map(|_| game.ended_in.clone())
        })?;
        print(format_args!(
            "\n{:<26}{:>6}{:>10}",
            "Killers", "deaths", "damage"
        ))?;
        for (id, Toll { damage, deaths }) in self
            .by_monster
            .iter()
            .sorted_by_key(|it| Reverse((it.1.deaths, it.1.damage)))
        {
            print(format_args!("  {id:<24}{deaths:>6}{damage:>10}"))?;
        }
        self.print_absentees()
    }

    fn print_absentees(&self) -> Result<(), Fault> {
        let absent = &self.never_appeared;
        print("\nNever appeared")?;
        for (kind, ids) in [
            ("monsters", &absent.monsters),
            ("spells", &absent.spells),
            ("items", &absent.items),
            ("vaults", &absent.vaults),
            ("quests", &absent.quests),
        ] {
            let line = format!("  {kind:<24}{:>6}  {}", ids.len(), ids.join(" "));
            print(line.trim_end())?;
        }
        Ok(())
    }

    fn print_counts(
        &self,
        heading: &str,
        key: impl Fn(&Game) -> Option<String>,
    ) -> Result<(), Fault> {
        let mut counts = BTreeMap::<_, u64>::new();
        for name in self.runs.iter().filter_map(key) {
            *counts.entry(name).or_default() += 1;
        }
        print(format_args!("\n{heading}"))?;
        for (name, count) in counts {
            print(format_args!("  {name:<24}{count:>6}"))?;
        }
        Ok(())
    }
}
