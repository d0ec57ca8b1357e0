//! From folders to [`Content`], or to a list of everything wrong with them.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Content, Definition, Definitions, Fault, Faults, Id, ItemDef, Messages, OathDef, QuestDef,
    Sources, SpellDef, Table, TalentDef, TextFile, TopicDef, digest,
    fault::suggestion,
    id::{Reference, collecting_references},
    validate,
};

const MESSAGES: &str = "data/messages.ron";

impl Content {
    /// Reads and checks `data/`, with any mods laid over it.
    pub fn load(sources: &Sources) -> Result<Self, Faults> {
        sources.check_mods()?;
        let mut loader = Loader {
            sources,
            files: Vec::new(),
            faults: Faults::default(),
        };
        let definitions = loader.definitions();
        let Loader {
            files, mut faults, ..
        } = loader;
        // After a syntax error, every id of that file would be reported missing as well.
        let Some(definitions) = definitions.filter(|_| faults.0.is_empty()) else {
            return Err(faults);
        };
        let content = Self(Arc::new(definitions));
        for parsed in &files {
            faults.keep(content.check_references(&parsed.file, &parsed.references));
        }
        faults.or(())?;
        let problems = validate::problems(&content);
        Faults(
            problems
                .iter()
                .map(|problem| locate(problem, &files))
                .collect(),
        )
        .or(content)
    }

    /// Parses a file that refers to this content, and checks that every id in it is defined.
    pub(crate) fn parse<T>(
        &self,
        file: &TextFile,
        parse: impl FnOnce(&TextFile) -> Result<T, Fault>,
    ) -> Result<T, Faults> {
        let (parsed, references) = collecting_references(|| parse(file));
        let parsed = parsed?;
        self.check_references(file, &references)?;
        Ok(parsed)
    }

    /// Like [`Self::parse`], for a file that may have definitions of its own. It returns the
    /// content with those added.
    pub(crate) fn parse_extending<T>(
        &self,
        file: &TextFile,
        parse: impl FnOnce(&TextFile) -> Result<T, Fault>,
        extend: impl FnOnce(&T, &mut Definitions),
    ) -> Result<(T, Self), Faults> {
        let (parsed, references) = collecting_references(|| parse(file));
        let parsed = parsed?;
        let mut content = self.clone();
        extend(&parsed, Arc::make_mut(&mut content.0));
        content.check_references(file, &references)?;
        Ok((parsed, content))
    }

    /// Whether every id in a value that was read without checking is defined.
    pub(crate) fn defines_all_in<T: Serialize + DeserializeOwned>(&self, value: &T) -> bool {
        let file = TextFile {
            name: String::new(),
            text: String::new(),
        };
        let reread = || serde_json::from_value::<T>(serde_json::to_value(value)?);
        self.parse(&file, |file| reread().map_err(|error| file.fault(error)))
            .is_ok()
    }

    /// The spell with this id, if there is one.
    pub fn spell(&self, id: &str) -> Option<Id<SpellDef>> {
        self.spells.find(id)
    }

    /// The oath with this id, if there is one.
    pub fn oath(&self, id: &str) -> Option<Id<OathDef>> {
        self.oaths.find(id)
    }

    /// The kind of item with this id, if there is one.
    pub fn item(&self, id: &str) -> Option<Id<ItemDef>> {
        self.items.find(id)
    }

    /// The quest with this id, if there is one.
    pub fn quest(&self, id: &str) -> Option<Id<QuestDef>> {
        self.quests.find(id)
    }

    /// The topic of dialogue with this id, if there is one.
    pub fn topic(&self, id: &str) -> Option<Id<TopicDef>> {
        self.topics.find(id)
    }

    /// The talent with this id, if there is one.
    pub fn talent(&self, id: &str) -> Option<Id<TalentDef>> {
        self.talents.find(id)
    }

    fn check_references(&self, file: &TextFile, references: &[Reference]) -> Result<(), Faults> {
        let mut faults = Faults::default();
        for same_kind in references.chunk_by(|a, b| a.kind == b.kind) {
            let mut known = self.ids_of(same_kind[0].kind);
            known.sort_unstable();
            for Reference { kind, name } in same_kind {
                if known.binary_search(name).is_err() {
                    let hint = suggestion(name, known.iter().copied());
                    let cause = format!("there is no {kind} {name:?}{hint}");
                    faults.push(file.fault_at(&format!("\"{name}\""), cause));
                }
            }
        }
        faults.or(())
    }
}

/// Blames the topmost layer that defines the entry at fault.
fn locate(problem: &validate::Problem, files: &[Parsed]) -> Fault {
    let layers = files
        .iter()
        .rev()
        .filter(|parsed| parsed.path == problem.path);
    let blame = |parsed: &Parsed| match problem.entry {
        Some(id) => parsed
            .file
            .fault_at(&format!("\"{id}\":"), format!("{id}: {}", problem.cause)),
        None => parsed.file.fault(&problem.cause),
    };
    let faults: Vec<_> = layers.map(blame).collect();
    let placed = faults.iter().find(|fault| fault.place.is_some());
    placed
        .or(faults.first())
        .cloned()
        .unwrap_or_else(|| Fault::new(problem.path, &problem.cause))
}

struct Parsed {
    path: &'static str,
    file: TextFile,
    references: Vec<Reference>,
}

struct Loader<'a> {
    sources: &'a Sources,
    files: Vec<Parsed>,
    faults: Faults,
}

impl Loader<'_> {
    fn definitions(&mut self) -> Option<Definitions> {
        let rules = self.layers("data/rules.ron").pop();
        let ghosts = self.layers("data/ghosts.ron").pop();
        let books = self.layers("data/books.ron").pop();
        let campaign = self.layers("data/campaign.ron").pop();
        let town = self.layers("data/town.ron").pop();
        Some(Definitions {
            terrain: self.table("data/terrain.ron"),
            regions: self.table("data/regions.ron"),
            monsters: self.table("data/monsters.ron"),
            powers: self.table("data/powers.ron"),
            spells: self.table("data/spells.ron"),
            talents: self.table("data/talents.ron"),
            clouds: self.table("data/clouds.ron"),
            traps: self.table("data/traps.ron"),
            items: self.table("data/items.ron"),
            statuses: self.table("data/statuses.ron"),
            species: self.table("data/species.ron"),
            backgrounds: self.table("data/backgrounds.ron"),
            heroes: self.table("data/heroes.ron"),
            messages: Messages::merged(self.layers(MESSAGES)),
            oaths: self.table("data/oaths.ron"),
            gods: self.table("data/gods.ron"),
            mutations: self.table("data/mutations.ron"),
            factions: self.table("data/factions.ron"),
            quests: self.table("data/quests.ron"),
            topics: self.table("data/dialogue.ron"),
            vaults: self.table("data/vaults.ron"),
            worlds: self.table("data/worlds.ron"),
            campaign: campaign?,
            books: books?,
            town: town?,
            rules: rules?,
            ghosts: ghosts?,
            fingerprint: self.fingerprint(),
            mods: self.sources.mod_names(),
            sprites: self
                .sources
                .sprite_names()
                .iter()
                .map(|name| Id::new(name))
                .collect(),
        })
    }

    /// Each layer's version of a file that parses.
    fn layers<T: DeserializeOwned>(&mut self, path: &'static str) -> Vec<T> {
        let mut layers = Vec::new();
        for file in self.sources.texts(path) {
            let Some(file) = self.faults.keep(file) else {
                continue;
            };
            let (parsed, references) = collecting_references(|| file.ron());
            layers.extend(self.faults.keep(parsed));
            self.files.push(Parsed {
                path,
                file,
                references,
            });
        }
        layers
    }

    fn table<T: Definition + DeserializeOwned>(&mut self, path: &'static str) -> Table<T> {
        let mut table = Table::default();
        for layer in self.layers(path) {
            table.overlay(layer);
        }
        table
    }

    /// Wording and comments cannot change how a run plays, so they are left out.
    fn fingerprint(&self) -> u64 {
        let files = self.files.iter().filter(|parsed| parsed.path != MESSAGES);
        let lines = files
            .flat_map(|parsed| parsed.file.text.lines())
            .map(str::trim);
        digest(
            lines
                .filter(|line| !line.starts_with("//"))
                .flat_map(str::bytes),
        )
    }
}
