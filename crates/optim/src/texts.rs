//! Every rule's arithmetic. Runs, worked steps, the jit's code and exported scripts are made from
//! these texts as they are from a typed one. They follow `torch.optim`, and Lion follows Chen and
//! others (2023).

pub struct Text {
    pub name: &'static str,
    pub label: &'static str,
    pub text: &'static str,
}

/// In the order of [`Rule::ALL`](super::Rule::ALL). Newton's method has H⁻¹∇J in the place of g. A verdict takes
/// the first memory for any velocity, and the last for any squares.
pub const BUILT_IN: [Text; 7] = [
    Text { name: "gd", label: "Plain descent", text: "θ = θ - αg" },
    Text { name: "momentum", label: "Momentum", text: "v = μv + g\nθ = θ - αv" },
    Text { name: "nesterov", label: "Nesterov", text: "v = μv + g\nθ = θ - α(μv + g)" },
    Text {
        name: "adagrad",
        label: "AdaGrad",
        text: "s = s + g^2\nd = g/(sqrt(s) + ε)\nθ = θ - αd",
    },
    Text {
        name: "rmsprop",
        label: "RMSProp",
        text: "s = ρs + (1 - ρ)g^2\nd = g/(sqrt(s) + ε)\nθ = θ - αd",
    },
    Text {
        name: "adam",
        label: "Adam",
        text: "m = β1 m + (1 - β1)g\n\
               s = β2 s + (1 - β2)g^2\n\
               m_hat = m/(1 - β1^t)\n\
               s_hat = s/(1 - β2^t)\n\
               d = m_hat/(sqrt(s_hat) + ε)\n\
               θ = θ - αd",
    },
    Text { name: "newton", label: "Newton", text: "θ = θ - αg" },
];

/// Rules that are known only by their text, each with the values of its constants in order.
pub const SHIPPED: [(Text, &[f64]); 5] = [
    (
        Text {
            name: "adamw",
            label: "AdamW",
            text: "m = β1 m + (1 - β1)g\n\
                   s = β2 s + (1 - β2)g^2\n\
                   m_hat = m/(1 - β1^t)\n\
                   s_hat = s/(1 - β2^t)\n\
                   d = m_hat/(sqrt(s_hat) + ε)\n\
                   θ = θ - α(d + λθ)",
        },
        &[0.9, 0.999, 1e-8, 0.01],
    ),
    (
        Text {
            name: "amsgrad",
            label: "AMSGrad",
            text: "m = β1 m + (1 - β1)g\n\
                   s = β2 s + (1 - β2)g^2\n\
                   h = max(h, s)\n\
                   m_hat = m/(1 - β1^t)\n\
                   h_hat = h/(1 - β2^t)\n\
                   d = m_hat/(sqrt(h_hat) + ε)\n\
                   θ = θ - αd",
        },
        &[0.9, 0.999, 1e-8],
    ),
    (
        Text {
            name: "adadelta",
            label: "Adadelta",
            text: "s = ρs + (1 - ρ)g^2\n\
                   d = g sqrt((u + ε)/(s + ε))\n\
                   u = ρu + (1 - ρ)d^2\n\
                   θ = θ - αd",
        },
        &[0.9, 1e-6],
    ),
    (
        Text {
            name: "lion",
            label: "Lion",
            text: "d = sign(β1 m + (1 - β1)g)\n\
                   m = β2 m + (1 - β2)g\n\
                   θ = θ - α(d + λθ)",
        },
        &[0.9, 0.99, 0.0],
    ),
    (Text { name: "sign", label: "Sign descent", text: "θ = θ - α sign(g)" }, &[]),
];
