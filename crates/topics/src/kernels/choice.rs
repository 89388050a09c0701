//! The scene's kernel and its keys.

use crate::descent::defaults::is_new_problem;
use crate::svm::{classes, classification};
use figure::prelude::*;
use models::svm::Classes;
use models::svm::kernel::{Examples, Kernel};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Linear,
    /// The dot product of (x₁, x₂, x₁² + x₂²): the one lift that can be drawn.
    Lifted,
    Polynomial,
    Gaussian,
}

/// Each with its name in a scene, and its label.
pub const FAMILIES: [(Family, &str, &str); 4] = [
    (Family::Linear, "linear", "Linear"),
    (Family::Lifted, "lifted", "Lifted"),
    (Family::Polynomial, "polynomial", "Polynomial"),
    (Family::Gaussian, "rbf", "Gaussian"),
];

pub const HIGHEST_DEGREE: u32 = 10;
const GAMMAS: [f64; 2] = [1e-30, 1e30];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub family: Family,
    pub gamma: f64,
    pub degree: u32,
    pub offset: f64,
}

impl Default for Choice {
    fn default() -> Self {
        Self { family: Family::Linear, gamma: 1.0, degree: 2, offset: 1.0 }
    }
}

impl Choice {
    pub fn has_gamma(&self) -> bool {
        matches!(self.family, Family::Polynomial | Family::Gaussian)
    }

    /// What is applied to the [features](Self::features).
    pub fn kernel(&self) -> Kernel {
        let Self { gamma, degree, offset, .. } = *self;
        match self.family {
            Family::Linear | Family::Lifted => Kernel::Linear,
            Family::Polynomial => Kernel::Polynomial { degree, gamma, offset },
            Family::Gaussian => Kernel::Rbf { gamma },
        }
    }

    fn features(&self, at: Xy) -> Point {
        Point::new(&[at.x, at.y, at.dot(at)][..if self.family == Family::Lifted { 3 } else { 2 }])
    }

    pub fn between(&self, x: Xy, z: Xy) -> f64 {
        self.kernel().value(&self.features(x), &self.features(z))
    }

    pub fn examples(&self, classes: &Classes) -> Result<Examples, String> {
        let mut values = Vec::new();
        classes.points.iter().for_each(|&at| values.extend_from_slice(&self.features(at)));
        Examples::new(&values, self.features(xy(0.0, 0.0)).len(), &classes.is_positive)
    }
}

pub fn choice(scene: &Scene) -> Choice {
    *scene.part()
}

fn choice_mut(scene: &mut Scene) -> &mut Choice {
    scene.part_mut()
}

fn in_use(scene: &Scene) -> Option<Choice> {
    classification(scene).map(|_| choice(scene))
}

pub fn polynomial(scene: &Scene) -> Option<Choice> {
    in_use(scene).filter(|it| it.family == Family::Polynomial)
}

pub static KERNEL: Key = Key::new("kernel", Phase::Problem, read_family, |scene| {
    let family = in_use(scene)?.family;
    FAMILIES[1..].iter().find(|it| it.0 == family).map(|it| it.1.into())
});

pub static GAMMA: Key = Key::new("gamma", Phase::Problem, read_gamma, |scene| {
    in_use(scene).filter(Choice::has_gamma).map(|it| exact(it.gamma))
});

pub static DEGREE: Key = Key::new("degree", Phase::Problem, read_degree, |scene| {
    polynomial(scene).map(|it| it.degree.to_string())
});

pub static OFFSET: Key = Key::new("offset", Phase::Problem, read_offset, |scene| {
    values::unless_usual(polynomial(scene)?.offset, 1.0)
});

fn read_family(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let name = if text.trim().eq_ignore_ascii_case("gaussian") { "rbf" } else { text };
    store(
        &mut choice_mut(scene).family,
        FAMILIES[values::one_of(&FAMILIES.map(|it| it.1), name)?].0,
    )
}

fn read_gamma(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    match values::number(text)? {
        gamma if (GAMMAS[0]..=GAMMAS[1]).contains(&gamma) => {
            store(&mut choice_mut(scene).gamma, gamma)
        }
        _ => Err(format!("γ is above 0, from 10⁻³⁰ to 10³⁰, not {}.", values::quoted(text)).into()),
    }
}

fn read_degree(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let degree = text.trim().parse().ok().filter(|it| (1..=HIGHEST_DEGREE).contains(it));
    let refuse =
        || format!("The degree is a whole number from 1 to 10, not {}.", values::quoted(text));
    store(&mut choice_mut(scene).degree, degree.ok_or_else(refuse)?)
}

fn read_offset(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let offset = Some(values::number(text)?).filter(|&it| it >= 0.0);
    let refusal =
        "The offset is 0 or more. Below 0 the formula is not a dot product of any features.";
    store(&mut choice_mut(scene).offset, offset.ok_or(refusal)? + 0.0)
}

/// A γ for which a typical γ‖x − z‖², or γx·z, is near 1.
pub fn suited_gamma(scene: &Scene) -> f64 {
    let points = &classes(scene).points;
    let share = 1.0 / points.len() as f64;
    let mean_square =
        |from: Xy| points.iter().map(|&at| (at - from).dot(at - from) * share).sum::<f64>();
    let origin = xy(0.0, 0.0);
    let gamma = match choice(scene).family {
        Family::Polynomial => 10f64.powf(-mean_square(origin).log10().floor()),
        _ => mean_square(points.iter().fold(origin, |mean, &at| mean + at * share)).recip(),
    };
    if gamma.is_normal() { round_to(gamma, 1).clamp(GAMMAS[0], GAMMAS[1]) } else { 1.0 }
}

/// The powers of ten between which γ goes from very wide to very narrow, for these points.
pub fn gamma_powers(scene: &Scene) -> [f64; 2] {
    let suited = suited_gamma(scene).log10().round().clamp(-27.0, 27.0);
    let above = if choice(scene).family == Family::Gaussian { 3.0 } else { 2.0 };
    [suited - 2.0, suited + above]
}

/// A γ means nothing under another kernel, or in other units.
pub fn follow(scene: &mut Scene, change: &mut Change) {
    let has_changed =
        change.before.as_ref().is_some_and(|it| choice(it).family != choice(scene).family);
    if (has_changed || is_new_problem(scene, change))
        && in_use(scene).is_some_and(|it| it.has_gamma())
        && !change.took(&GAMMA)
    {
        choice_mut(scene).gamma = suited_gamma(scene);
    }
}
