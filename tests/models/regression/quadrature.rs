use models::regression::quadrature::{NODES, Node, rule};

#[test]
fn a_rule_keeps_every_moment_that_it_should() {
    let spread = |index: usize| index as f64 / 150.0 - 1.0;
    let clustered = |index: usize| (index % 3) as f64 - 1.0 + 1e-13 * index as f64;
    let lopsided = |index: usize| 0.9f64.powi(index as i32);
    for place in [spread, clustered, lopsided] {
        let nodes: Vec<Node> = (0..300).map(|it| Node { x: place(it), weight: 0.003 }).collect();
        let rule = rule(&nodes);
        assert!(rule.len() <= NODES);
        for degree in 0..2 * NODES as i32 {
            let [exact, found] = [&nodes, &rule]
                .map(|set| set.iter().map(|it| it.weight * it.x.powi(degree)).sum::<f64>());
            assert!((found - exact).abs() < 1e-13, "degree {degree}: {found} is not {exact}");
        }
    }
}
