//! The update rules by name, and their settings. `texts.rs` has their arithmetic.

use super::HAS_OTHER_METHODS;
use super::machine::Machine;
use super::program::Program;
use super::texts::{BUILT_IN, SHIPPED, Text};
use super::typed::{Typed, first_value, setting_name};
use formula::{FormulaError, is_same_name, name_text};
use math::number;
use std::cell::OnceCell;
use std::rc::Rc;

/// The verdict has a theory of each variant but the last.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Rule {
    #[default]
    Gd,
    Momentum {
        momentum: f64,
    },
    Nesterov {
        momentum: f64,
    },
    AdaGrad {
        eps: f64,
    },
    RmsProp {
        decay: f64,
        eps: f64,
    },
    Adam {
        beta1: f64,
        beta2: f64,
        eps: f64,
    },
    Newton,
    Typed(Rc<Typed>),
}

const OWN: Text = Text { name: "typed", label: "Typed rule", text: "" };

impl Rule {
    /// Each built-in rule with PyTorch's defaults.
    pub const ALL: [Self; 7] = [
        Self::Gd,
        Self::Momentum { momentum: 0.9 },
        Self::Nesterov { momentum: 0.9 },
        Self::AdaGrad { eps: 1e-10 },
        Self::RmsProp { decay: 0.99, eps: 1e-8 },
        Self::Adam { beta1: 0.9, beta2: 0.999, eps: 1e-8 },
        Self::Newton,
    ];

    /// The name and the label of each built-in rule, and then of each shipped one.
    pub fn choices() -> Vec<(&'static str, &'static str)> {
        BUILT_IN
            .iter()
            .chain(SHIPPED.iter().map(|it| &it.0))
            .map(|it| (it.name, it.label))
            .collect()
    }

    pub fn named(name: &str) -> Result<Self, String> {
        if let Some((text, values)) = SHIPPED.iter().find(|it| it.0.name == name) {
            let program = Program::of_rule(text.text).expect("a shipped rule can be read").into();
            return Ok(Self::Typed(
                Typed { program, values: values.to_vec(), shipped: Some(text) }.into(),
            ));
        }
        Self::ALL.into_iter().find(|rule| rule.name() == name).ok_or_else(|| {
            let names = Vec::from_iter(Self::choices().iter().map(|it| it.0)).join(", ");
            format!("There is no optimizer “{name}”. Use one of {names}, or typed.")
        })
    }

    /// The rule of this text. A constant has the value of `earlier`'s setting of that name, if there is one.
    pub fn typed(text: &str, earlier: &Self) -> Result<Self, FormulaError> {
        let (program, known) = (Program::of_rule(text)?, earlier.values());
        let value = |name: &String| {
            earlier.setting_index(name).map_or(first_value(name), |index| known[index])
        };
        let values = program.constants().iter().map(value).collect();
        Ok(Self::Typed(Typed { program: program.into(), values, shipped: None }.into()))
    }

    fn entry(&self) -> &'static Text {
        match self {
            Self::Typed(typed) => typed.shipped.unwrap_or(&OWN),
            _ => &BUILT_IN[self.index()],
        }
    }

    fn index(&self) -> usize {
        let kind = std::mem::discriminant(self);
        Self::ALL.iter().take_while(|rule| std::mem::discriminant(*rule) != kind).count()
    }

    pub fn name(&self) -> &'static str {
        self.entry().name
    }

    pub fn label(&self) -> &'static str {
        self.entry().label
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Typed(typed) => typed.program.procedure.text(),
            _ => self.entry().text,
        }
    }

    /// Whether its text is a reader's own.
    pub fn is_own(&self) -> bool {
        matches!(self, Self::Typed(typed) if typed.shipped.is_none())
    }

    pub fn is_typed(&self) -> bool {
        HAS_OTHER_METHODS && matches!(self, Self::Typed(_))
    }

    pub fn is_newton(&self) -> bool {
        HAS_OTHER_METHODS && matches!(self, Self::Newton)
    }

    /// Whether a step is just θ − αd, where d is the gradient or Newton's direction.
    pub fn is_direct(&self) -> bool {
        !HAS_OTHER_METHODS || matches!(self, Self::Gd | Self::Newton)
    }

    /// Whether it scales each variable's step by the size of that variable's slopes.
    pub fn is_adaptive(&self) -> bool {
        HAS_OTHER_METHODS
            && match self {
                Self::Typed(typed) => typed.is_adaptive(),
                _ => {
                    matches!(self, Self::AdaGrad { .. } | Self::RmsProp { .. } | Self::Adam { .. })
                }
            }
    }

    /// Whether a step depends on its own number.
    pub fn reads_step(&self) -> bool {
        match self {
            Self::Typed(typed) => typed.program.reads_step(),
            _ => matches!(self, Self::Adam { .. }),
        }
    }

    pub fn program(&self) -> Rc<Program> {
        thread_local!(static PROGRAMS: [OnceCell<Rc<Program>>; 7] = Default::default());
        let read = || Program::of_rule(self.text()).expect("a built-in rule can be read").into();
        match self {
            Self::Typed(typed) => typed.program.clone(),
            _ => PROGRAMS.with(|programs| programs[self.index()].get_or_init(read).clone()),
        }
    }

    pub fn machine(&self) -> Machine {
        Machine::new(self.program(), &self.values())
    }

    /// Of its settings, which are its text's constants in order.
    pub fn values(&self) -> Vec<f64> {
        match *self {
            Self::Gd | Self::Newton => Vec::new(),
            Self::Momentum { momentum } | Self::Nesterov { momentum } => vec![momentum],
            Self::AdaGrad { eps } => vec![eps],
            Self::RmsProp { decay, eps } => vec![decay, eps],
            Self::Adam { beta1, beta2, eps } => vec![beta1, beta2, eps],
            Self::Typed(ref typed) => typed.values.clone(),
        }
    }

    /// Each setting's name and value.
    pub fn settings(&self) -> Vec<(String, f64)> {
        self.program()
            .constants()
            .iter()
            .map(|name| setting_name(name).into())
            .zip(self.values())
            .collect()
    }

    /// Each setting's symbol, such as β₁.
    pub fn symbols(&self) -> Vec<String> {
        self.program().constants().iter().map(|name| name_text(name)).collect()
    }

    /// Of a setting, by its name or its symbol.
    pub fn setting_index(&self, name: &str) -> Option<usize> {
        let program = self.program();
        let find =
            |is_it: &dyn Fn(&str) -> bool| program.constants().iter().position(|it| is_it(it));
        find(&|it| is_same_name(it, name))
            .or_else(|| find(&|it| setting_name(it) == setting_name(name)))
    }

    /// This rule with one setting changed.
    pub fn with(&self, name: &str, value: f64) -> Result<Self, String> {
        let index = self.setting_index(name).ok_or_else(|| {
            let names = Vec::from_iter(self.settings().into_iter().map(|it| it.0)).join(", ");
            let known = if names.is_empty() { "none" } else { &names };
            format!("{} has no setting “{name}”. It has {known}.", self.label())
        })?;
        self.with_nth(index, value)
    }

    /// A reader's own rule takes any finite number.
    pub fn with_nth(&self, index: usize, value: f64) -> Result<Self, String> {
        let name = self.settings().swap_remove(index).0;
        let (allowed, range) = match &*name {
            _ if self.is_own() => (value.is_finite(), "a finite number"),
            "eps" => (value > 0.0 && value.is_finite(), "a finite number above 0"),
            "lambda" => (value >= 0.0 && value.is_finite(), "a finite number, 0 or more"),
            _ => ((0.0..1.0).contains(&value), "at least 0 and below 1"),
        };
        if !allowed {
            let given = number::significant(value, 15);
            return Err(format!("The setting {name} must be {range}, not {given}."));
        }
        let mut values = self.values();
        values[index] = value;
        Ok(match self {
            Self::Gd | Self::Newton => self.clone(),
            Self::Momentum { .. } => Self::Momentum { momentum: value },
            Self::Nesterov { .. } => Self::Nesterov { momentum: value },
            Self::AdaGrad { .. } => Self::AdaGrad { eps: value },
            Self::RmsProp { .. } => Self::RmsProp { decay: values[0], eps: values[1] },
            Self::Adam { .. } => Self::Adam { beta1: values[0], beta2: values[1], eps: values[2] },
            Self::Typed(typed) => Self::Typed(Typed { values, ..Typed::clone(typed) }.into()),
        })
    }
}
