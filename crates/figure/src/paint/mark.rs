//! What gets drawn, as data: four kinds of mark, in colours named by their meaning.

use math::geometry::{Xy, xy};
use std::slice::from_ref;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Paper,
    Ink,
    Muted,
    Rule,
    /// The objective itself.
    Curve,
    /// The run, and all that can be dragged.
    Accent,
    /// What the theory predicts.
    Theory,
    /// What goes wrong.
    Warning,
    Violet,
    Gold,
    /// The lowest and the highest band of a contour plot.
    Low,
    High,
    /// One of the 13 endings that a fate map colours.
    Fate(u8),
}

impl Tone {
    /// Each tone's CSS custom property, in the order of the variants.
    pub const PROPERTIES: [&str; 25] = [
        "--paper",
        "--ink",
        "--muted",
        "--rule",
        "--curve",
        "--accent",
        "--theory",
        "--warning",
        "--violet",
        "--gold",
        "--low",
        "--high",
        "--fate-a",
        "--fate-b",
        "--fate-c",
        "--fate-d",
        "--fate-e",
        "--fate-f",
        "--fate-g",
        "--fate-h",
        "--fate-i",
        "--fate-unmarked",
        "--fate-cycles",
        "--fate-diverges",
        "--fate-undefined",
    ];

    fn index(self) -> usize {
        match self {
            Self::Paper => 0,
            Self::Ink => 1,
            Self::Muted => 2,
            Self::Rule => 3,
            Self::Curve => 4,
            Self::Accent => 5,
            Self::Theory => 6,
            Self::Warning => 7,
            Self::Violet => 8,
            Self::Gold => 9,
            Self::Low => 10,
            Self::High => 11,
            Self::Fate(ending) => 12 + usize::from(ending),
        }
    }

    /// The CSS class that gives text this colour.
    pub fn class(self) -> &'static str {
        &Self::PROPERTIES[self.index()][2..]
    }

    pub fn faded(self, opacity: f64) -> Ink {
        Ink { tone: self, opacity }
    }

    pub fn solid(self) -> Ink {
        self.faded(1.0)
    }

    pub fn pen(self, width: f64) -> Pen {
        self.solid().pen(width)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub tone: Tone,
    pub opacity: f64,
}

impl Ink {
    pub fn pen(self, width: f64) -> Pen {
        Pen { ink: self, width, is_dashed: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    pub width: f64,
    pub is_dashed: bool,
}

impl Pen {
    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }
}

/// Red, green and blue for each [`Tone`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Palette(pub [[u8; 3]; Tone::PROPERTIES.len()]);

impl Palette {
    /// With an opaque alpha, as a raster takes it.
    pub fn colour(&self, tone: Tone) -> [u8; 4] {
        let [red, green, blue] = self.0[tone.index()];
        [red, green, blue, u8::MAX]
    }

    /// The colour of a contour band, from 0 for the lowest to 1 for the highest.
    pub fn band(&self, height: f64) -> [u8; 4] {
        Self::mix(self.colour(Tone::Low), self.colour(Tone::High), height)
    }

    pub fn mix(from: [u8; 4], to: [u8; 4], share: f64) -> [u8; 4] {
        [0, 1, 2, 3]
            .map(|i| (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share + 0.5) as u8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// In CSS pixels, and already cut to the plot.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Line { points: Vec<Xy>, ink: Ink, width: f64 },
    Area { corners: Vec<Xy>, ink: Ink },
    Disc { centre: Xy, radius: f64, ink: Ink },
    Text { at: Xy, text: String, tone: Tone, size: f64, align: Align },
}

impl Mark {
    /// The least and the greatest corner of a box that holds it.
    pub fn bounds(&self) -> [Xy; 2] {
        let (points, reach) = match self {
            Self::Line { points, width, .. } => (&points[..], xy(*width, *width)),
            Self::Area { corners, .. } => (&corners[..], xy(1.0, 1.0)),
            Self::Disc { centre, radius, .. } => (from_ref(centre), xy(radius + 1.0, radius + 1.0)),
            Self::Text { at, text, size, .. } => {
                (from_ref(at), xy(size * text.chars().count() as f64, *size))
            }
        };
        let low = points.iter().fold(xy(f64::MAX, f64::MAX), |low, &at| low.least(at));
        [low - reach, points.iter().fold(low, |high, &at| high.greatest(at)) + reach]
    }
}
