//! The values in which two versions of some markup differ.

use figure::{Edit, edits};

#[test]
fn edits_name_the_nodes_that_a_parser_would_make() {
    let markup = |[first, value, last]: [&str; 3]| {
        format!(
            r#"{first}<p>a &lt; b<input type="range" value="{value}"><b></b><mspace/>{last}</p>"#
        )
    };
    let new = markup(["y", "2", "z"]);
    let edit = |path: &[u32], attribute, value| Edit { path: path.to_vec(), attribute, value };
    assert_eq!(
        edits(&markup(["x", "1", "w"]), &new).unwrap(),
        [edit(&[0], None, "y"), edit(&[1, 1], Some("value"), "2"), edit(&[1, 4], None, "z")]
    );
}

#[test]
fn any_other_difference_needs_the_parser() {
    let old = r#"<p class="a">x</p>"#;
    for new in [
        r#"<p class="a"></p>"#,
        r#"<p class="a" hidden>x</p>"#,
        r#"<p class="a" id="b">x</p>"#,
        r#"<p id="a">x</p>"#,
        r#"<b class="a">x</b>"#,
        r#"<p class="a">x</p><p></p>"#,
        "<p>x</p>",
        "",
    ] {
        assert_eq!((edits(old, new), edits(new, old)), (None, None), "{new}");
    }
    assert_eq!(edits(old, r#"<p class="a">&lt;b&gt;</p>"#), None);
}
