//! The commands for those who change the game's files.

use std::{
    borrow::Cow,
    fs,
    path::{Path, PathBuf},
};

use super::print;
use crate::{
    content::{Content, Fault, Faults, Sources, built_in, built_in_paths},
    play::reload::Installation,
    store::write_atomically,
    window::complain,
};

pub fn check(sources: &Sources) -> Result<(), Faults> {
    sources.warnings().iter().for_each(complain);
    let Installation {
        content, assets, ..
    } = Installation::load(sources)?;
    for id in assets.languages.keys() {
        Content::load(&sources.clone().in_language(Some(id.clone())))?;
    }
    content.quests_out_of_reach().iter().for_each(complain);
    if !content.mods.is_empty() {
        print(format_args!("Mods, lowest first: {:?}.", content.mods))?;
    }
    print(format_args!(
        "All is well: {} monsters, {} spells, {} items, {} backgrounds, {} floors, {} sprites and {} sounds.",
        content.monsters.ids().count(),
        content.spells.ids().count(),
        content.items.ids().count(),
        content.backgrounds.ids().count(),
        content.last_depth(),
        assets.sprites.len(),
        assets.sounds.len(),
    ))?;
    Ok(())
}

/// Writes the files of a language in which nothing is translated yet.
pub fn translate(sources: &Sources, folder: &Path, language: &str) -> Result<(), Faults> {
    let is_new = !Installation::load(sources)?
        .assets
        .languages
        .contains_key(language);
    let (texts, folder) = (
        sources.texts(),
        folder.join("assets/languages").join(language),
    );
    let pair = |text: &String| {
        format!(
            "    {}: \"\",\n",
            ron::to_string(text).unwrap_or_default().replace("\\'", "'")
        )
    };
    let mut files = Vec::from_iter(texts.iter().map(|(name, texts)| {
        let pairs: String = texts.iter().map(pair).collect();
        (
            folder.join(format!("{name}.ron")),
            format!("{{\n{pairs}}}\n").into_bytes().into(),
        )
    }));
    // One that exists has its grammar, which this would be laid over.
    files.extend(
        built_in("data/grammar.ron")
            .filter(|_| is_new)
            .map(|it| (folder.join("grammar.ron"), it.1)),
    );
    write_new(&files)?;
    Ok(print(format_args!(
        "{} texts are in {}. Write each translation between the empty quotes, and a new language's name and rules in grammar.ron.",
        texts.values().flatten().count(),
        folder.display()
    ))?)
}

/// If that would change any file already there, it writes nothing.
fn write_new(files: &[(PathBuf, Cow<[u8]>)]) -> Result<(), Faults> {
    let mut faults = Faults::default();
    for (path, bytes) in files {
        let is_same = path.is_file() && fs::read(path).is_ok_and(|there| there == **bytes);
        if path.symlink_metadata().is_ok() && !is_same {
            faults.push(Fault::new(
                path.display(),
                "it differs from the file that would be written, so nothing was written",
            ));
        }
    }
    faults.or(())?;
    for (path, bytes) in files.iter().filter(|(path, _)| !path.exists()) {
        write_atomically(path, bytes)?;
    }
    Ok(())
}

/// Writes out the built-in files.
pub fn export(folder: &Path) -> Result<(), Faults> {
    let files: Vec<_> = built_in_paths()
        .filter_map(|path| Some((folder.join(&*path), built_in(&path)?.1)))
        .collect();
    write_new(&files)?;
    let folder = folder.display();
    print(format_args!(
        "{} files are in {folder}. To play from them, set SOURCEBOUND_ROOT to that folder.",
        files.len()
    ))?;
    Ok(())
}
