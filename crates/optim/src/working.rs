//! A rule's arithmetic for one step, written out with the numbers of the run.

use super::method::Method;
use super::repeats::Repeats;
use super::rule::Rule;
use super::run::Run;
use super::schedule::Schedule;
use super::stepper::{State, Stepper, Stop, Stride};
use formula::{Objective, name_text};
use math::geometry::Point;
use math::number;

/// One quantity of a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Working {
    /// The variable that it belongs to. The line for a changing rate comes first, under 0.
    pub variable: usize,
    /// Such as `v ← μv + g`.
    pub rule: String,
    /// Such as `0.9 × (−6) + (−4.8) = −10.2`.
    pub numbers: String,
}

/// The lines for the step that leaves iterate number `step` of a run that saw every row: none if
/// there is no such step. In them g is the slope along the variable. A letter that names a
/// variable, as v can, is written as a capital where the rule needs it too.
pub fn worked_step(objective: &Objective, run: &Run, method: &Method, step: usize) -> Vec<Working> {
    // A run keeps no memories but its last, so a rule that has one is followed from the start.
    let first = if method.rule.has_memory() { 0 } else { step };
    let Some(&from) = run.iterates.get(first) else { return Vec::new() };
    let mut stepper = Stepper::new(from, method);
    stepper.step = first;
    lines(objective, stepper, step).unwrap_or_default()
}

fn lines(objective: &Objective, mut stepper: Stepper, step: usize) -> Result<Vec<Working>, Stop> {
    let mut repeats = Repeats::new(&stepper);
    while stepper.step < step {
        stepper.step(objective)?;
        repeats.skip(&mut stepper, step);
    }
    let before = stepper.state;
    let taken = stepper.step(objective)?;
    let mut sheet = Sheet { lines: Vec::new(), variable: 0, taken: &taken, objective };
    sheet.rate(&stepper.method, step);
    for variable in 0..before.at.len() {
        sheet.variable = variable;
        sheet.coordinate(&stepper, &before, stepper.gradient[variable]);
    }
    Ok(sheet.lines)
}

struct Sheet<'a> {
    lines: Vec<Working>,
    variable: usize,
    taken: &'a Stride,
    objective: &'a Objective,
}

impl Sheet<'_> {
    fn rate(&mut self, method: &Method, step: usize) {
        let (first, rate, t) = (method.rate.get(), self.taken.factors.rate, (step + 1) as f64);
        match method.schedule {
            Schedule::Sqrt => self.line("α ← α₀/√t", "# / √#", &[first, t], rate),
            Schedule::Square => self.line("α ← α₀/t²", "# / #²", &[first, t], rate),
            Schedule::Cosine => {
                let operands = [first, step.min(method.steps) as f64, method.steps as f64];
                self.line(
                    "α ← α₀(1 + cos(π(t − 1)/T))/2",
                    "# × (1 + cos(#π/#))/2",
                    &operands,
                    rate,
                );
            }
            Schedule::Backtracking if method.backtracks() => self.halvings(first),
            _ => {}
        }
    }

    fn halvings(&mut self, first: f64) {
        let (count, rate) = (self.taken.halvings, self.taken.factors.rate);
        let made = match count {
            0 => "no halvings".into(),
            1 => "1 halving".into(),
            _ => format!("{count} halvings"),
        };
        if rate > 0.0 {
            let pattern = format!("# / 2{}", number::superscript(count as i32));
            self.line(&format!("α ← α₀ after {made}"), &pattern, &[first], rate);
        } else {
            let why = if count == 0 { "the direction is uphill" } else { "J never fell enough" };
            self.push(&format!("α ← 0 after {made}"), why.into());
        }
    }

    /// The lines for one variable, whose slope was `g`, in the step that `stepper` has just taken.
    fn coordinate(&mut self, stepper: &Stepper, before: &State, g: f64) {
        let i = self.variable;
        let read = |state: &State| (state.at[i], state.velocity[i], state.squares[i]);
        let ((from, old_v, old_s), (to, v, s)) = (read(before), read(&stepper.state));
        let (change, pattern, operands) = match stepper.method.rule {
            Rule::Gd => ("αg", "#", vec![g]),
            Rule::Momentum { momentum } => {
                self.line("v ← μv + g", "# × # + #", &[momentum, old_v, g], v);
                ("αv", "#", vec![v])
            }
            Rule::Nesterov { momentum } => {
                self.line("v ← μv + g", "# × # + #", &[momentum, old_v, g], v);
                ("α(μv + g)", "(# × # + #)", vec![momentum, v, g])
            }
            Rule::AdaGrad { eps } => {
                self.line("s ← s + g²", "# + #²", &[old_s, g], s);
                ("αg/(√s + ε)", "#/(√# + #)", vec![g, s, eps])
            }
            Rule::RmsProp { decay, eps } => {
                let operands = [decay, old_s, 1.0 - decay, g];
                self.line("s ← ρs + (1 − ρ)g²", "# × # + # × #²", &operands, s);
                ("αg/(√s + ε)", "#/(√# + #)", vec![g, s, eps])
            }
            Rule::Adam { beta1, beta2, eps } => {
                let [first, second] = self.taken.factors.corrections;
                let operands = [beta1, old_v, 1.0 - beta1, g];
                self.line("m ← β₁m + (1 − β₁)g", "# × # + # × #", &operands, v);
                let operands = [beta2, old_s, 1.0 - beta2, g];
                self.line("s ← β₂s + (1 − β₂)g²", "# × # + # × #²", &operands, s);
                self.line("m̂ ← m/(1 − β₁ᵗ)", "# / #", &[v, first.recip()], v * first);
                self.line("ŝ ← s/(1 − β₂ᵗ)", "# / #", &[s, second.recip()], s * second);
                ("αm̂/(√ŝ + ε)", "#/(√# + #)", vec![v * first, s * second, eps])
            }
            Rule::Newton => {
                self.newton(&before.at, stepper.slopes()[i]);
                ("αd", "#", vec![stepper.slopes()[i]])
            }
        };

        let operands = [&[from, self.taken.factors.rate], &operands[..]].concat();
        let rule = format!("θ ← θ − {change}");
        self.line(&rule, &format!("# − # × {pattern}"), &operands, to);
    }

    fn newton(&mut self, at: &Point, d: f64) {
        let objective = self.objective;
        let (i, gradient, hessian) = (self.variable, objective.gradient(at), objective.hessian(at));
        match at.len() {
            1 => self.line("d ← g/H", "# / #", &[gradient[0], hessian[0][0]], d),
            2 => {
                let (other, coupling) = (hessian[1 - i][1 - i], hessian[0][1]);
                let determinant = hessian[i][i] * other - coupling * coupling;
                let rule = ["d ← (H₂₂g₁ − H₁₂g₂)/det H", "d ← (H₁₁g₂ − H₁₂g₁)/det H"][i];
                let operands = [other, gradient[i], coupling, gradient[1 - i], determinant];
                self.line(rule, "(# × # − # × #)/#", &operands, d);
            }
            _ => self.line("d ← its part of H⁻¹∇J", "d", &[], d),
        }
    }

    /// Each # in `pattern` stands for the next operand.
    fn line(&mut self, rule: &str, pattern: &str, operands: &[f64], result: f64) {
        let mut pieces = pattern.split('#');
        let mut numbers = String::from(pieces.next().unwrap_or_default());
        for (&operand, following) in operands.iter().zip(pieces) {
            let text = number::short(operand);
            let binds = numbers.ends_with(['√', '/'])
                || numbers.ends_with("/ ")
                || following.starts_with('²');
            let leads = numbers.is_empty() || numbers.ends_with('(');
            let enclosed = operand < 0.0 && !leads
                || binds && text.contains('×')
                || following.starts_with('²') && text.contains('⁻');
            numbers += &if enclosed { format!("({text})") } else { text };
            numbers += following;
        }
        let exact = operands.iter().chain([&result]).all(|&x| is_shown_in_full(x));
        // ε is too small to show in a quotient, but it is there.
        let hides_eps = rule.contains('ε') && result != operands[0];
        let sign = if exact && !hides_eps { '=' } else { '≈' };
        self.push(rule, format!("{numbers} {sign} {}", number::short(result)));
    }

    fn push(&mut self, rule: &str, numbers: String) {
        let names = self.objective.variables();
        let letters: Vec<char> = rule.chars().collect();
        let is_latin = |i: usize| letters.get(i).is_some_and(char::is_ascii_alphabetic);
        let mut rule = String::new();
        for (i, &letter) in letters.iter().enumerate() {
            let is_symbol = !is_latin(i.wrapping_sub(1)) && !is_latin(i + 1);
            let clashes = is_symbol && names.iter().any(|name| name.chars().eq([letter]));
            match letter {
                'θ' => rule += &name_text(&names[self.variable]),
                'd' | 'g' | 'm' | 's' | 'v' if clashes => rule.push(letter.to_ascii_uppercase()),
                _ => rule.push(letter),
            }
        }
        self.lines.push(Working { variable: self.variable, rule, numbers });
    }
}

/// Whether [`number::short`] drops nothing but rounding error.
fn is_shown_in_full(value: f64) -> bool {
    number::short(value) == number::significant(value, 12)
}
