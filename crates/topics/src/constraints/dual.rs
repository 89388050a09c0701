//! The dual function q(a) = min L of a lone constraint, where L = J + ag.

use super::lowest::found;
use super::sweep::Sweep;
use super::{ON_SET, feasible};
use crate::descent::{CURVE, MAP, letter, objective, on_plot, visible_window};
use analysis::constrained::{Feasible, Lowest, Standing, point_of, slope_at};
use analysis::landscape::contours;
use analysis::landscape::grid::Grid;
use analysis::landscape::profile::Profile;
use figure::prelude::*;
use formula::Objective;
use std::rc::Rc;

pub static DUAL: Instrument = Instrument {
    name: "dual-function",
    switch: Some((Shelf::Theory, "Dual function", "The lower bound that each multiplier gives")),
    applies: |figure| feasible(figure).is_some_and(|it| it.constraints.len() == 1),
    is_outcome: true,
    place: Place::Twin,
    markup: |_| html! { (widgets::title("q(a), the least value of L")) (widgets::plot("The dual function q against the multiplier a", true)) },
    plot: Some(Plot {
        title: Some("Dual function"),
        press: |_, _| Some(DRAG),
        ..Plot::framed_by(view)
    }),
    offers: &[&crate::descent::plots::curve::Footer],
    layers: &[(&DUAL, draw), (&MAP, draw_on_map), (&CURVE, draw_on_curve)],
    work: |figure| {
        sweep(figure)
            .advance(&|a| least(figure, &lagrangian(figure, a)).map(|it| (it.value, it.at)))
    },
    ..ON_SET
};

pub static SLIDER: Instrument = Instrument {
    name: "dual-multiplier",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&DUAL),
    place: Place::Knobs,
    markup: |figure| {
        let (range, a) = (range(figure), multiplier(figure));
        html! {
            div.row.constant {
                (figure.slider("Multiplier a", &MULTIPLIER, [range.low(), range.high(), step(range)], a, &exact(a)))
                (figure.field("Value of a", &MULTIPLIER, &exact(a)))
            }
        }
    },
    ..ON_SET
};

pub static BOUND: Instrument = Instrument {
    name: "dual-bound",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&DUAL),
    markup: readings,
    ..ON_SET
};

pub static MULTIPLIER: Key = Key::new(
    "multiplier",
    Phase::View,
    |scene, text| {
        let a = Some(values::number(text)?)
            .filter(|a| a.abs() <= 1e12)
            .ok_or("A multiplier is at most 10¹² in size.")?;
        if a < 0.0 && super::set::is_lone_inequality(scene) {
            return Err("The multiplier of an inequality is 0 or more.".into());
        }
        store(scene.part_mut(), Multiplier(a))
    },
    |scene| values::unless_usual(multiplier(scene), 0.0),
);

#[derive(Clone, Default)]
struct Multiplier(f64);

const DRAG: Drag = Drag::or_tap(|figure, _, to| {
    let range = range(figure);
    *figure.part_mut() = Multiplier(snap(to.x.clamp(range.low(), range.high()), step(range)));
});
const LAGRANGIAN: Tone = Tone::Violet;

fn is_signed(scene: &Scene) -> bool {
    feasible(scene).is_none_or(|it| it.constraints.len() > 1 || it.constraints[0].is_equality())
}

fn multiplier(scene: &Scene) -> f64 {
    scene.part::<Multiplier>().0.max(if is_signed(scene) { f64::MIN } else { 0.0 })
}

/// Well past the best multiplier.
fn range(figure: &Figure) -> Range {
    let best = found(figure)
        .0
        .as_ref()
        .ok()
        .and_then(|it| Some(it.multipliers()?[0].abs()))
        .filter(|it| it.is_normal());
    let usual = best.map_or(2.0, |it| 4.0 * round_step(0.4999 * it));
    let reach =
        if multiplier(figure).abs() > usual { round_step(multiplier(figure).abs()) } else { usual };
    Range::repaired(if is_signed(figure) { -reach } else { 0.0 }, reach)
}

fn step(range: Range) -> f64 {
    round_step(range.high() / 100.0)
}

fn lagrangian(scene: &Scene, a: f64) -> Objective {
    objective(scene).lagrangian(feasible(scene).map_or(&[], |it| &it.constraints), &[a])
}

fn least(figure: &Figure, lagrangian: &Objective) -> Option<Lowest> {
    let lowest = Feasible::new(Vec::new()).lowest_for_view(lagrangian, &visible_window(figure));
    lowest.ok().filter(|it| it.standing != Standing::AtWindowEdge)
}

/// L at the present multiplier, and its minimum.
pub fn present(figure: &Figure) -> Rc<(Objective, Option<Lowest>)> {
    figure.remember((Same(found(figure)), multiplier(figure)), &|| {
        let lagrangian = lagrangian(figure, multiplier(figure));
        (lagrangian.clone(), least(figure, &lagrangian))
    })
}

fn sweep(figure: &Figure) -> Rc<Sweep> {
    figure.remember((Same(found(figure)), range(figure)), &|| Sweep::over(range(figure)))
}

/// J*.
fn target(figure: &Figure) -> Option<f64> {
    found(figure)
        .0
        .as_ref()
        .ok()
        .filter(|it| it.standing != Standing::AtWindowEdge)
        .map(|it| it.value)
}

fn readings(figure: &Figure) -> Markup {
    let (present, letter) = (present(figure), letter(figure));
    let (least, none) = (present.1.as_ref(), || "none".to_string());
    let name = if least.is_some_and(|it| it.standing == Standing::Global) {
        "q(a)"
    } else {
        "q(a), in this view"
    };
    let g = least.zip(feasible(figure)).map(|(least, set)| slope_at(&set.edges[0], least.at).0);
    let tidy =
        |value: f64, size: f64| short(if value.abs() < 1e-9 * size.abs() { 0.0 } else { value });
    let gap = least.zip(target(figure)).map(|(least, target)| tidy(target - least.value, target));
    widgets::readings(&[
        (name, LAGRANGIAN, least.map_or("L has no minimum in view".into(), |it| short(it.value))),
        ("g where L is least", super::EDGE, g.map_or_else(none, |g| tidy(g, 1e-3))),
        (&format!("{letter}* − q(a)"), Tone::Ink, gap.unwrap_or_else(none)),
    ])
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    let heights =
        Vec::from_iter(sweep(figure).curve().iter().map(|at| at.y).filter(|it| it.is_finite()));
    // Near a multiplier at which L loses its minimum, q plunges.
    let low = math::order::sorted(&heights).get(heights.len() / 12).copied();
    let y =
        Range::holding(heights.iter().copied().filter(|&it| Some(it) >= low).chain(target(figure)));
    axes::with_gutter(Viewport { x: range(figure), y: y.padded(0.25, 0.25), size }, Scale::Plain)
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let (a, view, least) =
        (multiplier(figure), overlay.view, present(figure).1.as_ref().map(|it| it.value));
    axes::plain(overlay, ["a", ""], true);
    overlay.line(&sweep(figure).curve(), LAGRANGIAN.pen(2.0));
    if let Some(target) = target(figure) {
        overlay.line(&range(figure).ends().map(|end| xy(end, target)), Tone::Ink.pen(1.2).dashed());
        overlay.label(
            xy(view.x.at(0.86), target),
            xy(0.0, -1.0),
            &format!("{}* = {}", letter(figure), short(target)),
            Tone::Ink,
        );
        overlay.line(&[xy(a, least.unwrap_or(target)), xy(a, target)], Tone::Warning.pen(2.0));
    }
    overlay.handle(
        xy(a, least.unwrap_or(view.y.at(-1.0))),
        format!("Multiplier, a = {}", short(a)),
        DRAG,
    );
}

fn draw_least(figure: &Figure, overlay: &mut Overlay, side: Xy) {
    let Some(least) = &present(figure).1 else { return };
    let at = on_plot(&point_of(objective(figure), least.at), least.value);
    overlay.symbol(at, Shape::Circle, 5.5, LAGRANGIAN);
    overlay.label_or_point(at, side, "L is least", LAGRANGIAN);
}

/// The track of L's minimiser, and a few of L's contours about it.
fn draw_on_map(figure: &Figure, overlay: &mut Overlay) {
    let (present, view) = (present(figure), overlay.view);
    overlay
        .line(&sweep(figure).track(0.2 * view.x.width()), LAGRANGIAN.faded(0.6).pen(1.2).dashed());
    if let (lagrangian, Some(least)) = &*present {
        let beside = |pixels: f64| slope_at(lagrangian, least.at + view.unit() * pixels).0;
        let levels =
            Vec::from_iter([14.0, 28.0, 42.0].map(beside).into_iter().filter(|it| it.is_finite()));
        let grid = Grid::sample(lagrangian, [view.x, view.y], [120; 2]);
        for line in contours::trace(lagrangian, &grid, &levels)
            .unwrap_or_default()
            .iter()
            .flat_map(|it| &it.lines)
        {
            overlay.line(line, LAGRANGIAN.faded(0.55).pen(1.1));
        }
    }
    draw_least(figure, overlay, xy(-1.0, 0.6));
}

fn draw_on_curve(figure: &Figure, overlay: &mut Overlay) {
    let profile = Profile::of(&present(figure).0, overlay.view.x);
    overlay.line(&profile.curve, LAGRANGIAN.pen(2.0));
    draw_least(figure, overlay, xy(0.0, 1.0));
}
