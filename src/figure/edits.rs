//! The few values in which two versions of an instrument's markup differ. Setting those is several
//! times quicker than having the browser parse the markup again.
//!
//! The markup is our own, so `<`, `>` and `"` are escaped wherever they are not syntax, and every
//! element that can have children is closed.

const VOID_ELEMENTS: [&str; 4] = ["input", "br", "img", "hr"];

#[derive(Debug, PartialEq)]
pub struct Edit<'a> {
    /// The node's place among its parent's children, from the outermost in.
    pub path: Vec<u32>,
    /// None for a text node.
    pub attribute: Option<&'a str>,
    pub value: &'a str,
}

/// None where more than values differ, or a new value has an escape in it.
pub fn edits<'a>(old: &str, new: &'a str) -> Option<Vec<Edit<'a>>> {
    let (mut edits, mut path) = (Vec::new(), vec![0]);
    let mut note = |path: &[u32], attribute, old: &str, value: &'a str| {
        if old != value {
            edits.push(Edit { path: path.to_vec(), attribute, value });
        }
        (old == value || !value.contains('&')).then_some(())
    };
    let mut old_pieces = old.split('<');
    for piece in new.split('<') {
        let (tag, text) = tag_and_text(piece);
        let (old_tag, old_text) = tag_and_text(old_pieces.next()?);
        if tag != old_tag {
            // Names and values alternate.
            let mut old_words = old_tag.split('"');
            let mut words = tag.split('"');
            while let Some(name) = words.next() {
                old_words.next().filter(|&old| old == name)?;
                if let Some(value) = words.next() {
                    let name = name.rsplit(' ').next()?.strip_suffix('=');
                    note(&path, name, old_words.next()?, value)?;
                }
            }
        }
        let is_void = tag.ends_with('/') || VOID_ELEMENTS.contains(&tag.split(' ').next()?);
        if tag.starts_with('/') {
            path.pop();
        }
        if tag.starts_with('/') || is_void {
            *path.last_mut()? += 1;
        } else if !tag.is_empty() {
            path.push(0);
        }
        if text.is_empty() != old_text.is_empty() {
            return None;
        }
        note(&path, None, old_text, text)?;
        *path.last_mut()? += u32::from(!text.is_empty());
    }
    old_pieces.next().is_none().then_some(edits)
}

fn tag_and_text(piece: &str) -> (&str, &str) {
    piece.split_once('>').unwrap_or(("", piece))
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
