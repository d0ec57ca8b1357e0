//! `Add([…])` and `Without([…])`, which change a list and keep the rest of it.

use super::{Node, Value, fault::suggestion, limits::MAX_LIST, merge::Overlay};

const ADD: &str = "Add";
const WITHOUT: &str = "Without";

impl Node {
    pub fn is_list_change(&self) -> bool {
        matches!(self.label(), Some(ADD | WITHOUT))
    }

    /// A field that was left out counts as an empty list.
    pub(super) fn change_list(&mut self, change: Self, overlay: &mut Overlay) {
        if self.is_broken() {
            self.value = Value::List(Vec::new());
        }
        let Value::List(list) = &mut self.value else {
            return overlay.faults.push(
                change
                    .place
                    .fault("only a list in [ ] can be added to or taken from"),
            );
        };
        let Some((
            Self {
                value: Value::List(items),
                ..
            },
            further,
        )) = change.items().split_first()
        else {
            return overlay.faults.push(
                change
                    .place
                    .fault("it takes a list: write it as Add([…]) or Without([…])"),
            );
        };
        if change.label() == Some(ADD) {
            list.extend_from_slice(items);
        } else {
            items.iter().for_each(|it| take_out(list, it, overlay));
        }
        if list.len() > MAX_LIST {
            overlay.faults.push(change.place.fault(format!(
                "this makes a list of {}, but the limit is {MAX_LIST}",
                list.len()
            )));
            list.truncate(MAX_LIST);
        }
        self.place = change.place.clone();
        for next in further {
            match next.is_list_change() {
                true => self.change_list(next.clone(), overlay),
                false => overlay.faults.push(
                    next.place
                        .fault("only another Add or Without can follow the list"),
                ),
            }
        }
    }
}

fn take_out(list: &mut Vec<Node>, unwanted: &Node, overlay: &mut Overlay) {
    let (before, taken) = (list.len(), (overlay.path.clone(), unwanted.to_string()));
    list.retain(|it| !describes(unwanted, it));
    if list.len() < before {
        overlay.taken_out.insert(taken);
    } else if !overlay.taken_out.contains(&taken) && !overlay.faults.is_full() {
        let hint = suggestion(
            unwanted.name().unwrap_or_default(),
            list.iter().filter_map(Node::name),
        );
        overlay.faults.push(unwanted.place.fault(format!(
            "there is no {unwanted} in this list to take out{hint}"
        )));
    }
}

/// Something with fields can be named by just some of them.
fn describes(pattern: &Node, item: &Node) -> bool {
    let has_field = |(key, value): &(Node, Node)| {
        key.name()
            .and_then(|it| item.get(it))
            .is_some_and(|it| describes(value, it))
    };
    match pattern.value {
        Value::Struct(..) => {
            pattern.label() == item.label() && pattern.pairs().iter().all(has_field)
        }
        _ => pattern.to_string() == item.to_string(),
    }
}
