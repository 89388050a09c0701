//! Seeded choices, and damage of the kinds that text suffers.

use super::MARKUP;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::panic::{AssertUnwindSafe, catch_unwind};

const NUMBERS: &str = "0 1 1 2 2 3 -1 0.1 0.5 0.3 -2.5 1.1 40 1/3 2pi 3.00000003 -1e-20 1e-9 1e9 \
    1e-160 1e-300 1e150 1e200 1e308 -1e308 5e-324";
const DEBRIS: [&str; 30] = [
    "&", "=", "%", "#", ",", ";", ":", "|", "(", ")", " ", "\n", "\t", "\"", "-", ".", "e9", "0",
    "%20", "%26", "%00", "%ff", "é", "−", "😀", "\u{feff}", "\u{202e}", "^", "_", MARKUP,
];

pub struct Dice(TestRng);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn word(&mut self, words: &'static str) -> &'static str {
        self.pick(&words.split_whitespace().collect::<Vec<_>>())
    }

    /// From one to `most` items.
    pub fn list(
        &mut self,
        most: usize,
        between: &str,
        item: &dyn Fn(&mut Self) -> String,
    ) -> String {
        (0..=self.below(most)).map(|_| item(self)).collect::<Vec<_>>().join(between)
    }

    pub fn numbers(&mut self, count: usize) -> String {
        (0..count).map(|_| self.word(NUMBERS)).collect::<Vec<_>>().join(",")
    }

    /// `text` with up to `most` pieces dropped, repeated, moved or replaced.
    pub fn damaged(&mut self, text: &str, most: usize) -> String {
        let mut text: Vec<char> = text.chars().collect();
        for _ in 0..self.below(most + 1) {
            let from = self.below(text.len() + 1);
            let to = text.len().min(from + self.pick(&[0, 1, 1, 2, 9, 40]));
            let (place, piece) = (self.below(text.len() + 1), text[from..to].to_vec());
            match self.below(5) {
                0 => drop(text.drain(from..to)),
                1 => drop(text.splice(place..place, piece)),
                2 => drop(text.splice(from..to, self.word(NUMBERS).chars())),
                _ => drop(text.splice(from..to, self.pick(&DEBRIS).chars())),
            }
        }
        text.into_iter().collect()
    }
}

/// Checks `count` inputs, and lists every one that fails.
pub fn fuzz(count: u64, make: fn(&mut Dice) -> String, check: fn(&str)) {
    let count = count * std::env::var("FUZZ").map_or(1, |times| times.parse().unwrap());
    let input = |seed: u64| {
        make(&mut Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4))))
    };
    let fails = |text: &String| {
        let outcome = catch_unwind(AssertUnwindSafe(|| check(text)));
        outcome.inspect_err(|_| eprintln!("The input was {text:?}\n")).is_err()
    };
    assert_eq!((0..count).map(input).filter(fails).count(), 0);
}
