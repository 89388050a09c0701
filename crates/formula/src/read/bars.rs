//! Which bars open an absolute value, and which close one.

use super::token::{Bracket, Kind};

/// Gives every bar a direction. One that could go either way closes, so `|x|y|z|` is a product of
/// three, unless later bars would then have nothing to close, as in `|x − 2|y||`.
pub fn orient(tokens: &mut [Kind]) {
    let closers_after = closers_after(tokens);
    // The bars that are open inside each open bracket.
    let mut open = vec![0];
    for index in 0..tokens.len() {
        let depth = open.last().copied().unwrap_or(0);
        match tokens[index] {
            Kind::Open(_) => open.push(0),
            Kind::Close(_) => drop(open.pop()),
            Kind::Bar => {
                let may_close = depth > 0 && tokens[index - 1].ends_operand();
                let needed = tokens[index + 1].starts_operand() && closers_after[index] > depth;
                let closes = may_close && !needed;
                tokens[index] = if closes { Kind::Close } else { Kind::Open }(Bracket::Bar);
                open.pop();
                open.push(if closes { depth - 1 } else { depth + 1 });
            }
            _ => {}
        }
    }
}

/// For each token, how many bars must already be open for the later ones in its bracket to close.
fn closers_after(tokens: &[Kind]) -> Vec<usize> {
    let mut counts = vec![0; tokens.len()];
    let mut outer = Vec::new();
    let mut count: usize = 0;
    let mut before_operand = false;
    for (index, token) in tokens.iter().enumerate().rev() {
        counts[index] = count;
        match token {
            Kind::Close(_) => outer.push(std::mem::take(&mut count)),
            Kind::Open(_) => count = outer.pop().unwrap_or(0),
            Kind::Bar => {
                let previous = index.checked_sub(1).map(|index| &tokens[index]);
                let may_close = previous.is_some_and(|it| it.ends_operand() || *it == Kind::Bar);
                before_operand |= !may_close;
                count = if before_operand { count.saturating_sub(1) } else { count + 1 };
                continue;
            }
            _ => {}
        }
        before_operand = token.starts_operand();
    }
    counts
}
