//! A scene with one made-up monster, so that a test can give it an attribute or leave that out.

use sourcebound::{internals::*, prelude::*};

use crate::support::*;

/// Every `a` and `b` on the map is the subject: level 5, with 100 health, silent, and not healing.
/// The player is level 20, with 138 health, unless a test says otherwise.
#[derive(Clone, Default)]
pub struct Trial {
    map: String,
    monster: Vec<String>,
    modifiers: String,
    state: String,
    health: Option<i32>,
    player: String,
    powers: Vec<String>,
    others: String,
    script: String,
}

/// Rows are parted by spaces.
pub fn trial(map: &str) -> Trial {
    Trial {
        map: map.into(),
        ..Trial::default()
    }
}

pub const SWORD: &str = r#"equipment: ["sword"]"#;
pub const BITE: &str = r#"blow: (verb: "bites", dice: "1", never_misses: true)"#;

pub fn caster(spell: &str) -> Trial {
    let skills = r#""spellcasting": 27, "conjurations": 27, "fire": 27, "ice": 27, "air": 27, "earth": 27, "spirit": 27, "poison": 27, "necromancy": 27"#;
    trial("@..a")
        .player(&format!(
            r#"intelligence: 60, mana: 40, skills: {{{skills}}}, spells: ["{spell}"]"#
        ))
        .script(&format!(r#"Cast("{spell}", 'a')"#))
}

impl Trial {
    pub fn monster(mut self, fields: &str) -> Self {
        self.monster
            .extend((!fields.is_empty()).then(|| fields.to_owned()));
        self
    }

    pub fn traits(self, traits: &str) -> Self {
        self.monster(&format!("traits: [{traits}]"))
    }

    pub fn modifiers(self, modifiers: &str) -> Self {
        Self {
            modifiers: modifiers.into(),
            ..self
        }
    }

    /// The conditions of `a`.
    pub fn state(self, state: &str) -> Self {
        Self {
            state: state.into(),
            ..self
        }
    }

    pub fn hunting(self) -> Self {
        self.state("Hunting")
    }

    pub fn hurt_to(self, percent: i32) -> Self {
        Self {
            health: Some(percent),
            ..self
        }
    }

    pub fn player(self, fields: &str) -> Self {
        Self {
            player: fields.into(),
            ..self
        }
    }

    pub fn power(mut self, kind: &str, shape: &str, effects: &str) -> Self {
        let number = self.powers.len();
        self.powers.push(format!(
            r#""power_{number}": (name: "do trick {number}", does: "does trick {number}", kind: {kind},
                ability: (shape: {shape}, never_misses: true, effects: [{effects}]))"#
        ));
        self
    }

    /// A spell that it uses whenever it can.
    pub fn casting(self, shape: &str, effects: &str) -> Self {
        self.monster("frequency: 100")
            .power("Spell", shape, effects)
            .hunting()
    }

    /// More entries for `creatures`.
    pub fn others(self, others: &str) -> Self {
        Self {
            others: others.into(),
            ..self
        }
    }

    pub fn script(self, script: &str) -> Self {
        Self {
            script: script.into(),
            ..self
        }
    }

    pub fn waiting(self, turns: u32) -> Self {
        self.script(&format!("Wait({turns})"))
    }

    pub fn play(&self) -> Game {
        self.play_with(CONTENT.clone())
    }

    pub fn play_with(&self, content: Content) -> Game {
        let unless_in = |text: &str, usual: &[(&str, &str)]| {
            let missing = usual
                .iter()
                .filter(|(name, _)| !text.contains(&format!("{name}:")));
            missing
                .map(|(name, value)| format!("{name}: {value}, "))
                .collect::<String>()
                + text
        };
        let ids: Vec<_> = (0..self.powers.len())
            .map(|number| format!("power_{number}"))
            .collect();
        let usual = [
            ("level", "5"),
            ("health", "100"),
            ("look", r##"("monsters/rat", "#ffffff")"##),
            ("powers", &format!("{ids:?}")),
        ];
        let monster = unless_in(&self.monster.join(", "), &usual);
        let modifiers = unless_in(
            &self.modifiers,
            &[("Loudness", "-100"), ("Regeneration", "-100")],
        );
        let subject = format!(
            r#"'a': (kind: "subject", hp_percent: {}, status: [{}]),"#,
            self.health.unwrap_or(100),
            self.state
        );
        let has_twin = self.map.contains('b') && !self.others.contains("'b'");
        Game::with(content).scene(&format!(
            r#"map: {:?}, player: ({}), powers: {{{}}}, creatures: {{{} {} {}}}, actions: [{}],
            monsters: {{"subject": (name: "subject", description: "A test.", modifiers: {{{modifiers}}}, {monster})}}"#,
            self.map.split(' ').collect::<Vec<_>>(),
            unless_in(&self.player, &[("level", "20")]),
            self.powers.join(", "),
            if self.map.contains('a') { &subject } else { "" },
            if has_twin {
                r#"'b': (kind: "subject"),"#
            } else {
                ""
            },
            self.others,
            self.script,
        ))
    }

    /// Played without some traits, and then with them.
    pub fn without_and_with<T>(
        &self,
        traits: &str,
        mut measure: impl FnMut(&mut Game) -> T,
    ) -> [T; 2] {
        [self.clone(), self.clone().traits(traits)].map(|trial| measure(&mut trial.play()))
    }
}

impl Game {
    pub fn cell(&mut self, letter: char) -> Cell {
        self.of::<Position>(letter).cell()
    }

    pub fn health_lost(&mut self, letter: char) -> i32 {
        let health = self.of::<Health>(letter);
        health.max() - health.current()
    }

    pub fn perception(&mut self) -> Perception {
        self.of::<Perceived>('a').now()
    }

    pub fn has_status(&mut self, who: &str, status: &str) -> bool {
        self.get(&format!("{who}.statuses"))
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it == status)
    }

    pub fn times(&self, is_wanted: impl Fn(&EventKind) -> bool) -> u64 {
        self.events
            .iter()
            .filter(|event| is_wanted(&event.kind))
            .count() as u64
    }

    /// Each wound that the player has taken.
    pub fn wounds(&mut self) -> Vec<i32> {
        let player = find_player(self.world()).unwrap();
        let wound = |event: &GameEvent| match event.kind {
            EventKind::Hurt(wound) if event.subject == player => Some(wound.amount),
            _ => None,
        };
        self.events.iter().filter_map(wound).collect()
    }

    /// The cell of each stack on the floor.
    pub fn loot(&mut self) -> Vec<Cell> {
        let mut items = self.world().query::<(&Position, &Item)>();
        items
            .iter(self.app.world())
            .map(|(at, _)| at.cell())
            .collect()
    }

    pub fn terrain(&mut self, x: i32, y: i32) -> &'static str {
        self.world()
            .resource::<Map>()
            .tile(Cell::new(x, y))
            .unwrap()
            .as_str()
    }

    pub fn recall(&mut self, kind: &str) -> String {
        self.ask(|it| {
            let kind = it.content.monsters.find(kind).unwrap();
            recall(
                Describer::of(it),
                Recollection::of(&it.content, &it.creatures.memory, kind),
            )
            .to_string()
        })
    }

    /// The sidebar's notes on the Power.
    pub fn afflictions(&mut self) -> String {
        self.ask(|it| status_lines(it).iter().map(ToString::to_string).collect())
    }

    /// The tooltip of `a`.
    pub fn card(&mut self, attack: Attack) -> String {
        let cell = self.cell('a');
        self.ask(|it| cell_card(it, cell, attack).unwrap().to_string())
    }
}
