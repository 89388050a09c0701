//! One plot's picture: a backdrop that stays, marks that move, and handles to drag.

use super::{Figure, Plot};
use crate::paint::{Mark, Palette, Sketch};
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

/// Something in the reader's hand. Pointer and arrow keys both move it through `drag`.
#[derive(Clone, Copy)]
pub struct Grip {
    /// Tells apart the handles that share their functions.
    pub index: usize,
    pub drag: fn(&mut Figure, usize, Xy),
    /// A press and release with no movement.
    pub tap: fn(&mut Figure, usize, Xy),
    /// Any key but an arrow. False where the key means nothing to it.
    pub key: fn(&mut Figure, usize, &str) -> bool,
}

impl Grip {
    pub const fn new(index: usize, drag: fn(&mut Figure, usize, Xy)) -> Self {
        Self { index, drag, tap: |_, _, _| {}, key: |_, _, _| false }
    }
}

#[derive(Clone)]
pub struct Handle {
    pub at: Xy,
    pub label: String,
    pub grip: Grip,
    /// A halo invites a finger to drag it. A swipe over any other handle may be a scroll.
    pub has_halo: bool,
}

pub struct Board {
    sketch: Sketch,
    handles: Vec<Handle>,
    /// The index of the grip whose point is selected, and so has a halo.
    selected: Option<usize>,
    /// Takes the place of the backdrop's own.
    pub shade: Option<Rc<Shade>>,
}

impl Board {
    /// Makes a point draggable without drawing anything.
    pub fn hold(&mut self, at: Xy, label: String, grip: Grip) {
        self.add(Handle { at, label, grip, has_halo: self.selected == Some(grip.index) });
    }

    pub fn add(&mut self, handle: Handle) {
        if handle.at.is_finite() {
            self.handles.push(handle);
        }
    }

    /// Draws a handle and makes it draggable.
    pub fn offer(&mut self, at: Xy, label: String, grip: Grip) {
        self.sketch.handle(at);
        self.add(Handle { at, label, grip, has_halo: true });
    }
}

impl Deref for Board {
    type Target = Sketch;
    fn deref(&self) -> &Sketch {
        &self.sketch
    }
}

impl DerefMut for Board {
    fn deref_mut(&mut self) -> &mut Sketch {
        &mut self.sketch
    }
}

impl Figure {
    /// Every instrument's marks on the plot of the instrument `name`.
    pub fn picture(&self, name: &'static str, plot: &Plot, size: Xy) -> Picture {
        let view = (plot.view)(self, size);
        let mut board = Board {
            sketch: Sketch::new(view),
            handles: Vec::new(),
            selected: self.selected,
            shade: None,
        };
        for (_, draw) in self.instruments().flat_map(|it| it.layers).filter(|layer| layer.0 == name)
        {
            draw(self, &mut board);
        }
        let backdrop = self
            .remember(name, &[&view.key(), &(plot.still)(self)], &|| (plot.backdrop)(self, view));
        let shade = board.shade.or_else(|| backdrop.shade.clone());
        Picture { view, shade, backdrop, marks: board.sketch.finish(), handles: board.handles }
    }
}
