//! Filling in the templates of `data/`.

use bevy::prelude::*;

use crate::content::{capitalised, is_one};

/// Fills `{name}` from `values`, capitalised if it is written `{Name}`, picks a side of
/// `{second person|third person}`, and by the value of `amount` a side of `{one/many}`.
///
/// It makes one pass, so braces inside a value stay as they are. So do names that it does not know.
pub fn fill(template: &str, second_person: bool, values: &[(&str, &str)]) -> String {
    let mut filled = String::new();
    let mut rest = template;
    while let Some((before, opened)) = rest.split_once('{')
        && let Some((slot, after)) = opened.split_once('}')
    {
        filled.push_str(before);
        match values
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(slot))
        {
            Some((_, value)) if slot.starts_with(char::is_uppercase) => {
                filled.push_str(&capitalised(value))
            }
            Some((_, value)) => filled.push_str(value),
            None if slot.contains('|') => filled.push_str(conjugate(slot, second_person)),
            None if let Some((one, many)) = slot.split_once('/')
                && let Some((_, amount)) = values.iter().find(|it| it.0 == "amount") =>
            {
                filled.push_str(if is_one(amount) { one } else { many })
            }
            None => filled.extend(["{", slot, "}"]),
        }
        rest = after;
    }
    filled + rest
}

/// One side of "seize|seizes".
pub fn conjugate(forms: &str, second_person: bool) -> &str {
    forms.split_once('|').map_or(
        forms,
        |(you, other)| if second_person { you } else { other },
    )
}
