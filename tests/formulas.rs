//! Formulas as people type and paste them.

use downhill::formula::Objective;
use serde_json::{Value, from_value};

#[test]
fn reference_cases() {
    let file: Value = serde_json::from_str(include_str!("cases/formulas.json")).unwrap();
    for case in file["cases"].as_array().unwrap() {
        let typed = case["typed"].as_str().unwrap();
        let variables: Vec<String> = from_value(case["variables"].clone()).unwrap();
        for listed in [Some(&variables[..]), None] {
            let parsed = Objective::parse(typed, listed);
            let Some(expected) = case["value"].as_f64() else {
                assert!(parsed.is_err(), "{typed}");
                continue;
            };
            let objective = parsed.unwrap_or_else(|error| panic!("{typed}: {error}"));
            let at: Vec<f64> = from_value(case["at"].clone()).unwrap();
            assert_eq!(objective.variables(), variables, "{typed}");
            assert!((objective.value(&at) - expected).abs() <= 1e-12 * expected.abs(), "{typed}");
        }
    }
}
