//! How a class did on each question, and the slips that it made most.

use crate::kinds::Posed;
use crate::marking::Marked;
use crate::progress::{Progress, slot};
use crate::question::{Mark, Standing};

/// The part that it was made in, and what the student was told.
pub type Slip = (usize, String);

/// Each that has a name of its own, once.
pub(crate) fn named_slips(posed: &Posed, work: &Progress) -> Vec<Slip> {
    let mut slips: Vec<Slip> = Vec::new();
    for (index, part) in posed.question.parts.iter().enumerate() {
        for answer in work.tries(&slot(posed, index)) {
            match part.check(answer) {
                Mark::Right => break,
                Mark::Wrong(reply) if !reply.is_empty() && reply != part.hint => {
                    let slip = (index, reply);
                    if !slips.iter().any(|old| is_alike(old, &slip)) {
                        slips.push(slip);
                    }
                }
                _ => {}
            }
        }
    }
    slips
}

/// With an ellipsis for each number, since a reply may quote the student's own.
fn without_numbers(reply: &str) -> String {
    let (mut text, mut letters) = (String::new(), reply.chars().peekable());
    while let Some(letter) = letters.next() {
        let is_digit = letter.is_numeric() || "×⁻".contains(letter);
        let leads_to_digit =
            "−.".contains(letter) && letters.peek().is_some_and(char::is_ascii_digit);
        match is_digit || leads_to_digit {
            true if text.ends_with('…') => {}
            true => text.push('…'),
            false => text.push(letter),
        }
    }
    text
}

fn is_alike(one: &Slip, other: &Slip) -> bool {
    one.0 == other.0 && (one.1 == other.1 || without_numbers(&one.1) == without_numbers(&other.1))
}

/// Counts of results.
pub struct Tally {
    /// With every part right.
    pub right: usize,
    pub first_time: usize,
    /// The commonest first.
    pub slips: Vec<(Slip, usize)>,
}

pub fn tally(class: &[Marked], question: usize) -> Tally {
    let reaching = |level| {
        class
            .iter()
            .filter(|result| result.standings[question].iter().all(|&it| it >= level))
            .count()
    };
    let mut slips: Vec<(Slip, usize)> = Vec::new();
    for slip in class.iter().flat_map(|result| &result.slips[question]) {
        match slips.iter_mut().find(|old| is_alike(&old.0, slip)) {
            Some((old, count)) => {
                *count += 1;
                if old.1 != slip.1 {
                    old.1 = without_numbers(&slip.1);
                }
            }
            None => slips.push((slip.clone(), 1)),
        }
    }
    let slips = math::order::sorted_by(&slips, &|slip| -(slip.1 as f64));
    Tally {
        right: reaching(Standing::Right),
        first_time: reaching(Standing::RightFirstTime),
        slips,
    }
}
