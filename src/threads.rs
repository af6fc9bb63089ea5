//! Threads with a deep stack. Trees are walked by recursion, and the stated limits on their depth keep within it.

use std::cell::Cell;
use std::thread::{Builder, Scope, ScopedJoinHandle};

const STACK_BYTES: usize = 256 << 20;

thread_local! {
    static IS_DEEP: Cell<bool> = const { Cell::new(false) };
}

/// Nothing, if the system has no thread to give.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let marked = || {
        IS_DEEP.set(true);
        work()
    };
    Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, marked).ok()
}

pub fn with_deep_stack<T: Send>(work: impl Fn() -> T + Sync) -> T {
    std::thread::scope(|scope| match (!IS_DEEP.get()).then(|| spawn(scope, &work)).flatten() {
        Some(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        None => work(),
    })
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
