//! Depths that are given by region, as in `Floor("forges", 2)`, and regions that are placed by others.
//! Both become plain numbers before any file is given a type.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Faults, layers::Layered, suggestion};
use crate::notation::{Node, Place, Value};

pub const REGIONS: &str = "data/regions.ron";
const MOST_FLOORS: i32 = 100;
/// The fields that give a region the depths of another.
const SHARING: [&str; 2] = ["beside", "instead_of"];

/// Regions and their depths, from the top down.
struct Stack(Vec<(String, RangeInclusive<i32>)>);

impl Stack {
    fn of(lengths: &[(String, i32)]) -> Self {
        let mut above = 0;
        let stacked = lengths.iter().map(|(id, floors)| {
            above += floors;
            (id.clone(), above - floors + 1..=above)
        });
        Self(stacked.collect())
    }

    fn depths_of(&self, region: &str) -> Option<&RangeInclusive<i32>> {
        self.0.iter().find(|it| it.0 == region).map(|it| &it.1)
    }

    /// A floor past the region's end is its last, since another mod may have shortened it.
    fn depth(&self, region: &str, floor: Option<i32>) -> Option<i32> {
        let depths = self.depths_of(region)?;
        Some(floor.map_or(*depths.end(), |it| {
            (depths.start() + it - 1).min(*depths.end())
        }))
    }
}

pub struct Floors {
    /// With no mods.
    own: Stack,
    /// As the mods' `last_depth`s divide the dungeon, which moves none of the game's own things.
    divided: Stack,
    /// Once regions have been put in, moved and lengthened, which moves everything that names a region.
    played: Stack,
}

fn number(node: &Node) -> Option<i32> {
    node.to_string()
        .parse()
        .ok()
        .filter(|it| (1..=MOST_FLOORS).contains(it))
}

fn shared_with(region: &Node) -> Option<&Node> {
    SHARING.iter().find_map(|it| region.get(it))
}

/// Those with a `last_depth`, each with its number of floors.
fn fixed_regions(tree: &Node) -> Vec<(String, i32)> {
    let fixed = tree
        .pairs()
        .iter()
        .filter(|it| shared_with(&it.1).is_none());
    let ends =
        fixed.filter_map(|(id, region)| Some((number(region.get("last_depth")?)?, id.name()?)));
    let mut above = 0;
    ends.sorted_by_key(|it| it.0)
        .map(|(end, id)| (id.into(), end - std::mem::replace(&mut above, end)))
        .collect()
}

/// Whether it says where it is twice over. A later mod may move a region that an earlier one placed.
fn is_placed_twice(region: &Node) -> bool {
    let ways = ["after", "floors"].iter().find_map(|it| region.get(it));
    let fixed = region.get("last_depth").zip(ways.or(shared_with(region)));
    fixed.is_some_and(|(one, other)| one.place.shares_file_with(&other.place))
        || ways.iter().count() + SHARING.iter().filter_map(|it| region.get(it)).count() > 1
}

/// Applies each region's `after` and `floors`, and takes those fields out.
fn rearrange(order: &mut Vec<(String, i32)>, tree: &mut Node, faults: &mut Faults) {
    let mut waiting = Vec::new();
    for (id, region) in tree.pairs_mut().into_iter().flatten() {
        let is_placed = ["last_depth", "after", "floors"]
            .iter()
            .chain(&SHARING)
            .any(|it| region.get(it).is_some());
        if !is_placed && region.get("name").is_some() {
            faults.push(region.place.fault(
                "a region needs a place: after and floors, beside, instead_of, or last_depth",
            ));
            region.set("last_depth", Value::Number(MOST_FLOORS.to_string()));
        } else if is_placed_twice(region) {
            faults.push(region.place.fault(
                "a region has only one of last_depth, after and floors, beside, and instead_of",
            ));
        }
        let (after, floors) = (region.take("after"), region.take("floors"));
        let Some(id) = id.name().filter(|_| after.is_some() || floors.is_some()) else {
            continue;
        };
        let known = order.iter().position(|it| it.0 == id);
        let floors = floors.map_or(known.map(|it| order[it].1), |it| number(&it));
        match (after, floors, known) {
            (None, Some(floors), Some(index)) => order[index].1 = floors,
            (Some(after), Some(floors), _) => {
                order.retain(|it| it.0 != id);
                waiting.push((id.to_owned(), after, floors));
            }
            _ => faults.push(region.place.fault(format!(
                "a new region needs both after and floors, from 1 to {MOST_FLOORS}"
            ))),
        }
        // If it cannot be placed, that is reported here, and not again as a missing field.
        region.set("last_depth", Value::Number(MOST_FLOORS.to_string()));
    }
    let place_of = |order: &[(String, i32)], after: &Node| {
        order.iter().position(|it| Some(&*it.0) == after.name())
    };
    // From the last, so that of two after one region, the earlier in the file is the higher.
    while let Some((index, above)) = waiting
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, it)| Some((index, place_of(order, &it.1)?)))
    {
        let (id, _, floors) = waiting.remove(index);
        order.insert(above + 1, (id, floors));
    }
    for (_, after, _) in waiting {
        faults.push(unplaced(&after, order));
    }
}

fn unplaced(region: &Node, order: &[(String, i32)]) -> super::Fault {
    let hint = suggestion(
        region.name().unwrap_or_default(),
        order.iter().map(|it| &*it.0),
    );
    region.place.fault(format!(
        "there is no region {region} with a place of its own{hint}"
    ))
}

/// Shuts each of the game's own branches that a mod has removed, or left with nothing to be beside.
/// It stays defined, since the game's other files name it, but replaces itself and so is never played.
fn shut_own_branches(tree: &mut Node, own: &Node, main_road: &Stack) -> Vec<String> {
    let mut shut = Vec::new();
    for (key, original) in own.pairs() {
        let Some((id, partner)) = key.name().zip(original.get("beside").and_then(Node::name))
        else {
            continue;
        };
        let is_stranded = |it: &Node| {
            it.get("beside").and_then(Node::name) == Some(partner)
                && main_road.depths_of(partner).is_none()
        };
        if tree.get(id).is_none_or(is_stranded) {
            let mut region = tree.take(id).unwrap_or_else(|| original.clone());
            region.take("beside");
            region.set("instead_of", Value::Text(id.into()));
            (tree.pairs_mut().into_iter()).for_each(|it| it.push((key.clone(), region.clone())));
            shut.push(id.into());
        }
    }
    shut
}

impl Floors {
    /// Gives every region in the file its `last_depth`. `own` is the file with no mods.
    pub fn lay_out(tree: &mut Node, own: Option<&Node>, faults: &mut Faults) -> Self {
        for (_, region) in tree.pairs_mut().into_iter().flatten() {
            for field in SHARING {
                if region.get(field).is_some_and(Node::is_none) {
                    region.take(field);
                }
            }
        }
        let mut order = fixed_regions(tree);
        let divided = Stack::of(&order);
        rearrange(&mut order, tree, faults);
        let (main_road, mut played) = (Stack::of(&order), Stack::of(&order));
        let shut = own.map_or(Vec::new(), |it| shut_own_branches(tree, it, &main_road));
        for (id, region) in tree.pairs_mut().into_iter().flatten() {
            let id = id.name().unwrap_or_default();
            if let Some(top) = main_road
                .0
                .first()
                .filter(|_| shut.iter().any(|it| it == id))
            {
                played.0.push((id.into(), top.1.clone()));
            } else if let Some(other) = shared_with(region) {
                let depths = main_road.depths_of(other.name().unwrap_or_default());
                let depths = faults.keep(depths.cloned().ok_or_else(|| unplaced(other, &order)));
                if depths.is_none() {
                    // Or it would be reported again, as an unknown id.
                    SHARING.iter().for_each(|it| drop(region.take(it)));
                }
                played
                    .0
                    .push((id.into(), depths.unwrap_or(MOST_FLOORS..=MOST_FLOORS)));
            }
            if let Some(end) = played.depth(id, None)
                && region.get("last_depth").and_then(number) != Some(end)
            {
                region.set("last_depth", Value::Number(end.to_string()));
            }
        }
        let own = Stack::of(&own.map(fixed_regions).unwrap_or_default());
        Self {
            own,
            divided,
            played,
        }
    }

    /// Where a depth of the game's own files has gone.
    fn moved(&self, depth: i32, is_last: bool) -> i32 {
        let holder = self.divided.0.iter().find(|it| it.1.contains(&depth));
        let moved = holder.and_then(|(region, depths)| {
            let is_last = is_last && depth == *depths.end();
            self.played
                .depth(region, (!is_last).then(|| depth - depths.start() + 1))
        });
        moved.unwrap_or(depth)
    }

    fn depth(&self, region: &str, floor: Option<i32>, is_own: bool) -> Result<i32, String> {
        let own = self.own.depth(region, floor).filter(|_| is_own);
        let hint = || suggestion(region, self.played.0.iter().map(|it| &*it.0));
        own.map(|it| self.moved(it, floor.is_none()))
            .or_else(|| self.played.depth(region, floor))
            .ok_or_else(|| format!("there is no region {region:?}{}", hint()))
    }

    /// Turns each `Floor("forges", 2)` and `LastFloor("forges")` into a depth, and so too each
    /// `{floor.forges.2}` and `{floor.forges.last}` in a text.
    pub fn resolve(&self, file: &mut Layered, faults: &mut Faults) {
        self.resolve_in(&mut file.tree, &file.own_file, faults);
    }

    fn resolve_in(&self, node: &mut Node, own_file: &Place, faults: &mut Faults) {
        let is_own = node.place.shares_file_with(own_file);
        let depth = |region: &Node, floor| {
            let depth = self.depth(region.name().unwrap_or_default(), floor, is_own)?;
            Ok(Value::Number(depth.to_string()))
        };
        let resolved = match (node.label(), node.items(), &node.value) {
            (Some("LastFloor"), [region], _) => depth(region, None),
            (Some("Floor"), [region, floor], _) => number(floor)
                .ok_or(format!(
                    "a region's floors are counted from 1, up to {MOST_FLOORS}"
                ))
                .and_then(|it| depth(region, Some(it))),
            (Some("Floor" | "LastFloor"), ..) => {
                Err(r#"write a floor as Floor("forges", 2) or LastFloor("forges")"#.into())
            }
            (_, _, Value::Text(text)) if text.contains("{floor.") => {
                self.filled_in(text, is_own).map(Value::Text)
            }
            _ => {
                let named = only_region_named(node);
                for part in node.parts_mut() {
                    self.resolve_in(part, own_file, faults);
                }
                let [from, to] = ENDS.map(|end| {
                    node.get(end)
                        .filter(|it| it.place.shares_file_with(own_file))
                        .and_then(number)
                });
                // Moving a region can turn one of the game's own ranges round.
                if let Some((from, to)) = from.zip(to).filter(|it| it.0 > it.1 && self.has_moves())
                {
                    node.set(ENDS[0], Value::Number(to.to_string()));
                    node.set(ENDS[1], Value::Number(from.to_string()));
                }
                if let Some(region) = named.filter(|it| self.holds(it, node)) {
                    node.set("region", Value::Text(region));
                }
                return;
            }
        };
        node.value = faults
            .keep(resolved.map_err(|cause| node.place.fault(cause)))
            .unwrap_or(Value::Broken);
    }

    fn has_moves(&self) -> bool {
        !self
            .divided
            .0
            .iter()
            .map(|it| self.played.depth(&it.0, None))
            .is_sorted()
    }

    fn holds(&self, region: &str, found: &Node) -> bool {
        let is_within = |end| {
            Some(
                self.played
                    .depths_of(region)?
                    .contains(&number(found.get(end)?)?),
            )
        };
        ENDS.into_iter().all(|end| is_within(end) == Some(true))
    }

    fn filled_in(&self, text: &str, is_own: bool) -> Result<String, String> {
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
            filled += &format!("{}{rest}", self.depth(region, floor, is_own)?);
        }
        Ok(filled)
    }
}

const ENDS: [&str; 2] = ["from", "to"];

/// What is found from one floor of a region to another belongs to that region.
fn only_region_named(found: &Node) -> Option<String> {
    let [from, to] = ENDS.map(|end| found.get(end)?.items().first()?.name());
    from.filter(|_| from == to && found.get("region").is_none())
        .map(str::to_owned)
}
