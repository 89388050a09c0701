//! Mouse, pen and touch on a plot: pick, drag, pan and pinch.
//!
//! A finger may be about to scroll the page. It takes hold at once only of a handle with a halo.
//! It drags any other handle if it lands right on it and sets off sideways, and a tap gives that
//! handle a halo. Any other swipe changes nothing.

use super::mount::Mount;
use super::{address, closest};
use figure::Drag;
use math::geometry::Xy;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent, WheelEvent};

/// In pixels, for a mouse and for a finger: how near a handle picks it, and how far is a drag.
const REACH: [f64; 2] = [15.0, 22.0];
const SLACK: [f64; 2] = [2.0, 8.0];
/// How near a finger must land to drag a handle that has no halo.
const CLOSE_REACH: f64 = 12.0;

pub struct Gesture {
    surface: &'static str,
    /// Each pointer that is down, and its last pixel.
    pointers: Vec<(i32, Xy)>,
    hold: Hold,
    has_moved: bool,
}

#[derive(Clone, Copy)]
enum Hold {
    /// A finger that has not moved yet, and any handle near it, with its distance.
    Undecided(Option<(f64, Drag)>),
    Swipe,
    Handle(Drag),
    /// Whatever the plot offered for a press away from its handles.
    Pressed(Option<Drag>),
    View,
}

fn is_finger(event: &PointerEvent) -> usize {
    usize::from(event.pointer_type() == "touch")
}

pub fn down(mount: &mut Mount, event: &Event) -> Option<()> {
    let event: &PointerEvent =
        event.dyn_ref().filter(|event: &&PointerEvent| event.button() <= 1)?;
    mount.before_touch = closest(event, "[type=range]")
        .filter(|_| is_finger(event) == 1)
        .map(|_| mount.figure.scene.clone());
    (mount.figure.is_touched, mount.figure.is_keyed) = (mount.before_touch.is_some(), false);
    let surface = &mount.surfaces[mount.surface_of(event)?];
    let (figure, pixel) = (&mut mount.figure, surface.pixel(event));
    let _ = surface.element.set_pointer_capture(event.pointer_id());
    if let Some(gesture) =
        mount.gesture.as_mut().filter(|it| it.surface == surface.name && !event.is_primary())
    {
        gesture.pointers.push((event.pointer_id(), pixel));
        gesture.hold = Hold::View;
        return Some(());
    }
    let view = surface.view(figure);
    let handles = surface.handles(figure);
    let distances = handles.iter().map(|it| ((view.handle_pixel(it.at) - pixel).length(), it));
    let nearest = distances
        .rev()
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|it| it.0 <= REACH[is_finger(event)]);
    figure.begin_on_plot();
    let hold = match nearest {
        _ if event.shift_key() || event.button() == 1 => Hold::View,
        Some((_, handle)) if handle.has_halo || is_finger(event) == 0 => Hold::Handle(handle.drag),
        _ if figure.is_panning() => Hold::View,
        _ if is_finger(event) == 1 => Hold::Undecided(nearest.map(|it| (it.0, it.1.drag))),
        _ => Hold::Pressed((surface.plot.press)(figure, view.pick(pixel))),
    };
    let pointers = vec![(event.pointer_id(), pixel)];
    mount.gesture = Some(Gesture { surface: surface.name, pointers, hold, has_moved: false });
    mount.refresh();
    Some(())
}

pub fn moved(mount: &mut Mount, event: &Event) -> Option<()> {
    let (gesture, figure) = (mount.gesture.as_mut()?, &mut mount.figure);
    let event: &PointerEvent = event.dyn_ref()?;
    let surface = mount.surfaces.iter().find(|surface| surface.name == gesture.surface)?;
    let index = gesture.pointers.iter().position(|pointer| pointer.0 == event.pointer_id())?;
    let (view, before, pixel) =
        (surface.view(figure), gesture.pointers[index].1, surface.pixel(event));
    let shift = pixel - before;
    if !gesture.has_moved && shift.length() < SLACK[is_finger(event)] {
        return None;
    }
    (gesture.has_moved, gesture.pointers[index].1) = (true, pixel);
    let to = view.pick(view.keep_inside(pixel, 0.0));
    if let Hold::Undecided(near) = gesture.hold {
        let is_meant = |near: &(f64, Drag)| near.0 <= CLOSE_REACH && shift.x.abs() > shift.y.abs();
        gesture.hold = near.filter(is_meant).map_or(Hold::Swipe, |near| Hold::Handle(near.1));
    }
    match gesture.hold {
        Hold::Handle(drag) | Hold::Pressed(Some(drag)) => (drag.move_to)(figure, drag.index, to),
        Hold::View => {
            // The view scales about the middle of two fingers, and follows it.
            let still = gesture.pointers.iter().find(|pointer| pointer.0 != event.pointer_id());
            let moved = match still {
                Some(&(_, other)) => view.moved(
                    before.towards(other, 0.5),
                    (pixel - other).length().max(8.0) / (before - other).length().max(8.0),
                    shift * 0.5,
                ),
                None => view.moved(pixel, 1.0, shift),
            };
            surface.plot.reframe?(&mut figure.scene, moved);
        }
        _ => return None,
    }
    mount.refresh_soon();
    Some(())
}

pub fn up(mount: &mut Mount, event: &Event) -> Option<()> {
    let (gesture, figure) = (mount.gesture.as_ref()?, &mut mount.figure);
    if let Some(surface) =
        mount.surfaces.iter().find(|surface| surface.name == gesture.surface && !gesture.has_moved)
    {
        let at = surface.view(figure).pick(gesture.pointers[0].1);
        let drag = match gesture.hold {
            Hold::Undecided(None) => (surface.plot.press)(figure, at),
            Hold::Undecided(Some((_, drag))) | Hold::Handle(drag) => Some(drag),
            Hold::Pressed(drag) => drag,
            Hold::View | Hold::Swipe => None,
        };
        if let Some(drag) = drag {
            (drag.tap)(figure, drag.index, at);
        }
    }
    lift(mount, event)
}

/// A slider jumps to a finger as it lands. If that turns out to be a scroll, it goes back.
pub fn cancel(mount: &mut Mount, event: &Event) -> Option<()> {
    if let Some(scene) = mount.before_touch.take() {
        // The page must first hear of the jump, or it would see nothing to put back.
        mount.refresh();
        mount.figure.scene = scene;
        mount.settle();
    }
    lift(mount, event)
}

fn lift(mount: &mut Mount, event: &Event) -> Option<()> {
    let id = event.dyn_ref::<PointerEvent>()?.pointer_id();
    let pointers = &mut mount.gesture.as_mut()?.pointers;
    pointers.retain(|pointer| pointer.0 != id);
    if pointers.is_empty() {
        mount.gesture = None;
        mount.settle();
    }
    Some(())
}

/// The wheel zooms only with Ctrl, which is also how a trackpad reports a pinch.
pub fn wheel(mount: &mut Mount, event: &Event) -> Option<()> {
    let event: &WheelEvent =
        event.dyn_ref().filter(|event: &&WheelEvent| event.ctrl_key() || event.meta_key())?;
    let surface = &mount.surfaces[mount.surface_of(event)?];
    let magnification = (-event.delta_y().clamp(-25.0, 25.0) / 100.0).exp();
    let view =
        surface.view(&mount.figure).moved(surface.pixel(event), magnification, Xy::default());
    let reframe = surface.plot.reframe?;
    mount.figure.begin("wheel");
    reframe(&mut mount.figure.scene, view);
    event.prevent_default();
    mount.refresh();
    mount.frames.is_wheeling = true;
    address::store_soon(mount);
    Some(())
}
