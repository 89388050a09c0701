//! An objective's reading, shown back.

use super::Objective;
use crate::print::{self, Python};
use crate::read::read;

impl Objective {
    /// The reading, without any header, as one `mrow` of MathML Core.
    pub fn mathml(&self) -> String {
        match self.0.mean {
            Some(_) => format!("<mrow>{}</mrow>", self.mathml_pieces().concat()),
            None => print::mathml(&self.0.reading.expr),
        }
    }

    /// The same in pieces, between which a line may end.
    pub fn mathml_pieces(&self) -> Vec<String> {
        let mut pieces = print::mathml_pieces(&self.0.reading.expr, self.0.mean.is_some());
        if self.0.mean.is_some() {
            pieces[0].insert_str(0, "<mfrac><mn>1</mn><mi>n</mi></mfrac><mo>∑</mo>");
        }
        pieces
    }

    /// The reading as text that parses back to the same function of the same variables. It has a
    /// header only where the variables could not be told without one. No text holds a mean's
    /// data, so that is written `mean(…)`, which does not parse.
    pub fn plain(&self) -> String {
        let body = print::plain(&self.0.reading.expr);
        if self.0.mean.is_some() {
            return format!("mean({body})");
        }
        if read(&body, None, None).is_ok_and(|bare| bare.variables == self.variables()) {
            return body;
        }
        let variables = self.variables().join(", ");
        match self.name() {
            Some(name) => format!("{name}({variables}) = {body}"),
            None => format!("lambda {variables}: {body}"),
        }
    }

    /// For a mean, even one in closed form, this is the formula of one row.
    pub fn python(&self) -> Python {
        Python::of(&self.expanded().reading)
    }
}
