//! The file itself: a zip of the home's folders. It may come from anyone, so nothing in it is trusted.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader, Read},
    path::Path,
    time::SystemTime,
};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    content::Fault,
    notation::text_file::is_litter,
    store::{
        Format, Home, bones,
        home::{MODS, create_parent, modified, stream_atomically},
        sweep::{FOLDERS, is_temporary},
        versioned::MAX_BYTES,
    },
};

/// Lists when each file was last changed, which orders saves and bones, more exactly than a zip can.
const INDEX: &str = "sourcebound-home.json";
const FORMAT: Format = Format {
    name: "Sourcebound home",
    migrations: &[],
    checksummed: false,
};
/// Where a mod goes when the home has another of its name.
pub const SPARE_MODS: &str = "spare-mods";

const MOST_FILES: usize = 200_000;
const MOST_BYTES: u64 = 8 << 30;
/// Links can lead round in a circle.
const MOST_FOLDERS_DEEP: usize = 32;

/// By its path in the home, with `/` between the parts.
fn is_carried(name: &str) -> bool {
    match name.split_once('/') {
        Some((MODS | SPARE_MODS, _)) => true,
        Some((folder, file)) => {
            !folder.is_empty() && FOLDERS.contains(&folder) && !is_temporary(file)
        }
        None => name.starts_with("settings"),
    }
}

/// In order.
pub fn files_of(home: &Home) -> Result<Vec<String>, Fault> {
    let mut found = Vec::new();
    for top in home.list("") {
        if is_carried(&top) || is_carried(&format!("{top}/")) {
            walk(home, top, &mut found)?;
        }
    }
    found.retain(|it| is_carried(it));
    found.sort();
    Ok(found)
}

fn walk(home: &Home, name: String, found: &mut Vec<String>) -> Result<(), Fault> {
    let path = home.path("", &name);
    let fault = |cause: &dyn std::fmt::Display| {
        Fault::new(path.display(), format!("cannot be packed: {cause}"))
    };
    if found.len() >= MOST_FILES || name.matches('/').count() > MOST_FOLDERS_DEEP {
        return Err(fault(&"there are too many files or folders"));
    }
    if path.is_dir() {
        for entry in fs::read_dir(&path).map_err(|it| fault(&it))? {
            let part = entry.map_err(|it| fault(&it))?.file_name();
            let part = part
                .to_str()
                .ok_or_else(|| fault(&"a name in it is not Unicode"))?;
            // What is inside a mod is its author's own, so only litter beside mods and ghosts is left behind.
            if !([MODS, bones::FOLDER].contains(&&*name) && is_litter(part)) {
                walk(home, format!("{name}/{part}"), found)?;
            }
        }
    } else if path.is_file() {
        found.push(name);
    }
    Ok(())
}

pub fn write(home: &Home, files: &[String], to: &Path) -> Result<(), Fault> {
    let times: BTreeMap<_, _> = files
        .iter()
        .filter_map(|name| Some((name, modified(&home.path("", name))?)))
        // An earlier time cannot be written.
        .filter(|it| it.1 >= SystemTime::UNIX_EPOCH)
        .collect();
    stream_atomically(to, |out| {
        let (mut zip, options) = (ZipWriter::new_stream(out), SimpleFileOptions::default());
        zip.start_file(INDEX, options)?;
        FORMAT.encode(&mut zip, &times)?;
        let mut total = 0;
        for name in files {
            let naming = |error| io::Error::other(format!("{name}: {error}"));
            zip.start_file(name, options)?;
            let bytes = File::open(home.path("", name))
                .and_then(|it| io::copy(&mut it.take(MAX_BYTES + 1), &mut zip))
                .map_err(naming)?;
            total += bytes;
            check_size(bytes, total).map_err(naming)?;
        }
        zip.finish().map(drop).map_err(io::Error::from)
    })
}

fn check_size(file: u64, total: u64) -> io::Result<()> {
    match file > MAX_BYTES || total > MOST_BYTES {
        true => Err(io::Error::other(format!(
            "a file can be {} MiB at most, and all of them {} GiB",
            MAX_BYTES >> 20,
            MOST_BYTES >> 30
        ))),
        false => Ok(()),
    }
}

/// Into an empty folder.
pub fn unpack(file: &Path, into: &Home) -> Result<(), Fault> {
    let fault = |cause: &dyn std::fmt::Display| {
        Fault::new(file.display(), format!("{cause}; nothing was merged"))
    };
    if !file.is_file() {
        return Err(fault(&"there is no such file"));
    }
    let reader = BufReader::new(File::open(file).map_err(|it| fault(&it))?);
    let mut zip = ZipArchive::new(reader)
        .map_err(|it| fault(&format!("it is damaged, or not a packed home ({it})")))?;
    if zip.index_for_name(INDEX).is_none() {
        return Err(fault(&"it is not a packed home"));
    }
    extract(&mut zip, into).map_err(|it| fault(&it))?;
    let index = FORMAT
        .open(&into.path("", INDEX))
        .map_err(Fault::from)
        .and_then(|it| it.part(""));
    let times: BTreeMap<String, SystemTime> = index.map_err(|it| fault(&it.cause))?;
    for name in files_of(into)? {
        set_modified(&into.path("", &name), times.get(&name).copied());
    }
    Ok(())
}

fn extract(zip: &mut ZipArchive<BufReader<File>>, into: &Home) -> io::Result<()> {
    if zip.len() > MOST_FILES + 1 {
        return Err(io::Error::other(format!(
            "it has more than {MOST_FILES} files"
        )));
    }
    let mut total = 0_u64;
    for index in 0..zip.len() {
        let size = zip.by_index_raw(index)?.size();
        total = total.saturating_add(size);
        check_size(size, total)?;
    }
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let (name, size) = (entry.name()?.into_owned(), entry.size());
        if entry.is_dir() {
            continue;
        }
        let is_plain = |part: &str| Path::new(part).file_name() == Some(part.as_ref());
        if !(entry.is_file()
            && name.split('/').all(is_plain)
            && (name == INDEX || is_carried(&name)))
        {
            return Err(io::Error::other(format!(
                "{name:?} does not belong in a home"
            )));
        }
        let path = into.path("", &name);
        // Reading past the end has the checksum checked.
        let copy = || {
            create_parent(&path)?;
            match io::copy(&mut entry.take(size + 1), &mut File::create_new(&path)?)? == size {
                true => Ok(()),
                false => Err(io::Error::other("it is not as long as it claims")),
            }
        };
        copy().map_err(|error| io::Error::other(format!("{name}: {error}")))?;
    }
    Ok(())
}

/// A file system that refuses only changes the order of a list.
pub fn set_modified(path: &Path, time: Option<SystemTime>) {
    if let Some((file, time)) = File::options().write(true).open(path).ok().zip(time) {
        file.set_modified(time).ok();
    }
}
