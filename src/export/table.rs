//! A run as CSV, at full precision.

use crate::scene::Scene;
use crate::scene::values::write_numbers;
use optim::Run;

/// The only words are the names in the formula. Each begins with a letter and has no comma or
/// quote, so no spreadsheet takes a cell for a formula.
pub fn csv(scene: &Scene, run: &Run) -> String {
    let objective = scene.objective();
    let mut text = match scene.is_classifier() {
        true => "step,w1,w2,b,objective\r\n".into(),
        false => {
            let (variables, letter) = (objective.variables().join(","), objective.name());
            format!("step,{variables},{}\r\n", letter.unwrap_or("J"))
        }
    };
    for (step, (at, value)) in run.iterates.iter().zip(&run.values).enumerate() {
        text += &format!("{step},{}\r\n", write_numbers(&[&at[..], &[*value]].concat()));
    }
    text
}
