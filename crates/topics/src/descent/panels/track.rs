//! The track of a slider, coloured by what the run does at each value.

use crate::descent::objective;
use crate::descent::playback::is_start_moving;
use analysis::zones::{Band, Zone, Zones};
use figure::prelude::*;
use std::cell::{Cell, RefCell};

pub struct Track {
    /// None where there are no verdicts to give.
    zones: Option<RefCell<Zones>>,
    is_sharp: Cell<bool>,
}

pub fn zone_name(zone: Zone) -> &'static str {
    match zone {
        Zone::Direct => "direct",
        Zone::Overshooting => "overshooting",
        Zone::Oscillating => "oscillating",
        Zone::Diverging => "diverging",
        Zone::Undefined => "undefined",
        Zone::Unknown => "unknown",
    }
}

impl Track {
    pub fn new(zones: Option<Zones>) -> Self {
        Self { zones: zones.map(RefCell::new), is_sharp: false.into() }
    }

    /// False if there was nothing to do. Each move of the start would undo this work.
    pub fn refine(&self, figure: &Figure) -> bool {
        let zones =
            self.zones.as_ref().filter(|_| !self.is_sharp.get() && !is_start_moving(figure));
        zones
            .map(|zones| {
                self.is_sharp.set(
                    zones
                        .borrow_mut()
                        .refine(objective(figure), crate::descent::judge(figure).outcome),
                )
            })
            .is_some()
    }

    /// The bands and their names in SVG, for a slider from 0 to `top`.
    pub fn markup(&self, top: f64) -> Markup {
        let percent = |value: f64| format!("{:.2}%", 100.0 * value / top);
        let zones = self.zones.as_ref().map(RefCell::borrow).filter(|zones| zones.is_sketched());
        let (bands, width) =
            (zones.map_or(Vec::new(), |zones| zones.bands()), |band: &Band| band.to - band.from);
        // Each zone is named once, over its widest band, if that has room for the word.
        let is_named = |band: &&Band| {
            width(band) / top > 0.016 * zone_name(band.zone).len() as f64
                && bands.iter().all(|other| other.zone != band.zone || width(other) <= width(band))
        };
        html! {
            @if bands.is_empty() { rect width="100%" y="20" height="4" {} }
            @for band in &bands {
                rect class=(zone_name(band.zone)) x=(percent(band.from)) width=(percent(width(band))) y="18" height="8" {}
            }
            @for band in bands.iter().filter(is_named) {
                text class=(zone_name(band.zone)) x=(percent(band.from.midpoint(band.to))) y="47" { (zone_name(band.zone)) }
            }
        }
    }
}
