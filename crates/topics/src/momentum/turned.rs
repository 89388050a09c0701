//! The same problem turned about its minimum, start and all. A rule that treats each coordinate
//! apart may then take another path, and one that sees only the gradient's arrow does not.

use crate::descent::panels::race;
use crate::descent::plots::map::{self, Sampling};
use crate::descent::plots::path::{draw_trail, trail};
use crate::descent::{
    ON_LANDSCAPE, Variation, bowl, cursor, dimension, letter, objective, per_objective, runs, setup,
};
use figure::prelude::*;
use formula::Objective;
use optim::Run;
use std::rc::Rc;

pub static TURNED: Instrument = Instrument {
    name: "turned",
    switch: Some((Shelf::Theory, "Turned", "The same runs, with the whole problem turned")),
    applies: |figure| {
        let is_varied =
            |scene: &Scene| figure.offers::<Variation>().iter().any(|it| it.0(scene).is_some());
        dimension(figure) == 2
            && runs(figure).is_ordinary(figure)
            && !race::scenes(figure).iter().any(is_varied)
            && landscape(figure).is_some()
    },
    is_outcome: true,
    place: Place::Twin,
    markup: |figure| {
        let title = format!("Turned by {}°", short(degrees(figure)));
        html! { (widgets::title(&title)) (widgets::plot(&format!("The same contours and runs. {title}"), true)) }
    },
    plot: Some(Plot { backdrop, press: |_, _| Some(DRAG), ..Plot::framed_by(view) }),
    layers: &[(&TURNED, draw)],
    offers: &[
        #[cfg(feature = "scripts")]
        &figure::legend::Legend(race::whole_legend),
    ],
    ..ON_LANDSCAPE
};

pub static TIMES: Instrument = Instrument {
    name: "turned-steps",
    presence: Presence::Usual,
    applies: |figure| figure.shows(&TURNED),
    markup: table,
    ..ON_LANDSCAPE
};

#[derive(Clone, Default)]
struct Angle(Option<f64>);

pub static DEGREES: Key = Key::new(
    "turned",
    Phase::View,
    |scene, text| store(scene.part_mut(), Angle(Some(values::bearing(values::number(text)?)))),
    |scene| scene.part::<Angle>().0.map(exact),
);

const DRAG: Drag = Drag::new(0, |figure, _, to| {
    let centre = centre(figure);
    let turn = (to - centre).degrees() - (Xy::of(&setup(figure).start) - centre).degrees();
    figure.part_mut::<Angle>().0 = Some(values::bearing(turn.round()));
});
/// In the unit of `Objective::cost`, for each run. Of a longer run only the first steps are taken.
const MOST_WORK: usize = 300_000;

fn degrees(scene: &Scene) -> f64 {
    scene.part::<Angle>().0.unwrap_or(45.0)
}

fn centre(figure: &Figure) -> Xy {
    bowl(figure).map_or(Xy::default(), |bowl| Xy::of(&bowl.at))
}

fn turn(figure: &Figure, at: Point) -> Xy {
    let (heading, offset) = (Xy::at_degrees(degrees(figure)), Xy::of(&at) - centre(figure));
    centre(figure) + heading * offset.x + heading.perpendicular() * offset.y
}

fn landscape(figure: &Figure) -> Option<Rc<Objective>> {
    let (centre, heading) = (centre(figure), Xy::at_degrees(degrees(figure)));
    (*per_objective(figure, (centre, heading), &|| {
        objective(figure).turned(centre, heading).map(Rc::new)
    }))
    .clone()
}

pub struct Turned {
    runs: Vec<Run>,
    /// The loss to get under: a power of ten above the minimum, some five below the start.
    target: Option<f64>,
    /// For each entrant the first step under it, as the problem stands and turned.
    pub steps: Vec<[Option<usize>; 2]>,
}

impl Turned {
    pub fn of(figure: &Figure) -> Option<Rc<Self>> {
        let (landscape, entrants) = (landscape(figure)?, race::entrants(figure));
        let key = (
            Same(landscape.clone()),
            Vec::from_iter(entrants.iter().map(|it| Same(it.run.clone()))),
        );
        Some(figure.remember(key, &|| {
            let run = |entrant: &race::Entrant| {
                let start = turn(figure, entrant.start.unwrap_or(setup(figure).start)).to_point();
                let mut runner =
                    optim::Runner::new(landscape.clone(), start, &entrant.method, None);
                runner.advance(MOST_WORK);
                runner.run().clone()
            };
            let runs = Vec::from_iter(entrants.iter().map(run));
            let first = objective(figure).value(&setup(figure).start);
            let target = bowl(figure)
                .map(|bowl| bowl.value + 10_f64.powf((first - bowl.value).log10().round() - 5.0));
            // Both are judged over the same steps.
            let under = |run: &Run, steps: usize| {
                run.values.iter().take(steps).position(|&loss| Some(loss) < target)
            };
            let steps = entrants
                .iter()
                .zip(&runs)
                .map(|(own, turned)| [&*own.run, turned].map(|run| under(run, turned.values.len())))
                .collect();
            Self { runs, target, steps }
        }))
    }
}

fn table(figure: &Figure) -> Markup {
    let Some((turned, target)) =
        Turned::of(figure).and_then(|it| it.target.map(|target| (it, target)))
    else {
        return widgets::note(
            "This start leads to no bowl, so the problem is turned about the origin.",
        );
    };
    let headings = [
        format!("Steps to {} < {}", letter(figure), significant(target, 8)),
        "As it is".into(),
        "Turned".into(),
    ];
    let row = |((entrant, steps), run): ((race::Entrant, &[Option<usize>; 2]), &Run)| {
        let [own, other] = steps.map(|it| {
            it.map_or(format!("over {}", run.values.len().saturating_sub(1)), |steps| {
                steps.to_string()
            })
        });
        vec![race::name(figure, &entrant), own, other]
    };
    let rows = Vec::from_iter(
        race::entrants(figure).into_iter().zip(&turned.steps).zip(&turned.runs).map(row),
    );
    html! { div.compared { (widgets::table(&headings, &rows, None)) } }
}

/// It holds the start at every angle.
fn view(figure: &Figure, size: Xy) -> Viewport {
    let centre = centre(figure);
    let reach = 1.2 * (Xy::of(&setup(figure).start) - centre).length();
    Viewport { x: Range::around(centre.x, reach), y: Range::around(centre.y, reach), size }
        .with_equal_scales()
}

fn backdrop(figure: &Figure, view: Viewport) -> Rc<Backdrop> {
    let landscape = landscape(figure).unwrap_or(objective(figure).clone());
    figure.remember((view, Same(landscape.clone())), &|| {
        map::backdrop_of(figure, &landscape, &Sampling::of(&landscape, view), view)
    })
}

fn draw(figure: &Figure, overlay: &mut Overlay) {
    let Some(turned) = Turned::of(figure) else { return };
    let (start, middle) =
        (turn(figure, setup(figure).start), overlay.view.to_pixel(centre(figure)));
    let radius = (overlay.view.to_pixel(start) - middle).length();
    overlay.ring(middle, radius, Tone::Accent.faded(0.35).pen(1.0).dashed());
    let styles = [(Tone::Accent, Shape::Circle)]
        .into_iter()
        .chain(race::pinned(figure).map(|(_, (tone, shape, _))| (tone, shape)));
    for (run, (tone, shape)) in Vec::from_iter(turned.runs.iter().zip(styles)).into_iter().rev() {
        draw_trail(
            overlay,
            &trail(run, cursor(figure).unwrap_or(setup(figure).steps as f64)),
            tone,
            shape,
        );
    }
    overlay.handle(start, format!("The turn, {}°", short(degrees(figure))), DRAG);
}
