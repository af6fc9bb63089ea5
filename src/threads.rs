//! Threads with a deep stack.
//!
//! Trees are walked by recursion, and the stated limits on their depth keep within this stack, not within a usual one.
//! So every way into the library goes through [`with_deep_stack`], which costs nothing on a thread that has one.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::Builder;

const STACK_BYTES: usize = 256 << 20;

thread_local! {
    static IS_DEEP: Cell<bool> = const { Cell::new(false) };
}

/// If the system has no thread to give, the work is done on this one.
pub fn with_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    if IS_DEEP.get() {
        return work();
    }
    let marked = || {
        IS_DEEP.set(true);
        work()
    };
    std::thread::scope(|scope| match Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, marked) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => work(),
    })
}

/// As many threads as are wanted, or fewer if the system has no more to give.
#[cfg(feature = "cli")]
pub fn pool(wanted: usize) -> Option<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(wanted).stack_size(STACK_BYTES);
    match builder.start_handler(|_| IS_DEEP.set(true)).build() {
        Ok(pool) => Some(pool),
        Err(_) if wanted > 1 => pool(wanted / 2),
        Err(_) => None,
    }
}

/// How many to run at once. Under `ulimit -v` their stacks count in full, and must leave room for the work.
pub fn count(wanted: Option<std::num::NonZeroUsize>) -> usize {
    let wanted = wanted.or(std::thread::available_parallelism().ok()).map_or(1, usize::from);
    #[cfg(unix)]
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return wanted.min((bytes / (4 * STACK_BYTES as u64)).max(1) as usize);
    }
    wanted
}

/// Works on each item, with one thread for each worker. The first worker's is this one, which also does what is left if
/// the system has no more to give.
pub fn map<W: Send, I: Sync, T: Send>(workers: &mut [W], items: &[I], work: impl Fn(&mut W, &I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_turns = |worker: &mut W| {
        let positions = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        positions.map_while(|at| Some((at, work(worker, items.get(at)?)))).collect::<Vec<_>>()
    };
    let Some((own, others)) = workers.split_first_mut() else { return Vec::new() };
    let mut results = std::thread::scope(|scope| {
        let start = |worker| Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || take_turns(worker)).ok();
        let threads: Vec<_> = others.iter_mut().filter_map(start).collect();
        let mut results = take_turns(own);
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|(position, _)| *position);
    results.into_iter().map(|(_, result)| result).collect()
}
