//! Multipliers that are set by hand, and SMO one step at a time.

use super::*;

fn diagonal_pair() -> Examples {
    Examples::new(&[0.0, 0.0, 2.0, 2.0], 2, &[false, true]).unwrap()
}

#[test]
fn hand_set_multipliers_bound_the_optimum_from_both_sides() {
    // w = (2a, 2a), so the dual is 2a − 4a² and the two slacks add up to 2 − 8a.
    for a in [0.0, 0.1, 0.25, 0.7] {
        let model = Model::of(&diagonal_pair(), Kernel::Linear, Some(1.0), &[a, a]).unwrap();
        assert_near(model.dual, 2.0 * a - 4.0 * a * a, 1e-14);
        assert_near(model.primal, 4.0 * a * a + (2.0 - 8.0 * a).max(0.0), 1e-14);
        assert_near(model.b, -4.0 * a, 1e-14);
        assert_eq!(model.w(), Some(vec![2.0 * a; 2]));
    }
    for infeasible in [&[0.1, 0.2][..], &[2.0, 2.0], &[-0.1, -0.1], &[0.0]] {
        assert!(Model::of(&diagonal_pair(), Kernel::Linear, Some(1.0), infeasible).is_err());
    }
}

#[test]
fn one_step_solves_two_points() {
    for (c, a) in [(None, 0.25), (Some(0.1), 0.1)] {
        let start = Model::of(&diagonal_pair(), Kernel::Linear, c, &[0.0; 2]).unwrap();
        let step = start.pair_step().unwrap();
        assert_eq!((step.pair, step.before, step.after), ([1, 0], [0.0; 2], [a; 2]));
        assert_eq!(step.is_clipped, c.is_some());
        assert!(step.model.pair_step().is_none());
    }
}

#[test]
fn steps_move_one_pair_and_climb_to_the_optimum() {
    let (data, kernel, c) = (clouds(1, 12, 2, 1.0), Kernel::Rbf { gamma: 1.0 }, Some(2.0));
    let mut model = Model::of(&data, kernel, c, &[0.0; 12]).unwrap();
    for _ in 0..2000 {
        let Some(step) = model.pair_step() else { break };
        let has_moved = |&index: &usize| model.multipliers[index] != step.model.multipliers[index];
        assert!((0..12).filter(has_moved).all(|index| step.pair.contains(&index)));
        assert!(step.model.dual >= model.dual - 1e-13);
        model = step.model;
    }
    assert!(model.pair_step().is_none());
    certify(&model);
}
