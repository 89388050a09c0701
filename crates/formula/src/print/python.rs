//! A formula and its derivatives as NumPy statements.
//!
//! These come from the graph, so Python does the arithmetic that the figures do, in its order.

use crate::derivative::differentiate;
use crate::function::Function;
use crate::graph::{Graph, Id, Node};
use crate::lower::lower;
use crate::op::Op;
use crate::read::Reading;
use math::number::exact;

/// A longer expression gets a name, which also keeps brackets within Python's limit on nesting.
const LONGEST_PART: usize = 60;

/// Python's keywords, and the names that an exported script gives a meaning.
const RESERVED: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield np point loss gradient hessian descend report print range \
    enumerate float first_minimum project constraints anchor all len";

/// How tightly Python holds an expression together, loosest first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Level {
    Sum,
    Product,
    Negation,
    Power,
    #[default]
    Atom,
}

pub struct Python {
    graph: Graph,
    root: Id,
    /// An identifier for each variable, and then for each constant.
    names: Vec<String>,
}

/// Statements to run first, and then an expression for each result.
pub struct Listing {
    pub statements: Vec<String>,
    pub results: Vec<String>,
}

impl Python {
    /// Constants stay names, so that the script can change them.
    pub(crate) fn of(Reading { expr, variables, constants, .. }: &Reading) -> Self {
        let mut letters = variables.clone();
        letters.extend(constants.iter().map(|constant| constant.0.clone()));
        let (graph, root) = lower(expr, &letters, &[]);
        Self { graph, root, names: letters.iter().map(|name| Self::identifier(name)).collect() }
    }

    pub(crate) fn with_names(self, names: &[String]) -> Self {
        Self { names: names.into(), ..self }
    }

    /// Every name that a formula can have is an identifier in Python, unless it is taken.
    pub fn identifier(name: &str) -> String {
        let is_taken = RESERVED.split(' ').any(|word| word == name)
            || ["part", "pinned", "descend", "edge"].iter().any(|prefix| name.starts_with(prefix));
        format!("{name}{}", if is_taken { "_" } else { "" })
    }

    /// Every derivative of this `order` by the first `dimension` variables, row by row.
    pub fn derivatives(&mut self, order: usize, dimension: usize) -> Listing {
        let mut outputs = vec![self.root];
        for _ in 0..order {
            let lower_order = std::mem::take(&mut outputs);
            for variable in 0..dimension {
                outputs.extend(differentiate(&self.graph, &lower_order, variable));
            }
        }
        let uses = self.graph.uses(&outputs);
        let mut statements = Vec::new();
        let texts = self.graph.walk(&outputs, &mut |id, texts| match self.graph.node(id) {
            Node::Constant(value) if value < 0.0 => (exact(value), Level::Negation),
            Node::Constant(value) => (exact(value), Level::Atom),
            Node::Variable(index) => (self.names[index].clone(), Level::Atom),
            Node::Apply(op, a, b) => match apply(op, &texts[a], &texts[b]) {
                (text, _) if uses[id] > 1 || text.len() > LONGEST_PART => {
                    let name = format!("part{}", statements.len() + 1);
                    statements.push(format!("{name} = {text}"));
                    (name, Level::Atom)
                }
                short => short,
            },
        });
        Listing { statements, results: texts.into_iter().map(|(text, _)| text).collect() }
    }
}

fn apply(op: Op, first: &(String, Level), second: &(String, Level)) -> (String, Level) {
    use Level::{Atom, Negation, Power, Product, Sum};
    let within = |(text, level): &(String, Level), needed: Level| match *level < needed {
        true => format!("({text})"),
        false => text.clone(),
    };
    let infix = |left, sign: &str, right, level| {
        (format!("{}{sign}{}", within(first, left), within(second, right)), level)
    };
    let (a, b) = (&first.0, &second.0);
    let name = Function::Direct(op).name();
    match op {
        Op::Add => infix(Sum, " + ", Product, Sum),
        Op::Sub => infix(Sum, " - ", Product, Sum),
        Op::Mul => infix(Product, " * ", Negation, Product),
        Op::Div => infix(Product, " / ", Negation, Product),
        Op::Pow => infix(Atom, "**", Atom, Power),
        Op::Neg => (format!("-{}", within(first, Power)), Negation),
        Op::Square => (format!("{}**2", within(first, Atom)), Power),
        Op::Min => (format!("np.minimum({a}, {b})"), Atom),
        Op::Max => (format!("np.maximum({a}, {b})"), Atom),
        Op::Relu => (format!("np.maximum({a}, 0)"), Atom),
        Op::Step => (format!("np.heaviside({a}, 0)"), Atom),
        Op::Softplus => (format!("np.logaddexp(0, {a})"), Atom),
        Op::Sigmoid => (format!("1 / (1 + np.exp(-{}))", within(first, Power)), Product),
        Op::Sech2 => (format!("np.cosh({a})**-2"), Power),
        Op::Sign => (format!("np.sign({a})"), Atom),
        Op::Ln => (format!("np.log({a})"), Atom),
        Op::Asin | Op::Acos | Op::Atan | Op::Asinh | Op::Acosh | Op::Atanh => {
            (format!("np.arc{}({a})", &name[1..]), Atom)
        }
        _ => (format!("np.{name}({a})"), Atom),
    }
}
