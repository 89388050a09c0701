//! The plane of α and μ, shaded by how fast the slower direction closes in.

use super::laws::{best_pair, factor, linear};
use crate::descent::playback::set_playing;
use crate::descent::{ON_LANDSCAPE, bowl, rate_symbol, setup, setup_mut, top_rate};
use crate::rules::HIGHEST_MOMENTUM;
use analysis::verdict::Recurrence;
use figure::prelude::*;
use optim::{Method, Rate, Rule};
use std::rc::Rc;

pub static TUNING: Instrument = Instrument {
    name: "tuning",
    switch: Some((Shelf::Theory, "Rate and momentum", "How fast every pair closes in")),
    applies: |figure| {
        let rule = &setup(figure).rule;
        rule.setting_index("momentum") == Some(0)
            && linear(figure).is_some_and(|it| {
                (it.rule.values().first().unwrap_or(&0.0) - rule.values()[0]).abs() < 1e-9
            })
    },
    is_outcome: true,
    place: Place::Twin,
    markup: |_| {
        html! {
            (widgets::title("Each pair: deeper is faster"))
            (widgets::plot("The plane of the learning rate and the momentum, shaded by how fast the run closes in", true))
        }
    },
    plot: Some(Plot { backdrop, press: |_, _| Some(DRAG), ..Plot::framed_by(view) }),
    layers: &[(&TUNING, draw)],
    ..ON_LANDSCAPE
};

const DRAG: Drag = Drag::or_tap(drag);
/// Of speed, from none to the best pair's. One more code is for divergence.
const BANDS: u16 = 10;

fn drag(figure: &mut Figure, _: usize, to: Xy) {
    let (top, momentum) = (top_rate(figure), snap(to.y.clamp(0.0, HIGHEST_MOMENTUM), 0.001));
    let least = round_step(top / 300.0);
    if let (Ok(rate), Ok(rule)) =
        (Rate::new(to.x.clamp(least, top)), setup(figure).rule.with_nth(0, momentum))
    {
        setup_mut(figure).choose_rate(rate);
        setup_mut(figure).rule = rule;
        set_playing(figure, None);
    }
}

fn view(figure: &Figure, size: Xy) -> Viewport {
    Viewport { x: Range::repaired(0.0, top_rate(figure)), y: Range::repaired(0.0, 1.0), size }
}

fn backdrop(figure: &Figure, view: Viewport) -> Rc<Backdrop> {
    let looks_ahead =
        linear(figure).is_some_and(|method| matches!(method.rule, Rule::Nesterov { .. }));
    let (extremes, symbol) = (bowl(figure).map(|bowl| bowl.extremes()), rate_symbol(figure));
    figure.remember((view, extremes, looks_ahead, symbol), &|| {
        let mut sketch = Sketch::new(view);
        let plane = extremes.map(|extremes| Plane { extremes, looks_ahead });
        plane.iter().for_each(|plane| plane.draw_regions(&mut sketch));
        axes::plain(&mut sketch, [symbol, "μ"], false);
        Backdrop { shade: plane.map(|plane| plane.shade(view).into()), marks: sketch.finish() }
    })
}

struct Plane {
    extremes: [f64; 2],
    looks_ahead: bool,
}

impl Plane {
    fn method(&self, Xy { x: rate, y: momentum }: Xy) -> Option<Method> {
        let rule = if self.looks_ahead {
            Rule::Nesterov { momentum }
        } else {
            Rule::Momentum { momentum }
        };
        Some(Method { rule, ..Method::plain(Rate::new(rate).ok()?) })
    }

    fn shade(&self, view: Viewport) -> Shade {
        let [columns, rows] =
            [view.size.x, view.size.y].map(|length| (length / 2.0).max(1.0) as usize);
        // The best factor is √μ at the best pair, which is 0 on a round bowl.
        let fastest = best_pair(self.extremes).y.sqrt().max(0.1).ln();
        let code = |cell: usize| {
            let at = view
                .to_point(xy((cell % columns) as f64 + 0.5, (cell / columns) as f64 + 0.5) * 2.0);
            match self.method(at).map_or(1.0, |method| factor(&method, self.extremes)) {
                1.0.. => BANDS + 1,
                factor => {
                    ((factor.ln() / fastest).sqrt() * f64::from(BANDS)).min(BANDS.into()) as u16
                }
            }
        };
        let colours = |palette: &Palette| {
            let (paper, deep) = (palette.colour(Tone::Paper), palette.colour(Tone::Theory));
            let bands = (0..=BANDS).map(|band| {
                Palette::mix(
                    paper,
                    deep,
                    0.02 + 0.55 * (f64::from(band) / f64::from(BANDS)).powf(1.4),
                )
            });
            bands.chain([Palette::mix(paper, palette.colour(Tone::Warning), 0.12)]).collect()
        };
        Shade { columns, codes: (0..columns * rows).map(code).collect(), colours }
    }

    fn draw_regions(&self, sketch: &mut Sketch) {
        let ([least, greatest], top) = (self.extremes, sketch.view.x.high());
        let pulls = |momentum| {
            self.method(xy(1.0, momentum))
                .map_or([0.0; 2], |method| Recurrence::of(&method, 0).borders())
        };
        let border = |rate: &dyn Fn(f64) -> f64| {
            Vec::from_iter(
                (0..=80).map(|part| (f64::from(part) / 80.0).powi(2)).map(|it| xy(rate(it), it)),
            )
        };
        let (ringing, edge) = (|it| pulls(it)[0] / least, |it| pulls(it)[1] / greatest);
        let flipping = |it: f64| (1.0 + it.sqrt()).powi(2) / greatest;
        let within = |rate: f64, momentum| if rate <= edge(momentum) { rate } else { f64::NAN };
        sketch.line(&border(&|it| within(ringing(it), it)), Tone::Curve.faded(0.6).pen(1.0));
        sketch.line(&border(&edge), Tone::Warning.pen(1.4));
        let best = best_pair(self.extremes);
        let mut names = vec![(xy(edge(0.2).midpoint(top), 0.2), "diverges", Tone::Warning)];
        names.push((xy(0.45 * edge(0.88), best.y.midpoint(1.0)), "rings", Tone::Ink));
        let low = 0.45 * best.y;
        names.push((xy(0.4 * ringing(low).min(edge(low)), low), "crawls", Tone::Ink));
        if !self.looks_ahead {
            sketch.line(&border(&flipping), Tone::Curve.faded(0.6).pen(1.0));
            names.push((xy(1.58 / greatest, 0.01), "zigzags", Tone::Ink));
            sketch.symbol(best, Shape::Diamond, 4.5, Tone::Ink);
            sketch.label(best, xy(1.0, 0.5), "best", Tone::Ink);
        }
        names.into_iter().for_each(|(at, name, tone)| sketch.label(at, xy(0.0, -1.0), name, tone));
    }
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let at = xy(setup(figure).rate.get(), setup(figure).rule.values()[0]);
    overlay.handle(at, format!("The rate {} and the momentum {}", short(at.x), short(at.y)), DRAG);
}
