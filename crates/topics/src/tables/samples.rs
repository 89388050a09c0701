//! Tables to try: real ones with their credit, and made-up ones with a noise control.

use super::sheet::Kind;
use data::generate;
use figure::prelude::*;

pub struct Sample {
    pub title: &'static str,
    pub credit: &'static str,
    /// Its CSV at a level of noise, which only a made-up one heeds.
    pub text: fn(f64) -> String,
    pub kind: Kind,
    /// The names of x, y and the class column.
    pub columns: [&'static str; 3],
    /// The keys of a kernel that suits it, if no line does.
    pub kernel: &'static str,
}

pub const MADE_UP: &str = "Made up, from a fixed seed.";
const COUNT: usize = 40;
const SEED: u32 = 7;

/// With the headings x, y and, if there are labels, class.
fn csv(points: &[Xy], labels: &[&str]) -> String {
    let row = |(index, at): (usize, &Xy)| {
        let label = labels.get(index).map_or(String::new(), |label| format!(",{label}"));
        format!("\n{},{}{label}", exact(at.x), exact(at.y))
    };
    let headings = if labels.is_empty() { "x,y" } else { "x,y,class" };
    points.iter().enumerate().map(row).fold(headings.into(), |text, row| text + &row)
}

/// `names` are those of the labels −1 and +1.
fn labelled((points, labels): generate::Labelled, names: [&str; 2]) -> String {
    csv(&points, &Vec::from_iter(labels.iter().map(|&label| names[usize::from(label > 0.0)])))
}

const fn two_classes(title: &'static str, text: fn(f64) -> String, kernel: &'static str) -> Sample {
    Sample { title, credit: MADE_UP, text, kind: Kind::Svm, columns: ["x", "y", "class"], kernel }
}

pub const SAMPLES: [Sample; 11] = [
    Sample {
        title: "Penguins",
        credit: "Palmer penguins: Gorman, Williams and Fraser 2014; Horst, Hill and Gorman. CC0.",
        text: |_| include_str!("../../../../www/samples/penguins.csv").into(),
        kind: Kind::Line,
        columns: ["Flipper length (mm)", "Body mass (g)", "Species"],
        kernel: "",
    },
    Sample {
        title: "Iris",
        credit: "Iris: Fisher 1936, from the UCI repository by way of scikit-learn. CC BY 4.0.",
        text: |_| include_str!("../../../../www/samples/iris.csv").into(),
        kind: Kind::Svm,
        columns: ["Petal length (cm)", "Petal width (cm)", "Species"],
        kernel: "",
    },
    Sample {
        title: "Engel’s households",
        credit: "Engel 1857, from Koenker and Bassett 1982. Public domain.",
        text: |_| include_str!("../../../../www/samples/engel.csv").into(),
        kind: Kind::Line,
        columns: [""; 3],
        kernel: "",
    },
    Sample {
        title: "The Nile",
        credit: "The Nile at Aswan, 1871–1970: Cobb 1978. Public domain.",
        text: |_| include_str!("../../../../www/samples/nile.csv").into(),
        kind: Kind::Line,
        columns: [""; 3],
        kernel: "",
    },
    Sample {
        title: "A noisy line",
        credit: MADE_UP,
        text: |noise| csv(&generate::line(COUNT, noise, SEED), &[]),
        kind: Kind::Line,
        columns: [""; 3],
        kernel: "",
    },
    Sample {
        title: "Noisy growth",
        credit: MADE_UP,
        text: |noise| csv(&generate::growth(COUNT, noise, SEED), &[]),
        kind: Kind::Typed,
        columns: [""; 3],
        kernel: "",
    },
    two_classes(
        "Two clouds",
        |noise| labelled(generate::blobs(COUNT, noise, SEED), ["-1", "1"]),
        "",
    ),
    two_classes(
        "Rings",
        |noise| labelled(generate::rings(120, noise, SEED), ["outer", "inner"]),
        "kernel=rbf&gamma=0.5&c=10",
    ),
    two_classes(
        "Moons",
        |noise| labelled(generate::moons(120, noise, SEED), ["lower", "upper"]),
        "kernel=rbf&gamma=0.5&c=10",
    ),
    two_classes(
        "XOR",
        |noise| labelled(generate::xor(120, noise, SEED), ["unlike", "alike"]),
        "kernel=polynomial&degree=2&gamma=1&offset=1&c=1",
    ),
    two_classes(
        "Spirals",
        |noise| labelled(generate::spirals(300, noise, SEED), ["A", "B"]),
        "kernel=rbf&gamma=2&c=10",
    ),
];
