//! One document and one history: what a field shows, what undo restores, and what a reload keeps.

use figure::Figure;
use figure::Role;
use figure::link;
use math::geometry::{Xy, xy};
use topics::descent;
use topics::lecture::lectures;
use topics::lecture::presenter::presented;

const SIZE: Xy = Xy { x: 600.0, y: 400.0 };
const BIRDS: &str = "wing,mass,beak,kind\n1,2,9,owl\n2,3,8,owl\n3,7,7,jay\n4,8,5,jay\n5,9,1,jay\n";

fn lab(scene: &str) -> Figure {
    Figure::open(topics::ALL, &link::read(scene), Role::Lab)
}

fn address(figure: &Figure) -> String {
    figure.link()
}

fn key(figure: &Figure, name: &str) -> String {
    figure.scene.written(name).unwrap_or_default()
}

fn screen(figure: &Figure) -> String {
    while figure.work() {}
    let markup: String = figure.markups().into_iter().map(|part| part.1).collect();
    markup.split('<').filter(|tag| !tag.contains("Undo") && !tag.contains("Redo")).collect()
}

fn press(figure: &mut Figure, control: &str, value: &str) {
    figure.begin(control);
    figure.act(control, value);
    figure.settle();
}

/// A key at a time, with no Enter.
fn type_out(figure: &mut Figure, control: &str, text: &str) {
    for end in text.char_indices().map(|it| it.0).chain([text.len()]) {
        figure.type_text(control, "Field", &text[..end]);
    }
}

fn click(figure: &mut Figure, plot: &str, at: Xy) {
    let (name, plot) = figure.plots().into_iter().find(|it| it.0 == plot).unwrap();
    figure.resize(name, SIZE);
    figure.begin_on_plot();
    (plot.press)(figure, at);
    figure.settle();
    descent::playback::advance(figure, f64::INFINITY);
}

fn import(figure: &mut Figure, text: &str) {
    topics::tables::files::open_file(figure, text.into(), 0);
    while topics::tables::files::loading(figure).is_some() {
        topics::tables::files::load_more(figure);
    }
    figure.settle();
}

fn reloaded(figure: &Figure) -> Figure {
    let mut again = lab(&address(figure));
    again.read_tab_state(&figure.write_tab_state());
    again
}

#[test]
fn a_formula_with_a_missing_bracket_stays_in_its_field_and_changes_nothing() {
    let mut figure = lab("f=w^4&start=1&rate=0.1");
    type_out(&mut figure, "f", "x^2 + 3(y - 1");
    press(&mut figure, "switch", "stationary");
    assert_eq!(key(&figure, "f"), "w^4");
    for figure in [&figure, &reloaded(&figure)] {
        assert!(screen(figure).contains(r#"value="x^2 + 3(y - 1" aria-invalid="true""#));
        assert!(screen(figure).contains("role=\"alert\""));
    }
}

#[test]
fn a_refused_number_goes_with_its_message() {
    let mut figure = lab("f=w^2&start=1&rate=0.1");
    type_out(&mut figure, "rate", "0.5abc");
    figure.settle();
    assert!(screen(&figure).contains(r#"value="0.5abc" aria-invalid="true""#));
    assert!(!screen(&figure).contains("“rate”"));
    assert_eq!(key(&figure, "rate"), "0.1");
    press(&mut figure, "switch", "stationary");
    assert!(!screen(&figure).contains("abc") && !screen(&figure).contains("role=\"alert\""));
}

#[test]
fn typing_and_then_clicking_are_two_steps() {
    let mut figure = lab("f=w^2&start=1&rate=0.1");
    type_out(&mut figure, "f", "w^4");
    click(&mut figure, "curve", xy(0.5, 0.0));
    press(&mut figure, "undo", "");
    assert_eq!([key(&figure, "f"), key(&figure, "start")], ["w^4", "1"]);
    press(&mut figure, "undo", "");
    assert_eq!(key(&figure, "f"), "w^2");
}

#[test]
fn retyping_a_formula_keeps_its_pins_and_its_start() {
    let mut figure = lab("f=x^2+y^2&start=1,2&rate=0.1&pins=0.2:-1,1");
    type_out(&mut figure, "f", "x^2+3y^2");
    figure.settle();
    assert_eq!([key(&figure, "pins"), key(&figure, "start")], ["0.2:-1,1", "1,2"]);
}

#[test]
fn a_formula_that_would_move_a_locked_key_is_refused() {
    let mut figure = lab("f=w^2&start=1&rate=0.1&lock=start");
    type_out(&mut figure, "f", "x^2+y^2");
    assert!(screen(&figure).contains("aria-invalid") && screen(&figure).contains("locked"));
}

#[test]
fn undo_and_a_reload_keep_the_sliders_and_the_home_view() {
    let mut figure = lab("f=w^4+k w^2&variables=w&start=2&rate=0.01");
    click(&mut figure, "curve", xy(0.3, 0.0));
    press(&mut figure, "constant.0", "4.5");
    let home = key(&figure, "window");
    press(&mut figure, "zoom-in", "");
    let before = screen(&figure);
    press(&mut figure, "f", "1000w^2");
    press(&mut figure, "undo", "");
    for mut figure in [reloaded(&figure), figure] {
        assert_eq!(screen(&figure), before);
        press(&mut figure, "reset-view", "");
        assert_eq!(key(&figure, "window"), home);
    }
}

#[test]
fn an_automatic_rate_is_still_automatic_after_a_reload() {
    let mut figure = reloaded(&lab("f=w^2"));
    press(&mut figure, "f", "1000w^2");
    assert!(descent::setup(&figure).rate.get() < 2.0 / 2000.0);
}

#[test]
fn adam_does_not_keep_the_rate_of_a_steep_bowl() {
    let mut figure = lab("f=50000w^2&start=1&rate=0.00001");
    press(&mut figure, "choose-rule", "adam");
    assert!(descent::setup(&figure).rate.get() >= 0.01, "{}", address(&figure));
    let mut figure = lab("f=w^2&start=1&rate=0.03");
    press(&mut figure, "choose-rule", "adam");
    assert_eq!(key(&figure, "rate"), "0.03");
}

#[test]
fn edits_to_imported_points_outlive_another_model_and_a_reload() {
    let mut figure = lab("points=0,0,1;1,1,-1");
    import(&mut figure, BIRDS);
    click(&mut figure, "plane", xy(6.0, 1.0));
    press(&mut figure, "delete-row.0", "");
    press(&mut figure, "cell.1", "3.5");
    let points = "2,3.5,1;3,7,-1;4,8,-1;5,9,-1;6,1,1";
    assert_eq!(key(&figure, "points"), points);
    assert_eq!(screen(&reloaded(&figure)), screen(&figure));
    for mut figure in [reloaded(&figure), figure] {
        assert!(screen(&figure).contains("5 of 5 rows"));
        press(&mut figure, "kind", "Least squares");
        assert_eq!(key(&figure, "data"), "2,3.5;3,7;4,8;5,9;6,1");
        press(&mut figure, "column.1", "beak");
        assert_eq!(key(&figure, "data"), "2,8;3,7;4,5;5,1");
        assert!(screen(&figure).contains("4 of 5 rows"));
        press(&mut figure, "column.1", "mass");
        press(&mut figure, "kind", "SVM");
        assert_eq!(key(&figure, "points"), points);
    }
}

#[test]
fn each_mode_has_its_own_table() {
    let mut figure = lab("data=1,3;2,5");
    import(&mut figure, "x,y\n1,2\n2,4\n3,7\n");
    let own = screen(&figure);
    press(&mut figure, "mode.2", "");
    press(&mut figure, "sample", "6");
    for mut figure in [reloaded(&figure), figure] {
        press(&mut figure, "mode.1", "");
        assert!(!screen(&figure).contains("Scatter"));
        assert_eq!(key(&figure, "data"), "1,2;2,4;3,7");
        assert!(own.contains("3 of 3 rows") && screen(&figure).contains("3 of 3 rows"));
    }
}

#[test]
fn a_link_shows_the_names_of_its_columns_and_classes() {
    let mut figure = lab("points=0,0,1;1,1,-1");
    import(&mut figure, BIRDS);
    let shown = screen(&lab(&address(&figure)));
    assert!(["wing", "mass", "kind", "owl", "jay"].iter().all(|name| shown.contains(name)));
    assert!(!address(&figure).contains("beak"));
}

#[test]
fn a_table_without_the_columns_for_the_model_changes_nothing() {
    let mut figure = lab("data=1,3;2,5");
    let before = address(&figure);
    import(&mut figure, "Month,Sales\nJan,3\nFeb,5\nMar,4\n");
    assert!(figure.refusals[0].message.contains("two columns of numbers"));
    assert_eq!(address(&figure), before);
}

#[test]
fn the_column_of_classes_is_never_a_feature() {
    let mut figure = lab("data=1,3;2,5");
    import(&mut figure, "hours,passed\n1,0\n2,0\n3,1\n4,1\n");
    press(&mut figure, "kind", "SVM");
    assert!(figure.refusals[0].message.contains("two columns of numbers"));
    press(&mut figure, "kind", "Logistic regression");
    assert_eq!(key(&figure, "data"), "1,0;2,0;3,1;4,1");
}

#[test]
fn a_damaged_file_leaves_the_scene() {
    let mut figure = lab("f=w^4&start=1&rate=0.1");
    let before = address(&figure);
    for file in
        ["v=1&data=1,3;2,5;3", "v=1&f=(x", "v=1&f=x^2&sta", "v=1&", "x,y\n1,2\n3,\u{fffd}4\n"]
    {
        import(&mut figure, file);
        assert_eq!((address(&figure), figure.refusals.len()), (before.clone(), 1), "{file}");
    }
}

#[test]
fn a_click_adds_a_point_to_a_standardised_classifier() {
    // Both features have the mean 20 and the standard deviation 10.
    let mut figure = lab("points=10,10,-1;30,30,1&scale=standardised");
    click(&mut figure, "plane", xy(0.5, -2.0));
    assert_eq!(key(&figure, "points"), "10,10,-1;30,30,1;25,0,1");
    press(&mut figure, "clear-data", "");
    assert_eq!((key(&figure, "points"), reloaded(&figure).refusals), (String::new(), vec![]));
}

#[test]
fn reset_restores_a_figure_and_can_be_undone() {
    let mut figure = Figure::open(topics::ALL, &link::read("f=w^2&start=1&rate=0.1"), Role::Inline);
    let own = address(&figure);
    figure.reopen(&link::read("f=w^4"));
    press(&mut figure, "reset", "");
    assert_eq!(address(&figure), own);
    press(&mut figure, "undo", "");
    assert_eq!(key(&figure, "f"), "w^4");
}

#[test]
fn undo_restores_the_scene_that_another_mode_was_left_with() {
    let mut figure = lab("points=0,0,1;1,1,-1");
    import(&mut figure, BIRDS);
    let own = address(&figure);
    for (control, value) in [("mode.1", ""), ("sample", "6"), ("undo", ""), ("mode.2", "")] {
        press(&mut figure, control, value);
    }
    assert_eq!(address(&figure), own);
}

#[test]
fn a_link_names_no_column_that_it_does_not_carry() {
    let mut figure = lab("points=0,0,1;1,1,-1");
    import(&mut figure, BIRDS);
    press(&mut figure, "column.3", "owl");
    let classified = key(&figure, "names");
    press(&mut figure, "kind", "Least squares");
    assert_eq!(key(&figure, "names"), "wing|mass");
    press(&mut figure, "kind", "SVM");
    assert_eq!(key(&figure, "names"), classified);
}

#[test]
fn the_table_waits_while_a_class_is_empty() {
    let mut figure = lab("points=0,0,1;1,1,-1");
    import(&mut figure, "a,b,c,kind\n1,2,9,owl\n2,3,8,jay\n3,7,7,jay\n");
    press(&mut figure, "relabel-row.0", "");
    press(&mut figure, "relabel-row.1", "");
    press(&mut figure, "column.1", "c");
    assert_eq!(key(&figure, "points"), "1,9,-1;2,8,1;3,7,-1");
    press(&mut figure, "delete-row.1", "");
    press(&mut figure, "delete-row.0", "");
    click(&mut figure, "plane", xy(5.0, 5.0));
    press(&mut figure, "kind", "Least squares");
    press(&mut figure, "column.0", "b");
    assert_eq!(key(&figure, "data"), "7,7");
}

#[test]
fn a_saved_table_that_is_cut_among_its_points_is_refused() {
    let points: Vec<String> = (0..60).map(|x| format!("{x},{}", x * x)).collect();
    let saved = address(&lab(&format!("data={}", points.join(";"))));
    let mut figure = lab("f=w^4");
    for end in saved.find("30,900").unwrap()..saved.find("rate=").unwrap() {
        import(&mut figure, &saved[..end]);
        assert_eq!(key(&figure, "f"), "w^4", "{}", &saved[..end]);
    }
}

#[test]
fn a_reload_during_a_lecture_keeps_the_table_of_the_lab() {
    let mut figure = lab("data=1,3;2,5");
    import(&mut figure, BIRDS);
    press(&mut figure, "add-slide", "");
    press(&mut figure, "present.0", "");
    let mut again = lab(&presented(&figure).unwrap().0.write(Some(0)));
    again.read_tab_state(&figure.write_tab_state());
    press(&mut again, "end-lecture", "");
    press(&mut again, "column.1", "beak");
    assert_eq!(key(&again, "data"), "1,9;2,8;3,7;4,5;5,1");
}

#[test]
fn two_removed_slides_can_both_be_brought_back() {
    let mut figure = lab("f=w^2");
    (0..3).for_each(|_| press(&mut figure, "add-slide", ""));
    (0..2).for_each(|_| press(&mut figure, "remove-slide.0", ""));
    let counts = [(); 3].map(|()| {
        press(&mut figure, "restore-lecture", "");
        lectures(&figure).lecture().slides.len()
    });
    assert_eq!(counts, [2, 3, 1]);
    (0..4).for_each(|_| press(&mut figure, "add-slide", ""));
    (0..2).for_each(|_| press(&mut figure, "restore-lecture", ""));
    let stored = lectures(&figure).library.store.get("downhill-earlier-lecture");
    assert!(stored.contains("lecture=5"), "{stored}");
}
