//! Ties the numbers in a lesson to the engine.
//!
//! `[[1.08 | iterate 2 | bowl&rate=0.1]]` prints 1.08, and fails the build unless the engine's
//! value rounds to it. Without its third part, a fact is about the same scene as the one before.

use crate::scenes::Scenes;
use crate::{Mistake, at, line_of};
use figure::{Figure, values};
use topics::descent::facts::{fact, word};

/// The text with each fact replaced by what it states, and how many there were.
pub fn check(markdown: &str, scenes: &Scenes) -> Result<(String, usize), Mistake> {
    let (mut text, mut done, mut reference, mut count) = (String::new(), 0, "", 0);
    while let Some(open) = markdown[done..].find("[[").map(|offset| done + offset) {
        // In a link that begins with a fact, the first bracket is the link's.
        let open = open + usize::from(markdown[open..].starts_with("[[["));
        let mistake = at(line_of(markdown, open));
        let close = open
            + markdown[open..]
                .find("]]")
                .ok_or_else(|| mistake("A fact has no closing ]].".into()))?;
        let (stated, quantity) =
            match markdown[open + 2..close].split('|').map(str::trim).collect::<Vec<_>>()[..] {
                [stated, quantity] => (stated, quantity),
                [stated, quantity, scene] => {
                    reference = scene;
                    (stated, quantity)
                }
                _ => return Err(mistake("Write a fact as [[number | quantity | scene]].".into())),
            };
        scenes
            .open(reference)
            .and_then(|figure| confirm(stated, quantity, &figure))
            .map_err(mistake)?;
        text.extend([&markdown[done..open], stated]);
        (done, count) = (close + 2, count + 1);
    }
    Ok((text + &markdown[done..], count))
}

fn confirm(stated: &str, quantity: &str, figure: &Figure) -> Result<(), String> {
    let (is_right, computed) = match word(figure, quantity) {
        Some(word) => (stated == word, word.into()),
        None => {
            let value = fact(figure, quantity).ok_or(format!("This scene has no {quantity}."))?;
            // A whole number must be exact, so that 9 never stands for 9.4.
            let decimals = stated.split_once('.').map_or(9, |(_, part)| part.len());
            (
                (values::number(stated)? - value).abs() <= 0.500_001 * 0.1f64.powi(decimals as i32),
                value.to_string(),
            )
        }
    };
    if is_right {
        Ok(())
    } else {
        Err(format!("The text says {stated}, but the {quantity} is {computed}."))
    }
}
