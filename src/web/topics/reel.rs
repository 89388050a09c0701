//! Frames of pixels as a looping GIF. All share one palette, and each holds only what has changed.

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use std::collections::{BTreeMap, HashMap};

pub type Pixel = [u8; 4];

/// The index of a pixel that stays as it was. The colours come before it.
const UNCHANGED: u8 = u8::MAX;
/// So many of the commonest colours are kept exactly, so that paper and flat areas stay clean.
const EXACT: usize = 96;

pub struct Reel {
    encoder: Encoder<Vec<u8>>,
    width: usize,
    colours: Vec<Pixel>,
    nearest: HashMap<Pixel, u8>,
    shown: Vec<Pixel>,
}

fn palette(samples: &[Pixel]) -> Vec<Pixel> {
    let mut counts = BTreeMap::<Pixel, usize>::new();
    samples.chunk_by(|a, b| a == b).for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let all = math::order::sorted_by(&Vec::from_iter(counts), &|it| -(it.1 as f64));
    let mut colours = Vec::from_iter(all.into_iter().map(|it| it.0));
    if colours.len() > usize::from(UNCHANGED) {
        // It learns slowly, so it sees a short list many times.
        let rest = Vec::from_iter(colours.split_off(EXACT).into_iter().cycle().take(20_000));
        let learnt = NeuQuant::new(1, usize::from(UNCHANGED) - EXACT, rest.as_flattened());
        colours.extend(learnt.color_map_rgba().as_chunks().0);
    }
    colours
}

impl Reel {
    /// Its colours are chosen from `samples`.
    pub fn new([width, height]: [u32; 2], samples: &[Pixel]) -> Option<Self> {
        let colours = palette(samples);
        let mut table = Vec::from_iter(colours.iter().flat_map(|it| &it[..3]).copied());
        table.resize(3 * 256, 0);
        let mut encoder =
            Encoder::new(Vec::new(), width.try_into().ok()?, height.try_into().ok()?, &table)
                .ok()?;
        encoder.set_repeat(Repeat::Infinite).ok()?;
        // No pixel of a frame is transparent, so all of the first is new.
        let (shown, width) = (vec![[0; 4]; (width * height) as usize], width as usize);
        Some(Self { encoder, width, colours, nearest: HashMap::new(), shown })
    }

    fn index(&mut self, pixel: Pixel) -> u8 {
        let distance = |colour: &Pixel| {
            (0..3).map(|i| u32::from(colour[i].abs_diff(pixel[i])).pow(2)).sum::<u32>()
        };
        let search = || {
            self.colours
                .iter()
                .zip(0..UNCHANGED)
                .min_by_key(|it| distance(it.0))
                .map_or(0, |it| it.1)
        };
        *self.nearest.entry(pixel).or_insert_with(search)
    }

    /// `delay` is in hundredths of a second.
    pub fn add(&mut self, pixels: Vec<Pixel>, delay: u16) -> Option<()> {
        let (width, shown) = (self.width, std::mem::take(&mut self.shown));
        let differs = |row: &usize| pixels[row * width..][..width] != shown[row * width..][..width];
        let rows = Vec::from_iter((0..pixels.len() / width).filter(differs));
        let [top, bottom] = [rows.first(), rows.last()].map(|row| row.copied().unwrap_or(0));
        let (mut buffer, mut last) = (Vec::new(), ([0; 4], 0));
        for place in top * width..(bottom + 1) * width {
            let pixel = pixels[place];
            if pixel != shown[place] && pixel != last.0 {
                last = (pixel, self.index(pixel));
            }
            buffer.push(if pixel == shown[place] { UNCHANGED } else { last.1 });
        }
        self.shown = pixels;
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            top: top as u16,
            width: width as u16,
            height: (bottom + 1 - top) as u16,
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).ok()
    }

    pub fn finish(self) -> Option<Vec<u8>> {
        self.encoder.into_inner().ok()
    }
}
