//! One file of the game with every mod's version laid over it, and reading it into a type.

use serde::de::DeserializeOwned;

use super::{
    Faults,
    files::{Blob, Files, built_in, text_of},
};
use crate::notation::{
    Names, Node, Overlay, Place, Reading, RecoveringReader, Value, id::Reference, parse,
};

pub struct Layered {
    pub tree: Node,
    /// Whether the name of every entry in it could be read.
    pub has_all_names: bool,
    /// Somewhere in the game's own copy, to tell its parts from the mods'.
    pub own_file: Place,
}

/// The copy built into the binary, which stands in for what cannot be read.
pub fn built_in_tree(path: &str) -> Option<Node> {
    Some(parse(
        text_of(built_in(path)?).ok()?,
        &mut Faults::default(),
    ))
}

pub fn tree_of(blob: Result<Blob, super::Fault>, faults: &mut Faults) -> Option<Node> {
    let file = faults.keep(blob.and_then(text_of))?;
    let mut tree = parse(file, faults);
    tree.enforce_limits(faults);
    Some(tree).filter(|tree| !tree.is_broken())
}

impl Layered {
    pub fn load(files: &Files, path: &str, faults: &mut Faults) -> Option<Self> {
        let own = tree_of(files.own(path), faults);
        let mut has_all_names = own.is_some();
        let mut tree = own.or_else(|| built_in_tree(path))?;
        let own_file = tree.place.clone();
        let mut overlay = Overlay::new(faults);
        for blob in files.modded(path) {
            match (tree_of(blob, overlay.faults), &tree.value) {
                (
                    Some(Node {
                        place,
                        value: Value::Struct(..) | Value::List(_),
                    }),
                    Value::Map(_),
                ) => {
                    overlay.faults.push(
                        place.fault("this file holds entries in { }, each with its id in quotes"),
                    );
                    has_all_names = false;
                }
                (Some(patch), _) => tree.overlay(patch, &mut overlay),
                (None, _) => has_all_names = false,
            }
        }
        has_all_names &= !tree.pairs().iter().any(|(key, _)| key.is_broken());
        Some(Self {
            tree,
            has_all_names,
            own_file,
        })
    }

    /// Reads the whole file as one value.
    pub fn read<T: DeserializeOwned>(
        &self,
        path: &str,
        vet: &dyn Fn(Reference) -> Result<(), Option<String>>,
        faults: &mut Faults,
    ) -> Option<Reading<T>> {
        let donor = &|| built_in_tree(path);
        RecoveringReader {
            faults,
            names: Names::Checked,
            vet,
            donor,
        }
        .read(&self.tree)
    }
}
