//! Reads the source, to see that it names every text of the data and has none of its own.

use std::collections::BTreeSet;

use itertools::Itertools;
use sourcebound::internals::*;

use crate::{
    registration::{sources_under, variants_of},
    support::*,
};

/// The texts in quotes in some code, each with the code before it.
fn literals(code: &str) -> Vec<(String, String)> {
    let code = code
        .lines()
        .filter(|it| !it.trim_start().starts_with("//"))
        .join("\n")
        .replace("\\n", "")
        .replace("\\\"", "")
        .replace("'\"'", "");
    code.split('"')
        .tuples()
        .map(|(before, text)| (before.split_whitespace().collect(), text.into()))
        .collect()
}

#[test]
fn the_keys_that_the_code_names_are_exactly_those_of_the_data() {
    let mut named = BTreeSet::new();
    for (_, code) in sources_under(&repository().join("src")) {
        for (before, text) in literals(&code) {
            let call = before
                .rsplit_once("!(")
                .filter(|it| it.1.ends_with(',') && it.1.matches(',').count() == 1);
            if call.is_some_and(|it| it.0.ends_with("say") || it.0.ends_with("text"))
                || before.ends_with(".text(")
                || before.ends_with(".say(")
            {
                named.insert(text);
            } else if let Some((_, kind)) = before
                .strip_suffix("{constGROUP:&str=")
                .and_then(|it| it.rsplit_once("Labelledfor"))
            {
                named.extend(
                    variants_of(kind)
                        .iter()
                        .map(|it| format!("{text}.{}", snake_case(it))),
                );
            }
        }
    }
    named.extend(variants_of("Order").iter().flat_map(|it| {
        ["order", "order_meaning"].map(|group| format!("{group}.{}", snake_case(it)))
    }));
    // A key's name is looked up by its code.
    let defined = BTreeSet::from_iter(
        Language::english()
            .keys()
            .filter(|it| !it.starts_with("key."))
            .map(String::from),
    );
    assert_eq!(
        Vec::from_iter(named.symmetric_difference(&defined)),
        [""; 0]
    );
}

fn snake_case(variant: &str) -> String {
    let letters = variant.chars().flat_map(|it| {
        it.is_uppercase()
            .then_some('_')
            .into_iter()
            .chain(it.to_lowercase())
    });
    letters.skip(1).collect()
}

#[test]
fn no_view_or_page_has_a_phrase_of_its_own() {
    let folders = [
        "features",
        "engine/view",
        "widgets/menu",
        "window/pages",
        "window/panels",
        "window/glossary",
        "window/input",
        "terminal",
        "play/typed",
    ];
    let mut found = Vec::new();
    for (path, code) in folders
        .iter()
        .flat_map(|it| sources_under(&repository().join("src").join(it)))
    {
        for (before, text) in literals(&code) {
            let words = text
                .split('{')
                .map(|it| it.rsplit('}').next().unwrap_or(it))
                .join("");
            let is_for_programmers = ["within(", "expect(", "reason="]
                .iter()
                .any(|it| before.ends_with(it))
                || path.contains("key_commands");
            if words.contains(' ')
                && words.contains(|it: char| it.is_ascii_alphabetic())
                && !is_for_programmers
            {
                found.push(format!("{path}: {text}"));
            }
        }
    }
    assert_eq!(found, [""; 0]);
}
