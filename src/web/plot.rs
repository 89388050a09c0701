//! A plot on the page: three canvases, each redrawn only when its picture changes, and an
//! invisible element over each handle for fingers, keys and screen readers.

use super::canvas::Canvas;
use super::create;
use figure::paint::{Palette, axes};
use figure::{Figure, Handle, Picture, Plot};
use math::geometry::{Viewport, Xy, xy};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

/// Past this many, handles are still picked by the pointer but get no element.
const MOST_HANDLE_ELEMENTS: usize = 60;

pub struct PlotElement {
    pub name: &'static str,
    pub plot: &'static Plot,
    pub element: Element,
    /// In CSS pixels, without the strip for the x axis.
    pub size: Xy,
    /// The shade, the backdrop and the marks that move.
    layers: [Canvas; 3],
    handle_elements: Vec<HtmlElement>,
    shown: Option<(Picture, Palette, f64)>,
}

impl PlotElement {
    pub fn new(name: &'static str, plot: &'static Plot, element: Element) -> Self {
        element.set_text_content(None);
        let layers = ["shade", "backdrop", "moving"].map(|class| Canvas::within(&element, class));
        let mut surface = Self {
            name,
            plot,
            element,
            size: Xy::default(),
            layers,
            handle_elements: Vec::new(),
            shown: None,
        };
        surface.measure();
        surface
    }

    pub fn measure(&mut self) {
        self.size = xy(
            self.element.client_width().into(),
            f64::from(self.element.client_height()) - axes::FOOT,
        );
    }

    pub fn has_room(&self) -> bool {
        self.size.x >= 40.0 && self.size.y >= 20.0
    }

    /// Makes the next paint draw every layer.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    pub fn view(&self, figure: &Figure) -> Viewport {
        (self.plot.view)(figure, self.size)
    }

    pub fn handles(&self, figure: &Figure) -> Vec<Handle> {
        figure.picture(self.name, self.plot, self.size).handles
    }

    pub fn handle_index(&self, element: &Element) -> Option<usize> {
        self.handle_elements.iter().position(|handle| **handle == *element)
    }

    /// The pixel under an event, even where the page has scaled the figure.
    pub fn pixel(&self, event: &MouseEvent) -> Xy {
        let bounds = self.element.get_bounding_client_rect();
        let offset = xy(
            f64::from(event.client_x()) - bounds.left(),
            f64::from(event.client_y()) - bounds.top(),
        );
        offset * (self.size.x / bounds.width())
    }

    pub fn paint(&mut self, figure: &Figure, palette: &Palette, ratio: f64) {
        let picture = figure.picture(self.name, self.plot, self.size);
        let whole = self.size + xy(0.0, axes::FOOT);
        let shown = self.shown.take().filter(|(old, colours, scale)| {
            (colours, *scale, old.view.size) == (palette, ratio, self.size)
        });
        let old = shown.as_ref().map(|shown| &shown.0);
        if old.is_none_or(|old| {
            old.shade.as_ref().map(Rc::as_ptr) != picture.shade.as_ref().map(Rc::as_ptr)
        }) {
            self.layers[0].fill(picture.shade.as_deref(), palette);
        }
        if !old.is_some_and(|old| Rc::ptr_eq(&old.backdrop, &picture.backdrop)) {
            self.layers[1].draw(&picture.backdrop.marks, whole, ratio, palette);
        }
        if old.is_none_or(|old| old.marks != picture.marks) {
            self.layers[2].draw(&picture.marks, whole, ratio, palette);
            self.place_handles(&picture);
        }
        self.shown = Some((picture, *palette, ratio));
    }

    fn place_handles(&mut self, picture: &Picture) {
        let count = picture
            .handles
            .iter()
            .take(MOST_HANDLE_ELEMENTS)
            .take_while(|it| !it.label.is_empty())
            .count();
        while self.handle_elements.len() < count {
            let element: HtmlElement = create("div");
            for (name, value) in
                [("tabindex", "0"), ("role", "button"), ("aria-roledescription", "handle")]
            {
                let _ = element.set_attribute(name, value);
            }
            let _ = self.element.append_child(&element);
            self.handle_elements.push(element);
        }
        for element in self.handle_elements.drain(count..) {
            if element.matches(":focus") == Ok(true) {
                let _ = self.element.unchecked_ref::<HtmlElement>().focus();
            }
            element.remove();
        }
        for (element, handle) in self.handle_elements.iter().zip(&picture.handles) {
            let Xy { x, y } = picture.view.handle_pixel(handle.at);
            let _ = element.style().set_property("translate", &format!("{x:.1}px {y:.1}px"));
            let class = if handle.has_halo { "handle" } else { "handle small" };
            if element.class_name() != class {
                element.set_class_name(class);
            }
            if element.get_attribute("aria-label").as_ref() != Some(&handle.label) {
                let _ = element.set_attribute("aria-label", &handle.label);
            }
        }
    }
}
