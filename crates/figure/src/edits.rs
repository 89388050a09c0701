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
