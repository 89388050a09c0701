//! What a question may leave to its students. All else that bears on a run is locked.

use figure::Figure;
use topics::descent::{has_landscape, objective, problem};
use topics::network::trained;
use topics::svm::classification;

pub struct Freedom {
    /// Its name in a stored question.
    pub name: &'static str,
    pub label: &'static str,
    pub keys: &'static [&'static str],
    /// Those that have its controls.
    pub instruments: &'static [&'static str],
    pub suits: fn(&Figure) -> bool,
}

fn takes_rules(figure: &Figure) -> bool {
    problem(figure).takes_rules()
}

pub(super) fn has_line(figure: &Figure) -> bool {
    classification(figure).is_some() && figure.written("kernel").is_none()
}

fn has_network(figure: &Figure) -> bool {
    trained(figure).is_some()
}

const fn freedom(
    [name, label]: [&'static str; 2],
    keys: &'static [&'static str],
    instruments: &'static [&'static str],
    suits: fn(&Figure) -> bool,
) -> Freedom {
    Freedom { name, label, keys, instruments, suits }
}

pub static FREEDOMS: &[Freedom] = &[
    freedom(["start", "the start"], &["start"], &["start"], |it| has_landscape(it)),
    freedom(["rate", "the rate"], &["rate"], &["rate"], takes_rules),
    freedom(["rule", "the rule"], &["optimizer", "rule"], &["method"], takes_rules),
    freedom(["schedule", "the schedule"], &["schedule"], &["method"], takes_rules),
    freedom(["constants", "the constants"], &["constants"], &["constants"], |figure| {
        has_landscape(figure) && !objective(figure).constants().is_empty()
    }),
    freedom(["batch", "the batch"], &["batch", "order"], &["batching"], |figure| {
        takes_rules(figure) && problem(figure).training_rows() > 1
    }),
    freedom(["line", "the line"], &["line", "grips", "k"], &["line"], has_line),
    freedom(["c", "C"], &["c"], &["slack"], |figure| classification(figure).is_some()),
    freedom(
        ["kernel", "the kernel’s settings"],
        &["gamma", "degree", "offset"],
        &["gamma", "degree"],
        |figure| matches!(figure.written("kernel").as_deref(), Some("rbf" | "polynomial")),
    ),
    freedom(["layers", "the layers"], &["layers"], &["layers"], has_network),
    freedom(["activation", "the activation"], &["activation"], &["activation"], has_network),
    freedom(["decay", "the weight decay"], &["weight-decay"], &["weight-decay"], has_network),
    freedom(["init", "the starting weights"], &["init", "init-scale"], &["init"], has_network),
];
