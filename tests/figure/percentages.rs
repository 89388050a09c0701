//! The shares in the legend of a fate map.

use topics::sweeps::ending::{ENDINGS, percentages};

use proptest::prelude::*;

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn percentages_add_up_and_stay_near_their_shares(
        sizes in prop::collection::vec(0.0..12.0_f64, 1..=ENDINGS),
    ) {
        let counts: Vec<usize> = sizes.iter().map(|size| size.exp() as usize).collect();
        let (shown, total) = (percentages(&counts), counts.iter().sum::<usize>() as f64);
        prop_assert!((shown.iter().sum::<f64>() - 100.0).abs() < 1e-9);
        for (shown, count) in shown.into_iter().zip(counts) {
            prop_assert!(shown > 0.0 && (shown - 100.0 * count as f64 / total).abs() < 1.4);
        }
    }
}
