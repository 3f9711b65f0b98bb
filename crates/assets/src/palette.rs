//! Reduces a picture to a palette of up to 256 colours, which makes its PNG less than half the size.

use crate::canvas::Pixmap;
use resvg::tiny_skia::PremultipliedColorU8;
use std::collections::HashMap;

/// A premultiplied colour, and how much it counts.
type Weighted = ([u8; 4], f32);

struct Group {
    colors: Vec<Weighted>,
    mean: [f32; 4],
    /// The channel in which the colours differ most, and their squared error in it.
    widest: (usize, f32),
}

impl Group {
    fn of(colors: Vec<Weighted>) -> Self {
        let sum = |value: &dyn Fn([u8; 4]) -> f32| {
            colors.iter().map(|&(color, weight)| f64::from(value(color) * weight)).sum::<f64>()
        };
        let total = sum(&|_| 1.0);
        let mean = [0, 1, 2, 3].map(|channel| (sum(&|color| color[channel].into()) / total) as f32);
        let errors = (0..4).map(|at| (at, sum(&|color| (f32::from(color[at]) - mean[at]).powi(2)) as f32));
        let widest = errors.max_by(|one, two| one.1.total_cmp(&two.1)).unwrap_or_default();
        Self { colors, mean, widest }
    }
}

/// The palette as straight RGBA, and each pixel's place in it. What is clear or opaque stays exactly so.
pub fn index(picture: &Pixmap, most_colors: usize) -> (Vec<[u8; 4]>, Vec<u8>) {
    let runs: Vec<&[[u8; 4]]> = picture.data().as_chunks().0.chunk_by(|one, next| one == next).collect();
    let mut counts = HashMap::<u32, usize>::new();
    for run in &runs {
        *counts.entry(u32::from_le_bytes(run[0])).or_default() += run.len();
    }
    let mut colors: Vec<Weighted> = counts.iter().map(|(color, &count)| (color.to_le_bytes(), count as f32)).collect();
    colors.sort_unstable_by_key(|&(color, _)| u32::from_le_bytes(color));
    let by_opacity = colors.chunk_by(|one, next| one.0[3].div_ceil(254) == next.0[3].div_ceil(254));
    let mut groups: Vec<_> = by_opacity.map(|colors| Group::of(colors.to_vec())).collect();

    while groups.len() < most_colors {
        let mixed = (0..groups.len()).filter(|&at| groups[at].colors.len() > 1);
        let Some(worst) = mixed.max_by(|&one, &two| groups[one].widest.1.total_cmp(&groups[two].widest.1)) else {
            break;
        };
        let Group { mut colors, mean, widest: (channel, _) } = groups.swap_remove(worst);
        colors.sort_by_key(|(color, _)| color[channel]);
        let middle = colors.partition_point(|(color, _)| f32::from(color[channel]) < mean[channel]);
        let upper = colors.split_off(middle.clamp(1, colors.len() - 1));
        groups.extend([colors, upper].map(Group::of));
    }

    let places = groups.iter().enumerate().flat_map(|(place, group)| {
        group.colors.iter().map(move |&(color, _)| (u32::from_le_bytes(color), place as u8))
    });
    let places: HashMap<u32, u8> = places.collect();
    let mut indices = Vec::with_capacity(picture.pixels().len());
    for run in runs {
        indices.resize(indices.len() + run.len(), places[&u32::from_le_bytes(run[0])]);
    }
    (groups.iter().map(|group| straight(group.mean)).collect(), indices)
}

fn straight(mean: [f32; 4]) -> [u8; 4] {
    let [r, g, b, a] = mean.map(|channel| channel.round() as u8);
    let color = PremultipliedColorU8::from_rgba(r.min(a), g.min(a), b.min(a), a).map(|color| color.demultiply());
    color.map_or([0; 4], |color| [color.red(), color.green(), color.blue(), a])
}
