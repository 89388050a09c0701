//! The ends of the axes, typed.

use super::{IN_PANEL, section};
use crate::dataset::column_name;
use crate::descent::view::{self, FRAME, SCALES, WINDOW};
use crate::descent::{frame, has_landscape, has_points, problem, variable, window};
use figure::prelude::*;

pub static LIMITS: Instrument =
    Instrument { name: "limits", markup, verbs: &[&LIMIT_WINDOW, &LIMIT_FRAME], ..IN_PANEL };

/// The index counts the low and the high end of each axis in turn.
static LIMIT_WINDOW: Verb = Verb::new("window-limit", |figure, index, text| {
    limit(figure, (&WINDOW, window(figure).to_vec()), index, text)
})
.locked_by(&WINDOW);
static LIMIT_FRAME: Verb = Verb::new("frame-limit", |figure, index, text| {
    limit(figure, (&FRAME, frame(figure).to_vec()), index, text)
})
.locked_by(&FRAME);

/// The main plot then shows just what is typed. Reset view still has its home.
fn limit(figure: &mut Figure, (key, mut ranges): (&Key, Vec<Range>), index: usize, text: &str) {
    let Some(range) = ranges.get_mut(index / 2) else { return };
    let mut ends = [range.low(), range.high()];
    let typed = values::number(text).and_then(|end| {
        ends[index % 2] = end;
        Range::new(ends[0], ends[1]).map_err(|cause| format!("On an axis, {cause}."))
    });
    match typed {
        Ok(typed) => *range = typed,
        Err(message) => return figure.refuse(message),
    }
    if ranges.len() == 2 && (*key == WINDOW) == problem(figure).descends_objective() {
        figure.set(&SCALES, "free");
    }
    match *key == WINDOW {
        true => view::set_window(figure, ranges),
        false => view::set_frame(figure, [ranges[0], ranges[1]]),
    }
}

fn fields(figure: &Figure, verb: &Verb, axis: usize, name: &str, range: Range) -> Markup {
    // A pan leaves more digits than anyone would read.
    let written = |end: f64| exact(snap(end, round_step(range.width() * 1e-6)));
    html! {
        div.limits {
            span { (name) }
            @for (index, (word, end)) in [("from", range.low()), ("to", range.high())].into_iter().enumerate() {
                label { (word) (figure.field(&format!("{name} {word}"), &verb.at(2 * axis + index), &written(end))) }
            }
        }
    }
}

fn markup(figure: &Figure) -> Markup {
    let (is_equal, has_landscape) = (!view::is_stretched(figure), has_landscape(figure));
    let is_fit = problem(figure).descends_objective();
    let content = html! {
        @for (axis, &range) in window(figure).iter().enumerate().filter(|_| has_landscape) {
            (fields(figure, &LIMIT_WINDOW, axis, &variable(figure, axis), range))
        }
        @for (axis, range) in frame(figure).into_iter().enumerate().filter(|_| has_points(figure)) {
            @let usual = if is_fit { ["x", "y"] } else { ["x₁", "x₂"] };
            (fields(figure, &LIMIT_FRAME, axis, &column_name(figure, axis, usual[axis]), range))
        }
        @if window(figure).len() == 2 && (has_landscape || !is_fit) {
            div.switch {
                (figure.choice("Equal scales", &SCALES, if is_equal { "free" } else { "equal" }, is_equal))
                span.note { "Widens a range to keep angles true, unless the two differ eightfold" }
            }
        }
    };
    section("Axes", content)
}
