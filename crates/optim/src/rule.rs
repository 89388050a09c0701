//! The update rules by name, and their settings. `step.rs` has their arithmetic.

use math::number;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
}

const LABELS: [&str; 7] =
    ["Plain descent", "Momentum", "Nesterov", "AdaGrad", "RMSProp", "Adam", "Newton"];

impl Rule {
    pub const NAMES: [&str; 7] =
        ["gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "newton"];

    /// Each rule with PyTorch's defaults, in the order of [`Self::NAMES`].
    pub const ALL: [Self; 7] = [
        Self::Gd,
        Self::Momentum { momentum: 0.9 },
        Self::Nesterov { momentum: 0.9 },
        Self::AdaGrad { eps: 1e-10 },
        Self::RmsProp { decay: 0.99, eps: 1e-8 },
        Self::Adam { beta1: 0.9, beta2: 0.999, eps: 1e-8 },
        Self::Newton,
    ];

    pub fn named(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|rule| rule.name() == name).ok_or_else(|| {
            format!("There is no optimizer “{name}”. Use one of {}.", Self::NAMES.join(", "))
        })
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    pub fn label(self) -> &'static str {
        LABELS[self.index()]
    }

    /// Whether a step depends on earlier slopes as well as on the point.
    pub fn has_memory(self) -> bool {
        !matches!(self, Self::Gd | Self::Newton)
    }

    /// Whether it scales each variable's step by the size of that variable's past slopes.
    pub fn is_adaptive(self) -> bool {
        matches!(self, Self::AdaGrad { .. } | Self::RmsProp { .. } | Self::Adam { .. })
    }

    fn index(self) -> usize {
        match self {
            Self::Gd => 0,
            Self::Momentum { .. } => 1,
            Self::Nesterov { .. } => 2,
            Self::AdaGrad { .. } => 3,
            Self::RmsProp { .. } => 4,
            Self::Adam { .. } => 5,
            Self::Newton => 6,
        }
    }

    pub fn settings(mut self) -> Vec<(&'static str, f64)> {
        self.slots().into_iter().map(|(name, value)| (name, *value)).collect()
    }

    /// This rule with one setting changed. `eps` is above 0; the others are from 0 up to but
    /// not including 1.
    pub fn with(mut self, name: &str, value: f64) -> Result<Self, String> {
        let label = self.label();
        let mut slots = self.slots();
        let Some((_, slot)) = slots.iter_mut().find(|slot| slot.0 == name) else {
            let names: Vec<&str> = slots.iter().map(|slot| slot.0).collect();
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(format!("{label} has no setting “{name}”. It has {known}."));
        };
        let (allowed, range) = match name {
            "eps" => (value > 0.0 && value.is_finite(), "a finite number above 0"),
            _ => ((0.0..1.0).contains(&value), "at least 0 and below 1"),
        };
        if !allowed {
            let given = number::significant(value, 15);
            return Err(format!("The setting {name} must be {range}, not {given}."));
        }
        **slot = value;
        Ok(self)
    }

    fn slots(&mut self) -> Vec<(&'static str, &mut f64)> {
        match self {
            Self::Gd | Self::Newton => Vec::new(),
            Self::Momentum { momentum } | Self::Nesterov { momentum } => {
                vec![("momentum", momentum)]
            }
            Self::AdaGrad { eps } => vec![("eps", eps)],
            Self::RmsProp { decay, eps } => vec![("decay", decay), ("eps", eps)],
            Self::Adam { beta1, beta2, eps } => {
                vec![("beta1", beta1), ("beta2", beta2), ("eps", eps)]
            }
        }
    }
}
