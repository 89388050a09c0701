//! A scene's rows made ready: split, scaled, and put through the formulas of the inputs.

use super::design::design;
use super::inputs::Inputs;
use super::model::Examples;
use super::rows::{Rows, Task, table};
use crate::dataset::data_settings;
use figure::prelude::*;
use models::scaling::{Axis, Scaling};
use std::rc::Rc;

pub struct Prepared {
    made_from: Source,
    pub scaling: Scaling,
    /// How each feature was scaled, and then a number as the target, from the training rows alone.
    pub axes: Vec<Axis>,
    /// The scaled features, row by row: for training, and held out.
    pub features: [Vec<f64>; 2],
    pub inputs: Inputs,
    pub sets: Rc<[Examples; 2]>,
    /// None where the target is a number.
    pub class_count: Option<usize>,
    /// Holds the targets as the loss takes them.
    pub targets: Range,
}

type Source = (Same<Rows>, Task, Scaling, Option<(f64, u32)>, String);

fn source(scene: &Scene) -> Source {
    let (table, settings) = (table(scene), data_settings(scene));
    let split = (!settings.keeps_rows()).then_some((settings.test_share, settings.seed));
    (Same(table.rows.clone()), table.task, settings.scaling, split, design(scene).inputs.clone())
}

impl Prepared {
    pub fn suits(&self, scene: &Scene) -> bool {
        self.made_from == source(scene)
    }

    pub fn of(scene: &Scene) -> Result<Self, Refusal> {
        let (table, settings) = (table(scene), data_settings(scene));
        let (Rows { features: all, targets }, width) = (&*table.rows, table.width());
        let (split, scaling) = (settings.split(targets.len()), settings.scaling);
        let axis = |value: &dyn Fn(usize) -> f64| {
            let values = split.training.iter().map(|&row| xy(value(row), 0.0));
            Axis::of(scaling, &Vec::from_iter(values.filter(|_| scaling != Scaling::Raw)))
        };
        let mut axes =
            Vec::from_iter((0..width).map(|feature| axis(&|row| all[row * width + feature])));
        axes.push(if table.task == Task::Number { axis(&|row| targets[row]) } else { Axis::RAW });
        let inputs = Inputs::read(&design(scene).inputs, width)?;
        let mut sets: [Examples; 2] = Default::default();
        let mut features: [Vec<f64>; 2] = Default::default();
        for (set, rows) in [&split.training, &split.test].into_iter().enumerate() {
            for &row in rows {
                let cells = axes[..width].iter().zip(&all[row * width..]);
                features[set].extend(cells.map(|(axis, &value)| axis.scaled(value)));
                sets[set].targets.push(axes[width].scaled(table.task.coded(targets[row])));
            }
            sets[set].inputs = inputs.of(&features[set]);
            if let Some(cell) = sets[set].inputs.iter().position(|it| !it.is_finite()) {
                let (input, row) = (cell % inputs.count() + 1, rows[cell / inputs.count()] + 1);
                return Err(format!("Input {input} has no finite value on row {row}.").into());
            }
        }
        let (made_from, class_count) = (source(scene), table.class_count());
        let targets = Range::holding(sets.iter().flat_map(|set| set.targets.iter().copied()));
        Ok(Self {
            made_from,
            scaling,
            axes,
            features,
            inputs,
            sets: sets.into(),
            class_count,
            targets,
        })
    }

    pub fn width(&self) -> usize {
        self.axes.len() - 1
    }

    /// The range of a feature over all the rows, scaled.
    pub fn extent(&self, feature: usize) -> Range {
        Range::holding(
            self.features.iter().flat_map(|set| set.chunks(self.width())).map(|row| row[feature]),
        )
    }
}
