//! Operations on bits, in two's complement, written with `+`, `*`, `/` and `%`, as those are all that every target has.
//!
//! Only `&` is spelled out bit by bit, and only for the bits that both sides can have. `|` and `^` follow from it.

use crate::ir::passes::possible_values;
use crate::ir::{Arithmetic, Comparison, Expr, Network, Values};
use crate::resolve::typed::Bitwise;

/// Each operand is written once for each bit, so nesting multiplies.
const MAX_NODES: usize = 20_000;
/// Wider numbers leave no room for the offset that makes them positive.
const MAX_BITS: u32 = 29;
/// The longest shift by a distance that is not a constant.
pub const MAX_SHIFT: i32 = 15;

struct Operand {
    expr: Expr,
    values: Values,
}

/// Nothing if the result would be too long, or need more than 32 bits. A shift's distance must be a constant.
pub fn apply(network: &Network, op: Bitwise, left: Expr, right: Expr) -> Option<Expr> {
    let operand = |expr: Expr| {
        let values = possible_values(network, &expr)?;
        (expr.size() <= MAX_NODES).then(|| Operand { expr: values.single().map_or(expr, Expr::int), values })
    };
    let (left, right) = (operand(left)?, operand(right)?);
    if let Some((left, right)) = left.values.single().zip(right.values.single()) {
        return op.apply(left, right).map(Expr::int);
    }
    let power = || 2_i32.checked_pow(u32::try_from(right.values.single()?).ok()?);
    let both = || add(left.expr.clone(), right.expr.clone());
    Some(match op {
        Bitwise::And => and(&left, &right)?,
        Bitwise::Or => subtract(both(), and(&left, &right)?),
        Bitwise::Xor => subtract(both(), times(and(&left, &right)?, 2)),
        Bitwise::ShiftLeft => times(left.expr.clone(), power()?),
        Bitwise::ShiftRight if left.values.hull().0 >= 0 => divided(left.expr.clone(), power()?),
        // Division rounds towards zero, and a shift rounds down.
        Bitwise::ShiftRight => divided(subtract(left.expr.clone(), left.masked(power()? - 1)?), power()?),
    })
}

fn and(left: &Operand, right: &Operand) -> Option<Expr> {
    match (left.values.single(), right.values.single()) {
        (_, Some(mask)) => return left.masked(mask),
        (Some(mask), _) => return right.masked(mask),
        (None, None) => {}
    }
    let (common, width) = (left.possible_bits() & right.possible_bits(), left.width().max(right.width()));
    if width > MAX_BITS {
        return None;
    }
    let mut sum = Expr::int(0);
    for bit in (0..width).map(|position| 1 << position).filter(|bit| common & bit != 0) {
        let is_set = |side: &Operand| Some(side.masked(bit)?.compare(Comparison::Unequal, Expr::int(0)));
        sum = add(sum, is_set(left)?.and(is_set(right)?).select(Expr::int(bit), Expr::int(0)));
    }
    let is_negative = |side: &Operand| side.expr.clone().compare(Comparison::Less, Expr::int(0));
    let has_sign = Expr::all([Expr::bool(common < 0), is_negative(left), is_negative(right)]);
    Some(subtract(sum, has_sign.select(Expr::int(1 << width), Expr::int(0))))
}

impl Operand {
    /// The bits below the sign.
    fn width(&self) -> u32 {
        let (lowest, highest) = self.values.hull();
        i32::BITS - (!lowest.min(-1)).max(highest).max(0).leading_zeros()
    }

    fn possible_bits(&self) -> i32 {
        match &self.values {
            _ if self.values.hull().0 < 0 => -1,
            Values::List(values) => values.iter().fold(0, |all, value| all | value),
            Values::Range(..) => ((1_u32 << self.width()) - 1) as i32,
        }
    }

    /// `self & mask`: one term for each run of ones.
    fn masked(&self, mask: i32) -> Option<Expr> {
        if mask < 0 {
            return Some(subtract(self.expr.clone(), self.masked(!mask)?));
        }
        let mut rest = mask & self.possible_bits();
        let width = self.width().max(i32::BITS - rest.leading_zeros());
        if width > MAX_BITS {
            return None;
        }
        // Adding a higher bit changes none of these, and `%` needs a number that is not negative.
        let positive = add(self.expr.clone(), Expr::int(if self.values.hull().0 < 0 { 1 << width } else { 0 }));
        let mut sum = Expr::int(0);
        while rest != 0 {
            let start = rest.trailing_zeros();
            let modulus = 1 << (rest >> start).trailing_ones();
            let run = divided(positive.clone(), 1 << start).arithmetic(Arithmetic::Remainder, Expr::int(modulus));
            sum = add(sum, times(run, 1 << start));
            rest &= !((modulus - 1) << start);
        }
        Some(sum)
    }
}

fn add(left: Expr, right: Expr) -> Expr {
    match (left.constant(), right.constant()) {
        (Some(0), _) => right,
        (_, Some(0)) => left,
        _ => left.arithmetic(Arithmetic::Add, right),
    }
}

fn subtract(left: Expr, right: Expr) -> Expr {
    if right.constant() == Some(0) { left } else { left.arithmetic(Arithmetic::Subtract, right) }
}

fn times(value: Expr, factor: i32) -> Expr {
    if factor == 1 { value } else { value.arithmetic(Arithmetic::Multiply, Expr::int(factor)) }
}

fn divided(value: Expr, divisor: i32) -> Expr {
    if divisor == 1 { value } else { value.arithmetic(Arithmetic::Divide, Expr::int(divisor)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Role, Type};

    #[test]
    fn arithmetic_gives_what_the_bits_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let op = [Bitwise::And, Bitwise::Or, Bitwise::Xor, Bitwise::ShiftLeft, Bitwise::ShiftRight][rng.usize(..5)];
            let mut network = Network::new("bits");
            let mut operand = |is_distance: bool| {
                let lowest = if is_distance { rng.i32(0..9) } else { rng.i32(-300..300) };
                let highest = if is_distance || rng.u8(..3) == 0 { lowest } else { lowest + rng.i32(0..400) };
                let var = network.add_var(None, "x", Type::Int, Role::Data);
                network.vars[var].values = Values::between(lowest, highest);
                (var, rng.i32(lowest..=highest))
            };
            let ((x, left), (y, right)) =
                (operand(false), operand(matches!(op, Bitwise::ShiftLeft | Bitwise::ShiftRight)));
            let written = apply(&network, op, Expr::Var(x), Expr::Var(y)).unwrap();
            let value = written.with(x, &Expr::int(left)).with(y, &Expr::int(right)).constant();
            assert_eq!(value, op.apply(left, right), "{left} {op:?} {right}");
        }
    }
}
