//! From folders to [`Content`], or to a list of everything wrong with them.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::{
    Content, Definition, Definitions, Extension, Fault, Faults, Id, Language, Sources, SpriteFile,
    TABLES, Table,
    blob::{built_in_tree, tree_of},
    digest, digest_on,
    files::Files,
    floors::{Floors, REGIONS},
    layers::Layered,
    limits::MAX_ENTRIES,
    paths::{BOOKS, CAMPAIGN, GHOSTS, MESSAGES, RULES, SPRITES, TOWN, data_paths},
    references::undefined,
    renames,
    validate::{self, Problem},
};
use crate::notation::{
    Names, Node, RecoveringReader, Value,
    fault::suggestion,
    id::{Reference, Substitutes},
};

impl Content {
    /// Reads and checks `data/`, with any mods laid over it.
    pub fn load(sources: &Sources) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let files = Files::survey(sources, &mut faults);
        let mut trees: BTreeMap<_, _> = data_paths()
            .filter_map(|path| Some((path, Layered::load(&files, path, &mut faults)?)))
            .collect();
        let language = Language::load(&files, sources.language.as_deref(), &mut faults);
        let fingerprint = fingerprint_of(&trees);
        if let Some(monsters) = trees.get_mut("data/monsters.ron") {
            settle_letters(&mut monsters.tree);
        }
        for (path, file) in &mut trees {
            language.translate(path, &mut file.tree);
        }
        let mut is_laid_out = true;
        if let Some(regions) = trees.get_mut(REGIONS) {
            let earlier = faults.0.len();
            let own = tree_of(files.own(REGIONS), &mut Faults::default())
                .or_else(|| built_in_tree(REGIONS));
            let floors = Floors::lay_out(&mut regions.tree, own.as_ref(), &mut faults);
            is_laid_out = faults.0.len() == earlier;
            trees
                .values_mut()
                .for_each(|it| floors.resolve(it, &mut faults));
        }
        let mut renames = Substitutes::new();
        for &(kind, path) in TABLES {
            if let Some(file) = trees.get_mut(path) {
                renames.extend(renames::take_from(kind, &mut file.tree, &mut faults));
            }
        }
        let catalogue = Catalogue {
            trees,
            sprites: files.names(SPRITES),
            renames,
            language,
            fingerprint,
        };
        let mut loader = Loader {
            catalogue: &catalogue,
            ids: catalogue.ids(),
            faults,
            mended: BTreeMap::new(),
        };
        let content = loader
            .definitions(
                files.mods.iter().map(|it| it.id.clone()).collect(),
                &sources.extensions,
            )
            .map(|it| Self(Arc::new(it)));
        // With a region out of place, every depth would be a problem.
        for problem in content
            .iter()
            .filter(|_| is_laid_out)
            .flat_map(validate::problems)
        {
            loader.report(problem);
        }
        loader.faults.or_some(content)
    }
}

/// Every file, before any of it is given a type.
struct Catalogue {
    trees: BTreeMap<&'static str, Layered>,
    sprites: BTreeSet<String>,
    renames: Substitutes,
    language: Language,
    fingerprint: u64,
}

/// The ids of one kind.
struct Known<'a> {
    names: BTreeSet<&'a str>,
    /// If not, the fault has been reported, and one for every use of them would only bury it.
    is_whole: bool,
}

impl Catalogue {
    fn ids(&self) -> BTreeMap<&'static str, Known<'_>> {
        let of_table = |&(kind, path)| {
            let Layered {
                tree,
                has_all_names,
                ..
            } = self.trees.get(path)?;
            let names: BTreeSet<_> = tree
                .pairs()
                .iter()
                .filter_map(|(key, _)| key.name())
                .collect();
            let is_whole = *has_all_names && !(names.is_empty() && validate::needs_entries(path));
            Some((kind, Known { names, is_whole }))
        };
        let sprites = Known {
            names: self.sprites.iter().map(String::as_str).collect(),
            is_whole: true,
        };
        TABLES
            .iter()
            .filter_map(of_table)
            .chain([(SpriteFile::KIND, sprites)])
            .collect()
    }
}

/// Messages, layout, comments and the language cannot change how a run plays, so they are left out.
fn fingerprint_of(trees: &BTreeMap<&'static str, Layered>) -> u64 {
    let rules = trees.iter().filter(|&(&path, _)| path != MESSAGES);
    digest(rules.flat_map(|(_, it)| it.tree.to_string().into_bytes()))
}

struct Loader<'a> {
    catalogue: &'a Catalogue,
    ids: BTreeMap<&'static str, Known<'a>>,
    faults: Faults,
    /// The fields that are not as they were written, by file and entry.
    mended: BTreeMap<(&'static str, Option<&'static str>), Vec<String>>,
}

fn vet(ids: &BTreeMap<&str, Known>, id: Reference) -> Result<(), Option<String>> {
    let known = ids.get(id.kind).ok_or(None)?;
    match known.names.contains(id.name) {
        true => Ok(()),
        false => Err(known
            .is_whole
            .then(|| undefined(id, known.names.iter().copied()))),
    }
}

impl Loader<'_> {
    /// Reads every file, whether or not those before it could be read.
    fn definitions(&mut self, mods: Vec<String>, extensions: &[Extension]) -> Option<Definitions> {
        let (rules, campaign, books) = (self.whole(RULES), self.whole(CAMPAIGN), self.whole(BOOKS));
        let (town, ghosts, messages) = (self.whole(TOWN), self.whole(GHOSTS), self.whole(MESSAGES));
        let mut is_whole = true;
        let mut definitions = Definitions {
            terrain: self.table(&mut is_whole),
            regions: self.table(&mut is_whole),
            monsters: self.table(&mut is_whole),
            powers: self.table(&mut is_whole),
            spells: self.table(&mut is_whole),
            talents: self.table(&mut is_whole),
            effects: self.table(&mut is_whole),
            clouds: self.table(&mut is_whole),
            traps: self.table(&mut is_whole),
            items: self.table(&mut is_whole),
            statuses: self.table(&mut is_whole),
            species: self.table(&mut is_whole),
            backgrounds: self.table(&mut is_whole),
            heroes: self.table(&mut is_whole),
            oaths: self.table(&mut is_whole),
            challenges: self.table(&mut is_whole),
            knacks: self.table(&mut is_whole),
            properties: self.table(&mut is_whole),
            gods: self.table(&mut is_whole),
            mutations: self.table(&mut is_whole),
            factions: self.table(&mut is_whole),
            quests: self.table(&mut is_whole),
            topics: self.table(&mut is_whole),
            vaults: self.table(&mut is_whole),
            worlds: self.table(&mut is_whole),
            rules: rules?,
            campaign: campaign?,
            books: books?,
            town: town?,
            ghosts: ghosts?,
            messages: messages?,
            language: self.catalogue.language.clone(),
            fingerprint: digest_on(
                self.catalogue.fingerprint,
                extensions.iter().flat_map(|it| it.name.bytes()),
            ),
            extensions: extensions.to_vec(),
            renames: self.catalogue.renames.clone(),
            mods,
            sprites: self
                .catalogue
                .sprites
                .iter()
                .map(|name| Id::new(name))
                .collect(),
        };
        for spell in definitions.spells.values_mut() {
            spell.work_out_styles(&definitions.rules.drawing);
        }
        definitions.town.build_additions();
        is_whole.then_some(definitions)
    }

    fn whole<T: DeserializeOwned>(&mut self, path: &'static str) -> Option<T> {
        let vet = &|id| vet(&self.ids, id);
        let reading = self
            .catalogue
            .trees
            .get(path)?
            .read(path, vet, &mut self.faults)?;
        self.mended.insert((path, None), reading.mended);
        Some(reading.value)
    }

    /// Clears `is_whole` if it lacks an entry that something may refer to.
    fn table<T: Definition + DeserializeOwned>(&mut self, is_whole: &mut bool) -> Table<T> {
        let mut table = Table::default();
        *is_whole &= self.fill(&mut table) == Some(true);
        table
    }

    fn fill<T: Definition + DeserializeOwned>(&mut self, table: &mut Table<T>) -> Option<bool> {
        let &(_, path) = TABLES.iter().find(|(kind, _)| *kind == T::KIND)?;
        let tree = &self.catalogue.trees.get(path)?.tree;
        let refusal = match tree.pairs().len() {
            _ if !matches!(tree.value, Value::Map(_)) => {
                Some("this file holds entries in { }".into())
            }
            0 if validate::needs_entries(path) => Some(format!(
                "it is empty, but the game needs at least one {}",
                T::KIND
            )),
            count if count > MAX_ENTRIES => {
                Some(format!("{count} entries, but the limit is {MAX_ENTRIES}"))
            }
            _ => None,
        };
        if let Some(cause) = refusal {
            self.faults.push(tree.place.fault(cause));
            return None;
        }
        let (built_in, mut is_whole) = (LazyCell::new(|| built_in_tree(path)), true);
        for (key, entry) in tree.pairs().iter().filter(|(key, _)| !key.is_broken()) {
            let vet = &|id| vet(&self.ids, id);
            let donor = &|| {
                let built_in = built_in.as_ref()?;
                let first = built_in.pairs().first().map(|(_, entry)| entry);
                built_in.get(key.name()?).or(first).cloned()
            };
            let (before, faults) = (self.faults.0.len(), &mut self.faults);
            let id = RecoveringReader {
                faults,
                names: Names::Checked,
                vet,
                donor: &|| None,
            }
            .read::<Id<T>>(key);
            let Some((id, reading)) = id.and_then(|id| {
                Some((
                    id,
                    RecoveringReader {
                        faults,
                        names: Names::Checked,
                        vet,
                        donor,
                    }
                    .read::<T>(entry)?,
                ))
            }) else {
                is_whole = false;
                continue;
            };
            if let Some(fault) = misnamed_change(key, table, &faults.0[before..]) {
                faults.0.truncate(before);
                faults.push(fault);
            }
            self.mended
                .insert((path, Some(id.value.as_str())), reading.mended);
            table.insert(id.value, reading.value);
        }
        Some(is_whole)
    }

    /// Places a problem as closely as it can, unless it may have come of mending.
    fn report(&mut self, problem: Problem) {
        let Problem {
            path,
            entry,
            about,
            cause,
        } = problem;
        let mended = self
            .mended
            .get(&(path, entry))
            .map_or(&[][..], Vec::as_slice);
        let was_mended = match about.fields {
            [] => !mended.is_empty(),
            fields => fields
                .iter()
                .any(|field| mended.iter().any(|it| it == field)),
        };
        let is_doubtful = was_mended && !self.faults.0.is_empty();
        let Some(Layered { tree, .. }) = self
            .catalogue
            .trees
            .get(path)
            .filter(|_| !is_doubtful && !self.faults.is_full())
        else {
            return;
        };
        let (mut blamed, mut holder) = (tree, tree);
        for step in entry.into_iter().chain(about.fields.first().copied()) {
            if let Some((key, value)) = holder.pair(step) {
                (blamed, holder) = (key, value);
            }
        }
        let blamed = about
            .item
            .and_then(|index| holder.items().get(index))
            .unwrap_or(blamed);
        let prefix = entry.map(|id| format!("{id}: ")).unwrap_or_default();
        self.faults.push(blamed.place.fault(prefix + &cause));
    }
}

/// An entry that lacks even a name or a map, or has an id very like another, was likely meant to change something.
fn misnamed_change<T: Definition>(
    key: &Node,
    earlier: &Table<T>,
    faults: &[Fault],
) -> Option<Fault> {
    let lacks_fields =
        !faults.is_empty() && faults.iter().all(|it| it.cause.ends_with("is missing"));
    let missing = lacks_fields.then(|| faults.iter().map(|it| &it.cause).join(", "))?;
    let meant = suggestion(key.name()?, earlier.ids().map(Id::as_str));
    let is_only_a_patch = [r#""name""#, r#""map""#]
        .iter()
        .any(|it| missing.contains(it));
    (is_only_a_patch || !meant.is_empty()).then_some(())?;
    let stop = if meant.is_empty() { "." } else { "" };
    Some(key.place.fault(format!(
        "no such id: there is no {} {key} to change{meant}{stop} If it is new, {missing}",
        T::KIND
    )))
}

/// A monster's letter says who its kin are, so it must come from its name before that is translated.
fn settle_letters(monsters: &mut Node) {
    for (_, monster) in monsters.pairs_mut().into_iter().flatten() {
        if monster.get("letter").is_none_or(Node::is_none)
            && let Some(Value::Text(name)) = monster.get("name").map(|it| &it.value)
            && let Some(initial) = name.chars().next()
        {
            monster.set("letter", Value::Char(initial));
        }
    }
}
