//! Quickselect, in a fraction of the code that the standard library's adds to the download.

/// Moves the `rank` least of `values` to the front. Returns the greatest of those and the least of
/// the rest, so `rank` must leave some on each side.
pub fn neighbours_at_rank(values: &mut [f64], rank: usize) -> [f64; 2] {
    let (mut start, mut end) = (0, values.len());
    let mut neighbours = [f64::NEG_INFINITY, f64::INFINITY];
    let mut scatter = 0u32;
    while start < end {
        // Steps of 2³²/φ spread the pivots, so that sorted input is no slower than any other.
        scatter = scatter.wrapping_add(0x9e37_79b9);
        let place = (u64::from(scatter) * (end - start) as u64) >> 32;
        let pivot = values[start + place as usize];
        let below = start + move_to_front(&mut values[start..end], pivot);
        if below >= rank {
            (end, neighbours[1]) = (below, pivot);
        } else if below > start {
            start = below;
        } else {
            // The pivot is the least that remains. Its ties leave together.
            start += move_to_front(&mut values[start..end], pivot.next_up()).max(1);
            neighbours[0] = pivot;
            if start > rank {
                return [pivot; 2];
            }
        }
    }
    neighbours
}

/// Moves the values below `limit` to the front and counts them, with no branch to mispredict.
fn move_to_front(values: &mut [f64], limit: f64) -> usize {
    let mut count = 0;
    for index in 0..values.len() {
        let is_below = values[index] < limit;
        values.swap(index, count);
        count += usize::from(is_below);
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_sorting_at_every_rank() {
        for distinct in [1, 2, 7, 101] {
            let values: Vec<f64> = (0..60).map(|i| f64::from(i * 37 % distinct - 1)).collect();
            let mut sorted = values.clone();
            sorted.sort_by(f64::total_cmp);
            for rank in 1..values.len() {
                let mut moved = values.clone();
                assert_eq!(neighbours_at_rank(&mut moved, rank), sorted[rank - 1..=rank]);
                assert!(moved[..rank].iter().all(|&value| value <= sorted[rank - 1]));
                assert!(moved[rank..].iter().all(|&value| value >= sorted[rank]));
            }
        }
    }
}
