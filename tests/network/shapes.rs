//! Widths, the order of weights, and their first values.

use downhill::network::{Activation, Network, check_hidden};

#[test]
fn weights_are_in_pytorchs_order_and_drawn_within_its_bounds() {
    let network = Network { widths: vec![4, 64, 3], activation: Activation::Tanh };
    assert_eq!([network.layer(0), network.layer(1)], [[0..256, 256..320], [320..512, 512..515]]);
    let weights = network.drawn(7);
    assert_eq!((weights.len(), network.weight_count()), (515, 515));
    for (part, bound) in [(&weights[..320], 0.5), (&weights[320..], 0.125)] {
        assert!(part.iter().all(|it| it.abs() < bound));
        assert!([-1.0, 1.0].iter().all(|side| part.iter().any(|it| it * side > 0.9 * bound)));
    }
    assert_eq!(weights, network.drawn(7));
    assert_ne!(weights, network.drawn(8));
    assert_eq!(network.outputs(&weights, &[]), [[0.0; 0]; 3]);
}

#[test]
fn hidden_layers_past_a_limit_are_refused_by_it() {
    assert_eq!(check_hidden(&[]), Ok(vec![]));
    assert_eq!(check_hidden(&[64.0; 6]), Ok(vec![64; 6]));
    assert!(check_hidden(&[1.0; 7]).unwrap_err().contains("at most 6 hidden layers"));
    for width in [0.0, -1.0, 2.5, 64.5, 65.0, 1e300, f64::INFINITY, f64::NAN] {
        assert!(check_hidden(&[8.0, width]).unwrap_err().contains("from 1 to 64"), "{width}");
    }
}
