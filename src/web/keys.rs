//! The keyboard. Arrow keys move a handle along the same path as the pointer does.

use super::mount::Mount;
use super::{address, closest, controls};
use figure::Handle;
use figure::tools::{REDO, RESET_VIEW, UNDO};
use math::geometry::{Xy, xy};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

/// Pixels to a press of an arrow key, alone and with Shift.
const STRIDES: [f64; 2] = [5.0, 30.0];

fn arrow(key: &str) -> Option<Xy> {
    match key {
        "ArrowLeft" => Some(xy(-1.0, 0.0)),
        "ArrowRight" => Some(xy(1.0, 0.0)),
        "ArrowUp" => Some(xy(0.0, -1.0)),
        "ArrowDown" => Some(xy(0.0, 1.0)),
        _ => None,
    }
}

pub fn down(mount: &mut Mount, event: &Event) -> Option<()> {
    // Alt with an arrow is the browser's Back or Forward.
    let press = event.dyn_ref::<KeyboardEvent>().filter(|press| !press.alt_key())?;
    let key = press.key();
    (mount.figure.is_touched, mount.figure.is_keyed) = (false, true);
    if press.ctrl_key() || press.meta_key() {
        let verb = match key.to_ascii_lowercase().as_str() {
            "z" if !press.shift_key() => &UNDO,
            "z" => &REDO,
            "y" if press.ctrl_key() => &REDO,
            _ => return None,
        };
        // Text that is no part of the scene has the browser's own undo.
        closest(event, "textarea:not([type]), [data-part=share] input").is_none().then_some(())?;
        mount.perform(verb);
    } else if let Some(slider) = closest(event, "[data-arrows]") {
        let steps = arrow(&key).map(|towards| towards.x - towards.y)?
            * if press.shift_key() { 10.0 } else { 1.0 };
        let verb = slider.get_attribute("data-arrows")?;
        mount.figure.begin(&verb);
        mount.figure.act(&verb, &steps.to_string());
    } else if let Some(slider) = closest(event, "[data-part=transport] [type=range]") {
        // A thumb that cannot go lower sends no input, yet a run that is playing must stop there.
        let slider: &HtmlInputElement = slider.unchecked_ref();
        let is_lowest = slider.value() == slider.min();
        (is_lowest && matches!(&*key, "Home" | "ArrowLeft" | "ArrowDown")).then_some(())?;
        controls::input(mount, event);
        controls::change(mount, event);
    } else if let Some(field) = closest(event, "[type=text]") {
        match key.as_str() {
            _ if press.is_composing() => return None,
            "Enter" if !field.has_attribute("rows") => _ = controls::finish_typing(mount, event),
            "Escape" if mount.figure.discard_draft(&field.get_attribute("data-do")?) => {
                event.stop_propagation();
                mount.settle();
            }
            _ => return None,
        }
    } else {
        on_plot(mount, press, &key)?;
    }
    event.prevent_default();
    mount.refresh();
    address::store_soon(mount);
    Some(())
}

pub fn up(mount: &mut Mount, event: &Event) -> Option<()> {
    (closest(event, ".plot, [data-arrows]").is_some() && mount.gesture.is_none())
        .then(|| mount.settle())
}

fn on_plot(mount: &mut Mount, press: &KeyboardEvent, key: &str) -> Option<()> {
    closest(press, ".plot[role=application]")?;
    let surface = &mount.surfaces[mount.surface_of(press)?];
    let (figure, reframe) = (&mut mount.figure, surface.plot.reframe);
    let view = surface.view(figure);
    let stride = arrow(key).map(|towards| towards * STRIDES[usize::from(press.shift_key())]);
    figure.begin("plot");
    let zoomed = |magnification| view.moved(view.size * 0.5, magnification, Xy::default());
    match (key, stride) {
        ("+" | "=", _) => reframe?(&mut figure.scene, zoomed(1.25)),
        ("-", _) => reframe?(&mut figure.scene, zoomed(0.8)),
        ("0", _) => figure.act(RESET_VIEW.name, ""),
        (_, Some(stride)) if figure.is_panning() => {
            reframe?(&mut figure.scene, view.moved(stride, 1.0, stride * -4.0))
        }
        _ => {
            let handles = surface.handles(figure);
            let focused = closest(press, ".handle")
                .and_then(|element| handles.get(surface.handle_index(&element)?));
            if stride.is_some() || matches!(key, "Enter" | " " | "Delete" | "Backspace") {
                figure.begin_on_plot();
            }
            match (stride, focused) {
                (Some(stride), None) if handles.iter().all(|handle| handle.label.is_empty()) => {
                    let middle = view.size * 0.5;
                    let drag = (surface.plot.press)(figure, view.pick(middle))?;
                    (drag.move_to)(figure, drag.index, view.pick(middle + stride * 2.0));
                }
                // On the plot itself the arrows move the handle drawn last, which is the start.
                (Some(stride), _) => {
                    let Handle { at, drag, .. } = focused.or(handles.last())?;
                    (drag.move_to)(figure, drag.index, view.nudged(*at, stride));
                }
                (None, Some(Handle { drag, .. })) => {
                    (drag.key)(figure, drag.index, key).then_some(())?
                }
                (None, None) if key == "Enter" => {
                    _ = (surface.plot.press)(figure, view.pick(view.size * 0.5))
                }
                (None, None) => return None,
            }
        }
    }
    Some(())
}
