//! What the features add to the player's view.

use bevy::prelude::*;
use itertools::Itertools;

use super::{Knowledge, StatusLine};
use crate::{
    content::{Content, Effect, Tone},
    engine::{Action, Chance, Potency, Refusal, Stage},
};

type Warning = fn(&Knowledge, Action) -> Option<String>;
type Hurdle = fn(&Knowledge, Action) -> Result<Chance, Refusal>;
type EffectWording = fn(&Content, Effect, Potency) -> Option<String>;
type Lines = Box<dyn Fn(&Knowledge) -> Vec<StatusLine> + Send + Sync>;

/// Each list is in the order of the features.
#[derive(Resource, Default)]
pub struct ViewHooks {
    warnings: Vec<Warning>,
    hurdles: Vec<(Stage, Hurdle)>,
    status_lines: Vec<Lines>,
    pub(super) effect_wordings: Vec<EffectWording>,
}

pub trait AddView {
    /// Adds to what the player is asked before an action. `warn` says nothing of actions that are not its concern.
    fn add_warning(&mut self, warn: Warning) -> &mut Self;

    /// Adds to what an action must get past: `chance` gives the odds of that, or the refusal. The
    /// stage is that of the rule which it stands for, so that the refusal shown is the one that would come.
    fn add_hurdle(&mut self, stage: Stage, chance: Hurdle) -> &mut Self;

    /// Adds a line to the sidebar, or several, whenever `describe` gives any.
    fn add_status_lines<L: IntoIterator<Item = StatusLine>>(
        &mut self,
        describe: impl Fn(&Knowledge) -> L + Send + Sync + 'static,
    ) -> &mut Self;

    /// Has cards use these words for the effects that a feature applies.
    fn add_effect_wording(&mut self, word: EffectWording) -> &mut Self;
}

fn hooks(app: &mut App) -> Mut<'_, ViewHooks> {
    app.world_mut().get_resource_or_init()
}

impl AddView for App {
    fn add_warning(&mut self, warn: Warning) -> &mut Self {
        hooks(self).warnings.push(warn);
        self
    }

    fn add_hurdle(&mut self, stage: Stage, chance: Hurdle) -> &mut Self {
        let hurdles = &mut hooks(self).into_inner().hurdles;
        hurdles.insert(hurdles.partition_point(|it| it.0 <= stage), (stage, chance));
        self
    }

    fn add_status_lines<L: IntoIterator<Item = StatusLine>>(
        &mut self,
        describe: impl Fn(&Knowledge) -> L + Send + Sync + 'static,
    ) -> &mut Self {
        hooks(self)
            .status_lines
            .push(Box::new(move |it| Vec::from_iter(describe(it))));
        self
    }

    fn add_effect_wording(&mut self, word: EffectWording) -> &mut Self {
        hooks(self).effect_wordings.push(word);
        self
    }
}

/// Everything that the player should be asked about first, if there is anything.
pub fn warning(knowledge: &Knowledge, action: Action) -> Option<String> {
    let warnings = knowledge
        .hooks
        .warnings
        .iter()
        .filter_map(|warn| warn(knowledge, action));
    warnings.reduce(|all, next| format!("{all} {next}"))
}

/// The chance that an action gets past every feature's hurdle, or why it would be refused.
pub fn chance_past_hurdles(knowledge: &Knowledge, action: Action) -> Result<Chance, Refusal> {
    let mut hurdles = knowledge.hooks.hurdles.iter();
    hurdles.try_fold(Chance::CERTAIN, |so_far, (_, chance)| {
        Ok(so_far.and(chance(knowledge, action)?))
    })
}

/// What bears on the character besides statuses, dangers first.
pub fn status_lines(knowledge: &Knowledge) -> Vec<StatusLine> {
    let lines = knowledge
        .hooks
        .status_lines
        .iter()
        .flat_map(|describe| describe(knowledge));
    lines.sorted_by_key(|it| it.tone != Tone::Danger).collect()
}
