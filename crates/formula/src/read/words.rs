//! Words are cut into names: `4uv` has two variables, and `xsinx` a function between two.
//!
//! A misspelt function is also a run of letters, and must never become their product. So a word is
//! cut only when its letters are believable as variables.

use super::spelling::{is_foreign_function, nearest_function, unknown_function};
use super::token::{Kind, Tokens};
use crate::error::{Result, Span, TOO_MANY_VARIABLES, refuse};
use crate::function::{FUNCTIONS, Function};
use crate::name::{greek_names, is_same_name, parts};
use crate::op::Op;
use math::geometry::MAX_DIMENSION;

/// Letters that are believed to be variables without further evidence.
const USUAL_VARIABLES: [&str; 7] = ["t", "u", "v", "w", "x", "y", "z"];
/// Names that are taken for a function when a bracket follows, unless shown to be variables.
const USUAL_FUNCTIONS: [&str; 9] = ["f", "g", "h", "F", "J", "L", "gamma", "zeta", "Γ"];

/// The tokens with every word resolved, and the names that were found, the `declared` ones first.
/// Where it `is_closed`, no others may appear.
pub fn resolve(
    tokens: Tokens,
    declared: &[String],
    is_closed: bool,
) -> Result<(Tokens, Vec<String>)> {
    let mut words = Words { declared, is_closed, variables: declared.to_vec(), alone: Vec::new() };
    for pair in tokens.kinds.windows(2).filter(|_| !is_closed) {
        if let [Kind::Word(word), next] = pair
            && !next.opens_arguments()
            && words.alone.len() <= MAX_DIMENSION
            && let [Kind::Variable(name)] = &words.cut(word)[..]
            && !words.alone.contains(name)
        {
            words.alone.push(name.clone());
        }
    }
    let mut resolved = Tokens::default();
    for (index, (kind, &span)) in tokens.kinds.iter().zip(&tokens.spans).enumerate() {
        let Kind::Word(word) = kind else {
            resolved.push(kind.clone(), span);
            continue;
        };
        match words.resolve(word, &tokens.kinds[index + 1..]) {
            Ok(pieces) => pieces.into_iter().for_each(|piece| resolved.push(piece, span)),
            Err(message) => return refuse(span, message),
        }
    }
    Ok((resolved, words.variables))
}

/// The names in `tokens` that are not `declared`, each at its first place. Here a word such as
/// `decay` is one name, and `kg` is two. A word that is called or misspelt is left for `resolve` to refuse.
pub fn unknown_names(tokens: &Tokens, declared: &[String]) -> Vec<(String, Span)> {
    let words = Words { declared, is_closed: true, variables: Vec::new(), alone: Vec::new() };
    let mut found: Vec<(String, Span)> = Vec::new();
    for (pair, &span) in tokens.kinds.windows(2).zip(&tokens.spans) {
        let [Kind::Word(word), next] = pair else { continue };
        let unknown = |piece| match piece {
            Kind::Variable(name) if !words.is_listed(&name) => Some(name),
            _ => None,
        };
        let mut names: Vec<String> = words.cut(word).into_iter().filter_map(unknown).collect();
        let base = parts(word).0;
        let is_word = base.is_ascii() && (base.len() > 2 || matches!(base, "lr" | "wd"));
        if is_word && names.iter().any(|name| parts(name).0.is_ascii()) {
            let is_function = is_foreign_function(word)
                || base.len() > 2 && nearest_function(word).is_some() && next.starts_operand();
            let is_called = next.opens_arguments() && base.len() > 2;
            names = if is_function || is_called { Vec::new() } else { vec![word.clone()] };
        }
        for name in names {
            if found.iter().all(|known| !is_same_name(&known.0, &name))
                && found.len() <= 2 * MAX_DIMENSION
            {
                found.push((name, span));
            }
        }
    }
    found
}

/// Its spelling among `names`, where `w1`, `w_1` and `w₁` are one name.
fn spelling_in<'a>(names: &'a [String], name: &str) -> Option<&'a String> {
    names.iter().find(|known| is_same_name(known, name))
}

struct Words<'a> {
    declared: &'a [String],
    is_closed: bool,
    variables: Vec<String>,
    /// Names that are a whole word somewhere in the formula, which shows that they are variables.
    alone: Vec<String>,
}

impl Words<'_> {
    fn is_listed(&self, name: &str) -> bool {
        spelling_in(self.declared, name).is_some()
    }

    fn is_attested(&self, name: &str) -> bool {
        self.is_listed(name) || self.alone.iter().any(|lone| lone == name)
    }

    fn resolve(&mut self, word: &str, after: &[Kind]) -> Result<Vec<Kind>, String> {
        if after[0].opens_arguments() && matches!(word, "sigma" | "σ") && !self.is_attested(word) {
            return Ok(vec![Kind::Function(Function::Direct(Op::Sigmoid))]);
        }
        let mut pieces = self.cut(word);
        if !self.is_believable(word, &pieces, after) {
            return Err(self.complaint(word, &after[0]));
        }
        for piece in &mut pieces {
            let Kind::Variable(name) = piece else { continue };
            match spelling_in(&self.variables, name) {
                Some(known) => name.clone_from(known),
                None if self.is_closed => return Err(self.unlisted(name)),
                None if self.variables.len() == MAX_DIMENSION => {
                    return Err(TOO_MANY_VARIABLES.into());
                }
                None => self.variables.push(name.clone()),
            }
        }
        Ok(pieces)
    }

    /// Cuts off the longest known name each time, or else one letter.
    fn cut(&self, word: &str) -> Vec<Kind> {
        if self.is_listed(word) {
            return vec![Kind::Variable(word.into())];
        }
        if let Some(function) = Function::named(word) {
            return vec![Kind::Function(function)];
        }
        if word.eq_ignore_ascii_case("pi") {
            return vec![Kind::Pi];
        }
        let mut pieces = Vec::new();
        let mut rest = word;
        while let Some(first) = rest.chars().next() {
            let listed = self.declared.iter().map(String::as_str);
            let names =
                FUNCTIONS.iter().map(|it| it.0).chain(greek_names().map(|name| -> &str { name }));
            let matching = names.chain(listed).filter(|name| rest.starts_with(name));
            let mut length = matching.map(str::len).max().unwrap_or(first.len_utf8());
            let function = Function::named(&rest[..length]);
            if function.is_none() {
                let after = rest[length..].trim_start_matches(|c: char| c.is_ascii_digit());
                length = rest.len() - if after.starts_with('_') { 0 } else { after.len() };
            }
            let (piece, after) = rest.split_at(length);
            pieces.push(match (function, piece) {
                (Some(function), _) => Kind::Function(function),
                (_, "pi" | "π") => Kind::Pi,
                (_, "e") if !self.is_listed("e") => Kind::E,
                _ if first.is_ascii_alphabetic() || !first.is_ascii() => {
                    Kind::Variable(piece.into())
                }
                _ => match math::number::read(piece) {
                    Some(value) if value.is_finite() => Kind::Number(value),
                    _ => Kind::Word(piece.into()),
                },
            });
            rest = after;
        }
        pieces
    }

    fn is_believable(&self, word: &str, pieces: &[Kind], after: &[Kind]) -> bool {
        let next = &after[0];
        let called = next.opens_arguments();
        let names = || {
            pieces.iter().filter_map(|piece| match piece {
                Kind::Variable(name) => Some(name.as_str()),
                _ => None,
            })
        };
        if pieces.iter().any(|piece| matches!(piece, Kind::Word(_))) {
            return false;
        }

        let is_strange = |name: &&str| {
            let bare_letter = name.len() == 1;
            bare_letter && !USUAL_VARIABLES.contains(name) && !self.is_attested(name)
        };
        let strangers = names().filter(is_strange).count();
        // A factor needs no brackets around a lone name, so p(x) is meant as a function.
        let holds_name = matches!(after, [_, Kind::Word(_), Kind::Close(_) | Kind::Comma, ..]);
        if called && holds_name && strangers > 0 {
            return false;
        }
        if pieces.len() == 1 {
            return !(called && USUAL_FUNCTIONS.contains(&word) && !self.is_attested(word));
        }
        let is_function = |piece: &Kind| matches!(piece, Kind::Function(_));
        if pieces.iter().any(is_function) {
            // Neither sine(x) nor sin2(x) is the sine of something, times x.
            let ends_well = pieces.last().is_some_and(|last| match last {
                Kind::Function(_) => true,
                Kind::E => *next == Kind::Caret,
                _ => !called,
            });
            // Nor is the first letter of ttanh a factor.
            let stutters = word.get(..1) == word.get(1..2) && is_function(&pieces[1]);
            return strangers == 0 && ends_well && !stutters;
        }
        let has_e = pieces.contains(&Kind::E);
        if names().all(|name| self.is_attested(name)) && !(has_e && called) {
            return true;
        }
        let applied = called || next.starts_operand() || *next == Kind::Bar && strangers > 1;
        let letters = word.chars().count();
        let looks_misspelt = nearest_function(word).is_some() && (called || letters > 2);
        let tolerated = if letters == 2 && !applied { 2 } else { 1 };
        let is_word = matches!(word, "inf" | "nan" | "NaN") || is_foreign_function(word);
        strangers <= tolerated && !looks_misspelt && !is_word
    }

    fn complaint(&self, word: &str, next: &Kind) -> String {
        let is_near = nearest_function(word).is_some() || is_foreign_function(word);
        let applied = next.opens_arguments() || next.starts_operand() || *next == Kind::Bar;
        if applied && is_near && word.len() > 2 || is_foreign_function(word) {
            unknown_function(word)
        } else if next.opens_arguments() || applied && is_near {
            format!("{} For a product, write “*” between its factors.", unknown_function(word))
        } else if self.is_closed {
            self.unlisted(word)
        } else {
            format!(
                "“{word}” is not a known name. For a product, write “*” between its factors. \
                 For one variable, start with “f({word}) =”."
            )
        }
    }

    fn unlisted(&self, name: &str) -> String {
        let (base, subscript) = parts(name);
        if self.variables.is_empty() {
            format!("“{name}” is not a number. Type one such as 0.5, 11/5 or 2pi.")
        } else if subscript.parse::<u8>().is_ok() && self.is_listed(base) {
            format!("“{name}” is not one of the variables. Did you mean {base}^{subscript}?")
        } else {
            format!("“{name}” is not one of the variables ({}).", self.variables.join(", "))
        }
    }
}
