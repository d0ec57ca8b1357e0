//! One file's bytes, whether they are built into the binary or read from a mod, and the tree that they parse to.

use std::borrow::Cow;

use rust_embed::Embed;

use super::{Fault, Faults, TextFile, is_litter};
use crate::notation::{Node, parse};

#[derive(Embed)]
#[folder = "data"]
#[prefix = "data/"]
struct BuiltInData;

#[derive(Embed)]
#[folder = "assets"]
#[prefix = "assets/"]
struct BuiltInAssets;

/// A file's name for errors, and its bytes.
pub type Blob = (String, Cow<'static, [u8]>);

/// The path of every file built into the binary.
pub fn built_in_paths() -> impl Iterator<Item = Cow<'static, str>> {
    BuiltInData::iter()
        .chain(BuiltInAssets::iter())
        .filter(|path| !path.split('/').any(is_litter))
}

pub fn built_in(path: &str) -> Option<Blob> {
    let file = BuiltInData::get(path).or_else(|| BuiltInAssets::get(path))?;
    Some((format!("built-in {path}"), file.data))
}

pub fn text_of((name, bytes): Blob) -> Result<TextFile, Fault> {
    TextFile::decode(name, &bytes)
}

/// The copy built into the binary, which stands in for what cannot be read.
pub fn built_in_tree(path: &str) -> Option<Node> {
    Some(parse(
        text_of(built_in(path)?).ok()?,
        &mut Faults::default(),
    ))
}

pub fn tree_of(blob: Result<Blob, Fault>, faults: &mut Faults) -> Option<Node> {
    let file = faults.keep(blob.and_then(text_of))?;
    let mut tree = parse(file, faults);
    tree.enforce_limits(faults);
    Some(tree).filter(|tree| !tree.is_broken())
}
