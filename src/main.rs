// Translating a large model is mostly small allocations, which take half the time with this.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    umlcheck::run_command_line()
}
