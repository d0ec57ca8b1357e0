//! Depths that are given by region, as in `Floor("forges", 2)`, and regions that are put between others.
//! Both become plain numbers before any file is given a type.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Faults, layers::built_in_tree, suggestion};
use crate::notation::{Node, Value};

pub const REGIONS: &str = "data/regions.ron";
const MOST_FLOORS: i32 = 100;

/// The regions and their depths, from the top down.
pub struct Floors {
    regions: Vec<(String, RangeInclusive<i32>)>,
    /// The game's own things keep their depths if a mod removes their region.
    built_in: Vec<(String, RangeInclusive<i32>)>,
}

fn number(node: &Node) -> Option<i32> {
    node.to_string()
        .parse()
        .ok()
        .filter(|it| (1..=MOST_FLOORS).contains(it))
}

/// Those with a `last_depth`, each with its number of floors.
fn fixed_regions(tree: &Node) -> Vec<(String, i32)> {
    let fixed = tree.pairs().iter().filter(|it| it.1.get("after").is_none());
    let ends =
        fixed.filter_map(|(id, region)| Some((number(region.get("last_depth")?)?, id.name()?)));
    let mut above = 0;
    ends.sorted_by_key(|it| it.0)
        .map(|(end, id)| (id.into(), end - std::mem::replace(&mut above, end)))
        .collect()
}

fn stacked(regions: Vec<(String, i32)>) -> Vec<(String, RangeInclusive<i32>)> {
    let mut above = 0;
    regions
        .into_iter()
        .map(|(id, floors)| {
            above += floors;
            (id, above - floors + 1..=above)
        })
        .collect()
}

impl Floors {
    /// Gives every region in the file its `last_depth`.
    pub fn lay_out(tree: &mut Node, faults: &mut Faults) -> Self {
        let (mut order, mut waiting) = (fixed_regions(tree), Vec::new());
        for (id, region) in tree.pairs_mut().into_iter().flatten() {
            let (Some(id), after, floors) =
                (id.name(), region.take("after"), region.take("floors"))
            else {
                continue;
            };
            match (after, floors.as_ref().and_then(number)) {
                (None, _) if floors.is_none() => continue,
                (Some(after), Some(floors)) => waiting.push((id.to_owned(), after, floors)),
                _ => faults.push(region.place.fault(format!("a region needs either last_depth, or both after and floors, from 1 to {MOST_FLOORS}"))),
            }
            // If it cannot be placed, that is reported here, and not again as a missing field.
            region.set_number("last_depth", MOST_FLOORS);
        }
        let place_of = |order: &[(String, i32)], after: &Node| {
            order.iter().position(|it| Some(&*it.0) == after.name())
        };
        // From the last, so that of two after one region, the earlier in the file is the higher.
        while let Some((index, above)) = waiting
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, it)| Some((index, place_of(&order, &it.1)?)))
        {
            let (id, _, floors) = waiting.remove(index);
            order.insert(above + 1, (id, floors));
        }
        for (_, after, _) in waiting {
            let hint = suggestion(
                after.name().unwrap_or_default(),
                order.iter().map(|it| &*it.0),
            );
            faults.push(after.place.fault(format!(
                "there is no region {after} with a place of its own to come after{hint}"
            )));
        }
        let regions = stacked(order);
        for (id, region) in tree.pairs_mut().into_iter().flatten() {
            if let Some((_, depths)) = regions.iter().find(|it| Some(&*it.0) == id.name())
                && region.get("last_depth").and_then(number) != Some(*depths.end())
            {
                region.set_number("last_depth", *depths.end());
            }
        }
        let built_in = built_in_tree(REGIONS)
            .map(|it| stacked(fixed_regions(&it)))
            .unwrap_or_default();
        Self { regions, built_in }
    }

    /// A floor past the region's end is its last, since another mod may have shortened it.
    fn depth(&self, region: &str, floor: Option<i32>) -> Result<i32, String> {
        let found = self
            .regions
            .iter()
            .chain(&self.built_in)
            .find(|it| it.0 == region);
        let hint = || suggestion(region, self.regions.iter().map(|it| &*it.0));
        let (_, depths) =
            found.ok_or_else(|| format!("there is no region {region:?}{}", hint()))?;
        Ok(floor.map_or(*depths.end(), |it| {
            (depths.start() + it - 1).min(*depths.end())
        }))
    }

    /// Turns each `Floor("forges", 2)` and `LastFloor("forges")` into a depth, and so too each
    /// `{floor.forges.2}` and `{floor.forges.last}` in a text.
    pub fn resolve(&self, node: &mut Node, faults: &mut Faults) {
        let as_number = |it: i32| Value::Number(it.to_string());
        let resolved = match (node.label(), node.items(), &node.value) {
            (Some("LastFloor"), [region], _) => self
                .depth(region.name().unwrap_or_default(), None)
                .map(as_number),
            (Some("Floor"), [region, floor], _) => number(floor)
                .ok_or(format!(
                    "a region's floors are counted from 1, up to {MOST_FLOORS}"
                ))
                .and_then(|it| self.depth(region.name().unwrap_or_default(), Some(it)))
                .map(as_number),
            (_, _, Value::Text(text)) if text.contains("{floor.") => {
                self.filled_in(text).map(Value::Text)
            }
            _ => {
                return node
                    .parts_mut()
                    .into_iter()
                    .for_each(|it| self.resolve(it, faults));
            }
        };
        node.value = faults
            .keep(resolved.map_err(|cause| node.place.fault(cause)))
            .unwrap_or(Value::Broken);
    }

    fn filled_in(&self, text: &str) -> Result<String, String> {
        let mut parts = text.split("{floor.");
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let slot = || {
                let (slot, rest) = part.split_once('}')?;
                let (region, floor) = slot.rsplit_once('.')?;
                let number = floor
                    .parse()
                    .ok()
                    .filter(|it| (1..=MOST_FLOORS).contains(it));
                (number.is_some() || floor == "last").then_some((region, number, rest))
            };
            let (region, floor, rest) =
                slot().ok_or("write a floor as {floor.forges.2} or {floor.forges.last}")?;
            filled += &format!("{}{rest}", self.depth(region, floor)?);
        }
        Ok(filled)
    }
}
