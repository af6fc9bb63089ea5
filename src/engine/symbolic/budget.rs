//! How much work a search may do. It is counted and not timed, so that the same model always gets the same answer.

/// The caller is asked about the time once for this much.
const WORK_PER_LOOK: u64 = 1 << 14;

/// The work or the time is used up, or the network does something that cannot be said level by level.
#[derive(Debug)]
pub struct GaveUp;

pub type Attempt<T> = Result<T, GaveUp>;

pub struct Budget<'a> {
    pub left: u64,
    pub is_out_of_time: &'a dyn Fn() -> bool,
}

impl Budget<'_> {
    pub(super) fn spend(&mut self, work: usize) -> Attempt<()> {
        let left = self.left.checked_sub(work as u64).ok_or(GaveUp)?;
        let is_time_to_look = left / WORK_PER_LOOK != std::mem::replace(&mut self.left, left) / WORK_PER_LOOK;
        if is_time_to_look && (self.is_out_of_time)() { Err(GaveUp) } else { Ok(()) }
    }
}
