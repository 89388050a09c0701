//! A scene's points and how they are used: their names, their units, the split and the batches.
//! It has no instrument of its own. A topic that fits something to points poses its problem from it.

mod editing;

pub use editing::{CLEAR_POINTS, DELETE_POINT, select, selected};
pub use editing::{add_point, edit_points, move_point, remove_point};

use crate::descent::{has_points, pose_again};
use data::split::Split;
use figure::prelude::*;
use models::scaling::Scaling;
use models::svm::Classes;
use std::cell::OnceCell;
use std::mem::discriminant;
use std::rc::Rc;

pub static TOPIC: Topic = Topic {
    name: "dataset",
    keys: &[&NAMES, &SEED, &TEST, &SCALE, &BATCH],
    kept: &[editing::KEPT],
    after_reading: |scene, _| {
        if !has_points(scene) {
            // Noise on a formula has a seed too.
            let settings =
                DataSettings { seed: data_settings(scene).seed, ..DataSettings::default() };
            *scene.part_mut() = Dataset { settings, ..Dataset::default() };
        }
    },
    ..Topic::BLANK
};

#[derive(Clone, Debug, PartialEq)]
pub enum Points {
    Pairs(Vec<Xy>),
    Labelled(Classes),
}

impl Points {
    fn places(&mut self) -> &mut Vec<Xy> {
        match self {
            Self::Pairs(points) | Self::Labelled(Classes { points, .. }) => points,
        }
    }

    /// Whether each point is positive.
    pub fn labels(&mut self) -> Option<&mut Vec<bool>> {
        if let Self::Labelled(classes) = self { Some(&mut classes.is_positive) } else { None }
    }
}

impl Default for Points {
    fn default() -> Self {
        Self::Pairs(Vec::new())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataSettings {
    pub scaling: Scaling,
    /// The share of the rows that is held out of training.
    pub test_share: f64,
    pub seed: u32,
    /// Rows to a step. None is all of them.
    pub batch: Option<usize>,
    /// Of x, y, the class column, the negative class and the positive class. Any may be empty.
    pub names: [String; 5],
}

impl DataSettings {
    /// Whether the figure shows the very points that the scene holds, so that they can be edited.
    pub fn keeps_rows(&self) -> bool {
        self.test_share == 0.0
    }

    pub fn split(&self, rows: usize) -> Split {
        Split::new(rows, self.test_share, self.seed)
    }
}

#[derive(Clone, Default)]
struct Dataset {
    /// With their text, since a large table is slow to write.
    points: Rc<(Points, OnceCell<String>)>,
    settings: DataSettings,
}

/// Each with its name in a scene, and its label.
pub const SCALINGS: [(Scaling, &str, &str); 3] = [
    (Scaling::Raw, "raw", "Raw"),
    (Scaling::Centred, "centred", "Centred"),
    (Scaling::Standardised, "standardised", "Standardised"),
];

/// None for the data's own units.
pub fn scaling_name(scaling: Scaling) -> Option<&'static str> {
    SCALINGS[1..].iter().find(|it| it.0 == scaling).map(|it| it.1)
}

static NAMES: Key = Key::new("names", Phase::Problem, read_names, |scene| {
    values::unless_empty(data_settings(scene).names.join("|").trim_end_matches('|').into())
});

pub static SEED: Key = Key::new("seed", Phase::Problem, read_seed, |scene| {
    values::unless_usual(data_settings(scene).seed.into(), 0.0)
});

pub static TEST: Key = Key::new("test", Phase::Problem, read_test_share, |scene| {
    values::unless_usual(data_settings(scene).test_share, 0.0)
});

pub static SCALE: Key = Key::new("scale", Phase::Problem, read_scaling, |scene| {
    scaling_name(data_settings(scene).scaling).map(String::from)
});

pub static BATCH: Key = Key::new("batch", Phase::Problem, read_batch, |scene| {
    data_settings(scene).batch.map(|size| size.to_string())
});

pub fn points(scene: &Scene) -> &Points {
    &scene.part::<Dataset>().points.0
}

/// Points of another kind get fresh settings. The problem must then be posed.
pub fn set_points(scene: &mut Scene, new: Points) {
    if discriminant(points(scene)) != discriminant(&new) {
        *data_settings_mut(scene) = DataSettings::default();
    }
    scene.part_mut::<Dataset>().points = Rc::new((new, OnceCell::new()));
}

pub fn write_points(scene: &Scene) -> String {
    let (points, text) = &*scene.part::<Dataset>().points;
    let write = || match points {
        Points::Pairs(pairs) => values::write_pairs(pairs),
        Points::Labelled(classes) => {
            let row =
                |(row, at): (_, &Xy)| values::write_numbers(&[at.x, at.y, classes.label(row)]);
            classes.points.iter().enumerate().map(row).collect::<Vec<_>>().join(";")
        }
    };
    text.get_or_init(write).clone()
}

pub fn data_settings(scene: &Scene) -> &DataSettings {
    &scene.part::<Dataset>().settings
}

pub fn data_settings_mut(scene: &mut Scene) -> &mut DataSettings {
    &mut scene.part_mut::<Dataset>().settings
}

/// The least and the greatest x, and the same for y.
pub fn bounds(points: &[Xy]) -> [[f64; 2]; 2] {
    [0, 1].map(|axis| {
        let values = points.iter().map(|at| [at.x, at.y][axis]);
        [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(0.0))
    })
}

/// One of the scene's names, cut to fit a plot, or else `usual`.
pub fn column_name(scene: &Scene, index: usize, usual: &str) -> String {
    cut_name(&data_settings(scene).names[index], usual)
}

pub fn cut_name(name: &str, usual: &str) -> String {
    const LONGEST: usize = 26;
    match name.char_indices().nth(LONGEST) {
        _ if name.is_empty() => usual.into(),
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.into(),
    }
}

fn read_names(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let mut names = text.split('|');
    let names = std::array::from_fn(|_| names.next().unwrap_or_default().trim().into());
    store(&mut data_settings_mut(scene).names, names)
}

fn read_seed(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let refuse =
        |_| format!("A seed is a whole number below 4 billion, not {}.", values::quoted(text));
    data_settings_mut(scene).seed = text.trim().parse().map_err(refuse)?;
    if data_settings(scene).keeps_rows() { Ok(()) } else { pose_again(scene) }
}

fn read_test_share(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let share = Some(values::number(text)?).filter(|share| (0.0..=0.9).contains(share));
    data_settings_mut(scene).test_share = share.ok_or("The held-out share is from 0 to 0.9.")?;
    pose_again(scene)
}

fn read_scaling(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    data_settings_mut(scene).scaling = SCALINGS[values::one_of(&SCALINGS.map(|it| it.1), text)?].0;
    pose_again(scene)
}

fn read_batch(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let size = text.trim().parse().ok().filter(|&size| size > 0);
    if size.is_none() && text.trim() != "all" {
        let given = values::quoted(text);
        return Err(format!("A batch is a whole number of rows, or all, not {given}.").into());
    }
    store(&mut data_settings_mut(scene).batch, size)
}
