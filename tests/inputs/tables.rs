use super::dice::{Dice, fuzz};
use super::{MARKUP, check, lab, open_file};
use data::table::{self, Cell};

const NAMES: [&str; 12] =
    ["x", "y", "y", "", "Höhe (m)", "a|b", "date", "2020", "# n", "\"a, b\"", "=1+1", MARKUP];
/// Each column keeps to one of these, but for a stray cell.
const CELLS: [&str; 9] = [
    "1 2 3 4.5 -2 10",
    "1 2 3 4.5 -2 10",
    "0 1",
    "1,5 2,25 1,234 −3 1.234,5",
    "1e308 -1e308 1e-320 1e150 0 1e999",
    "12% $5 (3) 3- ７ 1'000",
    "yes no Yes a|b 年",
    "20240131 31.01 9:30",
    "NA ? - #DIV/0! \"\" Total",
];

fn table(dice: &mut Dice) -> String {
    let separator = dice.pick(&[",", ";", "\t", " | ", " ", "   "]);
    let columns: Vec<&str> = (0..2 + dice.below(3)).map(|_| dice.pick(&CELLS)).collect();
    let names: Vec<&str> = columns.iter().map(|_| dice.pick(&NAMES)).collect();
    let rows = dice.list(8, "\n", &|dice| {
        let cell = |&usual| {
            let cells = if dice.below(12) == 0 { dice.pick(&CELLS) } else { usual };
            dice.word(cells)
        };
        columns.iter().map(cell).collect::<Vec<_>>().join(separator)
    });
    let title = dice.pick(&["", "", "", "A title\n", "sep=;\n", "# note\n\n"]);
    dice.damaged(&format!("{title}{}\n{rows}\n", names.join(separator)), 2)
}

#[test]
fn any_table_is_whole_or_refused() {
    fuzz(5_000, table, |text| match table::read(text) {
        Ok(table) => {
            assert!(table.rows > 0 && !table.columns.is_empty());
            for (index, column) in table.columns.iter().enumerate() {
                assert!(table.columns[..index].iter().all(|other| other.name != column.name));
                assert_eq!(column.values.len(), table.rows);
                assert!(column.values.iter().filter_map(Cell::number).all(f64::is_finite));
            }
        }
        Err(message) => assert!(message.ends_with('.'), "{message}"),
    });
}

#[test]
fn any_table_makes_a_figure_with_every_model() {
    fuzz(60, table, |text| {
        let mut figure = lab("data=1,3;2,5");
        open_file(&mut figure, text);
        for kind in ["SVM", "Logistic regression", "Typed model", "Least squares"] {
            check(&mut figure);
            figure.act("kind", kind);
        }
    });
}
