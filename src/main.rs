// Translating a large model is mostly small allocations, which take half the time with this.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // It would keep freed memory for a second, which adds a fifth to the peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 2);
    umlcheck::run_command_line()
}
