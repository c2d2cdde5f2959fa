//! Frames of pixels as a GIF that repeats. A frame holds only what has changed since the one before.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

/// A palette has 256 places. The last one lets the frame before show through.
const UNCHANGED: u8 = 255;

type Rgb = [u8; 3];

pub struct Gif {
    encoder: Encoder<Vec<u8>>,
    width: u16,
    height: u16,
    previous: Vec<u8>,
}

impl Gif {
    pub fn new(width: u16, height: u16) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, width, height, previous: Vec::new() })
    }

    pub fn add(&mut self, rgba: Vec<u8>, millis: u32) -> Result<(), EncodingError> {
        let if_changed = |(index, pixel): (usize, &[u8])| {
            (self.previous.get(4 * index..4 * index + 4) != Some(pixel)).then(|| [pixel[0], pixel[1], pixel[2]])
        };
        let changes: Vec<Option<Rgb>> = rgba.chunks_exact(4).enumerate().map(if_changed).collect();
        let (palette, indices) = indexed(&changes);
        let frame = Frame::from_palette_pixels(self.width, self.height, indices, palette.concat(), Some(UNCHANGED));
        self.previous = rgba;
        self.encoder.write_frame(&Frame { delay: (millis / 10) as u16, dispose: DisposalMethod::Keep, ..frame })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

/// The commonest colours are kept exactly. The library's quantizer is made for photographs and shifts flat colours,
/// so that what has changed would show as a patch.
fn indexed(changes: &[Option<Rgb>]) -> (Vec<Rgb>, Vec<u8>) {
    let runs: Vec<(Option<Rgb>, usize)> = changes.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
    let mut counts: BTreeMap<Rgb, usize> = BTreeMap::new();
    for (colour, length) in runs.iter().filter_map(|&(colour, length)| Some((colour?, length))) {
        *counts.entry(colour).or_default() += length;
    }
    let mut palette: Vec<Rgb> = counts.keys().copied().collect();
    palette.sort_by_cached_key(|colour| Reverse(counts[colour]));
    palette.resize(usize::from(UNCHANGED) + 1, Rgb::default());
    let nearest = |colour: Rgb| (0..UNCHANGED).min_by_key(|&index| distance(colour, palette[usize::from(index)]));
    let index_of: BTreeMap<Rgb, u8> = counts.into_keys().filter_map(|it| Some((it, nearest(it)?))).collect();
    let mut indices = Vec::with_capacity(changes.len());
    for (colour, length) in runs {
        indices.resize(indices.len() + length, colour.map_or(UNCHANGED, |colour| index_of[&colour]));
    }
    (palette, indices)
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}
