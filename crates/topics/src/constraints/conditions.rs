//! The KKT conditions at the test point, or else at the lowest: four lights, and the gradients that they compare.

use super::lowest::{LOWEST, found};
use super::probe::{self, PROBE};
use super::{EDGE, ON_SET, feasible, numbered};
use crate::descent::panels::verdict::VERDICT;
use crate::descent::{MAP, letter, objective, visible_window};
use analysis::constrained::{Balance, Height, Ruler, Signs, slope_at};
use figure::prelude::*;

pub static CONDITIONS: Instrument = Instrument {
    name: "conditions",
    presence: Presence::Usual,
    applies: Inspection::is_wanted,
    is_outcome: true,
    is_listed: true,
    order: Order::Late,
    markup: lights,
    ..ON_SET
};

pub static GRADIENTS: Instrument = Instrument {
    name: "gradients",
    presence: Presence::Usual,
    applies: Inspection::is_wanted,
    is_outcome: true,
    place: Place::Nowhere,
    layers: &[(&MAP, draw)],
    ..ON_SET
};

/// The lengths of the arrows in pixels. Only their directions are to scale.
const DOWNHILL: f64 = 74.0;
const NORMAL: f64 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Slack,
    Active,
    Broken,
}

impl State {
    pub fn word(self, multiplier: Option<f64>) -> &'static str {
        match self {
            Self::Slack => "slack",
            Self::Active if multiplier == Some(0.0) => "touches",
            Self::Active => "active",
            Self::Broken => "broken",
        }
    }
}

pub struct Inspection {
    pub at: Xy,
    pub balance: Balance,
    pub states: Vec<State>,
    /// Whether stationarity, feasibility, the signs and slackness hold.
    pub holds: [bool; 4],
    is_test: bool,
}

impl Inspection {
    pub fn is_wanted(figure: &Figure) -> bool {
        figure.shows(&PROBE) || figure.shows(&LOWEST)
    }

    /// At a test point the multipliers are those that come closest to a balance, whatever their signs.
    pub fn of(figure: &Figure) -> Option<Self> {
        let (feasible, ruler) = (feasible(figure)?, Ruler::of_window(&visible_window(figure)));
        let is_test = figure.shows(&PROBE);
        let (at, balance) = if is_test {
            let at = probe::point(figure);
            (at, feasible.balance(Height::Of(objective(figure)), &ruler, at, Signs::Free))
        } else {
            found(figure).0.as_ref().ok().map(|it| (it.at, it.balance.clone()))?
        };
        let state = |constraint: &formula::Constraint| match ruler.touches(&constraint.g, at) {
            true => State::Active,
            false if ruler.meets(constraint, at) => State::Slack,
            false => State::Broken,
        };
        let states = Vec::from_iter(feasible.constraints.iter().map(state));
        let each = || feasible.constraints.iter().zip(&states).zip(&balance.multipliers);
        let holds = [
            balance.is_balanced,
            !states.contains(&State::Broken),
            each().all(|((it, _), &a)| it.is_equality() || a >= 0.0),
            each().all(|((_, &state), &a)| state == State::Active || a == 0.0),
        ];
        Some(Self { at, balance, states, holds, is_test })
    }

    pub fn multiplier(&self, index: usize) -> Option<f64> {
        (self.is_test || self.balance.is_balanced).then(|| self.balance.multipliers[index])
    }
}

fn lights(figure: &Figure) -> Markup {
    let (Some(inspection), Some(feasible)) = (Inspection::of(figure), feasible(figure)) else {
        return html! {};
    };
    let (sum, i) = if feasible.constraints.len() > 1 { ("Σ", "ᵢ") } else { ("", "") };
    let equalities = feasible.constraints.iter().filter(|it| it.is_equality()).count();
    let has_inequality = equalities < feasible.constraints.len();
    let (met, signed) = match (equalities > 0, has_inequality) {
        (false, _) => (format!("g{i} ≤ 0"), format!("a{i} ≥ 0")),
        (true, true) => (format!("g{i} ≤ 0 or = 0"), format!("a{i} ≥ 0 for ≤")),
        (true, false) => (format!("g{i} = 0"), String::new()),
    };
    let names = [
        format!("Stationarity, ∇{} + {sum}a{i}∇g{i} = 0", letter(figure)),
        format!("Feasibility, {met}"),
        format!("Sign, {signed}"),
        format!("Slackness, a{i}g{i} = 0"),
    ];
    let light = |(name, holds): (_, bool)| match holds {
        true => (name, EDGE, "● holds".to_string()),
        false => (name, Tone::Warning, "▲ fails".to_string()),
    };
    let rows = names.iter().map(String::as_str).zip(inspection.holds).map(light);
    let rows = Vec::from_iter(rows.take(if has_inequality { 4 } else { 2 }));
    // Beside a run there is little room, and at the lowest point little to tell.
    if figure.shows(&VERDICT) && !inspection.is_test && inspection.holds == [true; 4] {
        let names = Vec::from_iter(
            rows.iter().map(|row| row.0.split(',').next().unwrap_or_default().to_ascii_lowercase()),
        );
        return widgets::readings(&[(
            &format!("KKT: {}", names.join(", ")),
            EDGE,
            "●\u{a0}hold".into(),
        )]);
    }
    widgets::readings(&rows)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (Some(inspection), view) = (Inspection::of(figure), overlay.view) else { return };
    let (from, normals, count) =
        (view.to_pixel(inspection.at), &inspection.balance.normals, inspection.states.len());
    if !view.contains(inspection.at) {
        return;
    }
    let is_equality =
        |index: usize| feasible(figure).is_some_and(|it| it.constraints[index].is_equality());
    let outward =
        Vec::from_iter(normals.iter().filter(|it| !is_equality(it.0)).map(|it| view.heading(it.1)));
    let pairs = outward.iter().flat_map(|&a| outward.iter().map(move |&b| (a, b)));
    if let Some((a, b)) = pairs
        .min_by(|p, q| p.0.dot(p.1).total_cmp(&q.0.dot(q.1)))
        .filter(|it| it.0.dot(it.1).abs() < 0.999)
    {
        let arc = (0..=24)
            .map(|part| from + a.towards(b, f64::from(part) / 24.0).unit() * (DOWNHILL + 14.0));
        overlay.pixel_area(&Vec::from_iter(arc.chain([from])), EDGE.faded(0.17));
    }
    // On a kink's cone of normals, a name for each would say nothing.
    for (place, &(index, normal)) in normals.iter().enumerate().take(6) {
        let way = view.heading(normal);
        let middle = outward.iter().fold(Xy::default(), |sum, &it| sum + it);
        let side =
            way.perpendicular() * if way.perpendicular().dot(middle) > 1e-6 { -1.0 } else { 1.0 };
        overlay.arrow(from, from + way * NORMAL, EDGE.pen(2.6));
        if normals[..place].iter().all(|it| it.0 != index) {
            overlay.pixel_label(
                from + way * (0.8 * NORMAL),
                side,
                &numbered("∇g", index, count),
                EDGE,
            );
        }
    }
    let slope = slope_at(objective(figure), inspection.at).1;
    let is_level =
        inspection.balance.is_balanced && inspection.balance.multipliers.iter().all(|&a| a == 0.0);
    if slope.is_finite()
        && !is_level
        && !objective(figure).kink_at(&[inspection.at.x, inspection.at.y])
    {
        let way = view.heading(slope * -1.0);
        overlay.arrow(from, from + way * DOWNHILL, Tone::Ink.pen(1.5));
        overlay.pixel_label(
            from + way * DOWNHILL,
            way,
            &format!("−∇{}", letter(figure)),
            Tone::Ink,
        );
    }
}
