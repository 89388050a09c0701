//! One plot's picture: a backdrop that stays, marks that move, and handles to drag.

use crate::paint::{Mark, Palette, Sketch};
use crate::{Figure, Plot};
use math::geometry::{Viewport, Xy};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

pub struct Picture {
    pub view: Viewport,
    /// Each of these two is the same allocation for as long as it needs no redrawing.
    pub shade: Option<Rc<Shade>>,
    pub backdrop: Rc<Backdrop>,
    pub marks: Vec<Mark>,
    pub handles: Vec<Handle>,
}

#[derive(Default)]
pub struct Backdrop {
    pub shade: Option<Rc<Shade>>,
    pub marks: Vec<Mark>,
}

/// A raster that is stretched over the plot, beneath every mark.
pub struct Shade {
    pub columns: usize,
    /// Row by row from the top, each an index into what `colours` gives.
    pub codes: Vec<u16>,
    pub colours: fn(&Palette) -> Vec<[u8; 4]>,
}

impl Shade {
    pub fn pixels(&self, palette: &Palette) -> Vec<[u8; 4]> {
        let (colours, mut pixels) = ((self.colours)(palette), vec![[0; 4]; self.codes.len()]);
        for (pixel, &code) in pixels.iter_mut().zip(&self.codes) {
            *pixel = colours[usize::from(code)];
        }
        pixels
    }
}

/// What the reader's hand does to the thing that it holds. Pointer and arrow keys share `move_to`.
#[derive(Clone, Copy)]
pub struct Drag {
    /// Tells apart the handles that share their functions.
    pub index: usize,
    pub move_to: fn(&mut Figure, usize, Xy),
    /// A press and release with no movement.
    pub tap: fn(&mut Figure, usize, Xy),
    /// Any key but an arrow. False where the key means nothing to it.
    pub key: fn(&mut Figure, usize, &str) -> bool,
}

impl Drag {
    pub const fn new(index: usize, move_to: fn(&mut Figure, usize, Xy)) -> Self {
        Self { index, move_to, tap: |_, _, _| {}, key: |_, _, _| false }
    }

    /// One that a tap moves too.
    pub const fn or_tap(move_to: fn(&mut Figure, usize, Xy)) -> Self {
        Self { tap: move_to, ..Self::new(0, move_to) }
    }
}

#[derive(Clone)]
pub struct Handle {
    pub at: Xy,
    pub label: String,
    pub drag: Drag,
    /// A halo invites a finger to drag it. A swipe over any other handle may be a scroll.
    pub has_halo: bool,
}

/// What instruments draw on a plot at each change, over its backdrop.
pub struct Overlay {
    sketch: Sketch,
    handles: Vec<Handle>,
    /// Takes the place of the backdrop's own.
    pub shade: Option<Rc<Shade>>,
}

impl Overlay {
    /// Makes a point draggable without drawing anything.
    pub fn hold(&mut self, handle: Handle) {
        if handle.at.is_finite() {
            self.handles.push(handle);
        }
    }

    /// Draws a handle and makes it draggable.
    pub fn handle(&mut self, at: Xy, label: String, drag: Drag) {
        self.sketch.handle(at);
        self.hold(Handle { at, label, drag, has_halo: true });
    }
}

impl Deref for Overlay {
    type Target = Sketch;
    fn deref(&self) -> &Sketch {
        &self.sketch
    }
}

impl DerefMut for Overlay {
    fn deref_mut(&mut self) -> &mut Sketch {
        &mut self.sketch
    }
}

impl Figure {
    /// Every instrument's marks on the plot of the instrument `name`.
    pub fn picture(&self, name: &str, plot: &Plot, size: Xy) -> Picture {
        let view = (plot.view)(self, size);
        let mut overlay = Overlay { sketch: Sketch::new(view), handles: Vec::new(), shade: None };
        for instrument in self.shown() {
            let layers = instrument.layers.iter().filter(|layer| layer.0.name == name);
            layers.for_each(|(_, draw)| draw(self, &mut overlay));
        }
        let (Overlay { sketch, handles, shade }, backdrop) = (overlay, (plot.backdrop)(self, view));
        let shade = shade.or_else(|| backdrop.shade.clone());
        Picture { view, shade, backdrop, marks: sketch.finish(), handles }
    }
}
