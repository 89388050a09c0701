//! What a figure can be saved as. A button names its format in `data-export`.

use crate::export::{self, python};
use crate::figure::Figure;
use crate::figure::margin::subgradient::{self, SUBGRADIENT};
use crate::figure::regression::batches;
use maud::{Markup, html};
use optim::Method;

pub const FOLD: &str = "export";

/// The tool button of a figure outside the lab.
pub(super) fn tool(figure: &Figure) -> Markup {
    let is_open = figure.unfolded.iter().any(|name| name == FOLD);
    html! {
        button.icon type="button" data-do="fold" value=(FOLD) aria-label="Export" title="Export"
            aria-expanded=(if is_open { "true" } else { "false" }) {
            svg viewBox="0 0 16 16" aria-hidden="true" { path d="M8 2.5V10M5 7l3 3 3-3m-8 4v2h10v-2" {} }
        }
        @if is_open { (formats(figure)) }
    }
}

pub(super) fn button(label: &str, format: &str) -> Markup {
    html! { button type="button" data-export=(format) { (label) } }
}

pub(super) fn formats(figure: &Figure) -> Markup {
    html! {
        div.formats {
            @for (name, _) in figure.plots() {
                @let title = plot_title(name);
                span.note { (title) }
                @for (label, format) in [("PNG", "png"), ("SVG", "svg")] {
                    button type="button" data-export=(format) value=(name) aria-label={ (title) " as " (label) } { (label) }
                }
            }
            span.note { "Numbers" }
            @if figure.has_run() { (button("CSV", "csv")) }
            (button("Python", "python"))
        }
    }
}

fn plot_title(name: &str) -> String {
    match name {
        "map" => "Contours".into(),
        "plane" => "Points".into(),
        _ => name[..1].to_uppercase() + &name[1..],
    }
}

impl Figure {
    fn has_run(&self) -> bool {
        !self.scene.is_classifier() || self.shows(&SUBGRADIENT)
    }

    /// The iterates of the run on show.
    pub fn csv(&self) -> String {
        export::csv(&self.scene, &self.run())
    }

    /// A script that repeats the run, or the fit of a classifier.
    pub fn python(&self) -> Result<String, String> {
        let method = self.scene.method();
        let cut = |most_steps: usize| Method { steps: method.steps.min(most_steps), ..method };
        if !self.scene.is_classifier() {
            let method = self.scene.batch().map_or(method, |size| cut(batches::MOST_WORK / size));
            return python::run(&self.scene, &method);
        }
        let (classes, fit) = (self.classes(), self.fit(self.price()));
        let fit = fit.as_ref().as_ref()?;
        let run = self.has_run().then(|| {
            let method = cut(subgradient::MOST_WORK / classes.points.len());
            (self.scene.classifier.scaled_line(), method)
        });
        Ok(python::classifier(classes, self.price(), fit, run))
    }
}
