//! The steps that each rule needs at its best settings, against the condition number: the factors
//! are (κ − 1)/(κ + 1) and (√κ − 1)/(√κ + 1).

use super::laws::steps_to_hundredth;
use crate::descent::{ON_LANDSCAPE, bowl, dimension};
use figure::prelude::*;

pub static CONDITIONING: Instrument = Instrument {
    name: "conditioning",
    switch: Some((
        Shelf::Theory,
        "Steps against κ",
        "What a narrow valley costs plain descent and momentum",
    )),
    applies: |figure| dimension(figure) == 2,
    place: Place::Twin,
    markup: |_| {
        html! {
            (widgets::title("Steps per hundredfold fall, late in a run"))
            (widgets::plot("The steps of plain descent and of momentum against the condition number, on logarithmic scales", true))
        }
    },
    plot: Some(Plot { press: |_, _| Some(DRAG), ..Plot::framed_by(view) }),
    layers: &[(&CONDITIONING, draw)],
    ..ON_LANDSCAPE
};

pub static COUNTS: Instrument = Instrument {
    name: "step-counts",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&CONDITIONING),
    markup: |figure| {
        let kappa = kappa(figure);
        let row = |(name, power, tone): (&str, f64, Tone)| {
            (
                format!("{name}, for κ = {}", significant(kappa, 3)),
                tone,
                values::counted(steps_to_hundredth(factor(kappa, power)) as usize, "step"),
            )
        };
        let rows = RULES.map(row);
        widgets::readings(
            &rows.each_ref().map(|(name, tone, steps)| (name.as_str(), *tone, steps.clone())),
        )
    },
    ..ON_LANDSCAPE
};

/// The condition number that is read off, where that is not the problem's own.
#[derive(Clone, Default)]
struct Chosen(Option<f64>);

pub static KAPPA: Key = Key::new(
    "kappa",
    Phase::View,
    |scene, text| {
        let kappa = Some(values::number(text)?).filter(|kappa| (1.0..=MOST).contains(kappa));
        store(
            scene.part_mut(),
            Chosen(Some(kappa.ok_or("A condition number here is from 1 to 100,000.")?)),
        )
    },
    |scene| scene.part::<Chosen>().0.map(exact),
);

const MOST: f64 = 1e5;
/// Each with the power of κ that it pays.
const RULES: [(&str, f64, Tone); 2] =
    [("Plain descent", 1.0, Tone::Theory), ("Momentum", 0.5, Tone::Accent)];
const DRAG: Drag = Drag::or_tap(|figure, _, to| {
    figure.part_mut::<Chosen>().0 = Some(round_to(10_f64.powf(to.x).clamp(1.0, MOST), 2))
});

fn own(figure: &Figure) -> Option<f64> {
    bowl(figure).map(|bowl| bowl.extremes()).map(|[least, greatest]| greatest / least)
}

fn kappa(figure: &Figure) -> f64 {
    figure.part::<Chosen>().0.or_else(|| own(figure)).unwrap_or(100.0).min(MOST)
}

fn factor(kappa: f64, power: f64) -> f64 {
    (kappa.powf(power) - 1.0) / (kappa.powf(power) + 1.0)
}

fn view(_: &Figure, size: Xy) -> Viewport {
    axes::with_gutter(
        Viewport { x: Range::repaired(0.0, MOST.log10()), y: Range::repaired(-0.2, 5.6), size },
        Scale::Powers,
    )
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    axes::vertical(overlay, "", Scale::Powers, true);
    axes::horizontal(overlay, "κ", Scale::Powers);
    let (place, y) = (kappa(figure).log10(), overlay.view.y);
    if let Some(own) = own(figure).map(f64::log10) {
        overlay.line(&[xy(own, y.low()), xy(own, y.high())], Tone::Muted.pen(1.0).dashed());
        overlay.label(xy(own, y.at(0.86)), xy(-1.0, 0.0), "this valley", Tone::Muted);
    }
    let height = |place: f64, power| {
        (0.01_f64.ln() / factor(10_f64.powf(place), power).ln()).max(1.0).log10()
    };
    for (name, power, tone) in RULES {
        overlay.graph(
            &|place| if place >= 0.0 { height(place, power) } else { f64::NAN },
            tone.pen(2.0),
        );
        overlay.label(
            xy(4.0, height(4.0, power)),
            xy(if power == 1.0 { -1.0 } else { 0.3 }, if power == 1.0 { -0.6 } else { 1.0 }),
            &name.to_lowercase(),
            tone,
        );
    }
    let ends = RULES.map(|rule| xy(place, height(place, rule.1)));
    overlay.line(&ends, Tone::Muted.pen(1.0));
    overlay.symbol(ends[0], Shape::Square, 4.0, Tone::Theory);
    overlay.handle(ends[1], format!("The condition number, {}", short(kappa(figure))), DRAG);
}
