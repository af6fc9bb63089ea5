//! Sets of integers: exact while they are small, else a range.

use itertools::{Either, Itertools};

use super::{Arithmetic, Comparison};

/// Scattered sets larger than this are rounded up to a range.
const MAX_LISTED: usize = 256;
/// Larger products of two sets are estimated from their bounds and strides.
const MAX_PAIRS: u64 = 256;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Values {
    /// From the first to the second, inclusive.
    Range(i32, i32),
    /// Sorted, with gaps; or empty.
    List(Vec<i32>),
}

impl Values {
    pub const NONE: Self = Self::List(Vec::new());

    pub fn one(value: i32) -> Self {
        Self::Range(value, value)
    }

    pub fn between(lowest: i32, highest: i32) -> Self {
        if lowest <= highest { Self::Range(lowest, highest) } else { Self::NONE }
    }

    pub fn truths(can_be_false: bool, can_be_true: bool) -> Self {
        Self::between((!can_be_false).into(), can_be_true.into())
    }

    pub fn bounds(&self) -> Option<(i32, i32)> {
        match self {
            Self::Range(lowest, highest) => Some((*lowest, *highest)),
            Self::List(values) => values.first().copied().zip(values.last().copied()),
        }
    }

    /// The bounds of a variable's values, of which there is always one.
    pub fn hull(&self) -> (i32, i32) {
        self.bounds().unwrap_or_default()
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::Range(lowest, highest) => u64::from(highest.abs_diff(*lowest)) + 1,
            Self::List(values) => values.len() as u64,
        }
    }

    pub fn single(&self) -> Option<i32> {
        self.bounds().filter(|(lowest, highest)| lowest == highest).map(|(only, _)| only)
    }

    pub fn contains(&self, value: i32) -> bool {
        match self {
            Self::Range(lowest, highest) => (*lowest..=*highest).contains(&value),
            Self::List(values) => values.binary_search(&value).is_ok(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = i32> + Clone {
        match self {
            Self::Range(lowest, highest) => Either::Left(*lowest..=*highest),
            Self::List(values) => Either::Right(values.iter().copied()),
        }
    }

    pub fn union(&self, other: &Self) -> Self {
        let (Some(a), Some(b)) = (self.bounds(), other.bounds()) else {
            return if self.count() == 0 { other.clone() } else { self.clone() };
        };
        let touching = a.0 <= b.1.saturating_add(1) && b.0 <= a.1.saturating_add(1);
        let ranges = matches!((self, other), (Self::Range(..), Self::Range(..)));
        if (ranges && touching) || self.count().max(other.count()) > MAX_LISTED as u64 {
            return Self::Range(a.0.min(b.0), a.1.max(b.1));
        }
        let covers = |all: &Self, (lowest, highest)| {
            matches!(all, Self::Range(..)) && all.contains(lowest) && all.contains(highest)
        };
        if self == other || covers(self, b) { self.clone() } else { self.iter().merge(other.iter()).collect() }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Range(a, b), Self::Range(c, d)) => Self::between(*a.max(c), *b.min(d)),
            (Self::List(values), rest) | (rest, Self::List(values)) => {
                values.iter().copied().filter(|value| rest.contains(*value)).collect()
            }
        }
    }

    /// At least those values that pass the comparison with some value of `other`.
    pub fn satisfying(&self, op: Comparison, other: &Self) -> Self {
        let Some((lowest, highest)) = other.bounds() else { return Self::NONE };
        let up_to = |limit: Option<i32>| limit.map_or(Self::NONE, |limit| Self::Range(i32::MIN, limit));
        let from = |limit: Option<i32>| limit.map_or(Self::NONE, |limit| Self::Range(limit, i32::MAX));
        match op {
            Comparison::Equal => self.intersection(other),
            Comparison::Unequal if lowest == highest && self.contains(lowest) => {
                self.satisfying(Comparison::Less, other).union(&self.satisfying(Comparison::Greater, other))
            }
            Comparison::Unequal => self.clone(),
            Comparison::Less => self.intersection(&up_to(highest.checked_sub(1))),
            Comparison::AtMost => self.intersection(&up_to(Some(highest))),
            Comparison::Greater => self.intersection(&from(lowest.checked_add(1))),
            Comparison::AtLeast => self.intersection(&from(Some(lowest))),
        }
    }

    /// At least the results of the operation, or nothing if one of them may not fit 32 bits.
    pub fn combine(&self, op: Arithmetic, other: &Self) -> Option<Self> {
        let (Some((a, b)), Some((c, d))) = (self.bounds(), other.bounds()) else { return Some(Self::NONE) };
        let divides = matches!(op, Arithmetic::Divide | Arithmetic::Remainder);
        if self.count().saturating_mul(other.count()) <= MAX_PAIRS {
            let pairs = self.iter().cartesian_product(other.iter().filter(|right| !divides || *right != 0));
            return pairs.map(|(left, right)| op.apply(left, right)).collect();
        }
        let magnitude = |lowest: i32, highest: i32| Some(lowest.checked_abs()?.max(highest.checked_abs()?));
        match op {
            Arithmetic::Remainder => {
                let limit = (magnitude(c, d)? - 1).max(0);
                Some(Self::Range(a.clamp(-limit, 0), b.clamp(0, limit)))
            }
            Arithmetic::Divide if other.contains(0) || c.signum() != d.signum() => {
                magnitude(a, b).map(|limit| Self::Range(-limit, limit))
            }
            _ => {
                let corners = [op.apply(a, c)?, op.apply(a, d)?, op.apply(b, c)?, op.apply(b, d)?];
                let (lowest, highest) = corners.into_iter().minmax().into_option()?;
                let is_sum = matches!(op, Arithmetic::Add | Arithmetic::Subtract);
                let stride = if is_sum { gcd(self.stride(), other.stride()) } else { 1 };
                let is_listed = stride > 1 && highest.abs_diff(lowest) / stride < MAX_LISTED as u32;
                Some(if is_listed {
                    (lowest..=highest).step_by(stride as usize).collect()
                } else {
                    Self::Range(lowest, highest)
                })
            }
        }
    }

    /// The greatest number that divides the distance between any two values.
    fn stride(&self) -> u32 {
        match self {
            Self::Range(lowest, highest) => (lowest < highest).into(),
            Self::List(values) => values.iter().tuple_windows().map(|(low, high)| high.abs_diff(*low)).fold(0, gcd),
        }
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl FromIterator<i32> for Values {
    fn from_iter<I: IntoIterator<Item = i32>>(values: I) -> Self {
        let values: Vec<i32> = values.into_iter().sorted_unstable().dedup().collect();
        match values[..] {
            [lowest, .., highest] | [lowest @ highest]
                if values.len() > MAX_LISTED || highest.abs_diff(lowest) as usize == values.len() - 1 =>
            {
                Self::Range(lowest, highest)
            }
            _ => Self::List(values),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_set(rng: &mut fastrand::Rng) -> Values {
        let lowest = rng.i32(-200..100);
        match rng.u8(..3) {
            0 => Values::between(lowest, lowest + rng.i32(0..300)),
            1 => (lowest..lowest + 400).step_by(rng.usize(2..13)).collect(),
            _ => (0..rng.usize(1..6)).map(|_| rng.i32(-9..9)).collect(),
        }
    }

    #[test]
    fn a_large_sum_keeps_its_stride() {
        let fifties = |lowest, highest| (lowest..=highest).step_by(50).collect::<Values>();
        assert_eq!(fifties(0, 1000).combine(Arithmetic::Subtract, &fifties(10, 1010)), Some(fifties(-1010, 990)));
    }

    #[test]
    fn no_operation_loses_a_value() {
        use {Arithmetic::*, Comparison::*};
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..400 {
            let (left, right) = (random_set(&mut rng), random_set(&mut rng));
            let mut member = |set: &Values| set.iter().nth(rng.usize(..set.count() as usize)).unwrap();
            let (a, b) = (member(&left), member(&right));
            assert!(left.union(&right).contains(a) && left.union(&right).contains(b));
            for op in [Add, Subtract, Multiply, Divide, Remainder] {
                let results = left.combine(op, &right).unwrap();
                assert!(op.apply(a, b).is_none_or(|result| results.contains(result)), "{a} {op:?} {b}");
            }
            for op in [Equal, Unequal, Less, AtMost, Greater, AtLeast] {
                assert!(!op.holds(a, b) || left.satisfying(op, &right).contains(a), "{a} {op:?} {b}");
            }
        }
    }
}
