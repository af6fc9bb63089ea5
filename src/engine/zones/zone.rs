//! Sets of values of running timers, as difference-bound matrices over whole numbers.

/// For each pair of timers, the most by which the first can exceed the second. Timer 0 stands for the constant 0.
/// Every bound is tight, so one zone includes another just if none of its bounds is lower.
#[derive(Clone, PartialEq)]
pub struct Zone {
    size: usize,
    bounds: Vec<i64>,
}

/// A timer of a new zone: one of the old zone, plus a constant.
#[derive(Clone, Copy)]
pub struct Origin {
    timer: usize,
    plus: i64,
}

impl Origin {
    pub fn kept(timer: usize) -> Self {
        Self { timer, plus: 0 }
    }

    pub fn set_to(value: i32) -> Self {
        Self { timer: 0, plus: value.into() }
    }
}

impl Zone {
    pub fn without_timers() -> Self {
        Self { size: 1, bounds: vec![0] }
    }

    fn bound(&self, first: usize, second: usize) -> i64 {
        self.bounds[first * self.size + second]
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.bounds.iter().zip(&other.bounds).all(|(own, other)| own >= other)
    }

    pub fn with_timers(&self, timers: impl Iterator<Item = Origin>) -> Self {
        let origins: Vec<Origin> = std::iter::once(Origin::kept(0)).chain(timers).collect();
        let mut bounds = Vec::with_capacity(origins.len() * origins.len());
        for first in &origins {
            bounds
                .extend(origins.iter().map(|second| self.bound(first.timer, second.timer) + first.plus - second.plus));
        }
        Self { size: origins.len(), bounds }
    }

    /// Lets any time pass that leaves each timer at least at `lowest`.
    pub fn count_down_to(&mut self, lowest: i64) {
        for timer in 1..self.size {
            self.bounds[timer] =
                (1..self.size).map(|other| self.bound(other, timer) - lowest).min().unwrap_or_default();
        }
    }

    pub fn where_due(&self, timer: usize) -> Option<Self> {
        self.constrained(timer, 0, 0)
    }

    pub fn where_running(&self, timer: usize) -> Option<Self> {
        self.constrained(0, timer, -1)
    }

    fn constrained(&self, first: usize, second: usize, bound: i64) -> Option<Self> {
        if self.bound(second, first) + bound < 0 {
            return None;
        }
        let mut zone = self.clone();
        for (position, own) in zone.bounds.iter_mut().enumerate() {
            let (from, to) = (position / self.size, position % self.size);
            *own = (*own).min(self.bound(from, first) + bound + self.bound(second, to));
        }
        Some(zone)
    }
}
