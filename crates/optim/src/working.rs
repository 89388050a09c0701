//! A rule's arithmetic for one step: its own lines, written out with the numbers of the run.

use super::machine::Machine;
use super::method::Method;
use super::program::{POINT, RATE, SLOPE, Stage};
use super::repeats::Repeats;
use super::run::Run;
use super::schedule::Schedule;
use super::stepper::{State, Stepper, Stop, Stride};
use formula::{Objective, name_text};
use math::geometry::Point;
use math::number::{self, short};
use std::cell::RefCell;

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

/// The lines for the step that leaves iterate number `step` of a run with no chance in it: none if
/// there is no such step. In them g is the slope along the variable, and the rate is `rate_symbol`.
/// A letter that names a variable, as v can, is written as a capital where the rule needs it too.
pub fn worked_step(
    objective: &Objective,
    run: &Run,
    method: &Method,
    step: usize,
    rate_symbol: &str,
) -> Vec<Working> {
    // A run keeps no memories but its last, so a rule that has one is followed from the start.
    let first = if method.rule.program().memories.is_empty() { step } else { 0 };
    let Some(&from) = run.iterates.get(first) else { return Vec::new() };
    let mut stepper = Stepper::new(from, method);
    stepper.step = first;
    let mut sheet = Sheet { lines: Vec::new(), variable: 0, objective, method, step, rate_symbol };
    sheet.fill(stepper).map_or(Vec::new(), |()| sheet.lines)
}

struct Sheet<'a> {
    lines: Vec<Working>,
    variable: usize,
    objective: &'a Objective,
    method: &'a Method,
    step: usize,
    rate_symbol: &'a str,
}

impl Sheet<'_> {
    fn fill(&mut self, mut stepper: Stepper) -> Result<(), Stop> {
        let mut repeats = Repeats::new(&stepper);
        while stepper.step < self.step {
            stepper.step(self.objective)?;
            repeats.skip(&mut stepper, self.step);
        }
        let (before, taken) = (stepper.state.clone(), stepper.step(self.objective)?);
        self.rate(taken);
        for variable in 0..before.at.len() {
            self.variable = variable;
            self.coordinate(&stepper, &before, taken.rate);
        }
        Ok(())
    }

    fn rate(&mut self, Stride { rate, shrinkings, .. }: Stride) {
        let (first, symbol) = (self.method.rate.get(), self.rate_symbol);
        if let Some(program) = self.method.schedule.program() {
            let (mut machine, values) = (
                Machine::new(program, &[]),
                [first, (self.step + 1) as f64, self.method.steps as f64],
            );
            values.iter().enumerate().for_each(|(name, &value)| machine.set(name, value));
            machine.run_alike(Stage::Step);
            machine.run_alike(Stage::Coordinate);
            return self.write_out(&machine, &[format!("{symbol}₀")], usize::MAX);
        }
        let (rule, numbers) = match self.method.schedule {
            _ if !self.method.searches() => return,
            Schedule::Backtracking(armijo) if rate > 0.0 => {
                let is_halving = armijo.shrink == 0.5;
                let (sign, base) = if is_halving { ('/', 2.0) } else { ('×', armijo.shrink) };
                let power = short(base) + &number::superscript(shrinkings as i32);
                let count = if shrinkings == 0 { "no".into() } else { shrinkings.to_string() };
                let noun = if is_halving { "halving" } else { "cut" };
                let rule = format!(
                    "{symbol}₀ after {count} {noun}{}",
                    if shrinkings == 1 { "" } else { "s" }
                );
                (rule, equation(format!("{} {sign} {power}", short(first)), &[first], rate))
            }
            _ if rate > 0.0 => ("the first minimum on the line".into(), short(rate)),
            _ if shrinkings > 0 => ("0".into(), "J never fell enough".into()),
            _ => ("0".into(), "the direction is not downhill".into()),
        };
        self.push(symbol, &rule, numbers);
    }

    /// The lines for one variable, in the step that `stepper` has just taken at this `rate`.
    fn coordinate(&mut self, stepper: &Stepper, before: &State, rate: f64) {
        let (i, rule) = (self.variable, &self.method.rule);
        let slope = if rule.is_newton() { stepper.slopes()[i] } else { stepper.gradient[i] };
        let mut symbols =
            vec![self.rate_symbol.into(), "t".into(), name_text(&self.objective.variables()[i])];
        if rule.is_newton() {
            self.newton(&before.at, slope);
            symbols.push(self.own_symbol("d"));
        }
        let (mut machine, mut at) = (rule.machine(), [before.at[i]]);
        let mut memory = Vec::from_iter(before.memory.iter().map(|kept| vec![kept[i]]));
        // Under an exact search a rule with more to it than θ − αd gives only the direction.
        let is_rescaled = self.method.is_exact() && !rule.is_direct();
        machine.set_step((self.step + 1) as f64);
        machine.step(
            if is_rescaled { self.method.rate.get() } else { rate },
            &mut at,
            &mut memory,
            &[slope],
        );
        self.write_out(&machine, &symbols, if is_rescaled { POINT } else { usize::MAX });
        if is_rescaled {
            let (d, name) = (stepper.slopes()[i], &symbols[POINT]);
            let sum = format!("{} − {} × {}", short(before.at[i]), short(rate), operand(d));
            let numbers = equation(sum, &[before.at[i], rate, d], stepper.state.at[i]);
            self.push(name, &format!("{name} − {} × its direction", self.rate_symbol), numbers);
        }
    }

    /// The lines that `machine` has just carried out, but for any that assign to the name `skipped`.
    /// `given` are the symbols of the first names.
    fn write_out(&mut self, machine: &Machine, given: &[String], skipped: usize) {
        let (program, procedure) = (&machine.program, &machine.program.procedure);
        let symbol = |(index, name): (usize, &String)| match given.get(index) {
            Some(symbol) => symbol.clone(),
            None if index < SLOPE => name.clone(),
            None => self.own_symbol(name),
        };
        let symbols = Vec::from_iter(procedure.names().iter().enumerate().map(symbol));
        let mut values = Vec::from_iter((0..symbols.len()).map(|name| machine.get(name)));
        for (line, name) in procedure.targets().into_iter().enumerate() {
            let (result, operands) = (machine.get(program.lines[line]), RefCell::new(Vec::new()));
            let sum = procedure.in_numbers(line, &|name| {
                operands.borrow_mut().push(values[name]);
                short(values[name])
            });
            let numbers = equation(sum, &operands.borrow(), result);
            values[name] = result;
            if name != skipped {
                let left = if name == RATE { self.rate_symbol } else { &symbols[name] };
                self.push(left, &procedure.in_symbols(line, &symbols), numbers);
            }
        }
    }

    fn own_symbol(&self, name: &str) -> String {
        let clashes = self.objective.variables().iter().any(|variable| variable == name);
        name_text(&if clashes { name.to_ascii_uppercase() } else { name.into() })
    }

    fn newton(&mut self, at: &Point, d: f64) {
        let (i, gradient, hessian) =
            (self.variable, self.objective.gradient(at), self.objective.hessian(at));
        let (rule, numbers) = match at.len() {
            1 => {
                let (g, h) = (gradient[0], hessian[0][0]);
                ("g/H", equation(format!("{}/{}", short(g), operand(h)), &[g, h], d))
            }
            2 => {
                let (other, coupling) = (hessian[1 - i][1 - i], hessian[0][1]);
                let operands = [
                    other,
                    gradient[i],
                    coupling,
                    gradient[1 - i],
                    hessian[i][i] * other - coupling * coupling,
                ];
                let [_, b, c, e, determinant] = operands.map(operand);
                let sum = format!("({} × {b} − {c} × {e})/{determinant}", short(other));
                (["(H₂₂g₁ − H₁₂g₂)/det H", "(H₁₁g₂ − H₁₂g₁)/det H"][i], equation(sum, &operands, d))
            }
            _ => ("its part of H⁻¹∇J", short(d)),
        };
        self.push(&self.own_symbol("d"), rule, numbers);
    }

    fn push(&mut self, left: &str, right: &str, numbers: String) {
        self.lines.push(Working {
            variable: self.variable,
            rule: format!("{left} ← {right}"),
            numbers,
        });
    }
}

fn operand(value: f64) -> String {
    let text = short(value);
    if text.contains(['−', '×']) { format!("({text})") } else { text }
}

/// With ≈ where an operand or the result has been rounded.
fn equation(sum: String, operands: &[f64], result: f64) -> String {
    let is_exact = operands.iter().chain([&result]).all(|&x| is_shown_in_full(x));
    match short(result) {
        shown if shown == sum => shown,
        shown => format!("{sum} {} {shown}", if is_exact { '=' } else { '≈' }),
    }
}

/// Whether [`short`] drops nothing but rounding error.
fn is_shown_in_full(value: f64) -> bool {
    short(value) == number::significant(value, 12)
}
