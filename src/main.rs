fn main() -> std::process::ExitCode {
    umlcheck::run_command_line()
}
