//! Lists of numbers laid end to end, each after its length, as errands and their answers are.

#[derive(Default)]
pub struct Parcel(pub Vec<f64>);

impl Parcel {
    pub fn put(&mut self, list: &[f64]) {
        self.0.push(list.len() as f64);
        self.0.extend(list);
    }

    pub fn put_text(&mut self, text: &str) {
        self.put(&Vec::from_iter(text.chars().map(|it| f64::from(u32::from(it)))));
    }
}

/// What is left to read of a parcel.
pub struct Contents<'a>(pub &'a [f64]);

impl<'a> Contents<'a> {
    /// Past the end, every list is empty.
    pub fn take(&mut self) -> &'a [f64] {
        let Some((&length, rest)) = self.0.split_first() else { return &[] };
        let list;
        (list, self.0) = rest.split_at(length as usize);
        list
    }

    pub fn take_text(&mut self) -> String {
        self.take().iter().filter_map(|&it| char::from_u32(it as u32)).collect()
    }
}
