//! What the plots of the objective and of the data show, and the view that "Reset view" returns to.

use super::{dimension, has_points, plots, problem, setup};
use figure::prelude::*;

#[derive(Clone)]
struct View {
    window: Vec<Range>,
    frame: [Range; 2],
    /// The ranges of the window, then those of any frame.
    home: Vec<Range>,
    /// Whether a plot of two variables shows its ranges as they are, at the cost of true angles.
    is_stretched: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            window: Vec::new(),
            frame: [Range::around(0.0, 5.0); 2],
            home: Vec::new(),
            is_stretched: false,
        }
    }
}

pub static WINDOW: Key = Key::new(
    "window",
    Phase::View,
    |scene, text| Ok(values::ranges(dimension(scene), text).map(|it| set_window(scene, it))?),
    |scene| Some(values::write_ranges(window(scene))),
);

pub static FRAME: Key = Key::new(
    "frame",
    Phase::View,
    |scene, text| Ok(values::ranges(2, text).map(|it| set_frame(scene, [it[0], it[1]]))?),
    |scene| has_points(scene).then(|| values::write_ranges(&frame(scene))),
);

pub static HOME: Key = Key::new("home", Phase::View, read_home, |scene| {
    let home = &scene.part::<View>().home;
    (*home != ranges(scene)).then(|| values::write_ranges(home))
});

pub static SCALES: Key = Key::new(
    "scales",
    Phase::View,
    |scene, text| {
        store(
            &mut scene.part_mut::<View>().is_stretched,
            values::one_of(&["equal", "free"], text)? == 1,
        )
    },
    |scene| is_stretched(scene).then(|| "free".into()),
);

pub fn is_stretched(scene: &Scene) -> bool {
    scene.part::<View>().is_stretched
}

/// The view of a plot of two variables that has these ranges.
pub fn over(scene: &Scene, ranges: &[Range], size: Xy) -> Viewport {
    let view = Viewport { x: ranges[0], y: ranges[1], size };
    if is_stretched(scene) { view } else { view.with_equal_scales() }
}

/// A range for each variable of the objective.
pub fn window(scene: &Scene) -> &[Range] {
    &scene.part::<View>().window
}

pub fn set_window(scene: &mut Scene, window: Vec<Range>) {
    scene.part_mut::<View>().window = window;
}

/// The window of the plot of the data.
pub fn frame(scene: &Scene) -> [Range; 2] {
    scene.part::<View>().frame
}

pub fn set_frame(scene: &mut Scene, frame: [Range; 2]) {
    scene.part_mut::<View>().frame = frame;
}

fn ranges(scene: &Scene) -> Vec<Range> {
    let View { window, frame, .. } = scene.part();
    [&window[..], if has_points(scene) { frame } else { &[] }].concat()
}

fn read_home(scene: &mut Scene, text: &str) -> Result<(), Refusal> {
    let count = dimension(scene) + if has_points(scene) { 2 } else { 0 };
    store(&mut scene.part_mut::<View>().home, values::ranges(count, text)?)
}

pub(super) fn follow(scene: &mut Scene, change: &Change, is_new: bool) {
    if is_new && !change.took(&SCALES) && !change.took(&WINDOW) && change.before.is_some() {
        scene.part_mut::<View>().is_stretched = false;
    }
    if (is_new || change.took(&WINDOW) || change.took(&FRAME)) && !change.took(&HOME) {
        scene.part_mut::<View>().home = ranges(scene);
    }
}

/// Goes home, or else to a view of the start if that has left home.
pub(super) fn reset(figure: &mut Figure) {
    let count = dimension(figure);
    let was_stretched = link::value(&figure.reset_settings, SCALES.name) == Some("free");
    let view: &mut View = figure.part_mut();
    view.is_stretched &= was_stretched;
    view.window = view.home[..count].to_vec();
    view.frame = view.home[count..].try_into().unwrap_or(view.frame);
    let (visible, start) = (plots::visible_window(figure), setup(figure).start);
    let holds_start = visible.iter().zip(start.iter()).all(|(range, &at)| range.contains(at));
    if problem(figure).descends_objective() && !holds_start {
        let window = problem(figure).suited_window(figure);
        set_window(figure, window);
    }
}
