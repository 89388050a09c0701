//! Which of an element's attributes are meant for the figure.

use super::topics::TOPICS;

/// Words that pages use for their own ends, and that happen to be a slip away from a key.
const INNOCENT: [&str; 8] = ["name", "date", "text", "link", "mode", "side", "block", "frames"];

/// A key, or a likely slip for one, which deserves a message. The rest are the page's business.
pub fn is_key(name: &str) -> bool {
    let is_slip = |key: &str| key.len() >= 4 && is_one_edit_apart(key.as_bytes(), name.as_bytes());
    figure::keys(TOPICS)
        .iter()
        .any(|key| key.name == name || !INNOCENT.contains(&name) && is_slip(key.name))
}

/// One letter added, dropped or changed, or two neighbours swapped.
fn is_one_edit_apart(a: &[u8], b: &[u8]) -> bool {
    let shared = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[shared..], &b[shared..]);
    let agree_after = |from_a: usize, from_b: usize| {
        a.get(from_a..).is_some_and(|rest| Some(rest) == b.get(from_b..))
    };
    let is_swap = agree_after(2, 2) && (a[0], a[1]) == (b[1], b[0]);
    agree_after(1, 0) || agree_after(0, 1) || agree_after(1, 1) || is_swap
}
