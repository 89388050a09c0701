//! The frame loop. It runs only while something changes, and only for a figure near the screen.

use super::mount::{Mount, with_mount};
use super::topics::EXTENSIONS;
use super::{address, theme, window};
use figure::Scene;
use figure::paint::Palette;
use gloo_render::{AnimationFrame, request_animation_frame};
use js_sys::Date;
use topics::descent::playback;

/// Milliseconds of each frame given to work that sharpens the picture.
const WORK_TIME: f64 = 2.0;

/// After a stall the run carries on from where it was, and does not leap.
const LONGEST_FRAME: f64 = 50.0;

#[derive(Default)]
pub struct Frames {
    pub is_near: bool,
    /// Whether the figure has changed since its markup was written.
    pub is_stale: bool,
    /// The scene to go back to after a fault.
    pub last_drawn: Option<Scene>,
    pub palette: Option<Palette>,
    /// When the address is next due to be written.
    pub address_due: Option<f64>,
    /// A turn of the wheel has no end of its own, so it ends when the address is written.
    pub is_wheeling: bool,
    pending: Option<AnimationFrame>,
    last_time: Option<f64>,
}

impl Mount {
    pub fn request_frame(&mut self) {
        if self.frames.pending.is_none() && self.frames.is_near {
            let me = self.me.clone();
            self.frames.pending = Some(request_animation_frame(move |time| {
                with_mount(&me, &mut |mount| mount.frame(time))
            }));
        }
    }

    fn frame(&mut self, time: f64) {
        self.frames.pending = None;
        let was_playing = playback::is_playing(&self.figure) && self.gesture.is_none();
        if was_playing {
            let elapsed =
                self.frames.last_time.map_or(0.0, |last| (time - last).min(LONGEST_FRAME));
            playback::advance(&mut self.figure, elapsed / 1000.0);
        }
        self.frames.last_time = was_playing.then_some(time);
        if EXTENSIONS.iter().any(|extension| (extension.take_frame)(self)) {
            return;
        }
        let (deadline, mut has_worked) = (Date::now() + WORK_TIME, false);
        while self.figure.work() {
            has_worked = true;
            if Date::now() >= deadline {
                break;
            }
        }
        if self.frames.is_stale {
            self.bring_up_to_date();
        } else if was_playing || has_worked {
            self.update_markup();
        }
        self.paint();
        self.frames.last_drawn = Some(self.figure.scene.clone());
        if self.frames.address_due.is_some_and(|due| due <= Date::now()) {
            match self.frames.is_wheeling {
                true => self.settle(),
                false => address::store(self),
            }
        }
        if self.voice.speak_if_due(&self.root) | self.figure.wants_frame()
            || was_playing
            || has_worked
            || self.frames.address_due.is_some()
        {
            self.request_frame();
        }
    }

    pub fn paint(&mut self) {
        self.frames.palette = self.frames.palette.or_else(|| theme::palette(&self.root));
        let Some(palette) = self.frames.palette else { return };
        for surface in self.surfaces.iter_mut().filter(|surface| surface.has_room()) {
            surface.paint(
                &self.figure,
                &palette,
                window().device_pixel_ratio() * self.magnification,
            );
        }
    }
}
