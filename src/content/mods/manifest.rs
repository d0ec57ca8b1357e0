//! `mod.ron`: what a mod is called, and which other mods it needs.

use std::collections::BTreeMap;

use semver::{Version, VersionReq};
use serde::{Deserialize, Deserializer, de::Error};

pub const FILE: &str = "mod.ron";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// Without it, the name of the mod's folder.
    pub id: Option<String>,
    pub name: Option<String>,
    pub version: Option<ModVersion>,
    /// By id. It is loaded after them.
    pub needs: BTreeMap<String, Requirement>,
    /// It is loaded after these too, if they are there.
    pub after: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ModVersion(pub Version);

impl<'de> Deserialize<'de> for ModVersion {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let whole = ["", ".0", ".0.0"]
            .iter()
            .find_map(|rest| format!("{}{rest}", text.trim()).parse().ok());
        whole
            .map(Self)
            .ok_or_else(|| D::Error::custom("a version is up to three numbers, such as \"1.2.0\""))
    }
}

#[derive(Clone, Debug)]
pub struct Requirement(pub VersionReq);

impl<'de> Deserialize<'de> for Requirement {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let wanted = String::deserialize(from)?.parse();
        wanted.map(Self).map_err(|error| {
            D::Error::custom(format!(
                "{error}; write \"^1.2\", \">=1.2\" or \"*\", for example"
            ))
        })
    }
}
