//! The numbers of a scene that a question may ask for.

use super::freedoms::has_line;
use figure::Figure;
use topics::constraints::feasible;
use topics::descent::facts::fact;
use topics::descent::{dimension, has_landscape, letter, variable};
use topics::network::trained;
use topics::svm::classification;

/// Stands for the question's number of steps, in a quantity's name and in its words.
pub const STEPS: &str = "#";

/// Each is named as a lesson's checked numbers are, and has the words that ask for it.
pub fn quantities(figure: &Figure) -> Vec<(String, String)> {
    let mut all = Vec::new();
    let mut add = |name: &str, words: &str| all.push((name.to_string(), words.to_string()));
    // A question has one right answer, wherever the student looks.
    let lowest_points = fact(figure, "proved-lowest-points");
    let is_b_loose = has_line(figure) && fact(figure, "is-b-loose") == Some(1.0);
    if has_landscape(figure) {
        let (loss, count) = (letter(figure), dimension(figure));
        add("loss #", &format!("{loss} after step #"));
        for (axis, name) in (0..count).map(|axis| (axis, variable(figure, axis))) {
            add(&format!("iterate # {axis}"), &format!("{name} after step #"));
            add(&format!("slope # {axis}"), &format!("the slope in {name} after step #"));
            match feasible(figure) {
                Some(_) if lowest_points != Some(1.0) => {}
                Some(_) => {
                    add(&format!("lowest {axis}"), &format!("{name} at the lowest feasible point"))
                }
                None => {
                    add(&format!("limit {axis}"), &format!("the value that {name} converges to"))
                }
            }
        }
        match count {
            1 => add("eigenvalue 0", "the second derivative at the start"),
            _ => {
                add("eigenvalue 1", "the Hessian’s largest eigenvalue at the start");
                add("eigenvalue 0", "the Hessian’s smallest eigenvalue at the start");
            }
        }
        if lowest_points.is_some() {
            add("lowest-value", &format!("{loss} at the lowest feasible point"));
        }
    }
    if has_line(figure) {
        add("margin", "the best line’s margin, 1/‖w‖");
        add("w 0", "w₁ of the best line");
        add("w 1", "w₂ of the best line");
        if !is_b_loose {
            add("b", "b of the best line");
        }
    }
    if classification(figure).is_some() {
        add("dual-value", "the optimal value of the SVM’s objective");
        // Whether a kernel's b is pinned down is known only after a solve, which may be long.
        if !is_b_loose && (has_line(figure) || figure.written("c").is_none()) {
            add("wrong", "the number of training points that the SVM gets wrong");
        }
    }
    if trained(figure).is_some() {
        add("training-loss", "the training loss after the last step");
    }
    all
}
